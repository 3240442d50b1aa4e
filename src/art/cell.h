/* One frame of a sheet while it is baked, in floats. */
#ifndef FFL_ART_CELL_H
#define FFL_ART_CELL_H

#include "art/source.h"

typedef struct ffl__cell_texel {
    ffl__texel flame; /* shaded; alpha is its opacity */
    ffl__texel art;   /* as painted */
    float coverage;   /* 1 inside the flame, falling over an edge texel's outer half */
    float halo[3];    /* light added here */
} ffl__cell_texel;

/* One frame with an empty margin for its halo, at one mip level, in floats. */
typedef struct ffl__cell {
    int32_t width, height;
    ffl__cell_texel *texels;
} ffl__cell;

/* A frame at the art's own resolution, before and after shading. */
typedef struct ffl__shaded_frame {
    int32_t width, height;
    ffl__texel *art, *flame;
} ffl__shaded_frame;

/* Fills level 0, with `subdivision` cell texels along each of the art's, and no halo yet. */
FFL__PRIVATE void ffl__cell_fill(ffl__cell *cell, const ffl__shaded_frame *frame, int32_t subdivision,
                                 int32_t margin);
/* Turns the cell into its next mip level, which gives off the same light. */
FFL__PRIVATE void ffl__cell_halve(ffl__cell *cell);

#endif
