#ifndef FFL_RENDER_FRAME_H
#define FFL_RENDER_FRAME_H

#include "fires/draw_list.h"
#include "render/target.h"

/* What the passes of one call share. */
typedef struct ffl__frame {
    const ffl__gl *gl;
    const ffl_view *view;
    const ffl_custom_fog *custom_fog;
    const ffl__draw_list *list;
    ffl_draw_stats *stats;
    ffl__camera camera;
    ffl__target target;
} ffl__frame;

static inline void ffl__frame_draw_strips(const ffl__frame *frame, int vertices, size_t count)
{
    frame->gl->DrawArraysInstanced(FFL__GL_TRIANGLE_STRIP, 0, vertices, (int)count);
    frame->stats->draw_calls++;
}

#endif
