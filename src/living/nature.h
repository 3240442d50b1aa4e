/* A fire's nature: its kind, and the host's changes to that kind's traits. */
#ifndef FFL_LIVING_NATURE_H
#define FFL_LIVING_NATURE_H

#include "living/living.h"

FFL__PRIVATE ffl_result ffl__nature_check(const ffl_hooks *hooks, const ffl_nature *nature);
/* The kind's traits with the nature's own on top, and 0 for each part that is off. */
FFL__PRIVATE ffl_traits ffl__nature_traits(const ffl_nature *nature, ffl_kind kind);
/* For a fire whose flame is procedural. */
FFL__PRIVATE ffl_kind ffl__nature_kind(const ffl_nature *nature);
/* Sets what the rest of the library reads from a fire: colours, bed, and a procedural flame's box. */
FFL__PRIVATE void ffl__nature_apply(const ffl__record *record, ffl__fire_state *state);

static inline bool ffl__nature_has_color(const ffl_nature *nature)
{
    return nature->color[0] + nature->color[1] + nature->color[2] > 0;
}

static inline bool ffl__nature_has_ramp(const ffl_nature *nature)
{
    return !ffl__all_within(nature->ramp.core, 3, 0) || !ffl__all_within(nature->ramp.tip, 3, 0);
}

FFL__PRIVATE void ffl__record_set_nature(const ffl_world *world, ffl__record *record,
                                         const ffl_nature *nature);

/* The middle of a procedural flame. */
static inline const float *ffl__record_color(const ffl__record *record)
{
    return record->flame_colors[1];
}

static inline float ffl__motion_gain(const ffl_nature *nature)
{
    return nature->motion_gain > 0 ? ffl__max(nature->motion_gain, 1e-6f) : 1;
}

/* Half the width of one tongue, in nodes. */
static inline float ffl__tongue_radius(const ffl_traits *traits)
{
    return traits->height * ffl__mix(0.17f, 0.23f, ffl__smoothstep(0.05f, 0.35f, traits->height));
}

#endif
