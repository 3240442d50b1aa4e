/* Luanti's texture strings: overlays, groups, [combine, and the modifiers of modifiers.c. */
#ifndef PACK_COMPOSE_H
#define PACK_COMPOSE_H

#include "common/bitmap.h"

enum {
    COMPOSE_MAX_DEPTH = 16,
    COMPOSE_MAX_PARTS = 1024,
    COMPOSE_MAX_CANVAS = 4096 * 4096,         /* texels of a [combine */
    COMPOSE_MAX_WORK = 4 * FFL_MAX_ART_TEXELS /* texels, summed over the parts */
};

/* Gives a file's pixels, or warns and returns false. */
typedef bool (*image_source)(const void *user, const char *owner, const char *name, bitmap *out);

/* A modifier that is unknown or malformed is left out, with a warning. Any other fault is a warning
   and false. Warnings name `owner`. */
bool compose_texture(const char *owner, const char *texture, image_source load, const void *user,
                     bitmap *out);

#endif
