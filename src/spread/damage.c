/* A cell's tally is the health that the host knows of, less the health that it has. */
#include "spread/burning.h"
#include "spread/cells.h"
#include "spread/table.h"

static uint16_t *ffl__health_of(ffl__site site, ffl__layer *layer)
{
    uint16_t *stored = &layer->health[site.index & 255];
    if (!(layer->flags[site.index & 255] & FFL__CELL_BURNING))
        return stored;
    return &site.chunk->fuel->burning.lanes[*stored >> 3].health[*stored & 7];
}

/* Goes once round the chunk from where it stopped. False if the output filled first. */
static bool ffl__take_chunk_damage(ffl__chunk *chunk, ffl_spread_damage *out, size_t capacity, size_t *count)
{
    ffl__fuel *fuel = chunk->fuel;
    for (int i = 0; i < FFL__CHUNK_CELLS; i++) {
        const ffl__site site = ffl__site_at(chunk, (fuel->damage_at + i) % FFL__CHUNK_CELLS);
        ffl__layer *layer = fuel->layers[site.index >> 8];
        const int at = site.index & 255;
        if (!layer) {
            i += 255 - at;
            continue;
        }
        const uint16_t health = *ffl__health_of(site, layer);
        if (health == layer->host_health[at])
            continue;
        if (*count == capacity) {
            fuel->damage_at = (uint16_t)site.index;
            return false;
        }
        ffl_spread_damage *damage = &out[(*count)++];
        ffl__site_position(site, damage->position);
        damage->damage = (float)(layer->host_health[at] - health) / 10;
        damage->health = (float)health / 10;
        layer->host_health[at] = health;
    }
    return true;
}

ffl_result ffl_spread_take_damage(ffl_spread *spread, ffl_spread_damage *out, size_t capacity, size_t *count)
{
    FFL__SPREAD_NEEDS(spread, count && (out || !capacity));
    *count = 0;
    while (*count < capacity && spread->queues[FFL__QUEUE_DAMAGE].first) {
        ffl__chunk *chunk = spread->queues[FFL__QUEUE_DAMAGE].first;
        ffl__queue_leave(spread, FFL__QUEUE_DAMAGE, chunk);
        /* To the back of the queue, so that small batches reach every chunk. */
        if (!ffl__take_chunk_damage(chunk, out, capacity, count))
            ffl__queue_join(spread, FFL__QUEUE_DAMAGE, chunk);
    }
    return FFL_OK;
}

ffl_result ffl_spread_set_fuel(ffl_spread *spread, const int32_t position[3], float health,
                               float flammability)
{
    FFL__SPREAD_NEEDS(spread, position);
    const ffl_spread_cell given = {health, flammability, 0, 0};
    ffl__packed_cell packed;
    FFL__TRY(ffl__pack_cell(&spread->desc.hooks, &given, &packed));
    ffl__site site;
    FFL__TRY(ffl__spread_find(spread, position, &site));
    ffl__layer *layer = ffl__site_layer(site);
    const int at = site.index & 255;
    /* It may have burnt away since the host took its damage. */
    if (!layer || !(layer->flags[at] & FFL__CELL_FUEL))
        return FFL_OK;
    uint16_t *left = ffl__health_of(site, layer);
    *left = (uint16_t)ffl__sub_saturated(packed.health, (uint32_t)(layer->host_health[at] - *left));
    layer->host_health[at] = packed.health;
    layer->flammability[at] = (uint8_t)ffl__quantise(flammability, 255);
    layer->flags[at] |= FFL__CELL_TOUCHED;
    if (layer->flags[at] & FFL__CELL_BURNING)
        ffl__burning_update_traits(site);
    else
        ffl__layer_update_unlit(layer, at);
    return FFL_OK;
}
