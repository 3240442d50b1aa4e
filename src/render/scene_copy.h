#ifndef FFL_RENDER_SCENE_COPY_H
#define FFL_RENDER_SCENE_COPY_H

#include "render/screen_region.h"

/* The opaque scene's colour and depth, at the same pixel positions as the target's. */
typedef struct ffl__scene_copy {
    unsigned framebuffer, color, depth;
    unsigned color_format, depth_format;
    int width, height; /* even */
    ffl_rect region;   /* what was last copied, from the bottom left */
    /* Set from ffl_capture_opaque until the next draw, with what it was taken for. */
    bool held;
    ffl__camera held_camera;
    unsigned held_framebuffer;
    bool has_whole_depth; /* in this call */
} ffl__scene_copy;

FFL__PRIVATE void ffl__scene_copy_destroy(const ffl__gl *gl, ffl__scene_copy *copy);
FFL__PRIVATE void ffl__scene_copy_fit(const ffl__gl *gl, const ffl__target *target, ffl__scene_copy *copy);
FFL__PRIVATE void ffl__scene_copy_take(const ffl__frame *frame, ffl_rect region, bool with_depth,
                                       ffl__scene_copy *copy);
FFL__PRIVATE unsigned ffl__scene_copy_whole_depth(const ffl__frame *frame, ffl__scene_copy *copy);
/* Takes a copy for the next draw of the same view. The region may be empty. */
FFL__PRIVATE void ffl__scene_copy_hold(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *copy);
/* Whether a held copy was taken for this view, and covers the region. */
FFL__PRIVATE bool ffl__scene_copy_serves(const ffl__frame *frame, ffl_rect region,
                                         const ffl__scene_copy *copy);

/* Both copy to the same place in `to`. */
FFL__PRIVATE void ffl__gl_blit(const ffl__gl *gl, unsigned from, unsigned to, ffl_rect region,
                               unsigned buffers);
FFL__PRIVATE void ffl__copy_from_host(const ffl__frame *frame, unsigned to, ffl_rect region,
                                      unsigned buffers);

#endif
