#include "pack/pixels.h"

#include <string.h>

static uint8_t *end_of(const bitmap *image)
{
    return bitmap_at(image, 0, image->height);
}

static void blend(uint8_t *under, const uint8_t *top)
{
    const int alpha = top[3];
    if (alpha == 0)
        return;
    if (alpha == 255 || under[3] == 0) {
        memcpy(under, top, 4);
        return;
    }
    for (int channel = 0; channel < 3; channel++)
        under[channel] = (uint8_t)((under[channel] * (255 - alpha) + top[channel] * alpha) / 255);
    under[3] = (uint8_t)(under[3] + (255 - under[3]) * alpha * alpha / (255 * 255));
}

void pixels_overlay(bitmap *image, const bitmap *top, int x, int y)
{
    for (int row = y < 0 ? -y : 0; row < top->height && y + row < image->height; row++)
        for (int column = x < 0 ? -x : 0; column < top->width && x + column < image->width; column++)
            blend(bitmap_at(image, x + column, y + row), bitmap_at(top, column, row));
}

void pixels_resample(bitmap *image, ffl_rect area, int width, int height)
{
    const bitmap made = bitmap_new(width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            memcpy(bitmap_at(&made, x, y),
                   bitmap_at(image, area.x + (int)((int64_t)x * area.width / width),
                             area.y + (int)((int64_t)y * area.height / height)),
                   4);
    bitmap_free(image);
    *image = made;
}

void pixels_multiply(bitmap *image, const uint8_t factor[4])
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        for (int channel = 0; channel < 4; channel++)
            texel[channel] = (uint8_t)(texel[channel] * factor[channel] / 255);
}

void pixels_colorize(bitmap *image, const uint8_t color[4], int ratio)
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4)
        for (int channel = 0; channel < 4 && texel[3] > 0; channel++)
            texel[channel] = (uint8_t)((texel[channel] * (255 - ratio) + color[channel] * ratio + 127) / 255);
}

void pixels_recolor(bitmap *image, const uint8_t color[4])
{
    for (uint8_t *texel = image->pixels, *end = end_of(image); texel < end; texel += 4) {
        if (texel[3] > 0)
            memcpy(texel, color, 3);
        texel[3] = (uint8_t)(texel[3] * color[3] / 255);
    }
}

void pixels_transform(bitmap *image, int transform)
{
    const int turns = transform % 4;
    const bitmap made =
        turns % 2 ? bitmap_new(image->height, image->width) : bitmap_new(image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const int across = transform >= 4 ? image->width - 1 - x : x;
            /* Each quarter turn takes the next of these for x, and the one after it for y. */
            const int places[4] = {across, y, image->width - 1 - across, image->height - 1 - y};
            memcpy(bitmap_at(&made, places[turns], places[(turns + 1) % 4]), bitmap_at(image, x, y), 4);
        }
    }
    bitmap_free(image);
    *image = made;
}
