/* Numbers the distinct tiles of a pack, so that each is loaded once however many nodes share it. */
#ifndef PACK_TILE_INDEX_H
#define PACK_TILE_INDEX_H

#include "pack/pack.h"

/* Starts zeroed. */
typedef struct tile_index {
    struct tile_entry *entries;
} tile_index;

/* Tiles that look alike get one number, counted from 0 in the order first seen. With `by_verdict`, all
   that the art rule reads must agree too. */
size_t tile_index_number(tile_index *index, const pack_tile *tile, bool clip_alpha, bool by_verdict);
/* A name for that look, which lasts as long as the index. */
const char *tile_index_name(const tile_index *index, size_t number);
void tile_index_free(tile_index *index);

#endif
