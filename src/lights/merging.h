/* Lets one light stand for a cluster of fires. */
#ifndef FFL_LIGHTS_MERGING_H
#define FFL_LIGHTS_MERGING_H

#include "lights/lamp_cache.h"

typedef struct ffl__merger {
    ffl__array members; /* of pointers to the lamps of bricks and of fires; each cluster is a run of them */
    ffl__array clusters;
} ffl__merger;

/* Divides the cached fires into clusters: as few as keeps each one close, and then more until they match
   the pool's size. Offers each, and counts their fires. */
FFL__PRIVATE ffl_result ffl__merger_offer(ffl__merger *merger, const ffl__lamp_cache *cache,
                                          ffl__ranking *ranking, int32_t *in_reach);

#endif
