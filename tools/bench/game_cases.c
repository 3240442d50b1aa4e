/* Streaming chunks of 16 with no fire in them into a game, and into an automaton alone. */
#include "bench/bench.h"
#include "common/report.h"

#include <math.h>
#include <stdlib.h>

enum {
    AIR,
    STONE,
    WATER,
    LOG,
    LEAVES,
    GRASS,
    FIRE,
    TYPE_COUNT,
    ACROSS = 8, /* chunks */
    LEVELS = 4,
    CHUNKS = ACROSS * ACROSS * LEVELS,
    CELLS = 16 * 16 * 16
};

typedef struct landscape {
    uint16_t ids[CHUNKS][CELLS];
    int low_level, levels; /* those that are loaded */
} landscape;

/* Rock, then a level of wooded hills with lakes, the trees' crowns, and air. */
static uint16_t block_at(int x, int y, int z)
{
    const int ground = 22 + (int)(4 * sin(x * 0.11) + 3 * cos(z * 0.17));
    const int from_trunk = abs(x % 7 - 3) + abs(z % 7 - 3);
    if (y <= ground)
        return STONE;
    if (ground < 20)
        return y <= 20 ? WATER : AIR;
    if (from_trunk == 0 && y <= ground + 6)
        return LOG;
    if (from_trunk + abs(y - ground - 6) <= 3)
        return LEAVES;
    return y == ground + 1 && (x + 3 * z) % 4 == 0 ? GRASS : AIR;
}

static ffl_spread_box box_of(int chunk)
{
    return (ffl_spread_box){{chunk % ACROSS * 16, chunk / ACROSS / ACROSS * 16, chunk / ACROSS % ACROSS * 16},
                            {16, 16, 16}};
}

static double time_loads(void *user, int contender, int round)
{
    const landscape *land = user;
    static const uint8_t texel[4] = {255, 128, 0, 255};
    static const ffl_block_type types[TYPE_COUNT] = {
        [STONE] = {.solid = true, .opaque = true, .fuel = FFL_PRESET_STONE},
        [WATER] = {.water = true, .fuel = FFL_PRESET_WATER},
        [LOG] = {.solid = true, .opaque = true, .fuel = FFL_PRESET_WOOD},
        [LEAVES] = {.solid = true, .fuel = FFL_PRESET_LEAVES},
        [GRASS] = {.fuel = FFL_PRESET_GRASS},
        [FIRE] = {.flame = FFL_FLAME_FIRE, .tile.image = {.pixels = texel, .width = 1, .height = 1}}};
    ffl_spread_cell palette[TYPE_COUNT];
    for (int id = 0; id < TYPE_COUNT; id++)
        palette[id] = ffl_spread_cell_preset(types[id].fuel);
    ffl_game *game = NULL;
    ffl_spread *spread = NULL;
    require(ffl_game_create(&(ffl_game_desc){types, TYPE_COUNT, .hooks = report_hooks()}, &game));
    require(ffl_spread_create(&(ffl_spread_desc){.hooks = report_hooks()}, &spread));
    const int count = land->levels * ACROSS * ACROSS;
    const double start = bench_now_ms();
    for (int i = 0; i < count; i++) {
        /* From the ground up in odd rounds, when each level roofs the one before. */
        const int chunk = land->low_level * ACROSS * ACROSS + (round % 2 ? i : count - 1 - i);
        const uint16_t *ids = land->ids[chunk];
        require(contender == 0 ? ffl_game_load_chunk(game, &(ffl_chunk_desc){box_of(chunk), .ids = ids})
                               : ffl_spread_load(spread, &(ffl_spread_load_desc){box_of(chunk), palette,
                                                                                 TYPE_COUNT, .ids = ids}));
    }
    const double ms = (bench_now_ms() - start) / count;
    ffl_spread_destroy(spread);
    ffl_game_destroy(game);
    return ms;
}

static void run_chunk_load(bench *run)
{
    landscape *land = allocate(1, sizeof *land);
    for (int chunk = 0; chunk < CHUNKS; chunk++) {
        const ffl_spread_box box = box_of(chunk);
        for (int i = 0; i < CELLS; i++)
            land->ids[chunk][i] =
                block_at(box.min[0] + i % 16, box.min[1] + i / 16 % 16, box.min[2] + i / 256);
    }
    double ms[2];
    land->levels = LEVELS;
    bench_contest(run, time_loads, land, 2, ms);
    bench_report(run, ms[0], ms[1], "ffl_spread_load of the same ids, with no sky");
    static const char *const names[LEVELS] = {"rock_times_as_long", "woods_times_as_long",
                                              "crowns_times_as_long", "air_times_as_long"};
    land->levels = 1;
    for (land->low_level = 0; land->low_level < LEVELS; land->low_level++) {
        bench_contest(run, time_loads, land, 2, ms);
        bench_figure(run, names[land->low_level], ms[0] / ms[1]);
    }
    free(land);
}

const bench_case game_cases[] = {{"chunk-load", run_chunk_load, false}, {0}};
