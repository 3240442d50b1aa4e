/* Sets OpenGL's state to that of an ffl__pipeline. */
#ifndef FFL_GL_PIPELINE_H
#define FFL_GL_PIPELINE_H

#include "gl/target.h"

/* Both set only what differs from `last`, or everything if that is NULL. */

/* The scissor, masks, blending, depth and stencil. */
FFL__PRIVATE void ffl__gl_set_output(const ffl__gl *gl, const ffl__gl_target *target,
                                     const ffl__pipeline *last, const ffl__pipeline *next);
/* The viewport, culling and clipping. */
FFL__PRIVATE void ffl__gl_set_geometry(const ffl__gl *gl, const ffl__pipeline *last,
                                       const ffl__pipeline *next);

#endif
