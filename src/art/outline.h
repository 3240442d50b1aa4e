/* A tight polygon around each frame's visible texels. */
#ifndef FFL_ART_OUTLINE_H
#define FFL_ART_OUTLINE_H

#include "art/cell.h"

#define FFL__OUTLINE_ROWS 6 /* as in shaders/cards.glsl */

/* A strip around all that one frame lights, so that empty pixels are never shaded. In the art's texels from
   the cell's top left; the rows are evenly spaced from top to bottom. Zeroed for an empty frame. */
typedef struct ffl__outline {
    float top, bottom;
    float sides[FFL__OUTLINE_ROWS][2]; /* left, right */
} ffl__outline;

FFL__PRIVATE ffl__outline ffl__outline_of(const ffl__edge_cell *cell);

#endif
