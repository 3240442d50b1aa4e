/* The waves behind a flame's puffing, for the lights to share. */
#ifndef FFL_MODEL_PUFF_H
#define FFL_MODEL_PUFF_H

#include "core/hooks.h"
#include "model/puff_api.h"

/* Cycles a minute of wave 0 or of wave 1, which is the faster. */
FFL__PRIVATE int ffl__puff_wave_rate(float diameter, int wave);

#endif
