/* At each try to spread: a chunk finds its unlit cells that touch hot ones, by whole rows of bits. They dry,
   and some are marked as catching. Cells inside a blaze, with nothing left to light, cost nothing. */
#include "spread/blaze.h"

#include <string.h>

/* The hot cells of one level, with a border of a cell from the chunks around. Bit x + 1 of row z + 1. */
typedef struct ffl__hot_level {
    uint32_t rows[18];
    uint32_t any;
    bool gathered;
    uint32_t lit_at[18][18]; /* of the cells in `fetched` */
    uint32_t fetched[18];
} ffl__hot_level;

static void ffl__gather_hot(const ffl__fuel *fuel, int y, ffl__hot_level *out)
{
    static const uint16_t none[16] = {0};
    ffl__chunk *const *around = fuel->around + 9 * ((y + 16) >> 4);
    const uint16_t *hot[9];
    bool burning = false;
    for (int i = 0; i < 9; i++) {
        const ffl__layer *layer = ffl__chunk_layer(around[i], (y + 16) & 15);
        hot[i] = layer && around[i]->fuel->blaze.count ? layer->hot : none;
        burning = burning || hot[i] != none;
    }
    out->gathered = true;
    out->any = 0;
    memset(out->rows, 0, sizeof out->rows);
    memset(out->fetched, 0, sizeof out->fetched);
    for (int row = 0; burning && row < 18; row++) {
        const uint16_t *const *three = hot + 3 * ((row + 15) >> 4);
        const int z = (row + 15) & 15;
        out->rows[row] = (uint32_t)three[0][z] >> 15 | (uint32_t)three[1][z] << 1 | (three[2][z] & 1U) << 17;
        out->any |= out->rows[row];
    }
}

/* Looks up when some hot cells of a row were lit, each only once. */
static void ffl__fetch_ages(ffl__chunk *chunk, int y, int row, uint32_t wanted, ffl__hot_level *level)
{
    wanted &= level->rows[row] & ~level->fetched[row];
    level->fetched[row] |= wanted;
    ffl__chunk *const *three = chunk->fuel->around + 9 * ((y + 16) >> 4) + 3 * ((row + 15) >> 4);
    for (; wanted; wanted &= wanted - 1) {
        const int column = ffl__lowest_bit(wanted);
        const ffl__fuel *fuel = three[(column + 15) >> 4]->fuel;
        const int slot = fuel->layers[(y + 16) & 15]->health[((row + 15) & 15) << 4 | ((column + 15) & 15)];
        level->lit_at[row][column] = fuel->blaze.burners[slot].lit_at;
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
                              uint32_t sources, ffl__hot_level *const levels[3])
{
    const ffl__tinder tinder = ffl__site_tinder(spread, site, layer);
    const int x = site.index & 15, z = site.index >> 4 & 15;
    const uint64_t tick = spread->tick + 1;
    for (; sources && tinder.readiness; sources &= sources - 1) {
        const int from = ffl__lowest_bit(sources);
        const unsigned line = (unsigned)from / 3;
        const uint32_t lit_at = levels[line / 3]->lit_at[z + (int)(line % 3)][x + from - 3 * (int)line];
        if (ffl__fire_passes(&spread->laws, &tinder, from, (uint32_t)tick - lit_at, tick) &&
            ffl__way_is_open(site, from))
            return !ffl__site_beside_water(site);
    }
    return false;
}

static void ffl__pass_into_row(const ffl_spread *spread, ffl__chunk *chunk, int y, int z,
                               ffl__hot_level *const levels[3])
{
    ffl__layer *layer = chunk->fuel->layers[y];
    uint32_t lines[9], near_by = 0;
    for (int i = 0; i < 9; i++) {
        lines[i] = levels[i / 3]->rows[z + i % 3];
        near_by |= lines[i];
    }
    uint32_t targets = layer->unlit[z] & (near_by | near_by >> 1 | near_by >> 2);
    if (!targets)
        return;
    for (int i = 0; i < 9; i++)
        if (lines[i])
            ffl__fetch_ages(chunk, y + i / 3 - 1, z + i % 3, targets | targets << 1 | targets << 2,
                            levels[i / 3]);
    const uint32_t faces = 1U << 4 | 1U << 10 | 1U << 12 | 1U << 14 | 1U << 16 | 1U << 22;
    const uint32_t allowed = spread->laws.faces_only ? faces : UINT32_MAX;
    for (; targets; targets &= targets - 1) {
        const int x = ffl__lowest_bit(targets), at = z << 4 | x;
        uint32_t sources = 0;
        for (int i = 0; i < 9; i++)
            sources |= (lines[i] >> x & 7U) << 3 * i;
        sources &= allowed;
        if (sources && layer->wetness[at]) {
            layer->wetness[at] =
                (uint8_t)ffl__excess(layer->wetness[at], ffl__drying(&spread->laws, spread->tick + 1));
            layer->flags[at] |= FFL__CELL_TOUCHED;
        }
        if (ffl__cell_catches(spread, ffl__site_at(chunk, y << 8 | at), layer, sources, levels)) {
            ffl__row_put(layer->catching, at, true);
            chunk->fuel->catching = true;
        }
    }
}

void ffl__pass_fire_into(const ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__hot_level ring[3]; /* level y is at (y + 1) % 3 */
    ring[0].gathered = ring[1].gathered = false;
    for (int y = 0; y < 16; y++) {
        ffl__hot_level *const levels[3] = {&ring[y % 3], &ring[(y + 1) % 3], &ring[(y + 2) % 3]};
        levels[2]->gathered = false;
        const ffl__layer *layer = chunk->fuel->layers[y];
        unsigned unlit = 0;
        for (int z = 0; layer && z < 16; z++)
            unlit |= layer->unlit[z];
        if (!unlit)
            continue;
        for (int i = 0; i < 3; i++)
            if (!levels[i]->gathered)
                ffl__gather_hot(chunk->fuel, y + i - 1, levels[i]);
        if (!(levels[0]->any | levels[1]->any | levels[2]->any))
            continue;
        for (int z = 0; z < 16; z++)
            if (layer->unlit[z])
                ffl__pass_into_row(spread, chunk, y, z, levels);
    }
}
