#ifndef FFL_RENDER_SCREEN_REGION_H
#define FFL_RENDER_SCREEN_REGION_H

#include "render/frame.h"

/* The target's pixels under a part of the screen and a margin; its width or height is 0 if there are none. */
FFL__PRIVATE ffl_rect ffl__screen_region(const ffl__frame *frame, ffl__screen_box box, float margin);
/* Pixels: the frame's largest bend, and the filter's reach. */
FFL__PRIVATE float ffl__shimmer_margin(const ffl__frame *frame);
/* The pixels that the frame's shimmer can read or write. */
FFL__PRIVATE ffl_rect ffl__shimmer_region(const ffl__frame *frame);
/* Sets the scissor and turns it on. */
FFL__PRIVATE void ffl__gl_scissor(const ffl__gl *gl, ffl_rect region);

#endif
