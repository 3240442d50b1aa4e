/* The texture that scrolls over a mane. */
#ifndef FFL_MANE_PATTERN_H
#define FFL_MANE_PATTERN_H

#include "art/art_api.h"
#include "core/hooks.h"

#define FFL__PATTERN_SIDE 64

/* The default texture: four bytes a texel, each an independent noise that tiles. */
FFL__PRIVATE void ffl__pattern_generate(uint8_t texels[FFL__PATTERN_SIDE * FFL__PATTERN_SIDE * 4]);
/* The host's texture in the same form, top row first, for the caller to release. */
FFL__PRIVATE ffl_result ffl__pattern_read(const ffl_hooks *hooks, const ffl_image *image, uint8_t **texels);

#endif
