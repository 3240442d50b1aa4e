/* The texture modifiers that change one image and name no other. */
#ifndef PACK_MODIFIERS_H
#define PACK_MODIFIERS_H

#include "common/bitmap.h"

typedef enum modifier_result {
    MODIFIER_APPLIED,
    MODIFIER_UNKNOWN,
    MODIFIER_MALFORMED
} modifier_result;

/* `part` starts with its [, and is overwritten. */
modifier_result apply_modifier(char *part, bitmap *image);

/* Reads a whole number within a million of zero, and then `next`, which may be the text's end. */
bool take_number(char **text, char next, int *number);

#endif
