/* Small worlds for the automaton's tests, and short ways to ask about them. */
#ifndef TESTS_SPREAD_LANDS_H
#define TESTS_SPREAD_LANDS_H

#include "core/hash.h"
#include "spread/spread_api.h"
#include "support/fixtures.h"

#define AT(x, y, z) ((const int32_t[3]){(x), (y), (z)})
#define BOX(x, y, z, wide, high, deep) (&(const ffl_spread_box){{(x), (y), (z)}, {(wide), (high), (deep)}})
#define PRESET(name) ffl_spread_cell_preset(FFL_PRESET_##name)
#define ONE_CHUNK BOX(0, 0, 0, 16, 16, 16)
#define SECONDS FFL_SPREAD_TICK_RATE

static inline ffl_spread *spread_new(ffl_spread_desc desc)
{
    ffl_spread *spread = NULL;
    if (!desc.hooks.log)
        desc.hooks = test_hooks();
    assert_ok(ffl_spread_create(&desc, &spread));
    return spread;
}

static inline void load_filled(ffl_spread *spread, const ffl_spread_box *box, ffl_spread_cell cell)
{
    assert_ok(
        ffl_spread_load(spread, &(ffl_spread_load_desc){.box = *box, .palette = &cell, .palette_count = 1}));
}

/* One level of fuel at the box's foot, and air above. The box is one chunk high. */
static inline void load_meadow(ffl_spread *spread, const ffl_spread_box *box, ffl_spread_cell fuel)
{
    static const uint8_t column[16] = {1};
    const ffl_spread_cell palette[2] = {PRESET(AIR), fuel};
    assert_ok(ffl_spread_load(spread, &(ffl_spread_load_desc){.box = *box,
                                                              .palette = palette,
                                                              .palette_count = 2,
                                                              .ids = column,
                                                              .id_size = 1,
                                                              .stride = {0, 1, 0}}));
}

static inline void put(ffl_spread *spread, const ffl_spread_box *box, ffl_spread_cell cell)
{
    for (int z = 0; z < box->size[2]; z++)
        for (int y = 0; y < box->size[1]; y++)
            for (int x = 0; x < box->size[0]; x++)
                assert_ok(ffl_spread_set_cell(spread, AT(box->min[0] + x, box->min[1] + y, box->min[2] + z),
                                              &cell));
}

static inline ffl_spread_cell with_flags(ffl_spread_cell cell, uint32_t flags)
{
    cell.flags |= flags;
    return cell;
}

static inline ffl_spread_cell cell_at(const ffl_spread *spread, const int32_t position[3])
{
    ffl_spread_cell cell = {0};
    assert_ok(ffl_spread_get_cell(spread, position, &cell, NULL));
    return cell;
}

static inline float intensity_at(const ffl_spread *spread, const int32_t position[3])
{
    float intensity = 0;
    assert_ok(ffl_spread_get_cell(spread, position, NULL, &intensity));
    return intensity;
}

static inline ffl_spread_info info_of(const ffl_spread *spread)
{
    ffl_spread_info info = {0};
    assert_ok(ffl_spread_get_info(spread, &info));
    return info;
}

static inline uint64_t hash_of(const ffl_spread *spread)
{
    uint64_t hash = 0;
    assert_ok(ffl_spread_hash(spread, &hash));
    return hash;
}

static inline void run(ffl_spread *spread, int32_t ticks)
{
    assert_ok(ffl_spread_step(spread, ticks));
}

/* Returns the seconds that it took, and fails after `most`. */
static inline double burn_out(ffl_spread *spread, int most)
{
    int ticks = 0;
    for (; info_of(spread).burning; ticks++) {
        assert_true(ticks < most * SECONDS);
        run(spread, 1);
    }
    return (double)ticks / SECONDS;
}

static inline void blow(ffl_spread *spread, float x, float z, float rain)
{
    assert_ok(ffl_spread_set_weather(spread, &(ffl_spread_weather){{x, z}, rain, 0}));
}

/* The jumble: 18 chunks about the origin with every kind of cell, in wind and drizzle. */
#define JUMBLE BOX(-32, -16, -16, 48, 32, 48)
enum {
    JUMBLE_CHUNKS = 18,
    JUMBLE_KINDS = 16
};

static inline const ffl_spread_cell *jumble_palette(void)
{
    static const ffl_spread_cell palette[JUMBLE_KINDS] = {
        {0, 0, 0, FFL_CELL_WATER},
        {9, 1, 0, FFL_CELL_PROTECTED},
        {1, 0.2f, 0, FFL_CELL_SOLID | FFL_CELL_ETERNAL | FFL_CELL_SKY},
        {0, 0, 0, FFL_CELL_SOLID},
        {0, 0, 0, FFL_CELL_SOLID},
        {5, 0, 0, FFL_CELL_SOLID},
        {6, 1, 0, FFL_CELL_SKY},
        {8, 0.8f, 0.2f, FFL_CELL_SOLID | FFL_CELL_EMBERS},
        {20, 0.4f, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS | FFL_CELL_SKY},
        {4, 1, 0.6f, 0},
        {7, 1, 0, FFL_CELL_EMBERS}};
    return palette;
}

static inline uint8_t jumble_id(const int32_t p[3])
{
    const uint32_t luck = ffl__hash_add(ffl__hash_add((uint32_t)p[0], (uint32_t)p[1]), (uint32_t)p[2]);
    const uint32_t id = luck % JUMBLE_KINDS;
    return (uint8_t)(id < 3 && luck >> 29 ? JUMBLE_KINDS - 1 : id);
}

static inline ffl_spread_box jumble_chunk(int number)
{
    return *BOX(-32 + 16 * (number % 3), -16 + 16 * (number / 9), -16 + 16 * (number / 3 % 3), 16, 16, 16);
}

static inline ffl_result jumble_load(ffl_spread *spread, int number)
{
    const ffl_spread_box box = jumble_chunk(number);
    uint8_t ids[4096];
    for (int i = 0; i < 4096; i++)
        ids[i] = jumble_id(AT(box.min[0] + i % 16, box.min[1] + i / 16 % 16, box.min[2] + i / 256));
    return ffl_spread_load(spread, &(ffl_spread_load_desc){.box = box,
                                                           .palette = jumble_palette(),
                                                           .palette_count = JUMBLE_KINDS,
                                                           .ids = ids,
                                                           .id_size = 1});
}

static inline ffl_spread *jumble_unlit(ffl_spread_desc desc)
{
    ffl_spread *spread = spread_new(desc);
    for (int i = 0; i < JUMBLE_CHUNKS; i++)
        assert_ok(jumble_load(spread, i));
    return spread;
}

static inline ffl_spread *jumble_light(ffl_spread *spread)
{
    blow(spread, 3, -1.5f, 0.25f);
    for (int i = 0; i < 1200; i++)
        assert_ok(ffl_spread_ignite(spread, AT(-30 + i % 20, -2 + i / 20 % 3, 10 + i / 60)));
    return spread;
}

static inline ffl_spread *jumble_new(ffl_spread_desc desc)
{
    return jumble_light(jumble_unlit(desc));
}

typedef struct blob {
    uint8_t *bytes;
    size_t size;
} blob;

static inline blob save_of(ffl_spread *spread, const ffl_spread_box *box)
{
    blob save = {0};
    assert_ok(ffl_spread_save(spread, box, NULL, 0, &save.size));
    save.bytes = malloc(save.size + 1);
    assert_ok(ffl_spread_save(spread, box, save.bytes, save.size, &save.size));
    return save;
}

#endif
