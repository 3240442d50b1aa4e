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

/* Objects at stable indices. An id is generation << 32 | index, so 0 is never a live one. */
typedef struct ffl__pool {
    ffl__array slots;
    size_t item_size;
    uint32_t first_free, live_count;
} ffl__pool;

FFL__PRIVATE void ffl__pool_init(ffl__pool *pool, size_t item_size);
/* The new item is zeroed. Pointers into the pool do not survive this call. */
FFL__PRIVATE ffl_result ffl__pool_add(const ffl_hooks *hooks, ffl__pool *pool, uint32_t *index);
/* Then that many adds cannot fail. */
FFL__PRIVATE ffl_result ffl__pool_reserve(const ffl_hooks *hooks, ffl__pool *pool, size_t more);
FFL__PRIVATE void ffl__pool_remove(ffl__pool *pool, uint32_t index);
/* `kind` names the handle in the error. */
FFL__PRIVATE ffl_result ffl__pool_find(const ffl_hooks *hooks, const ffl__pool *pool, uint64_t id,
                                       const char *kind, uint32_t *index);

static inline void *ffl__pool_at(const ffl__pool *pool, uint32_t index)
{
    return (char *)pool->slots.items + index * pool->item_size;
}

/* One past the highest index ever used. */
static inline uint32_t ffl__pool_end(const ffl__pool *pool)
{
    return (uint32_t)pool->slots.count;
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
