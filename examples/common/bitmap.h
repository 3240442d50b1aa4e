#ifndef COMMON_BITMAP_H
#define COMMON_BITMAP_H

#include "fireflame.h"

#include <stdio.h>

/* sRGB with alpha, top row first. */
typedef struct bitmap {
    uint8_t *pixels;
    int width, height;
} bitmap;

bitmap bitmap_new(int width, int height);
bitmap bitmap_copy(const bitmap *image);
void bitmap_free(bitmap *image);
/* NULL, or why it failed. */
const char *bitmap_load(const char *path, bitmap *out);
/* The same from a stream at its start. */
const char *bitmap_read(FILE *file, bitmap *out);
/* Exits if it cannot. */
void bitmap_save(const bitmap *image, const char *path);

static inline uint8_t *bitmap_at(const bitmap *image, int x, int y)
{
    return image->pixels + 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

static inline ffl_image bitmap_as_image(const bitmap *image)
{
    return (ffl_image){.pixels = image->pixels, .width = image->width, .height = image->height};
}

float srgb_to_linear(float encoded);
uint8_t linear_to_srgb_byte(float linear);

#endif
