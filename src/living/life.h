/* A fire's kind, traits and progress in catching or going out, at the present time. */
#ifndef FFL_LIVING_LIFE_H
#define FFL_LIVING_LIFE_H

#include "living/living.h"

FFL__PRIVATE ffl_result ffl__time_check(const ffl_hooks *hooks, double time);

/* As it has been since long ago. */
FFL__PRIVATE ffl__history ffl__history_steady(bool burning);
/* Seconds since it was last kindled or snuffed, up to FFL__LONG_AGO. */
FFL__PRIVATE float ffl__history_age(const ffl__history *history, double clock);
FFL__PRIVATE float ffl__history_strength(const ffl__history *history, double clock);

static inline float ffl__seconds_since(double then, double clock)
{
    return (float)(clock - then < (double)FFL__LONG_AGO ? clock - then : (double)FFL__LONG_AGO);
}

static inline float ffl__scale_across(const ffl__fire_state *state)
{
    return ffl__max(ffl__length(state->basis[0]), ffl__length(state->basis[2]));
}

/* How any fire lives at the world's present time, whether or not it has a record. */
typedef struct ffl__life {
    const ffl__record *record; /* NULL for a plain fire */
    ffl_kind kind;
    ffl_traits traits; /* at the transform's scale, and at full strength */
    ffl__vec3 foot;    /* from its position */
    float radius;      /* of the flame, in nodes */
    bool procedural;
    bool burning;
    float lit_for, out_for; /* seconds since it was last kindled, and last snuffed */
    float bed_heat;
} ffl__life;

FFL__PRIVATE ffl__life ffl__life_of(const ffl_world *world, const ffl__fire_state *state);
/* The unit vector from its foot to its tip. */
FFL__PRIVATE ffl__vec3 ffl__life_axis(const ffl_world *world, const ffl__fire_state *state,
                                      const ffl__life *life);
/* What a procedural flame's light is multiplied by, with a mean of 1. Other flames flicker by themselves. */
FFL__PRIVATE float ffl__life_puff(const ffl_world *world, const ffl__fire_state *state, const ffl__life *life,
                                  double time);

#endif
