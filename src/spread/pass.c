/* At each try to spread: a chunk finds its unlit cells that touch hot ones, by whole rows of bits. They dry,
   and some are marked as catching. Cells inside a large fire, with nothing left to light, cost nothing. */
#include "spread/pass.h"

#include "spread/burning.h"

#include <string.h>

/* The hot cells of a chunk and of a border of one cell around it, so every coordinate is one up. */
typedef struct ffl__heat {
    uint32_t rows[18][18];
    uint32_t unfetched[18][18];
    uint32_t lit_at[18 * 18 * 18]; /* of the hot cells that have been fetched */
    const uint16_t *slots[18][9];  /* of the layers that each level comes from */
    const ffl__burning_cell *cells[27];
    uint32_t touching; /* the neighbours whose fire may reach the chunk */
    uint32_t gathered; /* levels */
} ffl__heat;

static void ffl__gather_hot(const ffl__fuel *fuel, int level, ffl__heat *heat)
{
    const int first = 9 * ((level + 15) >> 4), y = (level + 15) & 15;
    uint32_t *rows = heat->rows[level];
    heat->gathered |= 1U << level;
    memset(rows, 0, sizeof heat->rows[0]);
    for (uint32_t left = heat->touching >> first & 511U; left; left &= left - 1) {
        const int which = ffl__lowest_bit(left), column = which % 3, band = which / 3;
        const ffl__fuel *other = fuel->around[first + which]->fuel;
        if (!((unsigned)other->burning.spans[1] >> y & 1U))
            continue;
        const uint16_t *hot = other->layers[y]->hot;
        heat->slots[level][which] = other->layers[y]->health;
        const int up = column == 0 ? 0 : 16 * column - 15, down = column == 0 ? 15 : 0;
        if (band != 1)
            rows[band ? 17 : 0] |= (uint32_t)hot[band ? 0 : 15] >> down << up & 0x3FFFFU;
        else
            for (int z = 0; z < 16; z++)
                rows[z + 1] |= (uint32_t)hot[z] >> down << up & 0x3FFFFU;
    }
    memcpy(heat->unfetched[level], rows, sizeof heat->rows[0]);
}

/* Looks up when some hot cells of a level were lit, each only once. They are listed first, so that no
   branch stands between the reads, which mostly miss the cache. */
static void ffl__fetch_ages(ffl__heat *heat, int level, const uint32_t wanted[18])
{
    uint16_t list[18 * 18];
    int count = 0;
    uint32_t any = 0;
    for (int row = 0; row < 18; row++)
        any |= wanted[row] & heat->unfetched[level][row];
    for (int row = 0; any && row < 18; row++) {
        for (uint32_t bits = wanted[row] & heat->unfetched[level][row]; bits; bits &= bits - 1)
            list[count++] = (uint16_t)(row << 8 | ffl__lowest_bit(bits));
        heat->unfetched[level][row] &= ~wanted[row];
    }
    const ffl__burning_cell *const *cells = heat->cells + 9 * ((level + 15) >> 4);
    for (int i = 0; i < count; i++) {
        const int row = list[i] >> 8, column = list[i] & 255,
                  which = 3 * ((row + 15) >> 4) + ((column + 15) >> 4);
        const int slot = heat->slots[level][which][((row + 15) & 15) << 4 | ((column + 15) & 15)];
        heat->lit_at[(level * 18 + row) * 18 + column] = cells[which][slot].lit_at;
    }
}

static bool ffl__is_barrier(ffl__site site)
{
    const ffl__layer *layer = ffl__site_layer(site);
    return (!layer || !layer->flammability[site.index & 255]) && ffl__site_terrain(site) != 0;
}

/* Fire takes a diagonal only if it could get there through faces, so it cannot leak between the stones of
   a wall. */
static bool ffl__way_is_open(ffl__site target, int from)
{
    const int dx = from % 3 - 1, dy = from / 9 - 1, dz = from / 3 % 3 - 1;
    const unsigned goal = (dx ? 1U : 0U) | (dy ? 2U : 0U) | (dz ? 4U : 0U);
    if (!(goal & (goal - 1)))
        return true;
    unsigned reached = 1; /* a bit for each set of axes that have been stepped along */
    for (unsigned axes = 1; axes <= goal; axes++) {
        const bool from_reached = (axes & 1U && reached >> (axes ^ 1U) & 1U) ||
                                  (axes & 2U && reached >> (axes ^ 2U) & 1U) ||
                                  (axes & 4U && reached >> (axes ^ 4U) & 1U);
        if (axes & ~goal || !from_reached)
            continue;
        if (axes == goal)
            return true;
        if (!ffl__is_barrier(
                ffl__site_step(target, axes & 1U ? dx : 0, axes & 2U ? dy : 0, axes & 4U ? dz : 0)))
            reached |= 1U << axes;
    }
    return false;
}

static bool ffl__cell_catches(const ffl_spread *spread, ffl__site site, const ffl__layer *layer,
                              uint32_t sources, const uint32_t *lit_at)
{
    static const uint16_t offsets[27] = {0,   1,   2,   18,  19,  20,  36,  37,  38,  324, 325, 326, 342, 343,
                                         344, 360, 361, 362, 648, 649, 650, 666, 667, 668, 684, 685, 686};
    const ffl__unlit_cell unlit_cell = ffl__site_unlit_cell(spread, site, layer);
    const uint64_t tick = spread->tick + 1;
    for (sources = unlit_cell.readiness ? sources : 0; sources; sources &= sources - 1) {
        const int from = ffl__lowest_bit(sources);
        if (ffl__fire_passes(&spread->laws, &unlit_cell, from, (uint32_t)tick - lit_at[offsets[from]],
                             tick) &&
            ffl__way_is_open(site, from))
            return !ffl__site_beside_water(site);
    }
    return false;
}

static inline uint32_t ffl__nine_neighbours(uint64_t band, int x)
{
    const uint64_t spaced = band >> x & (7ULL | 7ULL << 21 | 7ULL << 42);
    return (uint32_t)(spaced * (1ULL << 36 | 1ULL << 18 | 1ULL) >> 36) & 511U;
}

static void ffl__pass_into_row(const ffl_spread *spread, ffl__chunk *chunk, int y, int z, uint32_t targets,
                               const ffl__heat *heat)
{
    const uint32_t faces = 1U << 4 | 1U << 10 | 1U << 12 | 1U << 14 | 1U << 16 | 1U << 22;
    const uint32_t allowed = spread->laws.faces_only ? faces : UINT32_MAX;
    ffl__layer *layer = chunk->fuel->layers[y];
    /* Three rows 21 bits apart, so that one product draws a cell's nine neighbours in a level together. */
    uint64_t bands[3];
    for (int i = 0; i < 3; i++) {
        const uint32_t *rows = heat->rows[y + i] + z;
        bands[i] = rows[0] | (uint64_t)rows[1] << 21 | (uint64_t)rows[2] << 42;
    }
    for (; targets; targets &= targets - 1) {
        const int x = ffl__lowest_bit(targets), at = z << 4 | x;
        const uint32_t sources = (ffl__nine_neighbours(bands[0], x) | ffl__nine_neighbours(bands[1], x) << 9 |
                                  ffl__nine_neighbours(bands[2], x) << 18) &
                                 allowed;
        if (layer->wetness[at] && sources) {
            layer->wetness[at] =
                (uint8_t)ffl__sub_saturated(layer->wetness[at], ffl__drying(&spread->laws, spread->tick + 1));
            layer->flags[at] |= FFL__CELL_TOUCHED;
        }
        const ffl__site site = ffl__site_at(chunk, y << 8 | at);
        if (ffl__cell_catches(spread, site, layer, sources, heat->lit_at + (y * 18 + z) * 18 + x))
            ffl__mark_catching(site);
    }
}

static void ffl__pass_into_layer(const ffl_spread *spread, ffl__chunk *chunk, int y, ffl__heat *heat)
{
    const ffl__layer *layer = chunk->fuel->layers[y];
    const uint16_t *unlit = layer->unlit;
    uint32_t any = 0;
    for (int z = 0; z < 16; z++)
        any |= unlit[z];
    if (!any)
        return;
    for (int level = y; level < y + 3; level++)
        if (!(heat->gathered >> level & 1U))
            ffl__gather_hot(chunk->fuel, level, heat);
    uint32_t stacked[18], targets[20] = {0}, wanted[18]; /* row z of the targets is at z + 2 */
    for (int row = 0; row < 18; row++)
        stacked[row] = heat->rows[y][row] | heat->rows[y + 1][row] | heat->rows[y + 2][row];
    for (int z = 0; z < 16; z++) {
        const uint32_t near_by = stacked[z] | stacked[z + 1] | stacked[z + 2];
        targets[z + 2] = unlit[z] & (near_by | near_by >> 1 | near_by >> 2);
    }
    for (int z = 0; z < 16; z += 4) {
        if (targets[z + 2] | targets[z + 3] | targets[z + 4] | targets[z + 5]) {
            FFL__PREFETCH(&layer->flammability[16 * z]);
            FFL__PREFETCH(&layer->wetness[16 * z]);
            FFL__PREFETCH(&layer->flags[16 * z]);
        }
    }
    for (int row = 0; row < 18; row++) {
        const uint32_t near_by = targets[row] | targets[row + 1] | targets[row + 2];
        wanted[row] = near_by | near_by << 1 | near_by << 2;
    }
    for (int level = y; level < y + 3; level++)
        ffl__fetch_ages(heat, level, wanted);
    for (int z = 0; z < 16; z++)
        if (targets[z + 2])
            ffl__pass_into_row(spread, chunk, y, z, targets[z + 2], heat);
}

void ffl__pass_fire_into(const ffl_spread *spread, ffl__chunk *chunk)
{
    const ffl__fuel *fuel = chunk->fuel;
    ffl__heat heat;
    heat.touching = heat.gathered = 0;
    uint64_t heights = 0; /* bit y + 16 */
    for (int which = 0; which < 27; which++) {
        const ffl__fuel *other = fuel->around[which] ? fuel->around[which]->fuel : NULL;
        if (other && ffl__burning_reach(&other->burning) >> (26 - which) & 1U) {
            heat.touching |= 1U << which;
            heat.cells[which] = other->burning.cells;
            for (uint32_t levels = which / 9 == 1 ? other->burning.spans[1] : 0U; levels;
                 levels &= levels - 1)
                FFL__PREFETCH(other->layers[ffl__lowest_bit(levels)]->hot);
            heights |= (uint64_t)other->burning.spans[1] << 16 * (which / 9);
        }
    }
    for (int y = 0; y < 16; y++)
        if (fuel->layers[y])
            FFL__PREFETCH(fuel->layers[y]->unlit);
    for (int y = 0; y < 16; y++)
        if (fuel->layers[y] && heights >> (y + 15) & 7U)
            ffl__pass_into_layer(spread, chunk, y, &heat);
}
