#include "bench/bench.h"
#include "common/report.h"
#include "stage/ground.h"
#include "stage/mob.h"
#include "stage/painter.h"
#include "stage/subject.h"

#include <cglm/cglm.h>
#include <stdio.h>

enum {
    MOST_MOBS = 1000
};

enum {
    MANES,
    SPRITES,
    MANES_WITH_NO_PARTICLES,
    SPRITES_WITH_NO_PARTICLES,
    MANES_WITH_NO_STENCIL,
    CONTENDERS
};

/* A sprite as large as the flame that it stands in for. */
#define SPRITE_WIDTH 1.2f
#define SPRITE_HEIGHT 2.5f

typedef struct herd {
    stage scene;
    ffl_renderer *renderer;
    ffl_fire fires[MOST_MOBS];
} herd;

typedef struct contest {
    herd herds[2]; /* MANES and SPRITES */
    painter host;
    look style;
    int count;
    double feet[MOST_MOBS][3];
    uint32_t draw_calls[CONTENDERS];
} contest;

static const char *bare_ground(int x, int z)
{
    return (x + z) % 5 ? "grass.png" : "stone.png";
}

static void herd_start(herd *mobs, const contest *match, const pack *game, bool as_sprites, const bench *run)
{
    mobs->scene = stage_new(game);
    ffl_world *world = mobs->scene.arts.world;
    exhibit item = subject_load(&mobs->scene, NULL);
    stage_add_ground(&mobs->scene, bare_ground);
    for (uint32_t i = 0; i < (uint32_t)match->count; i++) {
        const ffl_material material = item.fires[0].material;
        const ffl_shape sprite = {.type = FFL_SHAPE_SPRITE, .width = SPRITE_WIDTH, .height = SPRITE_HEIGHT};
        mob_add(&mobs->scene.solids, match->feet[i], (float)i);
        if (as_sprites)
            require(ffl_fire_place(world,
                                   &(ffl_fire_desc){.material = material, .shape = sprite, .phase = i + 1},
                                   &mobs->fires[i]));
        else
            require(ffl_entity_ignite(
                world, &(ffl_entity_desc){.look.material = material, .box = MOB_BOX, .phase = i + 1},
                &mobs->fires[i]));
    }
    exhibit_free(&item);
    stage_upload(&mobs->scene);
    mobs->renderer = bench_renderer_new(run, world, 0);
}

/* A sprite faces the eye, and stands just in front of its mob so that it shows. */
static void herd_follow(const herd *mobs, const contest *match, bool as_sprites)
{
    const float *eye = match->style.camera.eye;
    for (int i = 0; i < match->count; i++) {
        const double *feet = match->feet[i];
        mat4 turned;
        glm_rotate_make(turned,
                        as_sprites ? atan2f(eye[0] - (float)feet[0], eye[2] - (float)feet[2]) : (float)i,
                        GLM_YUP);
        if (as_sprites)
            glm_translate(turned, (vec3){0, SPRITE_HEIGHT / 2, 0.35f});
        require(ffl_fire_move(mobs->scene.arts.world, mobs->fires[i], feet, turned[0]));
    }
}

static double time_mobs(void *user, int contender, int round)
{
    contest *match = user;
    const bool as_sprites = contender == SPRITES || contender == SPRITES_WITH_NO_PARTICLES;
    herd *mobs = &match->herds[as_sprites ? SPRITES : MANES];
    match->style.time = 10 + round * 0.137;
    ffl_view view = painter_view(&match->host, &mobs->scene, &match->style);
    if (contender == MANES_WITH_NO_PARTICLES || contender == SPRITES_WITH_NO_PARTICLES)
        view.parts_off = FFL_PART_EMBERS | FFL_PART_SMOKE;
    if (contender == MANES_WITH_NO_STENCIL)
        view.lent_stencil_bits = 0;
    painter_draw_opaque(&match->host, &mobs->scene, &match->style, &view);
    glFinish();
    const double start = bench_now_ms();
    herd_follow(mobs, match, as_sprites);
    require(ffl_world_advance(mobs->scene.arts.world, view.time));
    require(ffl_draw(mobs->renderer, &view));
    glFinish();
    const double spent = bench_now_ms() - start;
    match->draw_calls[contender] = ffl_renderer_stats(mobs->renderer).draw_calls;
    return spent;
}

static void save_shots(const bench *run, contest *match)
{
    for (int contender = MANES; run->shots && contender <= SPRITES; contender++) {
        char path[PACK_PATH_SIZE];
        (void)snprintf(path, sizeof path, "%s%s-%s.png", run->shots, run->case_name,
                       contender ? "sprites" : "manes");
        (void)time_mobs(match, contender, 0);
        painter_present(&match->host, 0);
        bitmap picture = framebuffer_read(&match->host.picture);
        bitmap_save(&picture, path);
        bitmap_free(&picture);
    }
}

static void contest_open(contest *match, const bench *run, const pack *game, pose camera,
                         const double spacing[2], int count)
{
    const int columns = count > 100 ? 50 : 20;
    *match = (contest){.host = painter_new(), .style = {.camera = camera, .samples = 1}, .count = count};
    painter_resize(&match->host, &match->style, run->width, run->height);
    for (int i = 0; i < count; i++) {
        const int row = i / columns;
        match->feet[i][0] = spacing[0] * (i % columns - (columns - 1) / 2.0);
        match->feet[i][1] = 0.5;
        match->feet[i][2] = spacing[1] * row;
    }
    for (int i = MANES; i <= SPRITES; i++)
        herd_start(&match->herds[i], match, game, i == SPRITES, run);
}

static void contest_close(contest *match)
{
    for (int i = MANES; i <= SPRITES; i++) {
        ffl_renderer_destroy(match->herds[i].renderer);
        stage_free(&match->herds[i].scene);
    }
    painter_free(&match->host);
}

static void run_mobs(bench *run, pose camera, const double spacing[2])
{
    static contest match;
    pack game = pack_open(run->pack_folder);
    contest_open(&match, run, &game, camera, spacing, 100);
    double medians[CONTENDERS];
    bench_contest(run, time_mobs, &match, CONTENDERS, medians);
    bench_report(run, medians[MANES], medians[SPRITES], "sprites");
    bench_figure(run, "no_particles_ms", medians[MANES_WITH_NO_PARTICLES]);
    bench_figure(run, "no_particles_baseline_ms", medians[SPRITES_WITH_NO_PARTICLES]);
    bench_figure(run, "no_stencil_ms", medians[MANES_WITH_NO_STENCIL]);
    bench_figure(run, "draw_calls", match.draw_calls[MANES]);
    save_shots(run, &match);
    contest_close(&match);

    contest_open(&match, run, &game, camera, spacing, MOST_MOBS);
    (void)time_mobs(&match, MANES, 0);
    bench_figure(run, "draw_calls_for_1000", match.draw_calls[MANES]);
    contest_close(&match);
    pack_close(&game);
}

/* From above, filling the screen with little overlap. */
static void run_spread_out(bench *run)
{
    run_mobs(run, (pose){{0, 13, -9}, {0, 1, 5}, 70, 1.77f}, (double[2]){1.7, 4.2});
}

/* At eye level, close and deep in one another. */
static void run_crowded(bench *run)
{
    run_mobs(run, (pose){{0, 2.2f, -8}, {0, 1.5f, 0}, 70, 1.77f}, (double[2]){0.95, 1.5});
}

const bench_case mane_cases[] = {
    {"burning-mobs", run_spread_out, true}, {"burning-crowd", run_crowded, true}, {0}};
