/* A flame's colour ramp, from its hot core to its cool tip. */
#ifndef FFL_ART_RAMP_H
#define FFL_ART_RAMP_H

#include "art/source.h"

#define FFL__GAIN_AT_CORE 2.8f

FFL__PRIVATE ffl_result ffl__ramp_measure(const ffl_hooks *hooks, const ffl__source *source, ffl_ramp *ramp);

/* A texel of the art as flame, at a height from 0 (foot) to 1 (top). Its alpha becomes its opacity. */
FFL__PRIVATE ffl__texel ffl__ramp_shade(const ffl_ramp *ramp, ffl__texel art, float height);

#endif
