/* The host's water and glass, recorded for each pixel between ffl_capture_opaque and ffl_draw. Fire is then
   drawn over them, each fragment as it looks through those in front of it: see shaders/surfaces.glsl. That
   needs their depth out of the way for the draw, and back after it. */
#ifndef FFL_VIEW_SURFACES_H
#define FFL_VIEW_SURFACES_H

#include "view/scene_copy.h"

/* Zeroed, nothing is being recorded. */
typedef struct ffl__surfaces {
    uint32_t record;
    uint32_t opaque_depth, host_depth; /* with the target's samples */
} ffl__surfaces;

/* Fails, having planned nothing, if the view is too large to record. */
FFL__PRIVATE ffl_result ffl__surfaces_check(const ffl__frame *frame);
/* After the scene's whole depth has been captured. */
FFL__PRIVATE void ffl__surfaces_start(const ffl__frame *frame, const ffl__scene_copy *scene,
                                      ffl__surfaces *surfaces);
/* These two go round the drawing of fire. */
FFL__PRIVATE void ffl__surfaces_remove_depth(const ffl__frame *frame, ffl__scene_copy *scene,
                                             ffl__surfaces *surfaces);
FFL__PRIVATE void ffl__surfaces_restore_depth(const ffl__frame *frame, const ffl__surfaces *surfaces);

#endif
