#ifndef FFL_RENDER_EFFECTS_BOUNDS_H
#define FFL_RENDER_EFFECTS_BOUNDS_H

#include "living/life.h"

/* What the reach of effects depends on: one fire's, or the most of each over several. In nodes. */
typedef struct ffl__sources {
    ffl__box feet;
    float height, radius, bed_diameter;
    float speed; /* their own, a second, along either axis */
} ffl__sources;

/* How far a flame's smoke climbs in still air. */
static inline float ffl__plume_height(float flame_height)
{
    return 0.25f + 1.7f * sqrtf(flame_height) + 1.2f * flame_height;
}

FFL__PRIVATE ffl__sources ffl__sources_of(const ffl__fire_state *state, const ffl__life *life,
                                          ffl__vec3 foot);
FFL__PRIVATE void ffl__sources_add(ffl__sources *all, const ffl__sources *more);
/* The flames at any lean, with their glow and their beds. */
FFL__PRIVATE ffl__bounds ffl__flame_bounds(const ffl__sources *sources);
/* All that embers and smoke can reach, in winds that lie within a box on the ground plane. */
FFL__PRIVATE ffl__bounds ffl__plume_bounds(const ffl__sources *sources, ffl__box winds, float swell);

#endif
