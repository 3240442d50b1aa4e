#include "bench/bench.h"

#include "common/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_ROUNDS = 300
};

ffl_renderer *bench_renderer_new(const bench *run, ffl_world *world, uint32_t parts_off)
{
    const ffl_renderer_desc desc = {
        .get_proc_address = run->gl, .parts_off = parts_off, .max_level = run->level};
    ffl_renderer *renderer = NULL;
    require(ffl_renderer_create(world, &desc, &renderer));
    return renderer;
}

double bench_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + (double)now.tv_nsec / 1e6;
}

static int smallest_first(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

double bench_percentile(double *samples, int count, int percent)
{
    qsort(samples, (size_t)count, sizeof *samples, smallest_first);
    return samples[count * percent / 100];
}

void bench_contest(const bench *run, bench_round time_one, void *user, int contenders, double *medians)
{
    static double samples[BENCH_MOST_CONTENDERS][MOST_ROUNDS];
    const double deadline = bench_now_ms() + (run->quick ? 2000 : 10000);
    for (int contender = 0; contender < contenders; contender++)
        (void)time_one(user, contender, -1);
    int rounds = 0;
    do {
        for (int contender = 0; contender < contenders; contender++)
            samples[contender][rounds] = time_one(user, contender, rounds);
        rounds++;
    } while (rounds < (run->quick ? MOST_ROUNDS / 10 : MOST_ROUNDS) && bench_now_ms() < deadline);
    for (int contender = 0; contender < contenders; contender++)
        medians[contender] = bench_percentile(samples[contender], rounds, 50);
    cJSON_DeleteItemFromObject(run->report, "rounds");
    bench_figure(run, "rounds", rounds);
}

void bench_figure(const bench *run, const char *name, double value)
{
    cJSON_AddNumberToObject(run->report, name, round(1e4 * value) / 1e4);
}

void bench_report(const bench *run, double ms, double baseline_ms, const char *baseline)
{
    bench_figure(run, "ms", ms);
    bench_figure(run, "baseline_ms", baseline_ms);
    bench_figure(run, "speedup", baseline_ms / ms);
    cJSON_AddStringToObject(run->report, "baseline", baseline);
}

void bench_save_shot(const bench *run, const painter *host)
{
    if (!run->shots)
        return;
    char path[PACK_PATH_SIZE];
    painter_present(host, 0);
    bitmap picture = framebuffer_read(&host->picture);
    (void)snprintf(path, sizeof path, "%s%s.png", run->shots, run->case_name);
    bitmap_save(&picture, path);
    bitmap_free(&picture);
}
