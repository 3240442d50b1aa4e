/* How Luanti's texture modifiers layer, cut, scale and turn images. All arithmetic is on sRGB bytes. */
#ifndef PACK_PIXELS_H
#define PACK_PIXELS_H

#include "common/bitmap.h"

/* Lays `top` over `image` with its top left at x, y. */
void pixels_overlay(bitmap *image, const bitmap *top, int x, int y);
void pixels_overlay_where_opaque(bitmap *image, const bitmap *top, int x, int y);
/* Takes `top`, and lays it over the image's top left. An image with no pixels becomes `top`. */
void pixels_add_layer(bitmap *image, bitmap *top);
/* `area` lies inside the image. */
void pixels_crop(bitmap *image, ffl_rect area);
/* By the nearest texel. */
void pixels_resize(bitmap *image, int width, int height);
/* Gives the one with the smaller area the other's size. In a tie, `top` changes. */
void pixels_match_sizes(bitmap *image, bitmap *top);
/* 0 to 3 are quarter turns anticlockwise; 4 to 7 flip x first. */
void pixels_transform(bitmap *image, int transform);

#endif
