/* A game's light through its blocks, among torches on wooded hills with huts. */
#include "bench/bench.h"
#include "common/report.h"
#include "common/tally.h"
#include "stage/painter.h"

#include <math.h>
#include <stdlib.h>

enum {
    AIR,
    STONE,
    LEAVES,
    TORCH,
    TYPE_COUNT,
    SIDE = 208,
    HEIGHT = 48,
    MIDDLE = SIDE / 2,
    EDITS = 16, /* a round */
    ALL_BUT_LIGHT = FFL_PART_LIGHT - 1 - FFL_PART_FLICKER
};

typedef struct lit_land {
    pack art;
    stage scene;
    painter host;
    look style;
    ffl_renderer *fire;
    bool holds_torch;
    uint8_t ids[SIDE][HEIGHT][SIDE];
} lit_land;

static int ground_at(int x, int z)
{
    return 16 + (int)(4 * sin(x * 0.09) + 3 * cos(z * 0.13));
}

static uint8_t block_at(int x, int y, int z)
{
    const int up = y - ground_at(x, z), across = abs(x % 26 - 13), along = abs(z % 26 - 13);
    const bool is_door = across == 0 && up < 3;
    if (up <= 0 ||
        (across <= 3 && along <= 3 && (up == 4 || (up < 4 && (across == 3 || along == 3) && !is_door))))
        return STONE;
    const int from_trunk = abs(x % 13 - 6) + abs(z % 13 - 6);
    if (from_trunk == 0 && up <= 6)
        return STONE;
    return from_trunk + abs(up - 7) <= 3 ? LEAVES : AIR;
}

/* An open node on the ground. Any run of numbers from 0 covers the disc evenly. */
static void spot_within(const lit_land *land, int number, double radius, int32_t at[3])
{
    const double out = radius * sqrt(fmod(0.5 + 0.7548776662 * number, 1)), turn = 3.5804 * number;
    at[0] = MIDDLE + (int32_t)lround(out * cos(turn));
    at[2] = MIDDLE + (int32_t)lround(out * sin(turn));
    for (at[1] = ground_at(at[0], at[2]); land->ids[at[2]][at[1]][at[0]] != AIR;)
        at[1]++;
}

static ffl_game *game_of_torches(void)
{
    static const ffl_block_type types[TYPE_COUNT] = {[STONE] = {.solid = true, .opaque = true},
                                                     [LEAVES] = {.solid = true},
                                                     [TORCH] = {.flame = FFL_FLAME_TORCH}};
    ffl_game *game = NULL;
    require(ffl_game_create(&(ffl_game_desc){types, TYPE_COUNT, .hooks = tally_hooks()}, &game));
    return game;
}

/* All the torches are within the light's reach of the middle. */
static lit_land *lit_land_new(const bench *run, int torches)
{
    lit_land *land = allocate(1, sizeof *land);
    land->art = pack_open(NULL);
    land->scene = stage_new(&land->art);
    land->host = painter_new();
    for (int i = 0; i < SIDE * HEIGHT * SIDE; i++)
        land->ids[i / SIDE / HEIGHT][i / SIDE % HEIGHT][i % SIDE] =
            block_at(i % SIDE, i / SIDE % HEIGHT, i / SIDE / HEIGHT);
    for (int i = 0; i < torches; i++) {
        int32_t at[3];
        spot_within(land, i, 60, at);
        land->ids[at[2]][at[1]][at[0]] = TORCH;
    }
    ffl_game *game = land->scene.game = game_of_torches();
    require(ffl_game_load_chunk(
        game, &(ffl_chunk_desc){{{0, 0, 0}, {SIDE, HEIGHT, SIDE}}, land->ids, .id_size = 1}));
    require(ffl_game_make_renderer(game, &(ffl_renderer_desc){run->gl, .max_level = run->level}));
    land->fire = ffl_game_get_info(game).renderer;
    const float eye = (float)ground_at(MIDDLE, MIDDLE) + 4;
    land->style = (look){.camera = {{MIDDLE, eye, MIDDLE}, {MIDDLE + 4, eye - 4, MIDDLE + 5}, 70, 0},
                         .night = true,
                         .eight_bit = true,
                         .samples = 1,
                         .parts_off = ALL_BUT_LIGHT};
    painter_resize(&land->host, &land->style, run->width, run->height);
    return land;
}

static void lit_land_free(lit_land *land)
{
    painter_free(&land->host);
    stage_free(&land->scene);
    pack_close(&land->art);
    free(land);
}

/* What the camera sees of it. */
static void lit_land_mesh(lit_land *land)
{
    static const int sides[6][3] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (int i = 0; i < 80 * 80 * (HEIGHT - 2); i++) {
        const int x = MIDDLE - 16 + i % 80, z = MIDDLE - 16 + i / 80 % 80, y = 1 + i / 6400;
        const uint8_t id = land->ids[z][y][x];
        unsigned faces = 0;
        for (unsigned face = 0; face < 6 && (id == STONE || id == LEAVES); face++) {
            const uint8_t next = land->ids[z + sides[face][2]][y + sides[face][1]][x + sides[face][0]];
            faces |= next == AIR || next == TORCH ? 1U << face : 0;
        }
        const float box[6] = {(float)x - 0.5f, (float)y - 0.5f, (float)z - 0.5f,
                              (float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
        if (faces)
            stage_add_box(&land->scene, id == LEAVES || y <= ground_at(x, z) ? "grass.png" : "stone.png", box,
                          faces);
    }
    stage_upload(&land->scene);
}

static ffl_view lit_land_update(lit_land *land, double seconds)
{
    const float *eye = land->style.camera.eye;
    const float hand[16] = {
        1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5f + 0.1f * (float)sin(9 * land->style.time), -0.3f, 0.5f, 1};
    const ffl_entity player = {{(double)eye[0], (double)eye[1], (double)eye[2]}, .held = TORCH, .hand = hand};
    ffl_game_news news;
    land->style.time += seconds;
    require(ffl_game_set_entity(land->scene.game, 1, land->holds_torch ? &player : NULL));
    require(ffl_game_update(land->scene.game, land->style.time, &news));
    return painter_view(&land->host, &land->scene, &land->style);
}

/* Milliseconds to bring the light up to date and send it to the GPU. A clock that stands leaves no work for
 * later. */
static double time_light(lit_land *land, double seconds)
{
    const ffl_view view = lit_land_update(land, seconds);
    glUseProgram(land->host.solid_programs[true][false]);
    glFinish();
    const double start = bench_now_ms();
    require(ffl_game_bind_light(land->scene.game, &view));
    glFinish();
    return bench_now_ms() - start;
}

/* Of the whole of ffl_game_draw. */
static double time_draw(lit_land *land)
{
    const ffl_view view = lit_land_update(land, 1 / 60.0);
    painter_draw_opaque(&land->host, &land->scene, &land->style, &view);
    glFinish();
    const double start = bench_now_ms();
    require(ffl_game_draw(land->scene.game, &view));
    glFinish();
    return bench_now_ms() - start;
}

static void save_shot(const bench *run, lit_land *land)
{
    if (!run->shots)
        return;
    land->style.parts_off = 0;
    (void)time_draw(land);
    bench_save_shot(run, &land->host);
}

static double time_steady(void *user, int contender, int round)
{
    (void)round;
    return time_draw(((lit_land **)user)[contender]);
}

static void run_light_5000(bench *run)
{
    lit_land *lands[2] = {lit_land_new(run, 5000), lit_land_new(run, 50)};
    double ms[2];
    for (int i = 0; i < 2; i++)
        lit_land_mesh(lands[i]);
    bench_contest(run, time_steady, (void *)lands, 2, ms);
    bench_report(run, ms[0], ms[1], "the same steady frame of light, with its pass, among 50 torches");
    bench_figure(run, "ratio", ms[0] / ms[1]);
    save_shot(run, lands[0]);
    for (int i = 0; i < 2; i++)
        lit_land_free(lands[i]);
}

/* Long enough away, and the game gives back all of its light. */
static void forget_light(lit_land *land)
{
    for (int i = 0; i < 700; i++)
        (void)lit_land_update(land, 0);
}

static double time_edit(void *user, int contender, int round)
{
    lit_land *land = user;
    if (contender == 0) {
        forget_light(land);
        return time_light(land, 1);
    }
    double ms = 0;
    for (int i = 0; i < EDITS; i++) {
        int32_t at[3];
        spot_within(land, 7001 + EDITS * (round + 1) + i, 40, at);
        for (int step = 0; step < 2; step++) {
            require(ffl_game_set_block(land->scene.game, at,
                                       step == 1        ? AIR
                                       : contender == 1 ? TORCH
                                                        : STONE,
                                       0));
            /* A torch takes time to catch and to go out. This is its change in one step. */
            (void)lit_land_update(land, 0);
            const double taken = time_light(land, 8);
            ms += step == 0 ? taken : 0;
        }
    }
    return ms / EDITS;
}

static int least_first(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static void report_walk(const bench *run, lit_land *land, double afresh_ms)
{
    enum {
        FRAMES = 360
    };
    double ms[FRAMES];
    for (int i = 0; i < FRAMES; i++) { /* at a run: 6 nodes a second */
        for (int axis = 0; axis < 3; axis += 2) {
            land->style.camera.eye[axis] += axis ? 0.06f : 0.08f;
            land->style.camera.target[axis] += axis ? 0.06f : 0.08f;
        }
        ms[i] = time_light(land, 1 / 60.0);
    }
    qsort(ms, FRAMES, sizeof *ms, least_first);
    bench_figure(run, "walking_ms", ms[FRAMES / 2]);
    bench_figure(run, "p99_ms", ms[FRAMES * 99 / 100]);
    bench_figure(run, "walking_worst_share", ms[FRAMES - 1] / afresh_ms);
}

/* Of a light that has just been built, in the library's memory and in its texture. */
static double light_megabytes(lit_land *land)
{
    forget_light(land);
    const size_t before = tally_bytes();
    for (int frame = 0; frame < 3; frame++) /* by when its uploads have been let go */
        (void)time_light(land, 1);
    GLint size[2] = {0, 0};
    glActiveTexture(GL_TEXTURE0 + FFL_LIGHT_UNIT);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &size[0]);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_HEIGHT, &size[1]);
    glActiveTexture(GL_TEXTURE0);
    return ((double)tally_bytes() - (double)before + 4.0 * size[0] * size[1]) / 1e6;
}

/* The most that it can take: open air with torches all through it. */
static double fullest_megabytes(const bench *run)
{
    lit_land *land = lit_land_new(run, 0);
    ffl_game *game = land->scene.game;
    require(
        ffl_game_load_chunk(game, &(ffl_chunk_desc){.box = {{0, -80, 0}, {SIDE, SIDE, SIDE}}, .fill = AIR}));
    for (int i = 0; i < 17 * 17 * 17; i++)
        require(ffl_game_set_block(
            game, (int32_t[3]){6 + i % 17 * 12, -74 + i / 17 % 17 * 12, 6 + i / 289 * 12}, TORCH, 0));
    for (int i = 0; i < 2; i++)
        (void)lit_land_update(land, 1);
    const double megabytes = light_megabytes(land);
    lit_land_free(land);
    return megabytes;
}

static void run_light_edit(bench *run)
{
    lit_land *land = lit_land_new(run, 500);
    double ms[3];
    bench_figure(run, "memory_mb", light_megabytes(land));
    bench_contest(run, time_edit, land, 3, ms);
    bench_report(run, fmax(ms[1], ms[2]), ms[0], "building the light of the same 500 torches afresh");
    bench_figure(run, "torch_ms", ms[1]);
    bench_figure(run, "block_ms", ms[2]);
    report_walk(run, land, ms[0]);
    lit_land_free(land);
    bench_figure(run, "fullest_memory_mb", fullest_megabytes(run));
}

enum {
    PASS,
    TINT,
    PASS_WITH_TORCH,
    UNLIT_LAND,
    LAND_BY_POOL,
    LAND_BY_FUNCTION,
    WAYS
};

static double time_way(void *user, int contender, int round)
{
    (void)round;
    lit_land *land = user;
    land->holds_torch = contender == PASS_WITH_TORCH;
    land->style.parts_off &= ~(uint32_t)FFL_PART_LIGHT;
    land->style.parts_off |= contender == UNLIT_LAND ? FFL_PART_LIGHT : 0;
    land->scene.light_way = contender == TINT               ? STAGE_LIGHT_BAKED
                            : contender == LAND_BY_FUNCTION ? STAGE_LIGHT_IN_SHADER
                                                            : STAGE_LIGHT_BY_PASS;
    land->scene.lights.count = contender == LAND_BY_POOL ? 16 : 0;
    (void)time_light(land, 1);
    if (contender == PASS_WITH_TORCH) /* its trace is the CPU's work, and is timed apart */
        land->style.time -= 1 / 60.0;
    if (contender < UNLIT_LAND)
        return time_draw(land);
    const ffl_view view = lit_land_update(land, 0);
    const double start = bench_now_ms();
    painter_draw_opaque(&land->host, &land->scene, &land->style, &view);
    glFinish();
    return bench_now_ms() - start;
}

static double time_held_torch(void *user, int contender, int round)
{
    (void)contender;
    (void)round;
    return time_light(user, 1 / 60.0);
}

static void run_light_pass(bench *run)
{
    lit_land *land = lit_land_new(run, 500);
    lit_land_mesh(land);
    (void)lit_land_update(land, 1);
    ffl_light_pool_destroy(land->scene.light_pool);
    land->scene.light_settings = (ffl_light_pool_desc){.size = 16};
    require(ffl_light_pool_create(stage_world(&land->scene), NULL, &land->scene.light_pool));
    stage_light(&land->scene, &(pose){.target = {MIDDLE, land->style.camera.eye[1], MIDDLE}}, false);
    firelight_update(&land->host.lighting, &land->scene);
    double ms[WAYS];
    bench_contest(run, time_way, land, WAYS, ms);
    bench_report(run, ms[PASS], ms[LAND_BY_POOL] - ms[UNLIT_LAND],
                 "what a pool's 16 lights, with no shadows, add to the host's own shader");
    land->style.measure_gpu = true;
    for (int frame = 0; frame < 4; frame++)
        (void)time_way(land, PASS, frame);
    bench_figure(run, "gpu_timer_ms", (double)ffl_renderer_stats(land->fire).light_ms);
    bench_figure(run, "tint_ms", ms[TINT]);
    bench_figure(run, "with_held_torch_ms", ms[PASS_WITH_TORCH]);
    bench_figure(run, "function_adds_ms", ms[LAND_BY_FUNCTION] - ms[UNLIT_LAND]);
    land->holds_torch = true;
    land->scene.light_way = STAGE_LIGHT_BY_PASS;
    bench_contest(run, time_held_torch, land, 1, ms);
    bench_figure(run, "held_torch_cpu_ms", ms[0]);
    save_shot(run, land);
    lit_land_free(land);
}

const bench_case firelight_cases[] = {{"light-5000", run_light_5000, true},
                                      {"light-edit", run_light_edit, true},
                                      {"light-pass", run_light_pass, true},
                                      {0}};
