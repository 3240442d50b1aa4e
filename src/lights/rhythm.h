/* How a fire's light flickers. Fires with one rhythm differ only by their phase, so a time is worked out once
   for them all. */
#ifndef FFL_LIGHTS_RHYTHM_H
#define FFL_LIGHTS_RHYTHM_H

#include "fires/fire.h"

/* Zeroed, it is steady. */
typedef struct ffl__rhythm {
    uint64_t material;     /* the handle of its art, or 0 */
    int32_t frame;         /* of the art; -1 = it follows the clock */
    bool is_mane;          /* one with no art */
    float diameter, depth; /* of a procedural flame's puffing */
} ffl__rhythm;

static inline bool ffl__same_rhythm(const ffl__rhythm *a, const ffl__rhythm *b)
{
    return a->material == b->material && a->frame == b->frame && a->is_mane == b->is_mane &&
           a->diameter == b->diameter && a->depth == b->depth;
}

/* A rhythm at one time: a level, and three waves that each fire meets at phases of its own. */
typedef struct ffl__beat {
    float level;
    float sines[3], cosines[3]; /* of each wave's angle, times its size */
} ffl__beat;

/* The flicker's three waves at one time, in each band of a flame's height. */
typedef struct ffl__flicker_clock {
    double time;
    float sines[3][FFL__POWER_BANDS], cosines[3][FFL__POWER_BANDS];
} ffl__flicker_clock;

FFL__PRIVATE ffl__rhythm ffl__rhythm_of(const ffl_world *world, const ffl__fire_state *state);
FFL__PRIVATE ffl__flicker_clock ffl__flicker_clock_at(double time);
/* Calmed, and held to a safe depth, as the world says. Art that has been destroyed is steady. */
FFL__PRIVATE ffl__beat ffl__beat_of(const ffl_world *world, const ffl__rhythm *rhythm,
                                    const ffl__flicker_clock *clock);
/* What the light is multiplied by: 1 on average. The bits are those of ffl__phase_bits. */
FFL__PRIVATE float ffl__beat_gain(const ffl__beat *beat, uint32_t phase_bits);

#endif
