/* A save is refused and changes nothing, or it gives a fire that can run, and be saved and restored. */
#include "properties.h"
#include "sealed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static uint64_t hash_of(const ffl_spread *spread)
{
    uint64_t hash = 0;
    require(ffl_spread_hash(spread, &hash));
    return hash;
}

static void live_on(ffl_spread *spread)
{
    static uint8_t bytes[1 << 18];
    static ffl_spread_event events[8192];
    static ffl_spread_damage damage[8192];
    size_t size = 0;
    require(ffl_spread_step(spread, 11));
    require(ffl_spread_poll(spread, events, COUNT_OF(events), &size));
    require(ffl_spread_events_write(events, size, NULL, bytes, sizeof bytes, &size));
    require(ffl_spread_take_damage(spread, damage, COUNT_OF(damage), &size));
    const uint64_t before = hash_of(spread);
    require(ffl_spread_save(spread, NULL, bytes, sizeof bytes, &size));
    require(ffl_spread_restore(spread, bytes, size));
    HOLDS(hash_of(spread) == before);
}

static void restore_into_land(const uint8_t *bytes, size_t size)
{
    static const uint8_t levels[16] = {1, 2, 3, 4};
    const ffl_spread_cell palette[] = {{0},
                                       {2, 1, 0, FFL_CELL_EMBERS},
                                       {9, 1, 0.2f, FFL_CELL_SOLID | FFL_CELL_SKY},
                                       {5, 1, 0, FFL_CELL_PROTECTED},
                                       {0, 0, 0, FFL_CELL_WATER}};
    ffl_spread *spread = NULL;
    require(ffl_spread_create(&(ffl_spread_desc){.hooks = report_hooks()}, &spread));
    require(ffl_spread_load(
        spread,
        &(ffl_spread_load_desc){{{-16, 0, 0}, {32, 16, 16}}, palette, 5, levels, 1, {0, 1, 0}, NULL}));
    require(ffl_spread_load(
        spread, &(ffl_spread_load_desc){{{0, 0, 16}, {16, 16, 16}}, palette, .palette_count = 1}));
    require(ffl_spread_ignite(spread, (int32_t[3]){3, 0, 3}));
    const uint64_t before = hash_of(spread);
    if (ffl_spread_restore(spread, bytes, size) == FFL_OK)
        live_on(spread);
    else
        HOLDS(hash_of(spread) == before);
    ffl_spread_destroy(spread);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *bytes = with_checksum(data, size);
    ffl_spread_save_info info;
    /* Making the land is slow, so only a few of the malformed saves get one. */
    if (ffl_spread_save_get_info(bytes, size + 4, NULL, &info) == FFL_OK || bytes[size] == 0)
        restore_into_land(bytes, size + 4);
    free(bytes);
    return 0;
}
