#ifndef FFL_LIGHTS_GLOW_H
#define FFL_LIGHTS_GLOW_H

#include "fires/fire.h"
#include "lights/lamp.h"

/* The flicker's three waves at one time, in each band of a flame's height, before a fire's own phase. */
typedef struct ffl__glow_clock {
    double time;
    float sines[3][FFL__POWER_BANDS], cosines[3][FFL__POWER_BANDS];
} ffl__glow_clock;

/* How a fire's light differs from its steady lamp at one time. */
typedef struct ffl__glow {
    float gain;     /* 1 on average */
    ffl__vec3 lean; /* nodes */
} ffl__glow;

/* It depends on nothing but the fire and its art, so it can be kept until one of them changes. */
FFL__PRIVATE ffl__lamp ffl__fire_lamp(const ffl_world *world, uint32_t fire);
FFL__PRIVATE ffl__glow_clock ffl__glow_clock_at(double time);
FFL__PRIVATE ffl__glow ffl__fire_glow(const ffl_world *world, uint32_t fire, const ffl__glow_clock *clock);

#endif
