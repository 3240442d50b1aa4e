#include "spread/blaze.h"

#include <string.h>

ffl_result ffl__blaze_reserve(const ffl_hooks *hooks, ffl__blaze *blaze, int32_t count)
{
    if (count <= blaze->capacity)
        return FFL_OK;
    size_t blocks = 4;
    while (8 * blocks < (size_t)count)
        blocks *= 2;
    ffl__lanes *lanes =
        (ffl__lanes *)ffl__allocate(hooks, blocks, sizeof(ffl__lanes) + 8 * sizeof(ffl__burner));
    if (!lanes)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__burner *burners = (ffl__burner *)(void *)(lanes + blocks);
    if (blaze->count) {
        memcpy(lanes, blaze->lanes, (size_t)(blaze->count + 7) / 8 * sizeof *lanes);
        memcpy(burners, blaze->burners, (size_t)blaze->count * sizeof *burners);
    }
    ffl__release(hooks, blaze->lanes);
    blaze->lanes = lanes;
    blaze->burners = burners;
    blaze->capacity = (int32_t)(8 * blocks);
    return FFL_OK;
}

void ffl__blaze_note_traits(ffl__site site)
{
    const ffl__layer *layer = ffl__fuel_layer(site);
    const int at = site.index & 255, slot = layer->health[at];
    site.chunk->fuel->blaze.lanes[slot >> 3].traits[slot & 7] =
        (uint16_t)(layer->flammability[at] << 8 | (layer->flags[at] & (FFL_CELL_SKY | FFL_CELL_ETERNAL)) |
                   (ffl__site_beside_water(site) ? FFL_CELL_WATER : 0));
}

void ffl__blaze_add(ffl_spread *spread, ffl__site site, ffl__flame_state flame)
{
    ffl__blaze *blaze = &site.chunk->fuel->blaze;
    ffl__layer *layer = ffl__fuel_layer(site);
    const int at = site.index & 255, slot = blaze->count++;
    ffl__lanes *lanes = &blaze->lanes[slot >> 3];
    lanes->intensity[slot & 7] = flame.intensity;
    lanes->health[slot & 7] = layer->health[at];
    lanes->wear[slot & 7] = flame.wear;
    lanes->wetness[slot & 7] = flame.wetness;
    const ffl__burner burner = {flame.lit_at, (uint16_t)site.index, 0};
    blaze->burners[slot] = burner;
    layer->health[at] = (uint16_t)slot;
    layer->flags[at] |= FFL__CELL_BURNING | FFL__CELL_TOUCHED;
    ffl__row_put(layer->unlit, at, false);
    ffl__row_put(layer->hot, at, flame.intensity > FFL__HOT_INTENSITY);
    ffl__blaze_note_traits(site);
    blaze->spans[0] |= (uint16_t)(1U << (at & 15));
    blaze->spans[1] |= (uint16_t)(1U << (site.index >> 8));
    blaze->spans[2] |= (uint16_t)(1U << (at >> 4));
    spread->burning++;
}

void ffl__blaze_light(ffl_spread *spread, ffl__site site)
{
    const ffl__flame_state flame = {FFL__FIRST_INTENSITY, 0,
                                    (uint16_t)(ffl__fuel_layer(site)->wetness[site.index & 255] * 257),
                                    ffl__spread_now(spread)};
    ffl__blaze_add(spread, site, flame);
}

ffl__flame_state ffl__blaze_get(ffl__site site)
{
    const ffl__blaze *blaze = &site.chunk->fuel->blaze;
    const int slot = ffl__fuel_layer(site)->health[site.index & 255];
    const ffl__lanes *lanes = &blaze->lanes[slot >> 3];
    const ffl__flame_state flame = {lanes->intensity[slot & 7], lanes->wear[slot & 7],
                                    lanes->wetness[slot & 7], blaze->burners[slot].lit_at};
    return flame;
}

void ffl__blaze_take(ffl__site site)
{
    ffl__fuel *fuel = site.chunk->fuel;
    ffl__blaze *blaze = &fuel->blaze;
    ffl__layer *layer = ffl__fuel_layer(site);
    const int at = site.index & 255, slot = layer->health[at], last = --blaze->count;
    const int lane = slot & 7, last_lane = last & 7, moved = blaze->burners[last].index;
    ffl__lanes *lanes = &blaze->lanes[slot >> 3], *end = &blaze->lanes[last >> 3];
    fuel->layers[moved >> 8]->health[moved & 255] = (uint16_t)slot;
    layer->health[at] = lanes->health[lane];
    layer->wetness[at] = (uint8_t)(lanes->wetness[lane] >> 8);
    layer->flags[at] &= (uint8_t)~FFL__CELL_BURNING;
    ffl__layer_note_unlit(layer, at);
    ffl__row_put(layer->hot, at, false);
    ffl__row_put(layer->changed, at, true);

    blaze->burners[slot] = blaze->burners[last];
    lanes->intensity[lane] = end->intensity[last_lane];
    lanes->health[lane] = end->health[last_lane];
    lanes->wear[lane] = end->wear[last_lane];
    lanes->wetness[lane] = end->wetness[last_lane];
    lanes->traits[lane] = end->traits[last_lane];
    end->intensity[last_lane] = end->health[last_lane] = 0;
    fuel->went_out++;
}

void ffl__blaze_end(ffl__site site)
{
    ffl__blaze_take(site);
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
