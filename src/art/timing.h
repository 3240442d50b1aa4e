/* How long a layout's frames last. */
#ifndef FFL_ART_TIMING_H
#define FFL_ART_TIMING_H

#include "art/art_api.h"
#include "core/hooks.h"

#define FFL__TICK_MS 50
#define FFL__MOST_FADE_STEPS 32

/* A whole number, so that ten frames of 0.1 s end at exactly 1 s. */
FFL__PRIVATE double ffl__frame_microseconds(const ffl_layout *layout, int32_t frame);
/* The steps in which a frame fades to the next: one for each tick that it begins, up to `most`. It is 1, the
   frame alone, if the layout does not interpolate. */
FFL__PRIVATE int32_t ffl__fade_steps(const ffl_layout *layout, int32_t frame, int32_t most);

#endif
