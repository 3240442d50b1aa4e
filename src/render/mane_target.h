#ifndef FFL_RENDER_MANE_TARGET_H
#define FFL_RENDER_MANE_TARGET_H

#include "render/program.h"

/* Stands in for a host's target that has no stencil bit to lend. */
typedef struct ffl__mane_target {
    ffl__program carry_depth, carry_depth_samples, carry_color;
    unsigned framebuffer, renderbuffers[2]; /* colour, when multisampled; depth and stencil */
    unsigned resolved, color;               /* a framebuffer, and its texture */
    unsigned depth_copy, depth;             /* likewise, in the host's format, if that has no stencil */
    int width, height, samples;
    unsigned host_depth_format;
} ffl__mane_target;

FFL__PRIVATE ffl_result ffl__mane_target_create(const ffl__setup *setup, ffl__mane_target *own);
FFL__PRIVATE void ffl__mane_target_destroy(const ffl__gl *gl, ffl__mane_target *own);
FFL__PRIVATE void ffl__mane_target_fit(const ffl__frame *frame, ffl__mane_target *own);
/* Empties it and copies in the host's depth. It must be bound, with the region as the scissor. */
FFL__PRIVATE void ffl__mane_target_enter(const ffl__frame *frame, ffl_rect region,
                                         const ffl__mane_target *own);
/* Lays what was drawn over the host's target, which must be bound again, with the same scissor. */
FFL__PRIVATE void ffl__mane_target_leave(const ffl__frame *frame, ffl_rect region,
                                         const ffl__mane_target *own);

#endif
