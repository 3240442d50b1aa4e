#ifndef FFL_RENDER_MANE_PASS_H
#define FFL_RENDER_MANE_PASS_H

#include "render/mane_steps.h"
#include "render/mane_target.h"
#include "render/state.h"

/* From ffl_mane_begin to ffl_mane_end. */
typedef struct ffl__mane_session {
    bool open;
    ffl_fire mane;
    int next_part;
    ffl_view view;
    ffl__frame frame;
    ffl_draw_stats stats; /* the renderer's are ffl_draw's alone */
    ffl__state host_state;
} ffl__mane_session;

typedef struct ffl__mane_pass {
    ffl__program programs[FFL__MANE_PROGRAMS];
    unsigned buffers[2]; /* the list's instances and rows */
    ffl__gpu_mane_meshes meshes;
    ffl__mane_target own;
    ffl__mane_list list;
    ffl_rect region; /* of what is open, in the framebuffer */
    ffl__mane_session session;
} ffl__mane_pass;

/* The pieces of the pass, which ffl_mane_begin uses too. */
FFL__PRIVATE ffl__mane_view ffl__mane_view_of(const ffl__frame *frame);
/* Sends the list and new meshes to the GPU. Room for the meshes must be reserved. */
FFL__PRIVATE void ffl__mane_pass_upload(const ffl__frame *frame, ffl__mane_pass *pass);
/* Readies a target with a stencil, for these places in the list. */
FFL__PRIVATE void ffl__mane_pass_open(const ffl__frame *frame, size_t first, size_t end,
                                      ffl__mane_pass *pass);
/* Binds that target and sets the scissor. */
FFL__PRIVATE void ffl__mane_pass_aim(const ffl__frame *frame, const ffl__mane_pass *pass);
/* Binds the list, and returns the whole of it as one layer. */
FFL__PRIVATE ffl__mane_layer ffl__mane_pass_bind(const ffl__frame *frame, const ffl__mane_pass *pass);
FFL__PRIVATE void ffl__mane_pass_close(const ffl__frame *frame, const ffl__mane_pass *pass);

#endif
