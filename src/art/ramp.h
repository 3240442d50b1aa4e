/* A flame's colour ramp, from its hot core to its cool tip. */
#ifndef FFL_ART_RAMP_H
#define FFL_ART_RAMP_H

#include "art/source.h"

#define FFL__GAIN_AT_CORE 2.8f

#define FFL__PALETTE_COLORS 8

/* What flames of our own making are drawn in, from cool to hot. Each colour is a shaded texel: the square
   roots of its channels over FFL__GAIN_AT_CORE and then its opacity, a byte each from the lowest. */
typedef struct ffl__palette {
    uint32_t colors[FFL__PALETTE_COLORS];
} ffl__palette;

/* The palette is of the art's own colours. */
FFL__PRIVATE ffl_result ffl__ramp_measure(const ffl_hooks *hooks, const ffl__source *source, ffl_ramp *ramp,
                                          ffl__palette *palette);
/* With no art: steps between two linear colours. */
FFL__PRIVATE ffl__palette ffl__palette_between(const float tip[3], const float core[3]);

/* A texel of the art as flame, at a height from 0 (foot) to 1 (top). Its alpha becomes its opacity. */
FFL__PRIVATE ffl__texel ffl__ramp_shade(const ffl_ramp *ramp, ffl__texel art, float height);

#endif
