/* Reading and changing loaded cells. */
#include "core/maths.h"
#include "spread/burning.h"
#include "spread/cells.h"
#include "spread/table.h"

ffl_result ffl_spread_get_cell(const ffl_spread *spread, const int32_t position[3], ffl_spread_cell *cell,
                               float *intensity)
{
    FFL__SPREAD_NEEDS(spread, position);
    ffl__site site;
    FFL__TRY(ffl__spread_find(spread, position, &site));
    if (cell) {
        const ffl__packed_cell packed = ffl__site_read(site);
        cell->health = (float)packed.health / 10;
        cell->flammability = (float)packed.flammability / 255;
        cell->wetness = (float)packed.wetness / 255;
        cell->flags = packed.flags;
    }
    if (intensity)
        *intensity = ffl__site_flags(site) & FFL__CELL_BURNING
                         ? (float)ffl__burning_get(site).intensity / FFL__FULL_INTENSITY
                         : 0;
    return FFL_OK;
}

ffl_result ffl_spread_set_cell(ffl_spread *spread, const int32_t position[3], const ffl_spread_cell *cell)
{
    FFL__SPREAD_NEEDS(spread, position && cell);
    ffl__packed_cell packed;
    FFL__TRY(ffl__pack_cell(&spread->desc.hooks, cell, &packed));
    ffl__site site;
    FFL__TRY(ffl__spread_find(spread, position, &site));
    FFL__TRY(ffl__spread_reserve_site(spread, site, packed));
    const uint32_t reshaped = (ffl__site_terrain(site) ^ packed.flags) & FFL__CELL_TERRAIN_FLAGS;
    if (ffl__site_flags(site) & FFL__CELL_BURNING) {
        ffl__flame_state flame = ffl__burning_get(site);
        flame.wetness = (uint16_t)(packed.wetness * 257);
        ffl__burning_remove(site);
        ffl__site_write(site, packed);
        if (packed.health && !(packed.flags & FFL_CELL_PROTECTED))
            ffl__burning_add(spread, site, flame);
        ffl__spread_fire_changed(spread, site.chunk);
    } else {
        ffl__site_write(site, packed);
    }
    if (reshaped)
        ffl__spread_terrain_changed(spread, site.chunk, (reshaped & FFL_CELL_WATER) != 0);
    return FFL_OK;
}

ffl_result ffl_spread_ignite(ffl_spread *spread, const int32_t position[3])
{
    FFL__SPREAD_NEEDS(spread, position);
    ffl__site site;
    FFL__TRY(ffl__spread_find(spread, position, &site));
    const ffl__packed_cell cell = ffl__site_read(site);
    if (!cell.health || ffl__site_flags(site) & (FFL__CELL_BURNING | FFL_CELL_PROTECTED) ||
        ffl__dampness(&spread->laws.growth, cell.wetness * 257U, cell.flags) >= FFL__TOO_DAMP ||
        ffl__site_beside_water(site))
        return FFL_OK;
    ffl__burning_list *burning = &site.chunk->fuel->burning;
    FFL__TRY(ffl__burning_reserve(&spread->desc.hooks, burning, burning->count + 1));
    ffl__burning_light(spread, site);
    ffl__spread_fire_changed(spread, site.chunk);
    return FFL_OK;
}

static void ffl__clip_to_chunk(const ffl_spread_box *box, const ffl__chunk *chunk, int32_t low[3],
                               int32_t end[3])
{
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = ffl__max_int(box->min[axis] - chunk->origin[axis], 0);
        end[axis] = ffl__min_int(box->min[axis] + box->size[axis] - chunk->origin[axis], 16);
    }
}

static int32_t ffl__highest_intensity(ffl__chunk *chunk, const ffl_spread_box *box)
{
    int32_t low[3], end[3], highest = 0;
    ffl__clip_to_chunk(box, chunk, low, end);
    for (int y = low[1]; y < end[1]; y++) {
        for (int z = low[2]; z < end[2]; z++) {
            for (int x = low[0]; x < end[0]; x++) {
                const ffl__site site = ffl__site_at(chunk, y << 8 | z << 4 | x);
                if (ffl__site_flags(site) & FFL__CELL_BURNING)
                    highest = ffl__max_int(highest, ffl__burning_get(site).intensity);
            }
        }
    }
    return highest;
}

ffl_result ffl_spread_get_intensity(const ffl_spread *spread, const ffl_spread_box *box, float *out)
{
    FFL__SPREAD_NEEDS(spread, box && out);
    FFL__TRY(ffl__check_box(&spread->desc.hooks, box, false));
    int32_t highest = 0;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        if (chunk->fuel && chunk->fuel->burning.count)
            highest = ffl__max_int(highest, ffl__highest_intensity(chunk, box));
    *out = (float)highest / FFL__FULL_INTENSITY;
    return FFL_OK;
}

static ffl_result ffl__edit_fuel_in(ffl_spread *spread, const ffl_spread_box *box,
                                    void (*edit)(ffl__site, ffl__layer *, int32_t), int32_t argument)
{
    FFL__TRY(ffl__check_box(&spread->desc.hooks, box, false));
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk)) {
        int32_t low[3], end[3];
        ffl__clip_to_chunk(box, chunk, low, end);
        for (int y = low[1]; y < end[1]; y++) {
            ffl__layer *layer = ffl__chunk_layer(chunk, y);
            for (int z = low[2]; layer && z < end[2]; z++)
                for (int x = low[0]; x < end[0]; x++)
                    if (layer->flags[z << 4 | x] & FFL__CELL_FUEL)
                        edit(ffl__site_at(chunk, y << 8 | z << 4 | x), layer, argument);
        }
        if (chunk->fuel && chunk->fuel->went_out)
            ffl__spread_fire_changed(spread, chunk);
    }
    return FFL_OK;
}

static void ffl__put_cell_out(ffl__site site, ffl__layer *layer, int32_t unused)
{
    (void)unused;
    if (layer->flags[site.index & 255] & FFL__CELL_BURNING)
        ffl__burning_end(site);
}

static void ffl__wet_cell(ffl__site site, ffl__layer *layer, int32_t amount)
{
    const int at = site.index & 255;
    layer->flags[at] |= FFL__CELL_TOUCHED;
    if (layer->flags[at] & FFL__CELL_BURNING) {
        uint16_t *wetness =
            &site.chunk->fuel->burning.lanes[layer->health[at] >> 3].wetness[layer->health[at] & 7];
        *wetness = (uint16_t)ffl__max_int(ffl__min_int(*wetness + 257 * amount, 65535), 0);
    } else {
        layer->wetness[at] = (uint8_t)ffl__max_int(ffl__min_int(layer->wetness[at] + amount, 255), 0);
    }
}

/* Sets the flags, or clears them if the number is negative. */
static void ffl__flag_cell(ffl__site site, ffl__layer *layer, int32_t flags)
{
    const int at = site.index & 255;
    layer->flags[at] = (uint8_t)(flags < 0 ? layer->flags[at] & ~-flags : layer->flags[at] | flags);
    if (!(layer->flags[at] & FFL__CELL_BURNING))
        ffl__layer_update_unlit(layer, at);
    else if (layer->flags[at] & FFL_CELL_PROTECTED)
        ffl__burning_end(site);
    else
        ffl__burning_update_traits(site);
}

ffl_result ffl_spread_extinguish(ffl_spread *spread, const ffl_spread_box *box)
{
    FFL__SPREAD_NEEDS(spread, box);
    return ffl__edit_fuel_in(spread, box, ffl__put_cell_out, 0);
}

ffl_result ffl_spread_pour(ffl_spread *spread, const ffl_spread_box *box, float wetness)
{
    FFL__SPREAD_NEEDS(spread, box);
    FFL__TRY(ffl__check_range(&spread->desc.hooks, "wetness", wetness, -1, 1));
    return ffl__edit_fuel_in(spread, box, ffl__wet_cell, ffl__quantise(wetness, 255));
}

ffl_result ffl_spread_set_flags(ffl_spread *spread, const ffl_spread_box *box, uint32_t flags, bool on)
{
    FFL__SPREAD_NEEDS(spread, box);
    if (flags & ~(uint32_t)FFL__CELL_FUEL_FLAGS)
        return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the flags must be among FFL_CELL_SKY, _PROTECTED, _ETERNAL and _EMBERS");
    return ffl__edit_fuel_in(spread, box, ffl__flag_cell, on ? (int32_t)flags : -(int32_t)flags);
}

ffl_result ffl_spread_set_sky(ffl_spread *spread, const ffl_spread_box *box, int32_t sky_height)
{
    FFL__SPREAD_NEEDS(spread, box);
    FFL__TRY(ffl_spread_set_flags(spread, box, FFL_CELL_SKY, false));
    const int64_t covered = (int64_t)sky_height - box->min[1];
    if (covered >= box->size[1])
        return FFL_OK;
    ffl_spread_box open = *box;
    if (covered > 0) {
        open.min[1] = sky_height;
        open.size[1] -= (int32_t)covered;
    }
    return ffl_spread_set_flags(spread, &open, FFL_CELL_SKY, true);
}
