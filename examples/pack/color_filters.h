/* How Luanti's texture modifiers change each texel's colour. All arithmetic is on sRGB bytes. */
#ifndef PACK_COLOR_FILTERS_H
#define PACK_COLOR_FILTERS_H

#include "common/bitmap.h"

typedef struct hsl_change {
    int hue;                   /* degrees */
    int saturation, lightness; /* per cent */
} hsl_change;

void filter_multiply(bitmap *image, const uint8_t factor[4]);
void filter_screen(bitmap *image, const uint8_t color[3]);
/* Moves every visible texel `ratio` 255ths of the way to the colour. */
void filter_colorize(bitmap *image, const uint8_t color[4], int ratio, bool keeps_alpha);
/* Halfway to white. */
void filter_brighten(bitmap *image);
void filter_make_opaque(bitmap *image);
void filter_hide_color(bitmap *image, const int key[3]);
void filter_invert(bitmap *image, int channel);
/* Both from -127 to 127. */
void filter_contrast(bitmap *image, int contrast, int brightness);
void filter_shift_hsl(bitmap *image, hsl_change change);
/* Keeps only each texel's brightness. As in Luanti, even its alpha is lost: the image becomes opaque. */
void filter_colorize_hsl(bitmap *image, hsl_change change);

/* These take a second image of the same size. */

/* The bitwise AND of the two. */
void filter_mask(bitmap *image, const bitmap *mask);
/* Multiplies by `top` where the image is dark, and screens where it is light. */
void filter_overlay(bitmap *image, const bitmap *top);
/* An overlay with the two exchanged, so the alpha is that of `top`. */
void filter_hard_light(bitmap *image, const bitmap *top);

#endif
