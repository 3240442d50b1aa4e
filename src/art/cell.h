/* One frame of a sheet while it is baked, in floats. */
#ifndef FFL_ART_CELL_H
#define FFL_ART_CELL_H

#include "art/source.h"

typedef struct ffl__cell_texel {
    ffl__texel flame; /* shaded; alpha is its opacity */
    ffl__texel art;   /* as painted */
    float coverage;   /* the mean of what is 1 inside the flame, and falls over an edge texel's outer half */
    float halo[3];    /* light added where that is 0 */
} ffl__cell_texel;

/* One frame with an empty margin for its halo, at one mip level. */
typedef struct ffl__cell {
    int32_t width, height;
    ffl__cell_texel *texels;
} ffl__cell;

typedef struct ffl__edge_texel {
    float alpha; /* of the art's texel that it lies in */
    float coverage, halo[3];
} ffl__edge_texel;

/* The first level of a frame's edge and halo, with `subdivision` texels along each of the art's. */
typedef struct ffl__edge_cell {
    int32_t width, height, subdivision;
    ffl__edge_texel *texels;
} ffl__edge_cell;

/* The coverage of a quarter of a texel, by which texels show: itself 1, beside it 2, above or below it 4, and
   the one across the corner 8. */
FFL__PRIVATE void ffl__quarter_coverages(float coverages[16]);
/* From a cell that has its flame and its art. It has no halo yet. */
FFL__PRIVATE void ffl__edge_cell_fill(const ffl__cell *cell, const float coverages[16], ffl__edge_cell *edge);
/* Gives that cell its coverage and its halo, and colours its empty texels. */
FFL__PRIVATE void ffl__cell_finish(const ffl__edge_cell *edge, ffl__cell *cell);

/* A cell's first level, with its edge. */
typedef struct ffl__picture {
    ffl__cell cell;
    ffl__edge_cell edge;
} ffl__picture;

/* Mixes two finished pictures, so that each texel's light and opacity are `share` of the way from one to the
   other. */
FFL__PRIVATE void ffl__picture_fade(const ffl__picture *from, const ffl__picture *to, float share,
                                    const float coverages[16], ffl__picture *between);
/* Turns the cell into its next mip level, which gives off the same light. */
FFL__PRIVATE void ffl__cell_halve(ffl__cell *cell);

#endif
