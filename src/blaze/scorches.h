/* What burning leaves on the host's blocks, and the sparks of those that fall. */
#ifndef FFL_BLAZE_SCORCHES_H
#define FFL_BLAZE_SCORCHES_H

#include "blaze/patches.h"
#include "spread/spread_api.h"

/* Seconds. */
#define FFL__CHARRING_SECONDS 7.0f /* at full intensity */
#define FFL__COOLING_SECONDS 15.0f
#define FFL__SOOT_SECONDS 300.0f /* after the fire, by when the soot has faded */
#define FFL__BURST_SECONDS 2.5f

/* One block's, at its last change. All that follows is a function of the clock. */
typedef struct ffl__scorch {
    const void *owner; /* the burn that last changed it */
    double changed_at;
    float charred, warmth; /* 0 to 1 */
    float intensity;
    uint8_t cell[3];    /* within the patch */
    uint8_t faces;      /* FFL_FACE_ bits of those that have burnt */
    bool is_off_centre; /* its middle is half a node past the cell's number */
} ffl__scorch;

typedef struct ffl__burst {
    double position[3], began_at;
    ffl__blaze_look look;
    uint32_t seed;
} ffl__burst;

/* The same scorch at the present time. Its soot has not faded: see ffl__scorch_fade. */
static inline ffl__scorch ffl__scorch_now(const ffl__blazes *blazes, ffl__scorch scorch)
{
    const float age = (float)(blazes->clock - scorch.changed_at);
    scorch.charred = ffl__min(scorch.charred + scorch.intensity * age * (1 / FFL__CHARRING_SECONDS), 1);
    scorch.warmth =
        ffl__clamp(scorch.intensity, scorch.warmth - age * (1 / FFL__COOLING_SECONDS), scorch.warmth + age);
    return scorch;
}

/* 1, and down to 0 over the last tenth of the soot's time. */
static inline float ffl__scorch_fade(const ffl__blazes *blazes, const ffl__scorch *scorch)
{
    const float age = (float)(blazes->clock - scorch->changed_at);
    return scorch->intensity > 0 ? 1 : ffl__clamp(10 * (1 - age / FFL__SOOT_SECONDS), 0, 1);
}

/* A solid cell burns at this intensity now; 0 = it has gone out. `centre` is that of cell 0. */
FFL__PRIVATE ffl_result ffl__scorch_set(const ffl_world *world, const void *owner, const int32_t cell[3],
                                        double centre, uint32_t faces, float intensity);
/* Takes an owner's from a box, or with NULL from everywhere. Returns whether there were any. */
FFL__PRIVATE bool ffl__scorches_clear(const ffl_world *world, const void *owner, const ffl_spread_box *box);
FFL__PRIVATE void ffl__scorches_sweep(const ffl_world *world, ffl__patch *patch);

/* Then ffl__burst_add cannot fail. */
FFL__PRIVATE ffl_result ffl__bursts_reserve(const ffl_world *world);
/* It takes the position, material and tint. It does nothing with no clock, when there are too many, or
   indoors, since its sparks know no walls. */
FFL__PRIVATE void ffl__burst_add(const ffl_world *world, const ffl_fire_desc *fire);
FFL__PRIVATE void ffl__bursts_sweep(const ffl_world *world);

#endif
