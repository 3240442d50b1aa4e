#include "spread/lands.h"

#include <pthread.h>

typedef struct share {
    int32_t first, step, count;
    void (*job)(void *, int32_t);
    void *context;
} share;

static void *do_share(void *argument)
{
    const share *mine = argument;
    for (int32_t i = mine->first; i < mine->count; i += mine->step)
        mine->job(mine->context, i);
    return NULL;
}

/* Neighbouring chunks go to different threads, which is what would show a race. */
static void run_on_threads(void *user, int32_t count, void (*job)(void *, int32_t), void *context)
{
    const int threads = *(const int *)user;
    pthread_t ids[8];
    share shares[8];
    for (int i = 0; i < threads; i++) {
        shares[i] = (share){i, threads, count, job, context};
        assert_int_equal(pthread_create(&ids[i], NULL, do_share, &shares[i]), 0);
    }
    for (int i = 0; i < threads; i++)
        assert_int_equal(pthread_join(ids[i], NULL), 0);
}

static void any_number_of_threads_gives_the_same_state_and_events(void **state)
{
    (void)state;
    static ffl_spread_event events[2][512];
    for (int threads = 2; threads <= 8; threads += 3) {
        const ffl_spread_rules rules = {.nodes_a_minute = 60};
        ffl_spread *both[2] = {
            jumble_new((ffl_spread_desc){.rules = rules}),
            jumble_new((ffl_spread_desc){.rules = rules, .parallel_for = {run_on_threads, &threads}})};
        for (int round = 0; round < 20; round++) {
            size_t counts[2] = {0};
            for (int i = 0; i < 2; i++) {
                put(both[i], BOX(-16, 0, round, 1, 1, 1), PRESET(WATER));
                run(both[i], 10);
                assert_ok(ffl_spread_poll(both[i], events[i], COUNT_OF(events[i]), &counts[i]));
            }
            assert_int_equal(counts[0], counts[1]);
            assert_memory_equal(events[0], events[1], sizeof events[0]);
        }
        assert_true(info_of(both[0]).burnt > 100);
        assert_int_equal(hash_of(both[0]), hash_of(both[1]));
        ffl_spread_destroy(both[0]);
        ffl_spread_destroy(both[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(any_number_of_threads_gives_the_same_state_and_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
