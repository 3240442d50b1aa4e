/* A target of half the width and height. Near flames are many layers deep and their texels are large, so
   when they fill the screen they and the shimmer are drawn here, and reach the host in one blend. */
#ifndef FFL_VIEW_HALF_RES_H
#define FFL_VIEW_HALF_RES_H

#include "view/order.h"
#include "view/shimmer.h"

typedef struct ffl__half_res {
    ffl_rect region;   /* of the host's target, in even numbers; empty = it is not used */
    size_t first, end; /* the spans of the order that are drawn in it */
    ffl__frame frame;  /* to draw them with */
    uint32_t full_depth;
} ffl__half_res;

/* Its region, which is empty unless the near cards are heavy enough to pay for it. */
FFL__PRIVATE ffl_rect ffl__half_res_region(const ffl__frame *frame, const ffl__coarse_cards *coarse,
                                           const ffl__shimmer_list *shimmers);
/* Picks its spans, or else empties its region. */
FFL__PRIVATE void ffl__half_res_choose(const ffl__frame *frame, const ffl__order *order, ffl__half_res *half);
/* Halves the depth and draws the shimmer as the first layer, while the target still holds the opaque scene.
 */
FFL__PRIVATE void ffl__half_res_begin(const ffl__frame *frame, const ffl__shimmer_list *shimmers,
                                      ffl__scene_copy *scene, ffl__half_res *half);
FFL__PRIVATE void ffl__half_res_enlarge(const ffl__frame *frame, const ffl__half_res *half);

#endif
