/* Checks the host's image, and decodes and resamples its frames. */
#include "art/source.h"

#include "art/timing.h"
#include "core/color.h"
#include "core/hash.h"

ffl_result ffl__source_fit(const ffl_hooks *hooks, const ffl_image *image, const ffl_animation *animation,
                           bool clip_alpha, ffl__source *source)
{
    if (!image->pixels)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "image.pixels is NULL");
    FFL__TRY(ffl_layout_fit(animation, image->width, image->height, hooks, &source->layout));
    const size_t row_bytes = 4 * (size_t)image->width;
    if (image->row_stride != 0 && image->row_stride < row_bytes)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "row_stride is %lu bytes, but a row of %d texels takes %lu",
                         (unsigned long)image->row_stride, (int)image->width, (unsigned long)row_bytes);
    if ((image->row_stride ? image->row_stride : row_bytes) > (size_t)PTRDIFF_MAX / (size_t)image->height)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "row_stride is too large for any memory; for rows that run upwards, set bottom_up");
    source->image = *image;
    source->image.row_stride = image->row_stride ? image->row_stride : row_bytes;
    source->clip_alpha = clip_alpha;
    /* Paint programs leave specks of alpha under 8 by accident; each would get a full halo. */
    const uint8_t alpha_bits[4] = {0, 0, 0, (uint8_t)(clip_alpha ? 0x80 : 0xF8)};
    const uint8_t color_bits[4] = {255, 255, 255, 0};
    uint8_t key[4] = {0};
    ffl__source_rgb(source, image->color_key, key);
    const ffl__alpha_test alpha_test = {ffl__word_at(alpha_bits), ffl__word_at(color_bits),
                                        image->has_color_key ? ffl__word_at(key) : UINT32_MAX};
    source->alpha_test = alpha_test;
    return FFL_OK;
}

ffl_result ffl__source_open(const ffl_hooks *hooks, const ffl_image *image, const ffl_animation *animation,
                            bool clip_alpha, ffl__source *source)
{
    FFL__TRY(ffl__source_fit(hooks, image, animation, clip_alpha, source));
    for (int i = 0; i < 256; i++)
        source->linear[i] = ffl__srgb_decode((float)i / 255);
    return FFL_OK;
}

ffl__texel ffl__source_texel(const ffl__source *source, ffl_rect frame, int32_t x, int32_t y)
{
    const uint8_t *bytes = ffl__source_bytes(source, frame, x, y);
    ffl__texel texel = {{0, 0, 0}, 0};
    if (!ffl__source_shows(source, bytes))
        return texel;
    uint8_t rgb[3];
    ffl__source_rgb(source, bytes, rgb);
    for (int channel = 0; channel < 3; channel++)
        texel.color[channel] = source->linear[rgb[channel]];
    texel.alpha = source->clip_alpha ? 1 : (float)bytes[3] / 255;
    return texel;
}

uint64_t ffl__source_hash(const ffl__source *source)
{
    const ffl_layout *layout = &source->layout;
    uint64_t hash =
        ffl__hash_wide(ffl__hash_wide(1, (uint64_t)layout->frame_width), (uint64_t)layout->frame_height);
    for (int32_t frame = 0; frame < layout->frame_count; frame++) {
        const ffl_rect rect = ffl_layout_rect(layout, frame);
        hash = ffl__hash_wide(hash, (uint64_t)ffl__fade_steps(layout, frame, FFL__MOST_FADE_STEPS));
        for (int32_t y = 0; y < rect.height; y++) {
            for (int32_t x = 0; x < rect.width; x++) {
                const uint8_t *bytes = ffl__source_bytes(source, rect, x, y);
                uint8_t rgba[4] = {0, 0, 0, source->clip_alpha ? (uint8_t)255 : bytes[3]};
                ffl__source_rgb(source, bytes, rgba);
                hash = ffl__hash_wide(hash, ffl__source_shows(source, bytes) ? ffl__word_at(rgba) : 0);
            }
        }
    }
    return hash;
}

static ffl__texel ffl__source_mean(const ffl__source *source, ffl_rect frame, ffl_rect area)
{
    ffl__texel mean = {{0, 0, 0}, 0};
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            const ffl__texel texel = ffl__source_texel(source, frame, x, y);
            for (int channel = 0; channel < 3; channel++)
                mean.color[channel] += texel.color[channel] * texel.alpha;
            mean.alpha += texel.alpha;
        }
    }
    for (int channel = 0; mean.alpha > 0 && channel < 3; channel++)
        mean.color[channel] /= mean.alpha;
    mean.alpha /= (float)(area.width * area.height);
    return mean;
}

void ffl__source_frame(const ffl__source *source, int32_t frame, int32_t width, int32_t height,
                       ffl__texel *texels)
{
    const ffl_rect rect = ffl_layout_rect(&source->layout, frame);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            ffl_rect area = {x * rect.width / width, y * rect.height / height, 0, 0};
            area.width = (x + 1) * rect.width / width - area.x;
            area.height = (y + 1) * rect.height / height - area.y;
            texels[y * width + x] = ffl__source_mean(source, rect, area);
        }
    }
}
