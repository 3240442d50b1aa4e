/* What the effects' shaders know of a fire. */
#ifndef FFL_VIEW_EFFECTS_FIRE_H
#define FFL_VIEW_EFFECTS_FIRE_H

#include "living/life.h"
#include "view/frame.h"

/* One fire, as shaders/effects_vertex.glsl reads it. */
typedef struct ffl__effect {
    ffl__vec3 foot;
    float height;
    ffl__vec3 axis;
    float radius;
    float rim[3], size;
    float middle[3], puff;
    float core[3], texel;
    float velocity[2], slow_velocity[2];
    float lit_for, out_for, burning, intensity;
    float exposed, plume;
    float swell; /* of its smoke, which from afar stands for its neighbours' too */
    uint32_t seed;
    float tongue_radius, fades, bed_radius, bed_heat; /* `fades` is 0, or the sign of a farther depth */
} ffl__effect;

FFL__PRIVATE ffl__effect ffl__effect_make(const ffl__frame *frame, const ffl__fire_state *state,
                                          const ffl__life *life, ffl__vec3 foot);

#endif
