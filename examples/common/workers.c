#include "common/workers.h"

#include "common/report.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum {
    /* A batch takes about as long as waking a sleeping thread, so a worker waits awake for a little. */
    YIELDS_BEFORE_SLEEP = 2000
};

typedef struct worker {
    struct crew *crew;
    pthread_t thread;
    int32_t next, end; /* its share of the batch */
    char keeps_shares_on_separate_cache_lines[104];
} worker;

typedef struct crew {
    worker workers[MOST_WORKERS];
    int count;
    void (*job)(void *, int32_t); /* NULL = stop */
    void *context;
    unsigned batch;
    int busy;
    pthread_mutex_t lock;
    pthread_cond_t wake;
} crew;

/* Its own share first, which is likely in its cache from the last batch, and then what others have left. */
static void take_jobs(crew *all, int number)
{
    for (int i = 0; i < all->count; i++) {
        worker *share = &all->workers[(number + i) % all->count];
        for (int32_t job = 0; (job = __atomic_fetch_add(&share->next, 1, __ATOMIC_RELAXED)) < share->end;)
            all->job(all->context, job);
    }
}

static void *work(void *argument)
{
    worker *self = argument;
    crew *all = self->crew;
    for (unsigned done = 0;; done++) {
        for (int i = 0; i < YIELDS_BEFORE_SLEEP && __atomic_load_n(&all->batch, __ATOMIC_ACQUIRE) == done;
             i++)
            sched_yield();
        if (__atomic_load_n(&all->batch, __ATOMIC_ACQUIRE) == done) {
            pthread_mutex_lock(&all->lock);
            while (all->batch == done)
                pthread_cond_wait(&all->wake, &all->lock);
            pthread_mutex_unlock(&all->lock);
        }
        if (!all->job)
            return NULL;
        take_jobs(all, (int)(self - all->workers));
        __atomic_fetch_sub(&all->busy, 1, __ATOMIC_RELEASE);
    }
}

static void announce_batch(crew *all)
{
    pthread_mutex_lock(&all->lock);
    __atomic_fetch_add(&all->batch, 1, __ATOMIC_RELEASE);
    pthread_cond_broadcast(&all->wake);
    pthread_mutex_unlock(&all->lock);
}

static void run_batch(void *user, int32_t count, void (*job)(void *, int32_t), void *context)
{
    crew *all = user;
    all->job = job;
    all->context = context;
    all->busy = all->count - 1;
    for (int i = 0; i < all->count; i++) {
        all->workers[i].next = (int32_t)((int64_t)count * i / all->count);
        all->workers[i].end = (int32_t)((int64_t)count * (i + 1) / all->count);
    }
    announce_batch(all);
    take_jobs(all, 0);
    while (__atomic_load_n(&all->busy, __ATOMIC_ACQUIRE))
        sched_yield();
}

ffl_parallel_for workers_start(int count)
{
    if (count <= 1)
        return (ffl_parallel_for){0};
    crew *all = allocate(1, sizeof *all);
    all->count = count;
    pthread_mutex_init(&all->lock, NULL);
    pthread_cond_init(&all->wake, NULL);
    for (int i = 1; i < count; i++) {
        all->workers[i].crew = all;
        if (pthread_create(&all->workers[i].thread, NULL, work, &all->workers[i]) != 0)
            fail(EXIT_FAILURE, "could not start thread %d of %d", i + 1, count);
    }
    return (ffl_parallel_for){run_batch, all};
}

void workers_stop(ffl_parallel_for workers)
{
    crew *all = workers.user;
    if (!all)
        return;
    all->job = NULL;
    announce_batch(all);
    for (int i = 1; i < all->count; i++)
        pthread_join(all->workers[i].thread, NULL);
    pthread_cond_destroy(&all->wake);
    pthread_mutex_destroy(&all->lock);
    free(all);
}
