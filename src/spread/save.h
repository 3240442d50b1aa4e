/* What the writer and the reader of saves share. docs/save-format.md has the layout. */
#ifndef FFL_SPREAD_SAVE_H
#define FFL_SPREAD_SAVE_H

#include "core/bytes.h"
#include "spread/burning.h"

#define FFL__SAVE_MAGIC "FFLS"

/* In version 1 a zeroed box with no chunks is the clock alone. In version 2 it is a world with no fire, and
   only that is written as version 2, so that older readers open all else. */
enum {
    FFL__SAVE_VERSION = 1,
    FFL__SAVE_VERSION_NO_FIRE = 2
};

static inline void ffl__write_box(ffl__writer *writer, const ffl_spread_box *box)
{
    for (int i = 0; i < 6; i++)
        ffl__write_uint(writer, (uint32_t)(i < 3 ? box->min[i] : box->size[i - 3]), 4);
}

static inline void ffl__read_box(ffl__reader *reader, ffl_spread_box *box)
{
    for (int i = 0; i < 6; i++)
        *(i < 3 ? &box->min[i] : &box->size[i - 3]) = ffl__read_int32(reader);
}

/* The order of chunks in a save: by x, then y, then z. */
static inline int ffl__compare_origins(const int32_t a[3], const int32_t b[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (a[axis] != b[axis])
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

static inline bool ffl__box_is_zeroed(const ffl_spread_box *box)
{
    return !(box->min[0] | box->min[1] | box->min[2] | box->size[0] | box->size[1] | box->size[2]);
}

/* Beside the FFL_CELL_ bits of a saved cell. */
enum {
    FFL__SAVED_FUEL = 64,
    FFL__SAVED_BURNING = 128
};

#endif
