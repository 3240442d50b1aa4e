/* ---- Showing spreading fire: the automaton's events become placed fires. ----
   Each open node beside a burning face gets one firelike fire, which clings to all such faces around it and
   is as intense as the strongest. It needs no automaton, so a client can run it on what a server sends. */
#ifndef FFL_BURN_API_H
#define FFL_BURN_API_H

#include "fires/fires_api.h"
#include "spread/spread_api.h"

/* Shows an automaton's burning cells as fires in a world. */
typedef struct ffl_burn ffl_burn;

/* What a burn's fires and char look like. */
typedef struct ffl_burn_desc {
    /* What each fire is made from, with no transform; a material is enough. The burn sets its position,
       intensity and neighbours, has it join, and removes it. A visual_scale of 0 varies from node to node. */
    ffl_fire_desc fire;
    /* Texels along a side of the host's blocks, up to 256, which their char is snapped to; 0 = the width of
       the material's frames, within 8 to 64. */
    int32_t block_texels;
} ffl_burn_desc;

/* Makes a burn. The material is in use until it is destroyed. On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_burn_create(ffl_world *world, const ffl_burn_desc *desc, ffl_burn **out);
/* Frees it, and removes its fires. Call it before ffl_world_destroy. */
FFL_API void ffl_burn_destroy(ffl_burn *burn);

/* Events from ffl_spread_poll or ffl_spread_snapshot, in order. A bad one fails before any is applied. After
   another failure some have been, and applying them all again is safe. */
FFL_API ffl_result ffl_burn_apply(ffl_burn *burn, const ffl_spread_event *events, size_t count);
/* ffl_burn_apply, from the bytes of ffl_spread_events_write. */
FFL_API ffl_result ffl_burn_apply_bytes(ffl_burn *burn, const void *bytes, size_t size);
/* For steady frames in a large fire. Queues the events, which ffl_burn_advance then applies over the frames
   until the next tick. Applying any directly applies the queue first. */
FFL_API ffl_result ffl_burn_queue(ffl_burn *burn, const ffl_spread_event *events, size_t count);
/* Applies a share of the queue. Call it once a frame, after queueing, with the time in seconds. A short queue
   is applied at once, and so is any if the time has not moved on. After a failure some events have been
   applied, and the next call goes on with the rest. */
FFL_API ffl_result ffl_burn_advance(ffl_burn *burn, double time);
/* Forgets the burning cells in a box, as when a client unloads a chunk. An automaton's own unloading arrives
   as an event. After FFL_ERROR_OUT_OF_MEMORY some are forgotten: call it again. */
FFL_API ffl_result ffl_burn_clear(ffl_burn *burn, const ffl_spread_box *box);
/* How many fires it has placed. One that the host removes counts, and stays out, until its cells go out. */
FFL_API size_t ffl_burn_fire_count(const ffl_burn *burn);

#endif
