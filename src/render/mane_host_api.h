/* ---- Drawing a mane's parts with the host's own shaders ---- */
#ifndef FFL_MANE_HOST_API_H
#define FFL_MANE_HOST_API_H

#include "mane/mane_api.h"
#include "render/render_api.h"

/* Starts one mane with host_draws parts, after the opaque scene. Go from the farthest mane to the nearest.
   If it succeeds, call ffl_mane_select for each of those parts in order, and then ffl_mane_end. */
FFL_API ffl_result ffl_mane_begin(ffl_renderer *renderer, const ffl_view *view, ffl_fire mane);
/* Sets the framebuffer, scissor, stencil, depth, colour masks and blending for that part: leave them, and
   draw. Strips and body discard what they do not cover. The volume gives premultiplied colour in the target's
   encoding, and its first fragment at each pixel wins. A failure to draw gives up the rest of the mane, which
   still needs ffl_mane_end. */
FFL_API ffl_result ffl_mane_select(ffl_renderer *renderer, ffl_mane_part part);
/* Draws what is left, and puts back the OpenGL state that ffl_mane_begin found. It ends the mane after any
   failure too, but for FFL_ERROR_ORDER. */
FFL_API ffl_result ffl_mane_end(ffl_renderer *renderer);

#endif
