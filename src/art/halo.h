/* The soft glow that is baked around a flame. */
#ifndef FFL_ART_HALO_H
#define FFL_ART_HALO_H

#include "art/cell.h"

#define FFL__HALO_PEAK 0.3f /* of the core colour, in a gap with flame all round */

FFL__PRIVATE size_t ffl__halo_scratch_count(const ffl__cell *cell);
/* Adds the glow beyond the flame's edge to level 0. It is gone by `reach` cell texels. */
FFL__PRIVATE void ffl__halo_bake(ffl__cell *cell, const ffl_ramp *ramp, float reach, float *scratch);

#endif
