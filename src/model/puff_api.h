/* ---- Puffing: how a fire with no art breathes ---- */
#ifndef FFL_MODEL_PUFF_API_H
#define FFL_MODEL_PUFF_API_H

#include "core/core_api.h"

#define FFL_PUFF_DEPTH 0.15f /* the usual, and what a depth that is not finite reads as */
#define FFL_MAX_PUFF_DEPTH 0.5f

/* Hertz, over fuel this many nodes across (at least 0.01): 1.5 / sqrt(diameter), by Cetegen and Ahmed. */
FFL_API float ffl_puff_rate(float diameter);
/* A fire's brightness as a share of its brightest, from 1 - 2 * depth to 1. It is the sum of two sines, at
   that rate and 1.7 times it, each rounded to whole cycles a minute so that it repeats every 60 seconds. */
FFL_API float ffl_puff(double time, uint32_t phase, float diameter, float depth);
/* Its mean: 1 - depth. Divide by it to keep a fire's mean light at any depth. */
FFL_API float ffl_puff_mean(float depth);

#endif
