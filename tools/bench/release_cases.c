/* The CPU's cost of a world that changes, beside that of release 0.1.0 doing the same. */
#include "bench/no_drawing.h"
#include "bench/plays/plays.h"
#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TODAY,
    RELEASED,
    MOST_VERSIONS
};

#ifdef HAS_RELEASED_PLAYS
#define VERSIONS 2
#define BASELINE "release 0.1.0"
static const plays *const versions[] = {&todays_plays, &released_plays};
#else
#define VERSIONS 1
#define BASELINE "none: release 0.1.0 is built from git's history, which this copy lacks"
static const plays *const versions[] = {&todays_plays};
#endif

typedef struct rivals {
    field stage; /* for its art and its target */
    play_setup setup;
    play *hosts[MOST_VERSIONS];
    bool as_entities;
} rivals;

static void rivals_open(rivals *both, const bench *quiet)
{
    field_open(&both->stage, quiet, 1, quiet->width, quiet->height);
    const flame_art *art = &both->stage.scene.arts.items[both->stage.scene.arts.count - 1];
    const ffl_layout *layout = &art->info.layout;
    both->setup = (play_setup){quiet->gl,
                               (int)quiet->level,
                               field_node,
                               art->image.pixels,
                               layout->frame_width,
                               layout->frame_height,
                               layout->frame_count < 8 ? layout->frame_count : 8};
    for (int i = 0; i < VERSIONS; i++)
        both->hosts[i] = versions[i]->open(&both->setup);
}

static void rivals_close(rivals *both)
{
    for (int i = 0; i < VERSIONS; i++)
        versions[i]->close(both->hosts[i]);
    field_close(&both->stage);
}

static void open_fields(rivals *both, const bench *run, int side)
{
    const bench quiet = without_drawing(run);
    rivals_open(both, &quiet);
    for (int i = 0; i < VERSIONS; i++)
        versions[i]->place_field(both->hosts[i], side);
}

static play_camera camera_at(rivals *both, pose camera, int frame)
{
    const ffl_view view = view_without_drawing(&both->stage, camera, frame);
    play_camera made = {.time = view.time};
    memcpy(made.view, view.view, sizeof made.view);
    memcpy(made.projection, view.projection, sizeof made.projection);
    memcpy(made.eye, camera.eye, sizeof made.eye);
    return made;
}

/* Each version takes two turns: with the changes, and with none. */
static double time_changes(void *user, int contender, int round)
{
    rivals *both = user;
    const int version = contender / 2;
    const play_camera camera = camera_at(both, running_pose(0), round);
    const double start = bench_now_ms();
    versions[version]->replace_some(both->hosts[version], contender % 2 ? 0 : 1000);
    (void)versions[version]->draw(both->hosts[version], &camera);
    return bench_now_ms() - start;
}

static void run_changes(bench *run)
{
    rivals both;
    double ms[2 * MOST_VERSIONS] = {NAN, NAN, NAN, NAN};
    open_fields(&both, run, 1000);
    bench_contest(run, time_changes, &both, 2 * VERSIONS, ms);
    bench_report(run, ms[0] - ms[1], ms[2] - ms[3], BASELINE);
    bench_figure(run, "still_frame_ms", ms[1]);
    bench_figure(run, "baseline_still_frame_ms", ms[3]);
    rivals_close(&both);
}

static double time_moves(void *user, int version, int round)
{
    rivals *both = user;
    const play_camera camera = camera_at(both, (pose){{11, 6, -40}, {11, 1, 30}, 70, 0}, round);
    const double start = bench_now_ms();
    versions[version]->move_all(both->hosts[version], &camera, both->as_entities);
    (void)versions[version]->draw(both->hosts[version], &camera);
    return bench_now_ms() - start;
}

static void run_moves(bench *run)
{
    enum {
        SIDE = 142
    };
    rivals both;
    double ms[MOST_VERSIONS] = {NAN, NAN};
    open_fields(&both, run, SIDE);
    both.as_entities = false;
    bench_contest(run, time_moves, &both, VERSIONS, ms);
    bench_figure(run, "position_only_ms", ms[TODAY]);
    bench_figure(run, "baseline_position_only_ms", ms[RELEASED]);
    both.as_entities = true;
    bench_contest(run, time_moves, &both, VERSIONS, ms);
    bench_report(run, ms[TODAY], ms[RELEASED], BASELINE);
    rivals_close(&both);
}

/* 4.3 nodes a second, from near the middle, and turning. */
static pose walking_pose(const landscape *land, int frame)
{
    const float along = 4.3f * (float)frame / 60, x = 0.3f * along, z = along - 40;
    const float y = (float)landscape_ground(land, 0, -40) + 3;
    return (pose){{x, y, z}, {x + sinf(along / 8), y, z + 3}, 70, 0};
}

static double mean_of(const double *samples, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += samples[i];
    return sum / count;
}

static void run_forest(bench *run)
{
    enum {
        SETTLING_FRAMES = 6, /* the first sends the whole forest */
        MOST_FRAMES = 600
    };
    static double ms[MOST_VERSIONS][MOST_FRAMES];
    const int frames = run->quick ? 60 : MOST_FRAMES;
    const bench quiet = without_drawing(run);
    landscape land = landscape_new(LAND_FOREST, 320, 1);
    rivals both;
    rivals_open(&both, &quiet);
    for (int i = 0; i < VERSIONS; i++)
        versions[i]->light_forest(both.hosts[i], &land, 100000);
    double flames = 0, drawn = 0;
    /* They take turns a second at a time, so that neither finds the processor's caches as the other left
       them. */
    for (int first = -SETTLING_FRAMES, end = 60; first < frames; first = end, end += 60) {
        for (int version = 0; version < VERSIONS; version++) {
            for (int frame = first; frame < end; frame++) {
                const play_camera camera =
                    camera_at(&both, walking_pose(&land, frame), frame + SETTLING_FRAMES);
                const double start = bench_now_ms();
                const size_t count = versions[version]->burn_on(both.hosts[version], &camera);
                const uint32_t seen = versions[version]->draw(both.hosts[version], &camera);
                if (frame < 0)
                    continue;
                ms[version][frame] = bench_now_ms() - start;
                flames += version == TODAY ? (double)count / frames : 0;
                drawn += version == TODAY ? (double)seen / frames : 0;
            }
        }
    }
    const double lacking = VERSIONS > RELEASED ? 0 : (double)NAN;
    bench_report(run, bench_percentile(ms[TODAY], frames, 50),
                 bench_percentile(ms[RELEASED], frames, 50) + lacking, BASELINE);
    bench_figure(run, "p99_ms", bench_percentile(ms[TODAY], frames, 99));
    bench_figure(run, "mean_ms", mean_of(ms[TODAY], frames));
    bench_figure(run, "baseline_p99_ms", bench_percentile(ms[RELEASED], frames, 99) + lacking);
    bench_figure(run, "baseline_mean_ms", mean_of(ms[RELEASED], frames) + lacking);
    bench_figure(run, "frames", frames);
    bench_figure(run, "flames", round(flames));
    bench_figure(run, "fires_drawn", round(drawn));
    rivals_close(&both);
    landscape_free(&land);
}

/* In batches, by turns. A draw uploads each batch. */
static void run_materials(bench *run)
{
    enum {
        BATCH = 25
    };
    const int count = run->quick ? 4 * BATCH : 500;
    const bench counted = counting_gpu_bytes(run);
    rivals both;
    rivals_open(&both, &counted);
    const play_camera camera = camera_at(&both, (pose){{11, 1.8f, -2.9f}, {11, 1, 0}, 70, 0}, 0);
    double ms[MOST_VERSIONS] = {NAN, NAN}, bytes[MOST_VERSIONS] = {NAN, NAN};
    for (int i = 0; i < VERSIONS; i++) {
        versions[i]->place_field(both.hosts[i], 1);
        (void)versions[i]->draw(both.hosts[i], &camera);
        ms[i] = 0;
        bytes[i] = -(double)versions[i]->bytes(both.hosts[i]);
    }
    double on_gpu = 0;
    for (int turn = 0; turn < VERSIONS * count / BATCH; turn++) {
        const int version = turn % VERSIONS;
        const double gpu_before = (double)gpu_bytes(), start = bench_now_ms();
        versions[version]->add_materials(both.hosts[version], BATCH);
        (void)versions[version]->draw(both.hosts[version], &camera);
        glFinish();
        ms[version] += bench_now_ms() - start;
        (void)versions[version]->draw(both.hosts[version],
                                      &camera); /* which frees an atlas that was outgrown */
        on_gpu += version == TODAY ? (double)gpu_bytes() - gpu_before : 0;
    }
    for (int i = 0; i < VERSIONS; i++)
        bytes[i] += (double)versions[i]->bytes(both.hosts[i]);
    bench_report(run, ms[TODAY] / count, ms[RELEASED] / count, BASELINE);
    bench_figure(run, "materials", count);
    bench_figure(run, "cpu_and_gpu_kb", (bytes[TODAY] + on_gpu) / count / 1000);
    bench_figure(run, "cpu_kb", bytes[TODAY] / count / 1000);
    bench_figure(run, "baseline_cpu_kb", bytes[RELEASED] / count / 1000);
    rivals_close(&both);
}

const bench_case release_cases[] = {{"change-1000", run_changes, true},
                                    {"moving-20000", run_moves, true},
                                    {"forest-100000", run_forest, true},
                                    {"materials-500", run_materials, true},
                                    {0}};
