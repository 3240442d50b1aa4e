/* ---- The clock ---- */
#ifndef FFL_MODEL_API_H
#define FFL_MODEL_API_H

#include "core/core_api.h"

/* The phase that a fire placed at this position takes: one for each node, never 0. */
FFL_API uint32_t ffl_phase_at(const double position[3]);

/* The drawn flame's change of brightness, within +-0.17, at a height from 0 (foot) to 1 (top).
   It repeats every 60 seconds. */
FFL_API float ffl_flicker(double time, uint32_t phase, float height);

#endif
