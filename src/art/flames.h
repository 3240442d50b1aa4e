/* The separate flames in a material's frames, so that each is shaded from its own foot. */
#ifndef FFL_ART_FLAMES_H
#define FFL_ART_FLAMES_H

#include "art/source.h"

/* A patch of texels that touch each other when all frames are laid on top of one another. */
typedef struct ffl__flame_patch {
    int32_t left, top, right, bottom; /* inclusive, over all frames */
    int32_t flame;                    /* itself, or for a spark the patch that it flew from */
    int32_t frame_top;                /* in the frame last measured */
} ffl__flame_patch;

/* The separate flames in a material's frames. */
typedef struct ffl__flames {
    int32_t width, height;
    int32_t *patch_at;  /* by texel: 1 + its patch, or 0 where no frame shows anything */
    int32_t tallest;    /* texels */
    ffl__array patches; /* of ffl__flame_patch */
} ffl__flames;

/* `scratch` holds one frame. Release the result whatever this returns. */
FFL__PRIVATE ffl_result ffl__flames_find(const ffl_hooks *hooks, const ffl__source *source, int32_t width,
                                         int32_t height, ffl__texel *scratch, ffl__flames *flames);
FFL__PRIVATE void ffl__flames_release(const ffl_hooks *hooks, ffl__flames *flames);

/* Finds each flame's top in one frame, for ffl__flames_height. */
FFL__PRIVATE void ffl__flames_measure(ffl__flames *flames, const ffl__texel *frame);
/* How far up its own flame a visible texel is: 0 at the foot, 1 at the top. */
FFL__PRIVATE float ffl__flames_height(const ffl__flames *flames, int32_t x, int32_t y);

#endif
