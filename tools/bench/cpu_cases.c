/* What many fires cost the CPU and memory. */
#include "bench/no_drawing.h"
#include "common/report.h"
#include "common/tally.h"

#include <stdlib.h>
#include <string.h>

typedef struct by_distance {
    float distance;
    uint32_t index;
} by_distance;

typedef struct sorting {
    field fires;
    float (*nodes)[3];
    by_distance *order, *spare;
} sorting;

static int farthest_first(const void *left, const void *right)
{
    const float a = ((const by_distance *)left)->distance;
    const float b = ((const by_distance *)right)->distance;
    return (a < b) - (a > b);
}

static void radix_sort(by_distance *from, by_distance *to, size_t count)
{
    for (int shift = 0; shift < 32; shift += 8) {
        size_t next[257] = {0};
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            memcpy(&bits, &from[i].distance, sizeof bits);
            next[(~bits >> shift & 255U) + 1]++;
        }
        for (int digit = 1; digit < 256; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++) {
            memcpy(&bits, &from[i].distance, sizeof bits);
            to[next[~bits >> shift & 255U]++] = from[i];
        }
        by_distance *sorted = to;
        to = from;
        from = sorted;
    }
}

enum {
    OURS,
    QSORT,
    RADIX,
    SORTERS
};

static ffl_view moving_view(field *fires, int round)
{
    return view_without_drawing(fires, running_pose(round), round);
}

static double time_ordering(void *user, int contender, int round)
{
    sorting *test = user;
    const ffl_view view = moving_view(&test->fires, round);
    const size_t count = (size_t)test->fires.side * (size_t)test->fires.side;
    const float *eye = test->fires.style.camera.eye;
    const double start = bench_now_ms();
    if (contender == OURS)
        require(ffl_draw(test->fires.fire, &view));
    for (size_t i = 0; contender != OURS && i < count; i++) {
        const float x = test->nodes[i][0] - eye[0];
        const float y = test->nodes[i][1] - eye[1];
        const float z = test->nodes[i][2] - eye[2];
        test->order[i] = (by_distance){x * x + y * y + z * z, (uint32_t)i};
    }
    if (contender == QSORT)
        qsort(test->order, count, sizeof *test->order, farthest_first);
    if (contender == RADIX)
        radix_sort(test->order, test->spare, count);
    return bench_now_ms() - start;
}

static void run_ordering(bench *run)
{
    const int side = 317;
    const size_t count = (size_t)side * (size_t)side;
    sorting test = {.nodes = allocate(count, sizeof *test.nodes),
                    .order = allocate(2 * count, sizeof *test.order)};
    test.spare = test.order + count;
    open_without_drawing(&test.fires, run, side);
    for (size_t i = 0; i < count; i++)
        field_node(side, (int)i, test.nodes[i]);
    double medians[SORTERS];
    bench_contest(run, time_ordering, &test, SORTERS, medians);
    bench_report(run, medians[OURS], medians[QSORT], "qsort of all by distance");
    bench_figure(run, "radix_sort_ms", medians[RADIX]);
    field_close(&test.fires);
    free(test.nodes);
    free(test.order);
}

static double all_bytes(void)
{
    return (double)(tally_bytes() + gpu_bytes());
}

static void draw_running(field *host, ffl_renderer *renderer)
{
    for (int round = 0; round < 60; round++) {
        const ffl_view view = moving_view(host, round);
        require(ffl_draw(renderer, &view));
    }
}

/* A million fires, filled in by chunks as a host would, with the camera in their midst. */
static void run_million(bench *run)
{
    enum {
        SIDE = 1008,
        CHUNK = 16,
        SCALED = 100000 /* fires, each of its own size */
    };
    field host;
    open_without_drawing(&host, run, 1);
    const flame_art *art = &host.scene.arts.items[host.scene.arts.count - 1];
    ffl_world_desc desc = {.hooks = tally_hooks()};
    ffl_world *world = NULL;
    ffl_fire_list *list = NULL;
    ffl_fire_desc fire = {.position = {0, 1, 0}};
    const ffl_animation strip =
        ffl_vertical_frames(art->info.layout.frame_width, art->info.layout.frame_height, 1);
    require(ffl_world_create(&desc, &world));
    require(ffl_material_create(
        world, &(ffl_material_desc){.image = bitmap_as_image(&art->image), .animation = strip},
        &fire.material));
    const bench counted = counting_gpu_bytes(run);
    ffl_renderer *renderer = bench_renderer_new(&counted, world, 0);
    require(ffl_fire_list_create(&desc.hooks, &list));
    const double before = all_bytes();
    const double start = bench_now_ms();
    for (int chunk = 0; chunk < SIDE / CHUNK * (SIDE / CHUNK); chunk++) {
        ffl_fire_list_clear(list);
        for (int i = 0; i < CHUNK * CHUNK; i++) {
            const int x = chunk % (SIDE / CHUNK) * CHUNK + i % CHUNK - SIDE / 2;
            const int z = chunk / (SIDE / CHUNK) * CHUNK + i / CHUNK - SIDE / 2;
            fire.position[0] = x;
            fire.position[2] = z;
            require(ffl_fire_list_add(list, &fire));
        }
        require(ffl_chunk_replace(world, (uint64_t)chunk, list));
    }
    const double by_chunks = bench_now_ms() - start;
    const double placed = all_bytes();
    draw_running(&host, renderer);
    bench_figure(run, "bytes_a_placed_fire", (placed - before) / (SIDE * SIDE));
    bench_figure(run, "bytes_a_fire_cpu_and_gpu", (all_bytes() - before) / (SIDE * SIDE));
    bench_figure(run, "fires_drawn", ffl_renderer_stats(renderer).fires);
    for (uint64_t chunk = 0; chunk < SIDE / CHUNK * (SIDE / CHUNK); chunk++)
        require(ffl_chunk_drop(world, chunk));
    draw_running(&host, renderer);
    bench_figure(run, "kb_left_after_removing_all", (all_bytes() - before) / 1000);
    for (int i = 0; i < SCALED; i++) {
        const int x = i % 316 - 158, z = i / 316;
        fire.position[0] = x;
        fire.position[2] = z;
        fire.shape.visual_scale = 0.5f + 1.5f * (float)i / SCALED;
        require(ffl_fire_place(world, &fire, NULL));
    }
    draw_running(&host, renderer);
    bench_figure(run, "bytes_a_scaled_fire_cpu_and_gpu", (all_bytes() - before) / SCALED);
    ffl_fire_list_destroy(list);
    ffl_renderer_destroy(renderer);
    ffl_world_destroy(world);
    field_close(&host);

    const double singly = bench_now_ms();
    open_without_drawing(&host, run, SIDE);
    bench_report(run, by_chunks, bench_now_ms() - singly, "a scene with each placed by its own call");
    field_close(&host);
}

static double time_creation(const bench *run, ffl_world *world, uint32_t parts_off)
{
    const double start = bench_now_ms();
    ffl_renderer *renderer = bench_renderer_new(run, world, parts_off);
    const double ms = bench_now_ms() - start;
    ffl_renderer_destroy(renderer);
    return ms;
}

static double time_first_frame(field *fires)
{
    fires->style.parts_off = 0;
    const ffl_view view = field_start_frame(fires, 0);
    const double start = bench_now_ms();
    require(ffl_draw(fires->fire, &view));
    glFinish();
    return bench_now_ms() - start;
}

/* A driver keeps what it has compiled, so the two sides draw to targets of different formats. Run it alone,
   with the driver's disk cache off. */
static void run_first_frame(bench *run)
{
    field cold, warm;
    field_open(&cold, run, 9, run->width, run->height);
    const double cold_ms = time_first_frame(&cold);
    const double steady_ms = time_first_frame(&cold);
    field_close(&cold);
    field_open(&warm, run, 9, run->width, run->height);
    warm.style.eight_bit = true;
    painter_resize(&warm.host, &warm.style, run->width, run->height);
    const ffl_view view = field_start_frame(&warm, 0);
    const double start = bench_now_ms();
    require(ffl_renderer_warm_up(warm.fire, &view));
    glFinish();
    bench_figure(run, "warm_up_ms", bench_now_ms() - start);
    bench_report(run, time_first_frame(&warm), cold_ms, "the first frame with no warm-up");
    bench_figure(run, "second_frame_ms", time_first_frame(&warm));
    bench_figure(run, "baseline_second_frame_ms", steady_ms);
    field_close(&warm);
}

/* Once each, since a driver keeps what it has compiled. Run it alone, with the driver's disk cache off. */
static void run_creation(bench *run)
{
    ffl_world *world = NULL;
    require(ffl_world_create(&(ffl_world_desc){.hooks = report_hooks()}, &world));
    const double flames =
        time_creation(run, world, ~(uint32_t)(FFL_PART_FLAME | FFL_PART_HALO | FFL_PART_SHIMMER));
    bench_report(run, flames, flames + time_creation(run, world, 0),
                 "every part; ours is flame, halo and shimmer");
    ffl_world_destroy(world);
}

const bench_case cpu_cases[] = {{"create", run_creation, true},
                                {"first-frame", run_first_frame, true},
                                {"cpu-100000", run_ordering, true},
                                {"million", run_million, true},
                                {0}};
