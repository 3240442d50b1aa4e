/* How far a fire's effects can reach. */
#ifndef FFL_VIEW_EFFECTS_BOUNDS_H
#define FFL_VIEW_EFFECTS_BOUNDS_H

#include "blocks/draughts.h"
#include "living/life.h"
#include "view/camera.h"

/* Nodes. */
#define FFL__PLUME_RANGE 96.0f /* for the largest fires */
#define FFL__ALLOWANCE_FALLS_FROM 11.0f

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

/* What the detail of effects goes by. */
static inline float ffl__effect_distance(const ffl__camera *camera, ffl__bounds from_eye)
{
    if (!camera->orthographic)
        return sqrtf(ffl__gap_squared(from_eye));
    return 0.7f / ffl__camera_focal(camera); /* where a usual lens shows things at this size */
}

/* From afar, the few fires of a crowd that smoke at all send up larger plumes. */
static inline float ffl__crowd_swell(float crowd, float distance)
{
    if (crowd <= 1 || distance <= FFL__ALLOWANCE_FALLS_FROM)
        return 1;
    return ffl__mix(1, ffl__min(sqrtf(sqrtf(crowd)), 2.5f),
                    ffl__smoothstep(FFL__ALLOWANCE_FALLS_FROM, 32, distance));
}

/* The state may be NULL for a node's fire. */
FFL__PRIVATE ffl__sources ffl__sources_of(const ffl__fire_state *state, const ffl__life *life,
                                          ffl__vec3 foot);
FFL__PRIVATE void ffl__sources_add(ffl__sources *all, const ffl__sources *more);
/* The flames at any lean, with their glow and their beds. */
FFL__PRIVATE ffl__bounds ffl__flame_bounds(const ffl__sources *sources);
/* All that embers and smoke can reach, in winds that lie within a box on the ground plane. */
FFL__PRIVATE ffl__bounds ffl__plume_bounds(const ffl_world *world, const ffl__sources *sources,
                                           ffl__box winds, float swell);

#endif
