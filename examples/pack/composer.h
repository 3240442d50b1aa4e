/* One texture string while it is composed: what it has used of the limits, and its warnings. */
#ifndef PACK_COMPOSER_H
#define PACK_COMPOSER_H

#include "common/bitmap.h"

enum {
    COMPOSE_MAX_DEPTH = 16,
    COMPOSE_MAX_PARTS = 1024,
    COMPOSE_MAX_CANVAS = 4096 * 4096,         /* texels of a [combine, [fill or [resize */
    COMPOSE_MAX_WORK = 4 * FFL_MAX_ART_TEXELS /* texels, summed over the parts */
};

/* Gives a file's pixels, or warns and returns false. */
typedef bool (*image_source)(const void *user, const char *owner, const char *name, bitmap *out);

typedef struct composer {
    const char *owner, *texture;
    image_source load;
    const void *user;
    /* Composes a string within this one, and overwrites it. An empty one gives true and no pixels. */
    bool (*compose)(struct composer *job, char *text, bitmap *out);
    int depth, parts;
    int64_t work;
} composer;

/* Each warns when it returns false. The first always does. */
bool composer_refuse(const composer *job, const char *fault);
bool composer_allows(const composer *job, int64_t amount, int limit, const char *what);
bool composer_spend(composer *job, const bitmap *image);

#endif
