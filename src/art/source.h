/* Reads the host's image as frames of texels. */
#ifndef FFL_ART_SOURCE_H
#define FFL_ART_SOURCE_H

#include "art/art_api.h"
#include "core/hooks.h"

#include <string.h>

/* Tells whether a texel shows from its four bytes as one word, in any byte order and with no branch. */
typedef struct ffl__alpha_test {
    uint32_t alpha_bits;      /* one of these must be set */
    uint32_t color_bits, key; /* and these must not equal the key */
} ffl__alpha_test;

static inline uint32_t ffl__word_at(const uint8_t *bytes)
{
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* All ones if it shows, or else 0. */
static inline uint32_t ffl__visible_mask(ffl__alpha_test alpha_test, uint32_t word)
{
    return 0U - (uint32_t)(((word & alpha_test.alpha_bits) != 0) &
                           ((word & alpha_test.color_bits) != alpha_test.key));
}

/* The host's pixels, read as frames whatever their stride, row order, channel order or colour key. */
typedef struct ffl__source {
    ffl_image image;
    ffl_layout layout;
    bool clip_alpha;
    ffl__alpha_test alpha_test;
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

/* Red, green and blue from bytes in the image's order. The swap is its own inverse. */
static inline void ffl__source_rgb(const ffl__source *source, const uint8_t *bytes, uint8_t rgb[3])
{
    const int red = source->image.bgra ? 2 : 0;
    rgb[0] = bytes[red];
    rgb[1] = bytes[1];
    rgb[2] = bytes[2 - red];
}

static inline bool ffl__source_shows(const ffl__source *source, const uint8_t *bytes)
{
    return ffl__visible_mask(source->alpha_test, ffl__word_at(bytes)) != 0;
}

/* Enough to read bytes. Texels in linear light need ffl__source_open. */
FFL__PRIVATE ffl_result ffl__source_fit(const ffl_hooks *hooks, const ffl_image *image,
                                        const ffl_animation *animation, bool clip_alpha, ffl__source *source);
FFL__PRIVATE ffl_result ffl__source_open(const ffl_hooks *hooks, const ffl_image *image,
                                         const ffl_animation *animation, bool clip_alpha,
                                         ffl__source *source);
FFL__PRIVATE ffl__texel ffl__source_texel(const ffl__source *source, ffl_rect frame, int32_t x, int32_t y);
/* Of the frames' size, number, fades and visible texels, however the image holds them. */
FFL__PRIVATE uint64_t ffl__source_hash(const ffl__source *source);
/* Resamples a frame to width by height, which is its own size or smaller. */
FFL__PRIVATE void ffl__source_frame(const ffl__source *source, int32_t frame, int32_t width, int32_t height,
                                    ffl__texel *texels);

#endif
