#ifndef FFL_RENDER_SURFACES_H
#define FFL_RENDER_SURFACES_H

#include "render/program.h"
#include "render/scene_copy.h"

/* The host's water and glass, recorded for each pixel between ffl_capture_opaque and ffl_draw. Fire is
   then drawn over them, each fragment as it looks through those in front of it: shaders/surfaces.glsl.
   That needs the opaque scene's depth back for the draw, and the host's own back after it. */
typedef struct ffl__surfaces {
    ffl__program start;
    unsigned record;                     /* nine planes of words, three by three */
    unsigned framebuffers[2], depths[2]; /* the opaque scene's; with the surfaces */
    int width, height, samples;
    unsigned depth_format;
    bool recording;
    int host_image[6]; /* what the host had bound to our image unit */
} ffl__surfaces;

/* Starts from zeroed surfaces. Destroy them whatever this returns. */
FFL__PRIVATE ffl_result ffl__surfaces_create(const ffl__setup *setup, ffl__surfaces *surfaces);
FFL__PRIVATE void ffl__surfaces_destroy(const ffl__gl *gl, ffl__surfaces *surfaces);
/* Leaves the record bound for the host's shaders, until ffl__surfaces_stop. */
FFL__PRIVATE ffl_result ffl__surfaces_start(const ffl__frame *frame, ffl__surfaces *surfaces);
FFL__PRIVATE void ffl__surfaces_stop(const ffl__gl *gl, ffl__surfaces *surfaces);
/* These two go round the drawing of fire. */
FFL__PRIVATE void ffl__surfaces_bring_back_opaque_depth(ffl__frame *frame, const ffl__surfaces *surfaces);
FFL__PRIVATE void ffl__surfaces_bring_back_host_depth(const ffl__frame *frame, const ffl__surfaces *surfaces);

#endif
