/* A parcel is a game's save or message: all have one layout. docs/save-format.md describes it. */
#ifndef FFL_GAME_PARCEL_H
#define FFL_GAME_PARCEL_H

#include "core/bytes.h"
#include "game/state.h"

#define FFL__PARCEL_MAGIC "FFLG"
#define FFL__PARCEL_VERSION 1

/* The numbers are saved. */
typedef enum ffl__parcel_kind {
    FFL__PARCEL_CHUNKS = 0,
    FFL__PARCEL_WORLD = 1,
    FFL__PARCEL_MESSAGE = 2,
    FFL__PARCEL_SNAPSHOT = 3
} ffl__parcel_kind;

/* Each entry of the list that ends a parcel opens with one of these. */
enum {
    FFL__ENTRY_SPOT = 1,
    FFL__ENTRY_ENTITY = 2
};

static inline bool ffl__parcel_has_box(ffl__parcel_kind kind)
{
    return kind == FFL__PARCEL_CHUNKS || kind == FFL__PARCEL_SNAPSHOT;
}

#endif
