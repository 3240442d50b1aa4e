/* Allocates, reads and writes a chunk's cells. */
#include "spread/chunk.h"

#include <string.h>

static ffl_result ffl__chunk_add_terrain(const ffl_hooks *hooks, ffl__chunk *chunk)
{
    ffl__terrain *terrain = (ffl__terrain *)ffl__allocate(hooks, 1, sizeof *terrain);
    if (!terrain)
        return FFL_ERROR_OUT_OF_MEMORY;
    memset(terrain->solid, chunk->fill & FFL_CELL_SOLID ? 0xFF : 0, sizeof terrain->solid);
    memset(terrain->water, chunk->fill & FFL_CELL_WATER ? 0xFF : 0, sizeof terrain->water);
    chunk->terrain = terrain;
    return FFL_OK;
}

ffl_result ffl__site_reserve(const ffl_hooks *hooks, ffl__site site, ffl__packed_cell cell)
{
    ffl__chunk *chunk = site.chunk;
    if (!chunk->terrain && (cell.health || cell.flags != chunk->fill))
        FFL__TRY(ffl__chunk_add_terrain(hooks, chunk));
    if (!cell.health)
        return FFL_OK;
    if (!chunk->fuel)
        chunk->fuel = (ffl__fuel *)ffl__allocate(hooks, 1, sizeof(ffl__fuel));
    if (!chunk->fuel)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__layer **layer = &chunk->fuel->layers[site.index >> 8];
    if (!*layer)
        *layer = (ffl__layer *)ffl__allocate(hooks, 1, sizeof(ffl__layer));
    return *layer ? FFL_OK : FFL_ERROR_OUT_OF_MEMORY;
}

void ffl__layer_update_unlit(ffl__layer *layer, int cell)
{
    const bool barred = (layer->flags[cell] & (FFL__CELL_BURNING | FFL_CELL_PROTECTED)) != 0;
    ffl__row_put(layer->unlit, cell, !barred && layer->health[cell] && layer->flammability[cell]);
}

void ffl__site_write(ffl__site site, ffl__packed_cell cell)
{
    ffl__terrain *terrain = site.chunk->terrain;
    if (terrain) {
        ffl__row_put(terrain->solid, site.index, (cell.flags & FFL_CELL_SOLID) != 0);
        ffl__row_put(terrain->water, site.index, (cell.flags & FFL_CELL_WATER) != 0);
    }
    ffl__layer *layer = ffl__site_layer(site);
    if (!layer)
        return;
    const int at = site.index & 255;
    layer->health[at] = layer->host_health[at] = cell.health;
    layer->flammability[at] = cell.flammability;
    layer->wetness[at] = cell.wetness;
    layer->flags[at] = (uint8_t)(cell.health ? (cell.flags & FFL__CELL_FUEL_FLAGS) | FFL__CELL_FUEL : 0);
    ffl__layer_update_unlit(layer, at);
}

ffl__packed_cell ffl__site_read(ffl__site site)
{
    ffl__packed_cell cell = {0, 0, 0, ffl__site_terrain(site)};
    const ffl__layer *layer = ffl__site_layer(site);
    if (!layer)
        return cell;
    const int at = site.index & 255;
    cell.flags |= layer->flags[at] & (uint32_t)FFL__CELL_FUEL_FLAGS;
    cell.flammability = layer->flammability[at];
    cell.health = layer->health[at];
    cell.wetness = layer->wetness[at];
    if (layer->flags[at] & FFL__CELL_BURNING) {
        const int slot = layer->health[at];
        const ffl__lanes *lanes = &site.chunk->fuel->burning.lanes[slot >> 3];
        cell.health = lanes->health[slot & 7];
        cell.wetness = (uint8_t)(lanes->wetness[slot & 7] >> 8);
    }
    return cell;
}

bool ffl__site_beside_water(ffl__site site)
{
    const int x = site.index & 15, row = site.index >> 4;
    if (x % 15 && (row & 15) % 15 && (row >> 4) % 15) {
        const uint16_t *water = site.chunk->terrain->water + row;
        return (unsigned)(water[-16] | water[-1] | water[1] | water[16] | water[0] << 1 | water[0] >> 1) >>
                   x &
               1U;
    }
    /* Reads no row of `solid`, which the job of a neighbouring chunk may be writing. */
    for (int face = 0; face < 6; face++) {
        const ffl__site other = ffl__site_across(site, face);
        if (other.chunk && (other.chunk->terrain ? ffl__row_get(other.chunk->terrain->water, other.index)
                                                 : (other.chunk->fill & FFL_CELL_WATER) != 0))
            return true;
    }
    return false;
}

void ffl__chunk_free(const ffl_hooks *hooks, ffl__chunk *chunk)
{
    if (chunk->fuel) {
        for (int y = 0; y < 16; y++)
            ffl__release(hooks, chunk->fuel->layers[y]);
        ffl__release(hooks, chunk->fuel->burning.lanes);
    }
    ffl__release(hooks, chunk->fuel);
    ffl__release(hooks, chunk->terrain);
    ffl__release(hooks, chunk->marks);
    ffl__release(hooks, chunk);
}
