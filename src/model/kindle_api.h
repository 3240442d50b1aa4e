/* ---- Catching and going out ---- */
#ifndef FFL_MODEL_KINDLE_API_H
#define FFL_MODEL_KINDLE_API_H

#include "core/core_api.h"

#define FFL_KINDLE_SECONDS 0.6f
#define FFL_SNUFF_SECONDS 1.2f
#define FFL_SMOKE_TRAIL_SECONDS 5.0f /* from the snuff to the last of the smoke */

/* A fire's strength this long after it is lit: from 0, through a flare of 1.009, to exactly 1. */
FFL_API float ffl_kindle_gain(float seconds);
/* Its strength this long after it is snuffed: from 1 to exactly 0. Both read NaN as a finished change. */
FFL_API float ffl_snuff_gain(float seconds);

#endif
