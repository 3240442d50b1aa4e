/* Lights and puts out a chunk's cells. After any such change, call ffl__spread_fire_changed. */
#ifndef FFL_SPREAD_BURNING_H
#define FFL_SPREAD_BURNING_H

#include "spread/state.h"

/* All that a burning cell adds to an unlit one. */
typedef struct ffl__flame_state {
    uint16_t intensity, wear, wetness;
    uint32_t lit_at;
} ffl__flame_state;

FFL__PRIVATE ffl_result ffl__burning_reserve(const ffl_hooks *hooks, ffl__burning_list *burning,
                                             int32_t count);
/* The cell must be unlit fuel, and the chunk's list must have room. */
FFL__PRIVATE void ffl__burning_add(ffl_spread *spread, ffl__site site, ffl__flame_state flame);
/* The same, with the state of a cell that has just caught. */
FFL__PRIVATE void ffl__burning_light(ffl_spread *spread, ffl__site site);
/* The cell must be burning. */
FFL__PRIVATE ffl__flame_state ffl__burning_get(ffl__site site);
/* Takes the fire off a burning cell. What is left stays fuel. */
FFL__PRIVATE void ffl__burning_remove(ffl__site site);
/* The same, but a cell with no health left becomes air. */
FFL__PRIVATE void ffl__burning_end(ffl__site site);
/* Brings a burning cell's lanes into line with its layer, after a change to its flags or flammability. */
FFL__PRIVATE void ffl__burning_update_traits(ffl__site site);

static inline void ffl__mark_catching(ffl__site site)
{
    ffl__fuel *fuel = site.chunk->fuel;
    ffl__row_put(ffl__fuel_layer(site)->catching, site.index & 255, true);
    fuel->catching |= (uint16_t)(1U << (site.index >> 8));
}

FFL__PRIVATE void ffl__forget_catching(ffl__fuel *fuel);

/* A bit for each of the 27 chunks that the list's fire may touch; none if the list is empty. */
static inline uint32_t ffl__burning_reach(const ffl__burning_list *burning)
{
    const uint32_t x = burning->spans[0], y = burning->spans[1], z = burning->spans[2];
    const uint32_t row = (x & 1U) | 2U | (x >> 15) << 2;
    const uint32_t level = row * ((z & 1U) | 1U << 3 | (z >> 15) << 6);
    return burning->count ? level * ((y & 1U) | 1U << 9 | (y >> 15) << 18) : 0;
}

/* An unlit cell as the laws see it. */
static inline ffl__unlit_cell ffl__site_unlit_cell(const ffl_spread *spread, ffl__site site,
                                                   const ffl__layer *layer)
{
    const int at = site.index & 255;
    int32_t position[3];
    ffl__site_position(site, position);
    return ffl__unlit_cell_at(
        &spread->laws, spread->desc.seed, position, layer->flammability[at],
        ffl__dampness(&spread->laws.growth, layer->wetness[at] * 257U, layer->flags[at]));
}

#endif
