/* A pool of objects, named by handles with a generation. */
#ifndef FFL_CORE_POOL_H
#define FFL_CORE_POOL_H

#include "core/hooks.h"

#define FFL__NONE UINT32_MAX

/* The first member of everything that a pool holds. */
typedef struct ffl__slot {
    uint32_t generation; /* odd while in use */
    uint32_t link;       /* the next free slot; while in use it is the owner's, and starts as 0 */
} ffl__slot;

/* Objects at stable indices and addresses, in blocks that can be given back. An id is generation << 32 |
   index, so 0 is never a live one. */
typedef struct ffl__pool {
    ffl__array blocks; /* of char pointers */
    char *vacant;      /* a block of free slots that stands in for each one given back */
    size_t item_size;
    uint32_t shift; /* from an index to its block */
    uint32_t end, first_free, live_count;
    uint32_t room;             /* slots in the blocks that it has */
    uint32_t peak;             /* of live_count, since the last trim */
    uint32_t first_vacancy;    /* no earlier block is vacant */
    uint32_t least_generation; /* of a new block's slots: no handle to an earlier one has more */
} ffl__pool;

FFL__PRIVATE void ffl__pool_init(ffl__pool *pool, size_t item_size);
FFL__PRIVATE void ffl__pool_release(const ffl_hooks *hooks, ffl__pool *pool);
/* The new item is zeroed. */
FFL__PRIVATE ffl_result ffl__pool_add(const ffl_hooks *hooks, ffl__pool *pool, uint32_t *index);
/* Then that many adds cannot fail, until a trim. */
FFL__PRIVATE ffl_result ffl__pool_reserve(const ffl_hooks *hooks, ffl__pool *pool, size_t more);
FFL__PRIVATE void ffl__pool_remove(ffl__pool *pool, uint32_t index);
/* Gives back its empty blocks once half of its items have gone. Returns whether it looked for any. */
FFL__PRIVATE bool ffl__pool_trim(const ffl_hooks *hooks, ffl__pool *pool);
/* `kind` names the handle in the error. */
FFL__PRIVATE ffl_result ffl__pool_find(const ffl_hooks *hooks, const ffl__pool *pool, uint64_t id,
                                       const char *kind, uint32_t *index);

static inline void *ffl__pool_at(const ffl__pool *pool, uint32_t index)
{
    return ((char *const *)pool->blocks.items)[index >> pool->shift] +
           (index & ((1U << pool->shift) - 1)) * pool->item_size;
}

/* No live index is this high. */
static inline uint32_t ffl__pool_end(const ffl__pool *pool)
{
    return pool->end;
}

static inline bool ffl__pool_live(const ffl__pool *pool, uint32_t index)
{
    return (((const ffl__slot *)ffl__pool_at(pool, index))->generation & 1U) != 0;
}

static inline bool ffl__pool_holds(const ffl__pool *pool, uint64_t id)
{
    const uint32_t index = (uint32_t)id;
    return id >> 32 & 1U && index < ffl__pool_end(pool) &&
           ((const ffl__slot *)ffl__pool_at(pool, index))->generation == id >> 32;
}

static inline uint64_t ffl__pool_id(const ffl__pool *pool, uint32_t index)
{
    return (uint64_t)((const ffl__slot *)ffl__pool_at(pool, index))->generation << 32 | index;
}

#endif
