/* The texture modifiers that bring in or make another image, and so answer to the limits. */
#ifndef PACK_LAYER_MODIFIERS_H
#define PACK_LAYER_MODIFIERS_H

#include "pack/composer.h"
#include "pack/modifiers.h"

/* `part` starts with its [, and is overwritten unless it is unknown. `image` may have no pixels yet. */
modifier_result apply_layer_modifier(composer *job, char *part, bitmap *image);

#endif
