/* The soft glow that is baked around a flame. */
#ifndef FFL_ART_HALO_H
#define FFL_ART_HALO_H

#include "art/cell.h"

#define FFL__HALO_PEAK 0.3f /* of the core colour, in a gap with flame all round */

/* Gives a cell of the edge plane its halo, which is gone by `reach` of its texels. The scratch has two floats
   for each of those. */
FFL__PRIVATE void ffl__halo_bake(ffl__edge_cell *cell, const ffl_ramp *ramp, float reach, float *scratch);

#endif
