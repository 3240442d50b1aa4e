/* The blocks that light can get to a viewer from. A pool passes over the fires in all others. */
#ifndef FFL_LIGHTS_OPENINGS_H
#define FFL_LIGHTS_OPENINGS_H

#include "fires/world.h"
#include "lights/lamp.h"
#include "lights/lights_api.h"

/* Zeroed, nothing is walled off. */
typedef struct ffl__openings {
    ffl__array chunks, queue;
    ffl__key_map places;
    int32_t viewer_chunks[FFL_MAX_VIEWERS][3], viewer_count, radius;
    uint32_t terrain_revision;
    bool is_known;     /* false with no blocks, or with a viewer in one */
    uint64_t revision; /* differs whenever the answers may */
} ffl__openings;

FFL__PRIVATE ffl_result ffl__openings_update(const ffl_world *world, const double (*viewers)[3],
                                             int32_t count, float reach, ffl__openings *openings);
FFL__PRIVATE bool ffl__is_walled_off(const ffl_world *world, const ffl__openings *openings, uint32_t fire,
                                     const ffl__lamp *lamp);
FFL__PRIVATE void ffl__openings_release(const ffl_hooks *hooks, ffl__openings *openings);

#endif
