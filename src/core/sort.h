/* A stable sort by integer keys, and a search of its result. */
#ifndef FFL_CORE_SORT_H
#define FFL_CORE_SORT_H

#include "core/hooks.h"

#include <string.h>

/* The bits of floats that are not negative sort as the floats do. */
static inline uint32_t ffl__sortable(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float ffl__unsortable(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

typedef struct ffl__ranked {
    uint32_t order, index;
} ffl__ranked;

/* Sorts an array of ffl__ranked, smallest order first. Ties keep their places, so a picture is steady.
   It uses the array's own spare room. */
FFL__PRIVATE ffl_result ffl__sort_ranked(const ffl_hooks *hooks, ffl__array *ranked);

/* How many of a sorted array have an order below this. */
FFL__PRIVATE size_t ffl__ranked_before(const ffl__array *ranked, uint32_t order);

#endif
