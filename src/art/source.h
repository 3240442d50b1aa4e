#ifndef FFL_ART_SOURCE_H
#define FFL_ART_SOURCE_H

#include "art/art_api.h"
#include "core/hooks.h"

/* Paint programs leave specks of alpha that nobody meant; each would get a full halo. */
#define FFL__FAINTEST_ALPHA 8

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

static inline const uint8_t *ffl__source_bytes(const ffl__source *source, ffl_rect frame, int32_t x,
                                               int32_t y)
{
    const ffl_image *image = &source->image;
    const int32_t row = image->bottom_up ? image->height - 1 - (frame.y + y) : frame.y + y;
    return (const uint8_t *)image->pixels + (size_t)row * image->row_stride + 4 * (size_t)(frame.x + x);
}

static inline bool ffl__source_shows(const ffl__source *source, const uint8_t *bytes)
{
    const uint8_t *key = source->image.color_key;
    return bytes[3] >= (source->clip_alpha ? 128 : FFL__FAINTEST_ALPHA) &&
           !(source->image.has_color_key && bytes[0] == key[0] && bytes[1] == key[1] && bytes[2] == key[2]);
}

/* Enough to read bytes. Texels in linear light need ffl__source_open. */
FFL__PRIVATE ffl_result ffl__source_fit(const ffl_hooks *hooks, const ffl_image *image,
                                        const ffl_animation *animation, bool clip_alpha, ffl__source *source);
FFL__PRIVATE ffl_result ffl__source_open(const ffl_hooks *hooks, const ffl_image *image,
                                         const ffl_animation *animation, bool clip_alpha,
                                         ffl__source *source);
FFL__PRIVATE ffl__texel ffl__source_texel(const ffl__source *source, ffl_rect frame, int32_t x, int32_t y);
/* Resamples a frame to width by height, which is its own size or smaller. */
FFL__PRIVATE void ffl__source_frame(const ffl__source *source, int32_t frame, int32_t width, int32_t height,
                                    ffl__texel *texels);

#endif
