#ifndef FFL_ART_SOURCE_H
#define FFL_ART_SOURCE_H

#include "art/art_api.h"
#include "core/hooks.h"

/* The host's pixels, read as frames whatever their stride, row order or colour key. */
typedef struct ffl__source {
    ffl_image image;
    ffl_layout layout;
    bool clip_alpha;
    float linear[256]; /* by sRGB byte */
} ffl__source;

/* Linear and not premultiplied. An invisible texel is black. */
typedef struct ffl__texel {
    float color[3];
    float alpha;
} ffl__texel;

FFL__PRIVATE ffl_result ffl__source_open(const ffl_hooks *hooks, const ffl_image *image,
                                         const ffl_animation *animation, bool clip_alpha,
                                         ffl__source *source);
FFL__PRIVATE ffl__texel ffl__source_texel(const ffl__source *source, ffl_rect frame, int32_t x, int32_t y);
/* Resamples a frame to width by height, which is its own size or smaller. */
FFL__PRIVATE void ffl__source_frame(const ffl__source *source, int32_t frame, int32_t width, int32_t height,
                                    ffl__texel *texels);

#endif
