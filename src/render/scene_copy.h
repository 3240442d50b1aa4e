#ifndef FFL_RENDER_SCENE_COPY_H
#define FFL_RENDER_SCENE_COPY_H

#include "render/frame.h"

/* The opaque scene's colour and depth under the shimmer, at the same pixel positions as the target's. */
typedef struct ffl__scene_copy {
    unsigned framebuffer, color, depth;
    unsigned color_format, depth_format;
    int width, height;
    ffl_rect region; /* what was last copied, from the bottom left */
    /* Set from ffl_capture_opaque until the next draw, with what it was taken for. */
    bool held;
    ffl__camera held_camera;
    unsigned held_framebuffer;
    bool has_whole_depth; /* in this draw */
} ffl__scene_copy;

/* The pixels that the frame's shimmer can read or write; its width or height is 0 if there are none. */
FFL__PRIVATE ffl_rect ffl__shimmer_region(const ffl__frame *frame);
FFL__PRIVATE void ffl__scene_copy_take(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy);
/* Whether a held copy was taken for this view, and covers the region. */
FFL__PRIVATE bool ffl__scene_copy_serves(const ffl__frame *frame, ffl_rect region,
                                         const ffl__scene_copy *copy);
FFL__PRIVATE void ffl__scene_copy_destroy(const ffl__gl *gl, ffl__scene_copy *copy);

/* Takes a copy for the next draw of the same view. */
FFL__PRIVATE void ffl__scene_copy_hold(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy);
FFL__PRIVATE unsigned ffl__scene_copy_whole_depth(const ffl__frame *frame, ffl__scene_copy *copy);

#endif
