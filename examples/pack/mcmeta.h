/* Minecraft's description of an animated image, from the text of a .mcmeta file, with a zero after it. */
#ifndef PACK_MCMETA_H
#define PACK_MCMETA_H

#include "fireflame.h"

enum {
    MCMETA_FAULT_SIZE = 200
};

/* Gives an animation that fits an image of that size, or a zeroed one if the file describes none. End it with
   mcmeta_free. False, with a cause that names the field, for a bad file. */
bool mcmeta_parse(const char *text, size_t size, int width, int height, ffl_animation *out,
                  char fault[MCMETA_FAULT_SIZE]);
void mcmeta_free(ffl_animation *animation);

#endif
