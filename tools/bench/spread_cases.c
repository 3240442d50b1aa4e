/* The automaton in solid wood, so that every face of a fire is a front. Each round lights the same fire anew,
   lets it grow hot, and gives the mean time of a tick over the next seconds, tries to spread included. */
#include "bench/bench.h"
#include "common/report.h"
#include "common/workers.h"
#include "spread/plain_scan.h"

#include <stdlib.h>

enum {
    WORLD = 256, /* cells along an edge */
    PATCH = 22,
    WARM_TICKS = 25
};

typedef struct runner {
    int32_t world[3];
    int patches, side; /* cubes of fire */
    bool plain;        /* the reference */
    ffl_spread_desc desc;
    /* Found. */
    double first_burning, last_burning;
    uint64_t hash;
} runner;

typedef struct race {
    runner *runners;
    int ticks;
    bool hashes;
} race;

static double burning_in(const ffl_spread *spread)
{
    ffl_spread_info info;
    require(ffl_spread_get_info(spread, &info));
    return (double)info.burning;
}

/* The patches lie on a lattice of 5 x 5 x 4, out of step with the chunks. */
static void light_patches(const runner *one, ffl_spread *spread, plain_scan *scan)
{
    const int side = one->side;
    for (int patch = 0; patch < one->patches; patch++) {
        for (int i = 0; i < side * side * side; i++) {
            const int32_t at[3] = {13 + 49 * (patch % 5) + i % side, 11 + 49 * (patch / 25) + i / side / side,
                                   14 + 49 * (patch / 5 % 5) + i / side % side};
            if (scan)
                plain_scan_ignite(scan, at);
            else
                require(ffl_spread_ignite(spread, at));
        }
    }
}

static double time_plain_scan(runner *one, int ticks)
{
    const ffl_spread_cell wood = ffl_spread_cell_preset(FFL_PRESET_WOOD);
    plain_scan *scan = plain_scan_new(one->world[0], wood.health, wood.flammability);
    light_patches(one, NULL, scan);
    plain_scan_step(scan, WARM_TICKS);
    const double start = bench_now_ms();
    plain_scan_step(scan, ticks);
    const double ms = (bench_now_ms() - start) / ticks;
    one->last_burning = (double)plain_scan_burning(scan);
    plain_scan_free(scan);
    return ms;
}

static double time_runner(void *user, int contender, int round)
{
    const race *all = user;
    runner *one = &all->runners[contender];
    if (round < 0)
        return 0; /* each round warms itself */
    if (one->plain)
        return time_plain_scan(one, all->ticks);
    const ffl_spread_cell wood = ffl_spread_cell_preset(FFL_PRESET_WOOD);
    const ffl_spread_box box = {{0, 0, 0}, {one->world[0], one->world[1], one->world[2]}};
    ffl_spread *spread = NULL;
    one->desc.hooks = report_hooks();
    require(ffl_spread_create(&one->desc, &spread));
    require(
        ffl_spread_load(spread, &(ffl_spread_load_desc){.box = box, .palette = &wood, .palette_count = 1}));
    light_patches(one, spread, NULL);
    require(ffl_spread_step(spread, WARM_TICKS));
    one->first_burning = burning_in(spread);
    const double start = bench_now_ms();
    require(ffl_spread_step(spread, all->ticks));
    const double ms = (bench_now_ms() - start) / all->ticks;
    one->last_burning = burning_in(spread);
    if (all->hashes)
        require(ffl_spread_hash(spread, &one->hash));
    ffl_spread_destroy(spread);
    return ms;
}

static void hold_race(const bench *run, runner *runners, int count, bool hashes, double *ms)
{
    race all = {runners, run->quick ? 60 : 200, hashes};
    bench_contest(run, time_runner, &all, count, ms);
}

static double mean_burning(const runner *one)
{
    return (one->first_burning + one->last_burning) / 2;
}

static void run_sparse(bench *run)
{
    runner runners[] = {{{WORLD, WORLD, WORLD}, 13, PATCH, .plain = false},
                        {{WORLD}, 13, PATCH, .plain = true}};
    double ms[COUNT_OF(runners)];
    hold_race(run, runners, COUNT_OF(runners), false, ms);
    if (runners[0].last_burning != runners[1].last_burning)
        fail(EXIT_FAILURE, "the plain scan burnt otherwise, so the times cannot be compared");
    bench_report(run, ms[0], ms[1], "a plain scan of the whole grid by the same rules");
    bench_figure(run, "burning_percent", 100 * mean_burning(&runners[0]) / (WORLD * WORLD * WORLD));
}

static void report_scaling(bench *run)
{
    static const char *const names[] = {"cell_of_10_thousand_ns", "cell_of_a_million_ns",
                                        "cell_of_100_thousand_ns", "cell_of_100_thousand_tenfold_world_ns"};
    runner runners[] = {{{48, 48, 48}, 1, .side = PATCH},
                        {{WORLD, 192, WORLD}, 90, .side = PATCH},
                        {{WORLD, 48, 96}, 9, .side = PATCH},
                        {{WORLD, 96, 480}, 9, .side = PATCH}};
    double ms[COUNT_OF(runners)];
    hold_race(run, runners, COUNT_OF(runners), false, ms);
    for (size_t i = 0; i < COUNT_OF(runners); i++)
        bench_figure(run, names[i], 1e6 * ms[i] / mean_burning(&runners[i]));
}

static void run_dense(bench *run)
{
    const ffl_parallel_for two = workers_start(2);
    runner runners[] = {{{128, 128, 128}, 1, 100, .desc = {.scalar = false}},
                        {{128, 128, 128}, 1, 100, .desc = {.scalar = true}},
                        {{128, 128, 128}, 1, 100, .desc = {.parallel_for = two}}};
    double ms[COUNT_OF(runners)];
    hold_race(run, runners, COUNT_OF(runners), true, ms);
    workers_stop(two);
    if (runners[1].hash != runners[0].hash || runners[2].hash != runners[0].hash)
        fail(EXIT_FAILURE, "the paths reached different hashes, so the times cannot be compared");
    bench_report(run, ms[0], ms[1], "the scalar path, which reached the same hash");
    bench_figure(run, "burning_cells", mean_burning(&runners[0]));
    bench_figure(run, "two_threads_ms", ms[2]);
    bench_figure(run, "two_threads_speedup", ms[0] / ms[2]);
    report_scaling(run);
}

const bench_case spread_cases[] = {
    {"spread-sparse", run_sparse, false}, {"spread-dense", run_dense, false}, {0}};
