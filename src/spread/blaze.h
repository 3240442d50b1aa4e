/* A chunk's burning cells: lighting, growing and ending them. After any of these, ffl__spread_settle. */
#ifndef FFL_SPREAD_BLAZE_H
#define FFL_SPREAD_BLAZE_H

#include "spread/state.h"

/* All that a burning cell adds to an unlit one. */
typedef struct ffl__flame_state {
    uint16_t intensity, wear, wetness;
    uint32_t lit_at;
} ffl__flame_state;

FFL__PRIVATE ffl_result ffl__blaze_reserve(const ffl_hooks *hooks, ffl__blaze *blaze, int32_t count);
/* The cell must be unlit fuel, and the blaze must have room. */
FFL__PRIVATE void ffl__blaze_add(ffl_spread *spread, ffl__site site, ffl__flame_state flame);
/* The same, with the state of a cell that has just caught. */
FFL__PRIVATE void ffl__blaze_light(ffl_spread *spread, ffl__site site);
/* The cell must be burning. */
FFL__PRIVATE ffl__flame_state ffl__blaze_get(ffl__site site);
/* Takes the fire off a burning cell. What is left stays fuel. */
FFL__PRIVATE void ffl__blaze_take(ffl__site site);
/* The same, but a cell with no health left becomes air. */
FFL__PRIVATE void ffl__blaze_end(ffl__site site);
/* Brings a burning cell's lanes into line with its layer, after a change to its flags or flammability. */
FFL__PRIVATE void ffl__blaze_note_traits(ffl__site site);

static inline void ffl__mark_catching(ffl__site site)
{
    ffl__fuel *fuel = site.chunk->fuel;
    ffl__row_put(ffl__fuel_layer(site)->catching, site.index & 255, true);
    fuel->catching |= (uint16_t)(1U << (site.index >> 8));
}

FFL__PRIVATE void ffl__forget_catching(ffl__fuel *fuel);

/* The neighbouring chunks, a bit each, that a blaze may touch. Its own is among them unless it is empty. */
static inline uint32_t ffl__blaze_reach(const ffl__blaze *blaze)
{
    const uint32_t x = blaze->spans[0], y = blaze->spans[1], z = blaze->spans[2];
    const uint32_t row = (x & 1U) | 2U | (x >> 15) << 2;
    const uint32_t level = row * ((z & 1U) | 1U << 3 | (z >> 15) << 6);
    return blaze->count ? level * ((y & 1U) | 1U << 9 | (y >> 15) << 18) : 0;
}

/* An unlit cell as the laws see it. */
static inline ffl__tinder ffl__site_tinder(const ffl_spread *spread, ffl__site site, const ffl__layer *layer)
{
    const int at = site.index & 255;
    int32_t position[3];
    ffl__site_position(site, position);
    return ffl__tinder_at(&spread->laws, spread->desc.seed, position, layer->flammability[at],
                          ffl__dampness(&spread->laws.growth, layer->wetness[at] * 257U, layer->flags[at]));
}

#endif
