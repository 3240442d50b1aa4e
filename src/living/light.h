/* What a fire's nature sets of its light. */
#ifndef FFL_LIVING_LIGHT_H
#define FFL_LIVING_LIGHT_H

#include "fires/fire.h"

/* What a fire's nature says of its light. Zero leaves a value to be measured from the flame. */
typedef struct ffl__living_light {
    bool off;
    float lumens, reach, color[3]; /* means, before the fire's tint, intensity and strength */
} ffl__living_light;

FFL__PRIVATE ffl__living_light ffl__living_light_of(const ffl_world *world, const ffl__fire_state *state);

#endif
