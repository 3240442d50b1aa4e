#ifndef FFL_LIGHTS_SURVEY_H
#define FFL_LIGHTS_SURVEY_H

#include "fires/world.h"
#include "lights/ranking.h"

/* The lamps of one of the world's bricks, kept until it changes. */
typedef struct ffl__lit_brick {
    uint64_t revision, material_revision;
    uint64_t visit;   /* the last survey that found it */
    ffl__array lamps; /* of ffl__lamp; none is dark */
    float most_lumens;
    float extent; /* from the merged position to the farthest lamp */
    ffl__lamp merged;
} ffl__lit_brick;

typedef struct ffl__survey {
    const ffl_world *world;
    ffl__array bricks;  /* of ffl__lit_brick, by the world's index */
    ffl__array found;   /* of pointers to those that are near a viewer and hold a lamp */
    ffl__array scratch; /* of pointers to lamps */
    uint64_t visits;
    ffl_result result;
} ffl__survey;

/* Fills `found`. */
FFL__PRIVATE ffl_result ffl__survey_run(ffl__survey *survey, const ffl__ranking *ranking);
/* Offers each fire that could rank. Returns how many are in reach. */
FFL__PRIVATE int32_t ffl__survey_offer(const ffl__survey *survey, ffl__ranking *ranking);
FFL__PRIVATE void ffl__survey_release(ffl__survey *survey);

static inline const ffl__lit_brick *ffl__survey_found(const ffl__survey *survey, size_t index)
{
    return ((const ffl__lit_brick *const *)survey->found.items)[index];
}

static inline const ffl__lamp *ffl__brick_lamp(const ffl__lit_brick *brick, size_t index)
{
    return (const ffl__lamp *)brick->lamps.items + index;
}

#endif
