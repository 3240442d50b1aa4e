/* The light pool, against ranking and sorting every fire each frame. */
#include "bench/bench.h"
#include "common/report.h"
#include "pack/builtin.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    LIGHTS = 16,
    FRAMES_A_ROUND = 20,
    CHECKED_FRAMES = 600
};
#define REACH 64.0f
#define HYSTERESIS 1.15f
#define FRAME_SECONDS (1.0 / 60)

typedef struct candidate {
    float position[3], lumens, radius_squared;
    bool held;
    ffl_fire fire;
} candidate;

typedef struct ranked {
    float score;
    int index;
} ranked;

typedef struct town {
    ffl_world *world;
    ffl_light_pool *pool;
    candidate *fires;
    ranked *ranks;
    int count;
} town;

/* 0 to 1. */
static double scatter(int index, double salt)
{
    const double value = 43758.5453 * sin(12.9898 * index + salt);
    return value - floor(value);
}

/* A square of fires about the origin. Those more than a node apart stand at random, and differ in size. */
static town town_new(int count, int spacing, float reach, float merge_distance)
{
    town made = {.fires = allocate((size_t)count, sizeof(candidate)),
                 .ranks = allocate((size_t)count, sizeof(ranked)),
                 .count = count};
    require(ffl_world_create(&(ffl_world_desc){.hooks = report_hooks()}, &made.world));
    bitmap art = builtin_image("orange_fire.png");
    ffl_fire_desc desc = {0};
    const ffl_material_desc material = {
        .image = {.pixels = art.pixels, .width = art.width, .height = art.height},
        .animation = {.type = FFL_ANIMATION_VERTICAL_FRAMES, .aspect_w = 1, .aspect_h = 1, .length = 1}};
    require(ffl_material_create(made.world, &material, &desc.material));
    bitmap_free(&art);
    const int side = (int)ceil(sqrt(count));
    for (int i = 0; i < count; i++) {
        const int places[2] = {i % side - side / 2, i / side - side / 2};
        for (size_t axis = 0; axis < 2; axis++)
            desc.position[2 * axis] = spacing * places[axis] + floor(spacing * scatter(i, (double)axis));
        desc.intensity = spacing > 1 ? (float)(0.1 + 0.9 * scatter(i, 2)) : 1;
        ffl_fire fire;
        ffl_fire_light light;
        require(ffl_fire_place(made.world, &desc, &fire));
        require(ffl_fire_get_light(made.world, fire, 0, &light));
        made.fires[i] =
            (candidate){{(float)light.position[0], (float)light.position[1], (float)light.position[2]},
                        light.mean_lumens,
                        light.radius * light.radius,
                        false,
                        fire};
    }
    const ffl_light_pool_desc settings = {
        .size = LIGHTS, .reach = reach, .hysteresis = HYSTERESIS, .merge_distance = merge_distance};
    require(ffl_light_pool_create(made.world, &settings, &made.pool));
    return made;
}

static void town_free(town *place)
{
    ffl_light_pool_destroy(place->pool);
    ffl_world_destroy(place->world);
    free(place->fires);
    free(place->ranks);
}

/* The viewer walks round a circle at 4 nodes a second. */
static ffl_light_frame frame_number(long frame)
{
    const double time = (double)frame * FRAME_SECONDS;
    return (ffl_light_frame){.time = time, .origin = {40 * cos(time / 10), 1.5, 40 * sin(time / 10)}};
}

static int by_score(const void *first, const void *second)
{
    const ranked *a = first;
    const ranked *b = second;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score) : a->index - b->index;
}

/* It only chooses: no fades, no flicker and no array of lights. */
static void rank_and_sort(town *place, const double viewer[3], bool only_in_reach)
{
    int count = 0;
    for (int i = 0; i < place->count; i++) {
        candidate *fire = &place->fires[i];
        float squared = 0;
        for (int axis = 0; axis < 3; axis++)
            squared +=
                (fire->position[axis] - (float)viewer[axis]) * (fire->position[axis] - (float)viewer[axis]);
        if (!only_in_reach || squared <= REACH * REACH)
            place->ranks[count++] =
                (ranked){fire->lumens / (squared + fire->radius_squared) * (fire->held ? HYSTERESIS : 1), i};
        fire->held = false;
    }
    qsort(place->ranks, (size_t)count, sizeof(ranked), by_score);
    for (int i = 0; i < LIGHTS && i < count; i++)
        place->fires[place->ranks[i].index].held = true;
}

/* With the hand-offs made at once, as the baseline's are. */
static void require_same_choice(town *place)
{
    for (long number = 0; number < CHECKED_FRAMES; number++) {
        ffl_light_frame frame = frame_number(5 * number);
        frame.snap = true;
        ffl_lights lights;
        require(ffl_light_pool_update(place->pool, &frame, &lights));
        rank_and_sort(place, frame.origin, false);
        int shared = 0;
        for (int i = 0; i < lights.count; i++)
            for (int k = 0; k < LIGHTS; k++)
                shared += lights.items[i].fire.id == place->fires[place->ranks[k].index].fire.id;
        if (shared != LIGHTS || lights.count != LIGHTS)
            fail(EXIT_FAILURE, "the pool and the baseline chose different fires at frame %ld", number);
    }
}

enum {
    POOL_5000,
    POOL_50000,
    MERGED_FIELD,
    SORT_ALL,
    SORT_IN_REACH,
    CONTENDERS
};

/* On a busy machine the wall clock would charge the baseline's long rounds for waiting their turn. */
static double processor_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static double time_frames(void *user, int contender, int round)
{
    town *place = (town *)user + (contender < SORT_ALL ? contender : POOL_5000);
    const double start = processor_ms();
    for (long i = 0; i < FRAMES_A_ROUND; i++) {
        const ffl_light_frame frame = frame_number(5L * CHECKED_FRAMES + (round + 1L) * FRAMES_A_ROUND + i);
        ffl_lights lights;
        if (contender < SORT_ALL)
            require(ffl_light_pool_update(place->pool, &frame, &lights));
        else
            rank_and_sort(place, frame.origin, contender == SORT_IN_REACH);
    }
    return (processor_ms() - start) / FRAMES_A_ROUND;
}

static void run_pool(bench *run)
{
    town towns[] = {town_new(5000, 4, REACH, 0), town_new(50000, 4, REACH, 0), town_new(100000, 1, 400, 2)};
    require_same_choice(&towns[POOL_5000]);
    double ms[CONTENDERS];
    bench_contest(run, time_frames, towns, CONTENDERS, ms);
    bench_report(run, ms[POOL_5000], ms[SORT_ALL], "ranking and sorting every fire");
    bench_figure(run, "sorting_those_in_reach_ms", ms[SORT_IN_REACH]);
    bench_figure(run, "pool_50000_ms", ms[POOL_50000]);
    bench_figure(run, "pool_50000_over_5000", ms[POOL_50000] / ms[POOL_5000]);
    bench_figure(run, "merged_field_100000_ms", ms[MERGED_FIELD]);
    for (size_t i = 0; i < COUNT_OF(towns); i++)
        town_free(&towns[i]);
}

const bench_case light_cases[] = {{"pool-5000", run_pool, false}, {0}};
