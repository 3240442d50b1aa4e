/* The kinds of block. Saves hold their numbers, so new ones go at the end. */
#ifndef SANDBOX_BLOCKS_H
#define SANDBOX_BLOCKS_H

#include "fireflame.h"

typedef enum block {
    BLOCK_AIR,
    BLOCK_STONE,
    BLOCK_SOIL,
    BLOCK_TURF,
    BLOCK_SAND,
    BLOCK_COBBLE,
    BLOCK_WATER,
    BLOCK_GLASS,
    BLOCK_LOG,
    BLOCK_PLANKS,
    BLOCK_THATCH,
    BLOCK_LEAVES,
    BLOCK_GRASS,
    BLOCK_FLOWERS,
    BLOCK_TORCH,
    BLOCK_CAMPFIRE,
    BLOCK_COUNT
} block;

enum {
    IS_SOLID = 1,  /* stops bodies */
    IS_OPAQUE = 2, /* hides its neighbours' faces */
    IS_CLEAR = 4,  /* drawn blended */
    IS_PLANT = 8,
    IS_PROP = 16,                    /* a model with a flame of its own */
    IS_ROOF = 32,                    /* keeps the rain off */
    IS_TIMBER = 64,                  /* leaves coals, and breaks glass as it goes */
    IS_STANDING = IS_PLANT | IS_PROP /* goes when the block below does */
};

typedef struct block_kind {
    const char *name;
    unsigned traits;
    ffl_spread_preset fuel;
    ffl_flame_type flame;
    const char *pack_names; /* what games call it, after the colon, best first */
} block_kind;

extern const block_kind block_kinds[BLOCK_COUNT];

static inline bool block_is(block kind, unsigned traits)
{
    return (block_kinds[kind].traits & traits) != 0;
}

#endif
