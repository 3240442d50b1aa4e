/* Boxes that hold whatever the effects' shaders draw. */
#include "view/effects_bounds.h"

#include "living/nature.h"

ffl__sources ffl__sources_of(const ffl__fire_state *state, const ffl__life *life, ffl__vec3 foot)
{
    ffl__sources sources = {{foot, foot}, life->traits.height, life->radius, life->traits.bed_diameter, 0};
    for (int axis = 0; state && axis < 2; axis++) {
        const float slow =
            life->record ? ffl__motion_gain(&life->record->nature) * life->record->slow_velocity[axis] : 0;
        sources.speed = ffl__max(sources.speed, ffl__max(fabsf(state->velocity[axis]), fabsf(slow)));
    }
    return sources;
}

void ffl__sources_add(ffl__sources *all, const ffl__sources *more)
{
    ffl__box_add(&all->feet, more->feet.low);
    ffl__box_add(&all->feet, more->feet.high);
    all->height = ffl__max(all->height, more->height);
    all->radius = ffl__max(all->radius, more->radius);
    all->bed_diameter = ffl__max(all->bed_diameter, more->bed_diameter);
    all->speed = ffl__max(all->speed, more->speed);
}

ffl__bounds ffl__flame_bounds(const ffl__sources *sources)
{
    const float reach = ffl__max(sources->radius + 1.5f * sources->height, 0.65f * sources->bed_diameter);
    ffl__bounds bounds = ffl__box_bounds(sources->feet);
    bounds.half_size = ffl__add(bounds.half_size, ffl__vec(reach, reach, reach));
    return bounds;
}

/* As drift_after in shaders/effects_vertex.glsl has it, at the end of a puff's life. */
static float ffl__farthest_drift(float air_speed, float plume)
{
    const float unchecked = 3.75f * ffl__max(air_speed, 0);
    return unchecked / (1 + unchecked / (2.2f * plume));
}

ffl__bounds ffl__plume_bounds(const ffl_world *world, const ffl__sources *sources, ffl__box winds,
                              float swell)
{
    const float plume = swell * ffl__plume_height(sources->height);
    const float girth = swell * sources->radius + 0.7f * sources->height + 0.5f * sqrtf(swell) * plume;
    const ffl__vec3 before =
        ffl__vec(girth + ffl__farthest_drift(sources->speed - winds.low.x, plume), 0.3f * plume,
                 girth + ffl__farthest_drift(sources->speed - winds.low.z, plume));
    const ffl__vec3 beyond = ffl__vec(girth + ffl__farthest_drift(sources->speed + winds.high.x, plume),
                                      sources->height + 1.4f * plume,
                                      girth + ffl__farthest_drift(sources->speed + winds.high.z, plume));
    const ffl__box box = {ffl__sub(sources->feet.low, before), ffl__add(sources->feet.high, beyond)};
    ffl__bounds bounds = ffl__box_bounds(box);
    if (world->blocks) { /* it may come out somewhere else */
        bounds.centre.y += (FFL__DRAUGHT_RISE - FFL__DRAUGHT_SINK) / 2.0f;
        bounds.half_size = ffl__add(
            bounds.half_size,
            ffl__vec(FFL__DRAUGHT_REACH, (FFL__DRAUGHT_RISE + FFL__DRAUGHT_SINK) / 2.0f, FFL__DRAUGHT_REACH));
    }
    return bounds;
}
