/* Adds to each pixel, once, how the opaque scene differs a little way off. It comes before the flames, so it
   bends what is behind them and cannot crack them. */
#ifndef FFL_VIEW_SHIMMER_H
#define FFL_VIEW_SHIMMER_H

#include "view/scene_copy.h"
#include "view/shimmer_list.h"

/* What a draw bends. The depth and the region are in the pixels that are drawn. */
typedef struct ffl__shimmer_source {
    ffl__attachments scene;
    ffl_rect region;
    float color_scale; /* the colour's texels to one of those */
} ffl__shimmer_source;

FFL__PRIVATE void ffl__draw_shimmer(const ffl__frame *frame, const ffl__shimmer_list *list,
                                    ffl__scene_copy *scene);
/* Into a cleared image of ours, to be blended over the host's as flames are. `to` has a stencil. */
FFL__PRIVATE void ffl__draw_shimmer_layer(const ffl__frame *frame, const ffl__shimmer_list *list,
                                          const ffl__shimmer_source *source, ffl__attachments to);

#endif
