/* One image of flame frames, with its .mcmeta if it has one, as a pack of a single fire. */
#ifndef PACK_STRIP_H
#define PACK_STRIP_H

#include "common/bitmap.h"
#include "pack/mcmeta.h"
#include "pack/pack.h"

enum {
    STRIP_MESSAGE_SIZE = PACK_PATH_SIZE + 2 * MCMETA_FAULT_SIZE
};

typedef struct strip strip;

/* Whether a path that was given for a pack means an image. */
bool is_strip_path(const char *path);
/* False, with the cause, for a bad file. */
bool strip_open(const char *path, pack *out, char message[STRIP_MESSAGE_SIZE]);
/* Reads both files again. If one is bad it warns, changes nothing and returns false. */
bool strip_reload(const pack *game);
bitmap strip_copy_image(const strip *own);
/* May be NULL. */
void strip_free(strip *own);

#endif
