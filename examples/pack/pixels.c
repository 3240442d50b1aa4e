#include "pack/pixels.h"

#include <string.h>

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

static void lay_over(bitmap *image, const bitmap *top, int x, int y, int least_alpha)
{
    for (int row = y < 0 ? -y : 0; row < top->height && y + row < image->height; row++)
        for (int column = x < 0 ? -x : 0; column < top->width && x + column < image->width; column++)
            if (bitmap_at(image, x + column, y + row)[3] >= least_alpha)
                blend(bitmap_at(image, x + column, y + row), bitmap_at(top, column, row));
}

void pixels_overlay(bitmap *image, const bitmap *top, int x, int y)
{
    lay_over(image, top, x, y, 0);
}

void pixels_overlay_where_opaque(bitmap *image, const bitmap *top, int x, int y)
{
    lay_over(image, top, x, y, 255);
}

void pixels_add_layer(bitmap *image, bitmap *top)
{
    if (image->pixels) {
        pixels_overlay(image, top, 0, 0);
        bitmap_free(top);
    } else {
        *image = *top;
    }
}

void pixels_crop(bitmap *image, ffl_rect area)
{
    const bitmap made = bitmap_new(area.width, area.height);
    for (int y = 0; y < area.height; y++)
        memcpy(bitmap_at(&made, 0, y), bitmap_at(image, area.x, area.y + y), 4 * (size_t)area.width);
    bitmap_free(image);
    *image = made;
}

/* Walks along one axis of the source. Luanti sums the steps in float, and the rounding shows. */
typedef struct source_walk {
    float place, step;
    int last;
} source_walk;

/* A whole multiple repeats each texel. Any other size keeps the first and the last at the ends. */
static source_walk start_walk(int from, int to)
{
    if (to % from == 0)
        return (source_walk){0, (float)from / (float)to, from - 1};
    return (source_walk){0.5f, to > 1 ? (float)(from - 1) / (float)(to - 1) : 0, from - 1};
}

static int next_source(source_walk *walk)
{
    const int index = (int)walk->place;
    walk->place += walk->step;
    return index < walk->last ? index : walk->last;
}

void pixels_resize(bitmap *image, int width, int height)
{
    if (width == image->width && height == image->height)
        return;
    const bitmap made = bitmap_new(width, height);
    source_walk down = start_walk(image->height, height);
    for (int y = 0; y < height; y++) {
        const int row = next_source(&down);
        source_walk across = start_walk(image->width, width);
        for (int x = 0; x < width; x++)
            memcpy(bitmap_at(&made, x, y), bitmap_at(image, next_source(&across), row), 4);
    }
    bitmap_free(image);
    *image = made;
}

void pixels_match_sizes(bitmap *image, bitmap *top)
{
    if (!image->pixels)
        return;
    if ((int64_t)image->width * image->height < (int64_t)top->width * top->height)
        pixels_resize(image, top->width, top->height);
    else
        pixels_resize(top, image->width, image->height);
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
