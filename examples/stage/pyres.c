#include "stage/pyres.h"

#include "common/landscape.h"
#include "common/report.h"
#include "stage/subject.h"

#include <math.h>
#include <stdlib.h>

enum {
    AIR,
    GROUND,
    PLANKS,
    LOG,
    LEAVES,
    FIRE,
    TYPE_COUNT,
    BLOCK_COUNT = PYRES_WIDTH * PYRES_HEIGHT * PYRES_LENGTH,
    HOUSE_X = 0,
    WOOD_FIRST_X = 20,
    TREE_SPACING = 7
};

/* 12 by 6. */
static uint8_t wall_at(int x, int y, int z)
{
    return x >= -28 && x < -16 && y <= 6 && z == 0 ? PLANKS : AIR;
}

/* 9 by 7, and 7 high to its ridge, with a door and windows. */
static uint8_t house_at(int x, int y, int z)
{
    const int across = abs(x - HOUSE_X), along = abs(z - 3);
    if (across <= 5 && along <= 4 && y == 8 - along - (along == 0))
        return LOG;
    const bool is_opening = (across == 0 && z == 0 && y <= 2) || (y == 2 && (across == 2 || along == 0));
    if (across > 4 || along > 3 || y >= 8 - along || (across < 4 && along < 3) || is_opening)
        return AIR;
    return across == 4 && along == 3 ? LOG : PLANKS;
}

static uint8_t wood_at(int x, int y, int z)
{
    for (int tree = 0; tree < 5 * 4; tree++) {
        const int luck = landscape_luck(7, tree, 0, 0), height = 4 + luck % 4;
        const int across = x - (WOOD_FIRST_X + 4 + TREE_SPACING * (tree % 5) + luck / 4 % 4);
        const int along = z - (TREE_SPACING * (tree / 5) + luck / 16 % 4), up = y - height;
        if (across == 0 && along == 0 && up <= 0)
            return LOG;
        if (up >= -1 && across * across + along * along + 2 * up * up <= 8 + landscape_luck(7, x, z, y) % 3)
            return LEAVES;
    }
    return AIR;
}

static unsigned pyre_of(int x)
{
    return x < -10 ? PYRE_WALL : x < WOOD_FIRST_X ? PYRE_HOUSE : PYRE_WOOD;
}

static void position_of(int index, int32_t at[3])
{
    at[0] = PYRES_FIRST_X + index % PYRES_WIDTH;
    at[1] = index / PYRES_WIDTH % PYRES_HEIGHT;
    at[2] = PYRES_FIRST_Z + index / PYRES_WIDTH / PYRES_HEIGHT;
}

/* Nothing is built at the edges. */
static uint8_t *block_at(pyres *all, int x, int y, int z)
{
    return &all->blocks[z - PYRES_FIRST_Z][y][x - PYRES_FIRST_X];
}

static void mesh_pyres(pyres *all)
{
    static const int sides[6][3] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    static const char *const textures[TYPE_COUNT] = {
        [PLANKS] = "planks.png", [LOG] = "log.png", [LEAVES] = "grass.png"};
    static const float leaf[3] = {0.45f, 0.6f, 0.45f};
    solids_clear(all->mesh);
    for (int i = 0; i < BLOCK_COUNT; i++) {
        int32_t at[3];
        position_of(i, at);
        const uint8_t type = *block_at(all, at[0], at[1], at[2]);
        unsigned faces = 0;
        for (unsigned face = 0; face < 6 && textures[type]; face++)
            faces |= *block_at(all, at[0] + sides[face][0], at[1] + sides[face][1], at[2] + sides[face][2])
                         ? 0
                         : 1U << face;
        const float x = (float)at[0], y = (float)at[1], z = (float)at[2];
        if (faces)
            solids_add_box(all->mesh, textures[type],
                           (float[6]){x - 0.5f, y - 0.5f, z - 0.5f, x + 0.5f, y + 0.5f, z + 0.5f}, faces,
                           &(solid_style){.tint = type == LEAVES ? leaf : NULL});
    }
}

pose pyre_camera(unsigned pyre)
{
    static const pose wall = {{-22.5f, 4, -17}, {-22.5f, 7, 0}, 60, 1.4f},
                      house = {{-9, 3.5f, -15}, {0, 8, 3}, 62, 1.4f},
                      wood = {{24, 5, -22}, {39, 11, 8}, 62, 1.4f};
    return pyre == PYRE_WALL ? wall : pyre == PYRE_HOUSE ? house : wood;
}

void pyres_start(pyres *all, stage *scene, const char *node)
{
    const ffl_block_type types[TYPE_COUNT] = {
        [GROUND] = {.solid = true, .opaque = true},
        [PLANKS] = {.solid = true,
                    .opaque = true,
                    .own_fuel = {140, .flammability = 0.5f},
                    .leaves_coals = true},
        [LOG] = {.solid = true,
                 .opaque = true,
                 .own_fuel = {160, .flammability = 0.5f},
                 .leaves_coals = true},
        [LEAVES] = {.solid = true, .own_fuel = {120, .flammability = 0.5f}},
        [FIRE] = {.flame = FFL_FLAME_FIRE, .tile = subject_tile(scene, node)}};
    require(ffl_game_create(&(ffl_game_desc){types, TYPE_COUNT, .hooks = report_hooks(), .block_texels = 16},
                            &scene->game));
    /* Light does not go where nothing is loaded. */
    require(ffl_game_load_chunk(scene->game,
                                &(ffl_chunk_desc){.box = {{-64, -16, -48}, {160, 16, 112}}, .fill = GROUND}));
    require(ffl_game_load_chunk(scene->game,
                                &(ffl_chunk_desc){.box = {{-64, 0, -48}, {160, 32, 112}}, .fill = AIR}));
    all->mesh = stage_add_layer(scene);
    stage_add_box(scene, "grass.png", (float[6]){-900.5f, -1, -900.5f, 900.5f, 0.5f, 900.5f}, TOP_FACE_ONLY);
    scene->clear_air = true;
}

void pyres_light(pyres *all, stage *scene, unsigned lit)
{
    int32_t at[3];
    for (int i = 0; i < BLOCK_COUNT; i++) {
        position_of(i, at);
        const unsigned pyre = pyre_of(at[0]);
        *block_at(all, at[0], at[1], at[2]) = at[1] == 0           ? GROUND
                                              : pyre == PYRE_WALL  ? wall_at(at[0], at[1], at[2])
                                              : pyre == PYRE_HOUSE ? house_at(at[0], at[1], at[2])
                                                                   : wood_at(at[0], at[1], at[2]);
    }
    const ffl_spread_box box = {{PYRES_FIRST_X, 0, PYRES_FIRST_Z}, {PYRES_WIDTH, PYRES_HEIGHT, PYRES_LENGTH}};
    require(ffl_game_load_chunk(scene->game, &(ffl_chunk_desc){box, all->blocks, .id_size = 1}));
    for (int i = 0; i < BLOCK_COUNT; i++) {
        position_of(i, at);
        if (*block_at(all, at[0], at[1], at[2]) >= PLANKS && pyre_of(at[0]) & lit)
            require(ffl_game_ignite(scene->game, at));
    }
    mesh_pyres(all);
}

/* Returns whether any block has gone. */
static bool update_pyres(pyres *all, const stage *scene)
{
    ffl_game_news news;
    bool any = false;
    require(ffl_game_update(scene->game, all->time, &news));
    for (size_t i = 0; i < news.event_count; i++) {
        const int32_t *at = news.events[i].position;
        if (news.events[i].type == FFL_GAME_REMOVE_BLOCK) {
            *block_at(all, at[0], at[1], at[2]) = AIR;
            any = true;
        }
    }
    return any;
}

void pyres_advance(pyres *all, stage *scene, double time)
{
    bool has_changed = false;
    for (int left = (int)fmin(fmax(ceil(time - all->time), 0), 300); left >= 0; left--) {
        all->time = fmax(time - left, fmin(all->time, time));
        has_changed = update_pyres(all, scene) || has_changed;
    }
    if (has_changed)
        mesh_pyres(all);
}
