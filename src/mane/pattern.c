/* Generates tiling noise, or converts the host's texture. */
#include "mane/pattern.h"

#include "art/source.h"
#include "core/color.h"
#include "core/hash.h"
#include "core/maths.h"

#include <string.h>

/* Gradient noise, about -1 to 1, with that many cells to the tile. */
static float ffl__pattern_octave(uint32_t seed, int x, int y, int cells)
{
    const int size = FFL__PATTERN_SIDE / cells;
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int column = x / size + corner % 2;
        const int row = y / size + corner / 2;
        const float dx = (float)(x - column * size) / (float)size;
        const float dy = (float)(y - row * size) / (float)size;
        const uint32_t hash = ffl__hash_add(seed, (uint32_t)(column % cells + cells * (row % cells)));
        const float angle = FFL__TAU * (float)(hash >> 24) / 256;
        sum += (dx * cosf(angle) + dy * sinf(angle)) * ffl__smoothstep(1, 0, fabsf(dx)) *
               ffl__smoothstep(1, 0, fabsf(dy));
    }
    return 1.6f * sum;
}

void ffl__pattern_generate(uint8_t texels[FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4])
{
    /* Red eats into a tongue, green sways it, and blue is the volume's heat. */
    static const float coarse[4] = {0.35f, 0.9f, 0.3f, 0};
    static const float middle[4] = {0.8f, 0.35f, 0.7f, 0};
    static const float fine[4] = {0.3f, 0, 0.5f, 0};
    for (int i = 0; i < FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4; i++) {
        const int channel = i % 4;
        const int x = i / 4 % FFL__PATTERN_SIDE;
        const int y = i / 4 / FFL__PATTERN_SIDE;
        const uint32_t seed = 3 * (uint32_t)channel;
        const float value = channel == 3 ? 1
                                         : coarse[channel] * ffl__pattern_octave(seed, x, y, 4) +
                                               middle[channel] * ffl__pattern_octave(seed + 1, x, y, 8) +
                                               fine[channel] * ffl__pattern_octave(seed + 2, x, y, 16);
        texels[i] = (uint8_t)(127.5f * ffl__clamp(value + 1, 0, 2));
    }
}

ffl_result ffl__pattern_read(const ffl_hooks *hooks, const ffl_image *image, uint8_t **texels)
{
    ffl_animation still;
    memset(&still, 0, sizeof still);
    ffl__source source;
    FFL__TRY(ffl__source_open(hooks, image, &still, false, &source));
    /* A mask is not light: mid grey is a half. */
    for (int byte = 0; byte < 256; byte++)
        source.linear[byte] = (float)byte / 255;
    *texels = (uint8_t *)ffl__allocate(hooks, (size_t)image->width * (size_t)image->height, 4);
    if (!*texels)
        return FFL_ERROR_OUT_OF_MEMORY;
    const ffl_rect whole = ffl_layout_rect(&source.layout, 0);
    for (int32_t i = 0; i < image->width * image->height; i++) {
        const ffl__texel texel = ffl__source_texel(&source, whole, i % image->width, i / image->width);
        memset(*texels + 4 * (size_t)i, (int)lroundf(255 * ffl__strongest_channel(texel.color) * texel.alpha),
               4);
    }
    return FFL_OK;
}
