#ifndef FFL_FIRES_SHIMMER_QUAD_H
#define FFL_FIRES_SHIMMER_QUAD_H

#include "fires/screen_box.h"

#define FFL__SHIMMER_RISE 0.6f /* nodes above the flame */

/* One fire's hot air, facing the eye. Laid out as shaders/shimmer.vert reads it. */
typedef struct ffl__shimmer_quad {
    ffl__vec3 centre; /* from the eye */
    float bend;       /* share of the screen's height */
    ffl__vec3 right;  /* half the width */
    float phase;      /* cycles */
    ffl__vec3 up;     /* half the height */
    float distance;
} ffl__shimmer_quad;

/* `flame` is from the eye; the shimmer is gone by `range`. False if none of it is in view. Otherwise
   `screen` grows to hold it. */
FFL__PRIVATE bool ffl__shimmer_quad_make(const ffl__camera *camera, ffl__bounds flame, uint32_t phase,
                                         float range, ffl__shimmer_quad *quad, ffl__screen_box *screen);

#endif
