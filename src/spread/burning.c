/* Moves cells into and out of a chunk's burning list. */
#include "spread/burning.h"

#include <string.h>

ffl_result ffl__burning_reserve(const ffl_hooks *hooks, ffl__burning_list *burning, int32_t count)
{
    if (count <= burning->capacity)
        return FFL_OK;
    size_t blocks = 4;
    while (8 * blocks < (size_t)count)
        blocks *= 2;
    ffl__lanes *lanes =
        (ffl__lanes *)ffl__allocate(hooks, blocks, sizeof(ffl__lanes) + 8 * sizeof(ffl__burning_cell));
    if (!lanes)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__burning_cell *cells = (ffl__burning_cell *)(void *)(lanes + blocks);
    if (burning->count) {
        memcpy(lanes, burning->lanes, (size_t)(burning->count + 7) / 8 * sizeof *lanes);
        memcpy(cells, burning->cells, (size_t)burning->count * sizeof *cells);
    }
    ffl__release(hooks, burning->lanes);
    burning->lanes = lanes;
    burning->cells = cells;
    burning->capacity = (int32_t)(8 * blocks);
    return FFL_OK;
}

void ffl__burning_update_traits(ffl__site site)
{
    const ffl__layer *layer = ffl__fuel_layer(site);
    const int at = site.index & 255, slot = layer->health[at];
    site.chunk->fuel->burning.lanes[slot >> 3].traits[slot & 7] =
        (uint16_t)(layer->flammability[at] << 8 | (layer->flags[at] & (FFL_CELL_SKY | FFL_CELL_ETERNAL)) |
                   (ffl__site_beside_water(site) ? FFL_CELL_WATER : 0));
}

void ffl__burning_add(ffl_spread *spread, ffl__site site, ffl__flame_state flame)
{
    ffl__burning_list *burning = &site.chunk->fuel->burning;
    ffl__layer *layer = ffl__fuel_layer(site);
    const int at = site.index & 255, slot = burning->count++;
    ffl__lanes *lanes = &burning->lanes[slot >> 3];
    lanes->intensity[slot & 7] = flame.intensity;
    lanes->health[slot & 7] = layer->health[at];
    lanes->wear[slot & 7] = flame.wear;
    lanes->wetness[slot & 7] = flame.wetness;
    const ffl__burning_cell cell = {flame.lit_at, (uint16_t)site.index, 0};
    burning->cells[slot] = cell;
    layer->health[at] = (uint16_t)slot;
    layer->flags[at] |= FFL__CELL_BURNING | FFL__CELL_TOUCHED;
    ffl__row_put(layer->unlit, at, false);
    ffl__row_put(layer->hot, at, flame.intensity > FFL__HOT_INTENSITY);
    ffl__burning_update_traits(site);
    burning->spans[0] |= (uint16_t)(1U << (at & 15));
    burning->spans[1] |= (uint16_t)(1U << (site.index >> 8));
    burning->spans[2] |= (uint16_t)(1U << (at >> 4));
    spread->burning++;
}

void ffl__burning_light(ffl_spread *spread, ffl__site site)
{
    const ffl__flame_state flame = {FFL__FIRST_INTENSITY, 0,
                                    (uint16_t)(ffl__fuel_layer(site)->wetness[site.index & 255] * 257),
                                    ffl__spread_now(spread)};
    ffl__burning_add(spread, site, flame);
}

ffl__flame_state ffl__burning_get(ffl__site site)
{
    const ffl__burning_list *burning = &site.chunk->fuel->burning;
    const int slot = ffl__fuel_layer(site)->health[site.index & 255];
    const ffl__lanes *lanes = &burning->lanes[slot >> 3];
    const ffl__flame_state flame = {lanes->intensity[slot & 7], lanes->wear[slot & 7],
                                    lanes->wetness[slot & 7], burning->cells[slot].lit_at};
    return flame;
}

void ffl__burning_remove(ffl__site site)
{
    ffl__fuel *fuel = site.chunk->fuel;
    ffl__burning_list *burning = &fuel->burning;
    ffl__layer *layer = ffl__fuel_layer(site);
    const int at = site.index & 255, slot = layer->health[at], last = --burning->count;
    const int lane = slot & 7, last_lane = last & 7, moved = burning->cells[last].index;
    ffl__lanes *lanes = &burning->lanes[slot >> 3], *end = &burning->lanes[last >> 3];
    fuel->layers[moved >> 8]->health[moved & 255] = (uint16_t)slot;
    layer->health[at] = lanes->health[lane];
    layer->wetness[at] = (uint8_t)(lanes->wetness[lane] >> 8);
    layer->flags[at] &= (uint8_t)~FFL__CELL_BURNING;
    ffl__layer_update_unlit(layer, at);
    ffl__row_put(layer->hot, at, false);
    ffl__row_put(layer->changed, at, true);

    burning->cells[slot] = burning->cells[last];
    lanes->intensity[lane] = end->intensity[last_lane];
    lanes->health[lane] = end->health[last_lane];
    lanes->wear[lane] = end->wear[last_lane];
    lanes->wetness[lane] = end->wetness[last_lane];
    lanes->traits[lane] = end->traits[last_lane];
    end->intensity[last_lane] = end->health[last_lane] = 0;
    fuel->went_out++;
}

void ffl__burning_end(ffl__site site)
{
    ffl__burning_remove(site);
    ffl__layer *layer = ffl__fuel_layer(site);
    const int at = site.index & 255;
    if (layer->health[at])
        return;
    layer->flags[at] = FFL__CELL_TOUCHED;
    layer->flammability[at] = layer->wetness[at] = 0;
    ffl__row_put(site.chunk->terrain->solid, site.index, false);
    site.chunk->fuel->burnt_away++;
}

void ffl__forget_catching(ffl__fuel *fuel)
{
    for (uint32_t left = fuel->catching; left; left &= left - 1)
        memset(fuel->layers[ffl__lowest_bit(left)]->catching, 0, sizeof fuel->layers[0]->catching);
    fuel->catching = 0;
}
