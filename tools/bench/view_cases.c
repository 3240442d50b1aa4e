/* That a view costs the CPU only what it sees, whatever other views and far fires there are. */
#include "bench/no_drawing.h"
#include "common/report.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    STILL_SIDE = 317,
    HAND_LAYER = 1
};

enum {
    ONE_VIEW,
    WITH_HAND,
    LEFT_HALF,
    BOTH_HALVES,
    SCREENS
};

/* Each contender has its own world and renderer, so that none spoils what another has cached. */
typedef struct screens {
    field worlds[SCREENS];
    ffl_fire torch;
    uint32_t fires_drawn[SCREENS]; /* by its last view */
} screens;

/* Turned about the middle of the field, and so seeing as many fires. */
static pose from_the_other_side(pose camera)
{
    float middle[3];
    field_node(STILL_SIDE, STILL_SIDE * STILL_SIDE / 2, middle);
    for (int axis = 0; axis < 3; axis += 2) {
        camera.eye[axis] = 2 * middle[axis] - camera.eye[axis];
        camera.target[axis] = 2 * middle[axis] - camera.target[axis];
    }
    return camera;
}

static void draw_hand(const field *fires, ffl_fire torch, pose camera, ffl_view view)
{
    const double held[3] = {(double)camera.eye[0] + 0.4, (double)camera.eye[1] - 0.3,
                            (double)camera.eye[2] + 1};
    require(ffl_fire_move(fires->scene.arts.world, torch, held, NULL));
    view.layer = HAND_LAYER;
    require(ffl_draw(fires->fire, &view));
}

static double time_screen(void *user, int contender, int round)
{
    screens *test = user;
    field *fires = &test->worlds[contender];
    const pose camera = running_pose(round);
    const ffl_view view = view_without_drawing(fires, camera, round);
    const ffl_view opposite = view_without_drawing(fires, from_the_other_side(camera), round);
    const int width = fires->host.view_width;
    const int height = fires->host.target.height;
    glViewport(0, 0, width, height);
    const double start = bench_now_ms();
    require(ffl_draw(fires->fire, &view));
    if (contender == WITH_HAND)
        draw_hand(fires, test->torch, camera, view);
    if (contender == BOTH_HALVES) {
        glViewport(width, 0, width, height);
        require(ffl_draw(fires->fire, &opposite));
    }
    test->fires_drawn[contender] = ffl_renderer_stats(fires->fire).fires;
    return bench_now_ms() - start;
}

static ffl_fire_desc torch_sized(const field *fires)
{
    ffl_fire_desc torch = fires->desc;
    torch.shape.visual_scale = 0.25f;
    return torch;
}

static void run_two_views(bench *run)
{
    screens test = {0};
    for (int i = 0; i < SCREENS; i++)
        open_without_drawing(&test.worlds[i], run, STILL_SIDE);
    test.worlds[LEFT_HALF].host.view_width = test.worlds[BOTH_HALVES].host.view_width = (run->width + 1) / 2;
    ffl_world *world = test.worlds[WITH_HAND].scene.arts.world;
    const ffl_fire_desc torch = torch_sized(&test.worlds[WITH_HAND]);
    require(ffl_fire_place(world, &torch, &test.torch));
    require(ffl_fire_set_layer(world, test.torch, HAND_LAYER));

    double medians[SCREENS];
    bench_contest(run, time_screen, &test, SCREENS, medians);
    bench_report(run, medians[WITH_HAND], medians[ONE_VIEW], "the world's view with no hand view after it");
    bench_figure(run, "with_hand_ratio", medians[WITH_HAND] / medians[ONE_VIEW]);
    bench_figure(run, "split_screen_ms", medians[BOTH_HALVES]);
    bench_figure(run, "left_half_ms", medians[LEFT_HALF]);
    bench_figure(run, "split_screen_ratio", medians[BOTH_HALVES] / medians[LEFT_HALF]);
    bench_figure(run, "world_view_fires", test.fires_drawn[ONE_VIEW]);
    bench_figure(run, "hand_view_fires", test.fires_drawn[WITH_HAND]);
    bench_figure(run, "left_half_fires", test.fires_drawn[LEFT_HALF]);
    bench_figure(run, "right_half_fires", test.fires_drawn[BOTH_HALVES]);
    for (int i = 0; i < SCREENS; i++)
        field_close(&test.worlds[i]);
}

enum {
    TORCH_SPACING = 16, /* nodes */
    RANGE = 100
};

enum {
    LARGE_WORLD,
    SMALL_WORLD,
    WORLDS
};

typedef struct scattering {
    field worlds[WORLDS];
    bool fog_ends_range; /* otherwise the far plane does */
} scattering;

/* A square of torches about the origin, with embers and smoke. */
static void scatter_torches(field *out, const bench *run, int side)
{
    open_without_drawing(out, run, 0);
    out->style.parts_off = 0;
    ffl_fire_desc torch = torch_sized(out);
    for (int z = 0; z < side; z++) {
        for (int x = 0; x < side; x++) {
            torch.position[0] = TORCH_SPACING * (x - (side - 1) / 2.0);
            torch.position[1] = 1;
            torch.position[2] = TORCH_SPACING * (z - (side - 1) / 2.0);
            require(ffl_fire_place(out->scene.arts.world, &torch, NULL));
        }
    }
}

static double time_scattered(void *user, int contender, int round)
{
    scattering *test = user;
    field *fires = &test->worlds[contender];
    ffl_view view = view_without_drawing(fires, (pose){{0, 2.6f, 0}, {0, 2.6f, 1}, 70, 0}, round);
    /* About 80 degrees wide at any size of picture, so that the small world holds all that is in range. */
    const float aspect = view.projection[5] / view.projection[0];
    mat4 projection;
    glm_perspective(2 * atanf(0.85f / aspect), aspect, 0.05f, test->fog_ends_range ? 1e5f : RANGE,
                    projection);
    memcpy(view.projection, projection, sizeof view.projection);
    view.fog.end = test->fog_ends_range ? RANGE : 0;
    const double start = bench_now_ms();
    require(ffl_draw(fires->fire, &view));
    return bench_now_ms() - start;
}

static void run_scattered(bench *run)
{
    scattering test = {0};
    scatter_torches(&test.worlds[LARGE_WORLD], run, 1000);
    scatter_torches(&test.worlds[SMALL_WORLD], run, 12);
    const ffl_renderer *large = test.worlds[LARGE_WORLD].fire;
    const ffl_renderer *small = test.worlds[SMALL_WORLD].fire;

    double medians[WORLDS];
    bench_contest(run, time_scattered, &test, WORLDS, medians);
    bench_report(run, medians[LARGE_WORLD], medians[SMALL_WORLD], "a world of the nearest 144 torches");
    bench_figure(run, "far_plane_ratio", medians[LARGE_WORLD] / medians[SMALL_WORLD]);
    bench_figure(run, "far_plane_fires", ffl_renderer_stats(large).fires);
    bench_figure(run, "far_plane_baseline_fires", ffl_renderer_stats(small).fires);

    test.fog_ends_range = true;
    bench_contest(run, time_scattered, &test, WORLDS, medians);
    bench_figure(run, "fog_ms", medians[LARGE_WORLD]);
    bench_figure(run, "fog_baseline_ms", medians[SMALL_WORLD]);
    bench_figure(run, "fog_ratio", medians[LARGE_WORLD] / medians[SMALL_WORLD]);
    bench_figure(run, "fog_fires", ffl_renderer_stats(large).fires);
    bench_figure(run, "fog_baseline_fires", ffl_renderer_stats(small).fires);
    for (int i = 0; i < WORLDS; i++)
        field_close(&test.worlds[i]);
}

const bench_case view_cases[] = {
    {"two-views", run_two_views, true}, {"scattered-million", run_scattered, true}, {0}};
