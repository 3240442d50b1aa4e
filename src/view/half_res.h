/* A target of half the width and height. Near flames are many layers deep and their texels are large, so
   when they fill the screen they and the shimmer are drawn here, and reach the host in one blend. */
#ifndef FFL_VIEW_HALF_RES_H
#define FFL_VIEW_HALF_RES_H

#include "view/order.h"
#include "view/shimmer.h"

typedef struct ffl__half_res {
    ffl_rect region;     /* of the host's target, in even numbers; empty = it is not used */
    float depth;         /* within which the near cards may be drawn in it; 0 = none */
    uint32_t far_bricks; /* the nearest so many may too */
    size_t first, end;   /* the spans of the order that are drawn in it */
    ffl__frame frame;    /* to draw them with */
    uint32_t full_depth;
} ffl__half_res;

/* Sets its region and how far it reaches. It is not used unless the near cards are heavy enough to pay for
   it. */
FFL__PRIVATE void ffl__half_res_reach(const ffl__frame *frame, const ffl__card_list *cards,
                                      const ffl__shimmer_list *shimmers, ffl__half_res *half);
/* Picks its spans, or else empties its region. */
FFL__PRIVATE void ffl__half_res_choose(const ffl__frame *frame, const ffl__order *order,
                                       const ffl__entry_run *far_runs, ffl__half_res *half);
/* Halves the depth and draws the shimmer as the first layer, while the target still holds the opaque
   scene. */
FFL__PRIVATE void ffl__half_res_begin(const ffl__frame *frame, const ffl__shimmer_list *shimmers,
                                      ffl__scene_copy *scene, ffl__half_res *half);
FFL__PRIVATE void ffl__half_res_enlarge(const ffl__frame *frame, const ffl__half_res *half);

#endif
