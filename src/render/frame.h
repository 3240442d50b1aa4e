#ifndef FFL_RENDER_FRAME_H
#define FFL_RENDER_FRAME_H

#include "fires/draw_list.h"
#include "render/target.h"

/* What the passes of one call share. */
typedef struct ffl__frame {
    ffl_renderer *renderer;
    ffl_world *world;
    const ffl__gl *gl;
    const ffl_view *view;
    const ffl_custom_fog *custom_fog;
    const ffl__draw_list *list;
    ffl_draw_stats *stats;
    ffl__camera camera;
    ffl__target target;
    unsigned plain_sampler; /* filtered and clamped, for reading the host's textures */
    uint32_t parts_off;     /* the view's, and those that the renderer was made without */
    float detail;           /* 1, or down to 0 as the GPU budget sheds work; it moves smoothly */
    bool has_surfaces;      /* the host has recorded its water and glass for this draw */
    bool is_reduced;        /* the target is the half-size one */

} ffl__frame;

static inline bool ffl__frame_is_empty(const ffl__frame *frame)
{
    return frame->target.viewport[2] <= 0 || frame->target.viewport[3] <= 0;
}

/* The part of it at or above zero. */
static inline ffl_rect ffl__frame_viewport(const ffl__frame *frame)
{
    const int *viewport = frame->target.viewport;
    const int x = ffl__max_int(viewport[0], 0);
    const int y = ffl__max_int(viewport[1], 0);
    const ffl_rect rect = {x, y, ffl__max_int(viewport[0] + viewport[2] - x, 0),
                           ffl__max_int(viewport[1] + viewport[3] - y, 0)};
    return rect;
}

/* The target stops at 1. */
static inline bool ffl__frame_is_for_display(const ffl__frame *frame)
{
    return frame->target.encoding == FFL_ENCODING_SRGB || !frame->target.is_float;
}

static inline void ffl__frame_draw_strips(const ffl__frame *frame, int vertices, size_t count)
{
    frame->gl->DrawArraysInstanced(FFL__GL_TRIANGLE_STRIP, 0, vertices, (int)count);
    frame->stats->draw_calls++;
}

/* Checks the view and the target, and makes the camera, unless the frame is empty. It lists nothing and
   changes no OpenGL state. */
FFL__PRIVATE ffl_result ffl__frame_begin(ffl_renderer *renderer, const ffl_view *view, ffl__frame *frame);
/* What every pass starts from: the host's framebuffer and viewport, our empty vertex array, no blending,
   test, culling or offset, no depth write, and a writable first colour. */
FFL__PRIVATE void ffl__frame_reset_state(const ffl__frame *frame);

/* For a pass that wants its place among the art's flames: draws those farther than this from the eye that
   are not drawn yet. It resets the state, and changes the program and all our bindings. */
FFL__PRIVATE void ffl__frame_draw_flames_beyond(const ffl__frame *frame, float distance);
/* A single-sampled copy of the opaque scene's depth, at the target's pixel positions, over the whole
   viewport; 0 if the target has no depth. The first call of a draw costs a copy, and resets the state. */
FFL__PRIVATE unsigned ffl__frame_scene_depth(const ffl__frame *frame);

#endif
