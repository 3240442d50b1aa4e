/* What Luanti's texture modifiers do to pixels. All arithmetic is on sRGB bytes. */
#ifndef PACK_PIXELS_H
#define PACK_PIXELS_H

#include "common/bitmap.h"

/* Lays `top` over `image` with its top left at x, y. */
void pixels_overlay(bitmap *image, const bitmap *top, int x, int y);
/* Makes the image `area` of itself, at a new size, by the nearest texel. */
void pixels_resample(bitmap *image, ffl_rect area, int width, int height);
void pixels_multiply(bitmap *image, const uint8_t factor[4]);
/* Moves every visible texel `ratio` 255ths of the way to the colour, alpha too. */
void pixels_colorize(bitmap *image, const uint8_t color[4], int ratio);
/* Gives every visible texel the colour, and multiplies the alphas. */
void pixels_recolor(bitmap *image, const uint8_t color[4]);
/* 0 to 3 are quarter turns anticlockwise; 4 to 7 flip x first. */
void pixels_transform(bitmap *image, int transform);

#endif
