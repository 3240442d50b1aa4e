/* The light of one fire: a steady lamp, and its change over time. */
#ifndef FFL_LIGHTS_FIRE_LIGHT_H
#define FFL_LIGHTS_FIRE_LIGHT_H

#include "fires/fire.h"
#include "lights/lamp.h"

/* The flicker's three waves at one time, in each band of a flame's height, before a fire's own phase. */
typedef struct ffl__flicker_clock {
    double time;
    float sines[3][FFL__POWER_BANDS], cosines[3][FFL__POWER_BANDS];
} ffl__flicker_clock;

/* How a fire's light differs from its steady lamp at one time. */
typedef struct ffl__light_change {
    float gain;     /* 1 on average */
    ffl__vec3 lean; /* nodes */
} ffl__light_change;

/* It depends on nothing but the fire and its art, so it can be kept until one of them changes. */
FFL__PRIVATE ffl__lamp ffl__fire_lamp(const ffl_world *world, uint32_t fire);
FFL__PRIVATE ffl__flicker_clock ffl__flicker_clock_at(double time);
FFL__PRIVATE ffl__light_change ffl__fire_light_change(const ffl_world *world, uint32_t fire,
                                                      const ffl__flicker_clock *clock);

#endif
