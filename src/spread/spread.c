/* Making an automaton, tuning it and asking about it as a whole. */
#include "core/hash.h"
#include "core/maths.h"
#include "spread/burning.h"
#include "spread/cells.h"
#include "spread/table.h"
#include "spread/weather.h"

#include <string.h>

static ffl_result ffl__check_rules(const ffl_hooks *hooks, const ffl_spread_rules *rules)
{
    static const char *const names[] = {"nodes_a_minute",  "climb",          "seconds_to_grow",
                                        "seconds_to_fade", "seconds_to_dry", "embers_a_minute",
                                        "ember_seconds"};
    const float values[] = {rules->nodes_a_minute,  rules->climb,          rules->seconds_to_grow,
                            rules->seconds_to_fade, rules->seconds_to_dry, rules->embers_a_minute,
                            rules->ember_seconds};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (!ffl__all_within(&values[i], 1, 1e4f) || values[i] < 0 || (values[i] > 0 && values[i] < 0.01f))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%s must be 0, or from 0.01 to 10000",
                             names[i]);
    if (rules->ticks_per_spread < 0 || rules->ticks_per_spread > 200)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ticks_per_spread must be from 0 to 200");
    return FFL_OK;
}

ffl_result ffl_spread_create(const ffl_spread_desc *desc, ffl_spread **out)
{
    ffl_spread_desc given;
    memset(&given, 0, sizeof given);
    if (desc)
        given = *desc;
    if (!out)
        return FFL__FAIL(&given.hooks, FFL_ERROR_INVALID_ARGUMENT, "out is NULL");
    *out = NULL;
    if (!given.hooks.allocator.allocate != !given.hooks.allocator.release)
        return FFL__FAIL(&given.hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "an allocator needs both of its functions");
    if (given.chunks_per_update < 0)
        return FFL__FAIL(&given.hooks, FFL_ERROR_INVALID_ARGUMENT, "chunks_per_update is negative");
    FFL__TRY(ffl__check_rules(&given.hooks, &given.rules));
    ffl_spread *spread = (ffl_spread *)ffl__allocate(&given.hooks, 1, sizeof *spread);
    if (!spread)
        return FFL_ERROR_OUT_OF_MEMORY;
    spread->desc = given;
    if (!given.chunks_per_update)
        spread->desc.chunks_per_update = 2048;
    ffl__laws_set_rules(&spread->laws, &given.rules);
    *out = spread;
    return FFL_OK;
}

void ffl_spread_destroy(ffl_spread *spread)
{
    if (!spread)
        return;
    const ffl_hooks hooks = spread->desc.hooks;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, NULL);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        ffl__chunk_free(&hooks, chunk);
    ffl__release(&hooks, spread->chunks.items);
    ffl__release(&hooks, spread->places.entries);
    ffl__release(&hooks, spread->work.items);
    ffl__release(&hooks, spread->cleared.items);
    ffl__release(&hooks, spread);
}

ffl_result ffl_spread_set_rules(ffl_spread *spread, const ffl_spread_rules *rules)
{
    FFL__SPREAD_NEEDS(spread, rules);
    FFL__TRY(ffl__check_rules(&spread->desc.hooks, rules));
    ffl__laws_set_rules(&spread->laws, rules);
    return FFL_OK;
}

ffl_result ffl_spread_set_weather(ffl_spread *spread, const ffl_spread_weather *weather)
{
    FFL__SPREAD_NEEDS(spread, weather);
    ffl__packed_weather packed_weather;
    FFL__TRY(ffl__pack_weather(&spread->desc.hooks, weather, &packed_weather));
    ffl__laws_set_weather(&spread->laws, packed_weather);
    return FFL_OK;
}

ffl_result ffl_spread_get_info(const ffl_spread *spread, ffl_spread_info *out)
{
    FFL__SPREAD_NEEDS(spread, out);
    const ffl_spread_info info = {spread->tick,
                                  spread->phase != FFL__PHASE_NONE,
                                  spread->burning,
                                  spread->burnt,
                                  spread->chunks.count,
                                  spread->visits,
                                  ffl__unpack_weather(spread->laws.packed_weather)};
    *out = info;
    return FFL_OK;
}

static uint64_t ffl__hash_pair(uint64_t hash, int32_t first, int32_t second)
{
    return ffl__hash_wide(hash, (uint64_t)(uint32_t)first << 32 | (uint32_t)second);
}

/* A sum over cells, so that neither the order of chunks nor how they are stored matters. */
static uint64_t ffl__hash_chunk(ffl__chunk *chunk)
{
    const uint64_t place =
        ffl__hash_pair(ffl__hash_pair(1, chunk->origin[0], chunk->origin[1]), chunk->origin[2], 0);
    uint64_t sum = 0;
    for (int y = 0; y < 16; y++) {
        const ffl__layer *layer = ffl__chunk_layer(chunk, y);
        for (int at = 0; layer && at < 256; at++) {
            if (!(layer->flags[at] & FFL__CELL_FUEL))
                continue;
            const ffl__site site = ffl__site_at(chunk, y << 8 | at);
            const ffl__packed_cell cell = ffl__site_read(site);
            uint64_t hash = ffl__hash_pair(place, site.index << 16 | cell.health,
                                           (int32_t)cell.flags << 16 | cell.flammability << 8 | cell.wetness);
            if (layer->flags[at] & FFL__CELL_BURNING) {
                const ffl__flame_state flame = ffl__burning_get(site);
                hash = ffl__hash_pair(hash, flame.intensity << 16 | flame.wear, flame.wetness);
                hash = ffl__hash_wide(hash, flame.lit_at);
            }
            sum += hash;
        }
    }
    return sum;
}

ffl_result ffl_spread_hash(const ffl_spread *spread, uint64_t *out)
{
    FFL__SPREAD_NEEDS(spread, out);
    const ffl__packed_weather *packed_weather = &spread->laws.packed_weather;
    uint64_t hash = ffl__hash_wide(ffl__hash_wide(1, spread->desc.seed), spread->tick);
    hash = ffl__hash_pair(ffl__hash_pair(hash, packed_weather->wind_x, packed_weather->wind_z),
                          packed_weather->rain, packed_weather->snow);
    ffl__chunk_walk walk = ffl__walk_chunks(spread, NULL);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        hash += ffl__hash_chunk(chunk);
    *out = hash;
    return FFL_OK;
}
