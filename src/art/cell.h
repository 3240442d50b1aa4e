#ifndef FFL_ART_CELL_H
#define FFL_ART_CELL_H

#include "art/flames.h"

/* Coverage rises between these values of the bilinear mask: over an edge texel's outer half. */
#define FFL__EDGE_FROM 0.45f
#define FFL__EDGE_TO 0.95f

typedef struct ffl__cell_texel {
    ffl__texel flame; /* shaded; alpha is its opacity */
    ffl__texel art;   /* as painted */
    float mask;       /* 1 where the art is visible */
    float coverage;   /* mean over the texel of what the shader makes of the mask */
    float halo;       /* blurred alpha */
    float height;     /* up its flame, 0 to 1 */
} ffl__cell_texel;

/* One frame with an empty margin for its halo, at one mip level, in floats. */
typedef struct ffl__cell {
    int32_t width, height;
    ffl__cell_texel *texels;
    float *scratch; /* ffl__cell_scratch_count floats */
} ffl__cell;

FFL__PRIVATE size_t ffl__cell_scratch_count(int32_t width, int32_t height);
/* Fills level 0. `halo_reach` is in texels. */
FFL__PRIVATE void ffl__cell_fill(ffl__cell *cell, const ffl__texel *frame, const ffl__flames *flames,
                                 const ffl_ramp *ramp, int32_t margin, float halo_reach);
/* Turns the cell into its next mip level, which gives off the same light. */
FFL__PRIVATE void ffl__cell_halve(ffl__cell *cell);

#endif
