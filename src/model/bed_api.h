/* ---- A bed of coals ----
   Inputs outside their range are clamped, and those that are not finite read as 0. */
#ifndef FFL_MODEL_BED_API_H
#define FFL_MODEL_BED_API_H

#include "core/core_api.h"

/* How hot a point of a bed is, x and z nodes from its middle: 0 for ash, up to 1 in the heart of a coal.
   Coals are about 0.06 nodes across, whatever the bed's size. */
FFL_API float ffl_bed_field(float x, float z, uint32_t seed);

/* The temperature at a value of the field: 950 K at 0, 1020 K at a half and 1300 K at 1 in a bed at full
   heat, and up to 450 K less as its heat falls from 1 to 0. */
FFL_API float ffl_bed_kelvin(float field, float heat);

/* A bed's heat after some seconds under a burning or a dead fire. It warms towards 1 with a time constant
   of 4 seconds, and cools towards 0 with one of `cooling` seconds; 0 = 60. */
FFL_API float ffl_bed_heat(float heat, bool burning, float seconds, float cooling);

#endif
