/* The host's bound framebuffer, as queries describe it. */
#ifndef FFL_GL_TARGET_H
#define FFL_GL_TARGET_H

#include "gl/functions.h"
#include "view/commands.h"

#define FFL__MOST_DRAW_BUFFERS 8

typedef struct ffl__gl_target {
    ffl__target plain; /* its id is the framebuffer */
    int color_mask[4];
    /* More than the first are read only on ES, which cannot mask them one by one. */
    unsigned draw_buffers[FFL__MOST_DRAW_BUFFERS];
    int draw_buffer_count;
    unsigned color_texture, depth_texture; /* where it can be read */
} ffl__gl_target;

/* `srgb_switched_on` is the host's word on its own drawing. ES converts without being asked. */
FFL__PRIVATE ffl_result ffl__gl_target_query(const ffl_hooks *hooks, const ffl__gl *gl, bool srgb_switched_on,
                                             ffl__gl_target *target);

#endif
