#ifndef FFL_RENDER_REDUCED_H
#define FFL_RENDER_REDUCED_H

#include "render/shimmer_pass.h"

/* A target of half the width and height. Near flames are many layers deep and their texels are large, so
   when they fill the screen they and the shimmer are drawn here, and reach the host in one blend. */
typedef struct ffl__reduced {
    ffl__program shrink_depth, enlarge;
    unsigned layers, stencil;
    ffl__scene_texture half_depth;             /* the nearest of each four */
    unsigned framebuffer, shimmer_framebuffer; /* the layers with the depth; with the stencil */
    unsigned full_depth;                       /* in this draw: the host's, or a copy */
    ffl_rect region;                           /* of the host's target, in even numbers */
    bool is_waiting;                           /* this draw is to use it, and has not yet */
} ffl__reduced;

/* Starts from a zeroed target. Destroy it whatever this returns. */
FFL__PRIVATE ffl_result ffl__reduced_create(const ffl__setup *setup, ffl__reduced *reduced);
FFL__PRIVATE void ffl__reduced_destroy(const ffl__gl *gl, ffl__reduced *reduced);
/* Whether the frame's near cards are heavy enough to pay for it. */
FFL__PRIVATE bool ffl__reduced_pays(const ffl__frame *frame);
/* Halves the opaque scene's depth and clears the layers. Call it before anything is drawn. */
FFL__PRIVATE void ffl__reduced_prepare(const ffl__frame *frame, ffl__scene_copy *scene,
                                       ffl__reduced *reduced);
/* The first layer. Call it next, while the target still holds the opaque scene. */
FFL__PRIVATE void ffl__reduced_shimmer(const ffl__frame *frame, ffl__scene_copy *scene,
                                       ffl__shimmer_pass *pass, const ffl__reduced *reduced);
/* The frame for drawing into it, with the state reset for that. */
FFL__PRIVATE ffl__frame ffl__reduced_enter(const ffl__frame *frame, const ffl__reduced *reduced);
FFL__PRIVATE void ffl__reduced_enlarge(const ffl__frame *frame, ffl__reduced *reduced);

#endif
