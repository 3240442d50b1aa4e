/* Hands out and takes back a pool's slots, through a free list, and the blocks that hold them. */
#include "core/pool.h"

#include <string.h>

#define FFL__MOST_BLOCK_BYTES 8192

void ffl__pool_init(ffl__pool *pool, size_t item_size)
{
    memset(pool, 0, sizeof *pool);
    pool->item_size = item_size;
    pool->first_free = FFL__NONE;
    while (item_size << (pool->shift + 1) <= FFL__MOST_BLOCK_BYTES)
        pool->shift++;
}

void ffl__pool_release(const ffl_hooks *hooks, ffl__pool *pool)
{
    char **blocks = (char **)pool->blocks.items;
    for (size_t i = 0; i < pool->blocks.count; i++)
        if (blocks[i] != pool->vacant)
            ffl__release(hooks, blocks[i]);
    ffl__release(hooks, pool->vacant);
    ffl__release(hooks, pool->blocks.items);
}

/* Its slots join the free list at `link`, which then moves past them. */
static ffl_result ffl__pool_grow(const ffl_hooks *hooks, ffl__pool *pool, uint32_t **link)
{
    const uint32_t slots = 1U << pool->shift;
    FFL__TRY(ffl__array_reserve(hooks, &pool->blocks, pool->blocks.count + 1, sizeof(char *)));
    char *block = (char *)ffl__allocate(hooks, slots, pool->item_size);
    if (!block)
        return FFL_ERROR_OUT_OF_MEMORY;
    char **blocks = (char **)pool->blocks.items;
    while (pool->first_vacancy < pool->blocks.count && blocks[pool->first_vacancy] != pool->vacant)
        pool->first_vacancy++;
    pool->blocks.count += pool->first_vacancy == pool->blocks.count;
    blocks[pool->first_vacancy] = block;
    pool->room += slots;
    for (uint32_t i = 0; i < slots; i++) {
        ffl__slot *slot = (ffl__slot *)(void *)(block + i * pool->item_size);
        slot->generation = pool->least_generation;
        slot->link = **link;
        **link = pool->first_vacancy << pool->shift | i;
        *link = &slot->link;
    }
    return FFL_OK;
}

ffl_result ffl__pool_reserve(const ffl_hooks *hooks, ffl__pool *pool, size_t more)
{
    for (uint32_t *link = &pool->first_free; pool->live_count + more > pool->room;)
        FFL__TRY(ffl__pool_grow(hooks, pool, &link));
    return FFL_OK;
}

ffl_result ffl__pool_add(const ffl_hooks *hooks, ffl__pool *pool, uint32_t *index)
{
    if (pool->first_free == FFL__NONE)
        FFL__TRY(ffl__pool_reserve(hooks, pool, 1));
    *index = pool->first_free;
    ffl__slot *slot = (ffl__slot *)ffl__pool_at(pool, *index);
    pool->first_free = slot->link;
    slot->generation++;
    slot->link = 0;
    pool->live_count++;
    pool->end = *index < pool->end ? pool->end : *index + 1;
    pool->peak = pool->live_count < pool->peak ? pool->peak : pool->live_count;
    return FFL_OK;
}

/* Gives the block back, or else puts its free slots first in the free list. */
static void ffl__pool_trim_block(const ffl_hooks *hooks, ffl__pool *pool, uint32_t number)
{
    const uint32_t slots = 1U << pool->shift, first_free = pool->first_free;
    char **block = (char **)pool->blocks.items + number;
    uint32_t free_slots = 0, generation = pool->least_generation;
    for (uint32_t i = slots; i-- > 0;) {
        ffl__slot *slot = (ffl__slot *)(void *)(*block + i * pool->item_size);
        if (slot->generation & 1U)
            continue;
        generation = slot->generation > generation ? slot->generation : generation;
        slot->link = pool->first_free;
        pool->first_free = number << pool->shift | i;
        free_slots++;
    }
    if (free_slots < slots)
        return;
    pool->first_free = first_free;
    pool->least_generation = generation;
    pool->room -= slots;
    if (pool->vacant)
        ffl__release(hooks, *block);
    else
        pool->vacant = *block;
    *block = pool->vacant;
}

bool ffl__pool_trim(const ffl_hooks *hooks, ffl__pool *pool)
{
    if (2 * pool->live_count >= pool->peak ||
        (pool->room - pool->live_count) * pool->item_size < FFL__SPARE_BYTES)
        return false;
    char *const *blocks = (char *const *)pool->blocks.items;
    pool->peak = pool->live_count;
    pool->first_free = FFL__NONE;
    pool->first_vacancy = 0;
    for (uint32_t i = (uint32_t)pool->blocks.count; i-- > 0;)
        if (blocks[i] != pool->vacant)
            ffl__pool_trim_block(hooks, pool, i);
    while (pool->blocks.count > 0 && blocks[pool->blocks.count - 1] == pool->vacant)
        pool->blocks.count--;
    const uint32_t end = (uint32_t)pool->blocks.count << pool->shift;
    pool->end = end < pool->end ? end : pool->end;
    ffl__array_trim(hooks, &pool->blocks, pool->blocks.count, sizeof(char *));
    return true;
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
