/* ---- A host's blocks, as ffl_game takes them ---- */
#ifndef FFL_BLOCKS_API_H
#define FFL_BLOCKS_API_H

#include "fires/world_api.h"
#include "spread/spread_api.h"

/* A host's chunk, read in place. No pointer into it is kept. */
typedef struct ffl_chunk_desc {
    ffl_spread_box box; /* in blocks; all six numbers are multiples of 16 */
    const void *ids;    /* unsigned, starting at box.min; NULL = `fill` everywhere */
    int32_t id_size;    /* 1, 2 or 4 bytes; 0 = 2 */
    int32_t stride[3]; /* ids from a block to the next along x, y and z; zeroed = x fastest, then y, then z */
    /* A byte for each block, which turns its flame, in the order of the ids; NULL = that of its type's
       shape. */
    const uint8_t *param2;
    /* Each block is one struct of id_size bytes or a multiple, with both its id and its param2. The strides
       then count steps of id_size bytes in `param2` too, and not single bytes. */
    bool param2_beside_ids;
    uint32_t fill; /* the id of every block, if `ids` is NULL */
} ffl_chunk_desc;

/* What a game knows of one block. */
typedef struct ffl_block_info {
    bool solid, opaque, water; /* as in its ffl_block_type */
    bool open_to_sky;          /* no solid block or water is above it, as far up as chunks are loaded */
    float intensity;           /* 0 to 1, of the block's own fire, or 1 for a flame that is lit in it */
    ffl_fire flame; /* of a fire block, torch or heap of coals, from the next update; else zeroed */
} ffl_block_info;

#endif
