/* Baked art, which all materials with the same texels share. */
#ifndef FFL_FIRES_BAKED_ART_H
#define FFL_FIRES_BAKED_ART_H

#include "fires/world.h"

/* Gives up a use of `*index`, unless that is FFL__NONE, for a use of the source's art, which is baked only if
   the world lacks it. On failure nothing changes. */
FFL__PRIVATE ffl_result ffl__art_exchange(ffl_world *world, const ffl__source *source, const ffl_baked *baked,
                                          uint32_t *index);
FFL__PRIVATE void ffl__art_release(ffl_world *world, uint32_t index);

#endif
