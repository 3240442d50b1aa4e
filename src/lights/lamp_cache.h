/* The lamps of the bricks near the viewers, kept between frames. */
#ifndef FFL_LIGHTS_LAMP_CACHE_H
#define FFL_LIGHTS_LAMP_CACHE_H

#include "lights/fire_light.h"
#include "lights/openings.h"
#include "lights/ranking.h"

/* The lamps of one of the world's bricks, kept until it changes. */
typedef struct ffl__brick_lamps {
    uint64_t revision, material_revision, openings_revision;
    uint64_t visit;   /* the last update that found it */
    ffl__array lamps; /* of ffl__lamp; none is dark, or walled off */
    float most_lumens;
    float extent; /* from the merged position to the farthest lamp */
    ffl__lamp merged;
} ffl__brick_lamps;

#define FFL__MODEL_LAMPS 128

typedef struct ffl__model_lamp {
    uint64_t revision; /* the model's, which no other has */
    ffl__full_lamp lamp;
} ffl__model_lamp;

typedef struct ffl__lamp_cache {
    const ffl_world *world;
    ffl__array bricks;  /* of ffl__brick_lamps, by the world's index */
    ffl__array found;   /* of pointers to those that are near a viewer and hold a lamp */
    ffl__array scratch; /* of pointers to lamps */
    ffl__model_lamp models[FFL__MODEL_LAMPS]; /* by the low bits of their indices */
    ffl__openings openings;
    uint64_t visits;
    size_t swept; /* bricks looked at, over all rounds */
    ffl_result result;
} ffl__lamp_cache;

/* Fills `found`. */
FFL__PRIVATE ffl_result ffl__lamp_cache_update(ffl__lamp_cache *cache, const ffl__ranking *ranking);
/* Offers each fire that could rank. Returns how many are in reach. */
FFL__PRIVATE int32_t ffl__lamp_cache_offer(const ffl__lamp_cache *cache, ffl__ranking *ranking);
FFL__PRIVATE void ffl__lamp_cache_release(ffl__lamp_cache *cache);

static inline const ffl__brick_lamps *ffl__lamp_cache_found(const ffl__lamp_cache *cache, size_t index)
{
    return ((const ffl__brick_lamps *const *)cache->found.items)[index];
}

static inline const ffl__lamp *ffl__brick_lamp(const ffl__brick_lamps *brick, size_t index)
{
    return (const ffl__lamp *)brick->lamps.items + index;
}

#endif
