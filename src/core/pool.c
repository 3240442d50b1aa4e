/* Hands out and takes back a pool's slots, through a free list. */
#include "core/pool.h"

#include <string.h>

void ffl__pool_init(ffl__pool *pool, size_t item_size)
{
    memset(pool, 0, sizeof *pool);
    pool->item_size = item_size;
    pool->first_free = FFL__NONE;
}

ffl_result ffl__pool_add(const ffl_hooks *hooks, ffl__pool *pool, uint32_t *index)
{
    if (pool->first_free == FFL__NONE) {
        FFL__TRY(ffl__array_reserve(hooks, &pool->slots, pool->slots.count + 1, pool->item_size));
        *index = (uint32_t)pool->slots.count++;
    } else {
        *index = pool->first_free;
        pool->first_free = ((ffl__slot *)ffl__pool_at(pool, *index))->link;
    }
    ffl__slot *slot = (ffl__slot *)ffl__pool_at(pool, *index);
    slot->generation++;
    slot->link = 0;
    pool->live_count++;
    return FFL_OK;
}

ffl_result ffl__pool_reserve(const ffl_hooks *hooks, ffl__pool *pool, size_t more)
{
    return ffl__array_reserve(hooks, &pool->slots, pool->live_count + more, pool->item_size);
}

void ffl__pool_remove(ffl__pool *pool, uint32_t index)
{
    ffl__slot *slot = (ffl__slot *)ffl__pool_at(pool, index);
    const uint32_t generation = slot->generation + 1;
    memset(slot, 0, pool->item_size);
    slot->generation = generation;
    slot->link = pool->first_free;
    pool->first_free = index;
    pool->live_count--;
}

ffl_result ffl__pool_find(const ffl_hooks *hooks, const ffl__pool *pool, uint64_t id, const char *kind,
                          uint32_t *index)
{
    *index = (uint32_t)id;
    if (ffl__pool_holds(pool, id))
        return FFL_OK;
    return FFL__FAIL(hooks, FFL_ERROR_STALE_HANDLE, "the %s handle is %s", kind,
                     id ? "stale: it was destroyed, or belongs to another world" : "zero: it was never made");
}
