/* Draws manes whole, layer by layer, or else round the parts that the host draws. */
#ifndef FFL_VIEW_MANE_DRAWS_H
#define FFL_VIEW_MANE_DRAWS_H

#include "view/mane_steps.h"
#include "view/mane_target.h"

/* It takes all of a list, from ffl__mane_layer_of. */
FFL__PRIVATE void ffl__draw_mane_slab(const ffl__mane_layer *all, uint32_t slab, ffl__scene_copy *scene);
/* The library's own parts of one mane, and its halo, from one part up to and with another. */
FFL__PRIVATE void ffl__draw_mane_parts(const ffl__mane_layer *layer, const ffl__mane *mane, int from,
                                       int until);

static inline bool ffl__host_draws(const ffl__mane *mane, int part)
{
    return (mane->host_parts >> part & 1U) != 0;
}

#endif
