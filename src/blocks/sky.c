/* Follows the sky down columns of chunks, 256 columns of blocks at a time. */
#include "blocks/sky.h"

#include "spread/burning.h"

#include <string.h>

/* A set of a chunk's columns: a row of x for each z. */
typedef struct ffl__columns {
    uint16_t rows[16];
} ffl__columns;

static ffl__columns ffl__all_columns(void)
{
    ffl__columns all;
    memset(&all, 0xFF, sizeof all);
    return all;
}

static ffl__columns ffl__column_of(ffl__site site)
{
    ffl__columns one;
    memset(&one, 0, sizeof one);
    ffl__row_put(one.rows, site.index & 255, true);
    return one;
}

static bool ffl__any_column(const ffl__columns *columns)
{
    unsigned any = 0;
    for (int z = 0; z < 16; z++)
        any |= columns->rows[z];
    return any != 0;
}

/* Takes out the columns that have a roof in the chunk's layers from `low` to below `end`. */
static void ffl__drop_roofed(ffl__columns *columns, const ffl__chunk *chunk, int low, int end)
{
    const ffl__terrain *terrain = chunk->terrain;
    if (!terrain && chunk->fill && low < end)
        memset(columns, 0, sizeof *columns);
    ffl__columns left = *columns;
    for (int y = low; terrain && y < end; y++)
        for (int z = 0; z < 16; z++)
            left.rows[z] &= (uint16_t) ~(terrain->solid[y << 4 | z] | terrain->water[y << 4 | z]);
    *columns = left;
}

static ffl__chunk *ffl__chunk_stacked(const ffl_spread *spread, const ffl__chunk *chunk, int32_t up)
{
    const int32_t origin[3] = {chunk->origin[0], chunk->origin[1] + FFL_SPREAD_CHUNK * up, chunk->origin[2]};
    return ffl__spread_site(spread, origin).chunk;
}

/* Those of the columns that are open to the sky at the chunk's top. */
static ffl__columns ffl__open_above(const ffl_spread *spread, const ffl__chunk *chunk, ffl__columns columns)
{
    for (chunk = ffl__chunk_stacked(spread, chunk, 1); chunk && ffl__any_column(&columns);
         chunk = ffl__chunk_stacked(spread, chunk, 1))
        ffl__drop_roofed(&columns, chunk, 0, 16);
    return columns;
}

bool ffl__is_open_to_sky(const ffl_spread *spread, const int32_t position[3])
{
    const ffl__site site = ffl__spread_site(spread, position);
    if (!site.chunk)
        return false;
    ffl__columns open = ffl__column_of(site);
    ffl__drop_roofed(&open, site.chunk, (site.index >> 8) + 1, 16);
    open = ffl__open_above(spread, site.chunk, open);
    return ffl__any_column(&open);
}

static void ffl__flag_layer(ffl__chunk *chunk, int y, const ffl__columns *changed, const ffl__columns *open)
{
    ffl__layer *layer = chunk->fuel->layers[y];
    for (int z = 0; z < 16; z++) {
        for (uint32_t left = changed->rows[z]; left; left &= left - 1) {
            const int at = z << 4 | ffl__lowest_bit(left);
            const unsigned flags = layer->flags[at];
            if (!(flags & FFL__CELL_FUEL) || !(flags & FFL_CELL_SKY) != ffl__row_get(open->rows, at))
                continue;
            layer->flags[at] ^= FFL_CELL_SKY;
            if (flags & FFL__CELL_BURNING)
                ffl__burning_update_traits(ffl__site_at(chunk, y << 8 | at));
        }
    }
}

/* Sets the flags of the changed columns from the top of `chunk` down, and leaves `open` as it is at the
   bottom. With `roofs_end_it` a column's first roof is the last block that can have changed. */
static void ffl__flag_chunk(ffl__chunk *chunk, ffl__columns *changed, ffl__columns *open, bool roofs_end_it)
{
    int end = 16;
    for (int y = chunk->fuel ? 15 : -1; y >= -1; y--) {
        if (y >= 0 && !chunk->fuel->layers[y])
            continue;
        ffl__drop_roofed(open, chunk, y + 1, end);
        if (roofs_end_it)
            ffl__drop_roofed(changed, chunk, y + 1, end);
        end = y + 1;
        if (y >= 0)
            ffl__flag_layer(chunk, y, changed, open);
    }
}

/* From `chunk`, which may be NULL, down to the first roof of each changed column. */
static void ffl__flag_downwards(const ffl_spread *spread, ffl__chunk *chunk, ffl__columns changed,
                                ffl__columns open)
{
    for (; chunk && ffl__any_column(&changed); chunk = ffl__chunk_stacked(spread, chunk, -1))
        ffl__flag_chunk(chunk, &changed, &open, true);
}

/* The level of chunks whose lowest blocks are at y. */
static ffl__chunk_walk ffl__walk_level(const ffl_spread *spread, const ffl_spread_box *box, int32_t y)
{
    const ffl_spread_box level = {{box->min[0], y, box->min[2]}, {box->size[0], 1, box->size[2]}};
    return ffl__walk_chunks(spread, &level);
}

void ffl__sky_after_load(ffl_spread *spread, const ffl_spread_box *box, bool is_new)
{
    ffl__chunk_walk walk = ffl__walk_level(spread, box, box->min[1] + box->size[1] - FFL_SPREAD_CHUNK);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk)) {
        ffl__columns open = ffl__open_above(spread, chunk, ffl__all_columns());
        for (; chunk && chunk->origin[1] >= box->min[1]; chunk = ffl__chunk_stacked(spread, chunk, -1)) {
            ffl__columns unflagged = open; /* fuel is loaded as covered */
            ffl__flag_chunk(chunk, &unflagged, &open, true);
        }
        ffl__columns changed = ffl__all_columns();
        for (int z = 0; is_new && z < 16; z++)
            changed.rows[z] = (uint16_t)~open.rows[z];
        ffl__flag_downwards(spread, chunk, changed, open);
    }
}

void ffl__sky_after_unload(ffl_spread *spread, const ffl_spread_box *box)
{
    ffl__chunk_walk walk = ffl__walk_level(spread, box, box->min[1] - FFL_SPREAD_CHUNK);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        ffl__flag_downwards(spread, chunk, ffl__all_columns(), ffl__all_columns());
}

void ffl__sky_after_edit(ffl_spread *spread, ffl__site site)
{
    ffl__columns changed = ffl__column_of(site), open = ffl__open_above(spread, site.chunk, changed);
    ffl__flag_chunk(site.chunk, &changed, &open, false);
    ffl__flag_downwards(spread, ffl__chunk_stacked(spread, site.chunk, -1), changed, open);
}
