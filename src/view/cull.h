/* The one walk over the world's regions and bricks. Every later step reads its two lists. */
#ifndef FFL_VIEW_CULL_H
#define FFL_VIEW_CULL_H

#include "fires/bricks.h"
#include "view/frame.h"

#define FFL__SHIMMER_RISE 0.6f /* nodes above the flame */
#define FFL__NEAR_GAP 10.0f    /* nodes: a brick within this is near */

typedef struct ffl__seen_brick {
    uint32_t index;
    float gap_squared; /* from the eye to the box of its fires' positions */
} ffl__seen_brick;

/* Both are of ffl__seen_brick. */
typedef struct ffl__cull {
    ffl__array flames;  /* whose cards or shimmer may show */
    ffl__array effects; /* whose smoke, embers, beds, procedural flames or manes may */
} ffl__cull;

FFL__PRIVATE ffl_result ffl__cull_bricks(const ffl__frame *frame, ffl__cull *cull);
FFL__PRIVATE void ffl__cull_release(const ffl_hooks *hooks, ffl__cull *cull);

static inline ffl__seen_brick ffl__seen_at(const ffl__array *seen, size_t place)
{
    return ((const ffl__seen_brick *)seen->items)[place];
}

#endif
