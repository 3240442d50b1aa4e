/* A dense field shows effects on only some of its fires. Each brick keeps its fires in the order that they
   get them, so a frame reads just the first few, and the same ones from frame to frame. */
#ifndef FFL_VIEW_BRICK_RANKS_H
#define FFL_VIEW_BRICK_RANKS_H

#include "view/effects_bounds.h"

typedef struct ffl__brick_ranks {
    uint64_t revision; /* of the brick's layout; 0 = not ranked */
    uint32_t first, room;
    uint32_t mane_count;  /* the first fires */
    uint32_t body_count;  /* those, and then the ones with a procedural flame or a bed */
    ffl__sources sources; /* from the brick's middle */
} ffl__brick_ranks;

typedef struct ffl__ranks {
    ffl__array bricks; /* of ffl__brick_ranks, by the brick's index */
    ffl__array fires;  /* of uint32_t, a run for each brick */
    ffl__array sorting;
} ffl__ranks;

/* Ranks the brick again if it has changed. *out and its run last until the next call. */
FFL__PRIVATE ffl_result ffl__ranks_of(const ffl_world *world, uint32_t brick, ffl__ranks *ranks,
                                      const ffl__brick_ranks **out);
FFL__PRIVATE void ffl__ranks_release(const ffl_hooks *hooks, ffl__ranks *ranks);

#endif
