/* The texture modifiers that recolour, turn or crop the image so far, and need no other. */
#ifndef PACK_MODIFIERS_H
#define PACK_MODIFIERS_H

#include "common/bitmap.h"

typedef enum modifier_result {
    MODIFIER_APPLIED,
    MODIFIER_UNKNOWN,
    MODIFIER_MALFORMED, /* it is left out */
    MODIFIER_REFUSED    /* the whole texture fails, and a warning has said why */
} modifier_result;

/* `part` starts with its [, and is overwritten. */
modifier_result apply_modifier(char *part, bitmap *image);

#endif
