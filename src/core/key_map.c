/* The key map, by open addressing with linear probing. */
#include "core/key_map.h"

#include "core/hash.h"

#include <string.h>

struct ffl__key_entry {
    int32_t key[3];
    uint32_t index_plus_one; /* 0 = free */
};

static size_t ffl__key_home(const ffl__key_map *map, const int32_t key[3])
{
    return ffl__hash_add(ffl__hash_add((uint32_t)key[0], (uint32_t)key[1]), (uint32_t)key[2]) &
           (map->capacity - 1);
}

/* The key's entry, or the free one where it would go. */
static struct ffl__key_entry *ffl__key_probe(const ffl__key_map *map, const int32_t key[3])
{
    size_t at = ffl__key_home(map, key);
    while (map->entries[at].index_plus_one && memcmp(map->entries[at].key, key, 3 * sizeof *key) != 0)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

uint32_t ffl__key_map_find(const ffl__key_map *map, const int32_t key[3])
{
    return map->count ? ffl__key_probe(map, key)->index_plus_one - 1 : FFL__NONE;
}

ffl_result ffl__key_map_reserve(const ffl_hooks *hooks, ffl__key_map *map, size_t more)
{
    ffl__key_map grown = {NULL, map->count, map->capacity ? map->capacity : 16};
    while (4 * (map->count + more) > 3 * grown.capacity)
        grown.capacity *= 2;
    if (grown.capacity == map->capacity)
        return FFL_OK;
    grown.entries = (struct ffl__key_entry *)ffl__allocate(hooks, grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].index_plus_one)
            *ffl__key_probe(&grown, map->entries[i].key) = map->entries[i];
    ffl__release(hooks, map->entries);
    *map = grown;
    return FFL_OK;
}

void ffl__key_map_add(ffl__key_map *map, const int32_t key[3], uint32_t index)
{
    const struct ffl__key_entry entry = {{key[0], key[1], key[2]}, index + 1};
    *ffl__key_probe(map, key) = entry;
    map->count++;
}

void ffl__key_map_remove(ffl__key_map *map, const int32_t key[3])
{
    const size_t last = map->capacity - 1;
    size_t hole = (size_t)(ffl__key_probe(map, key) - map->entries);
    /* Entries that probed past the hole move back into it, so that no search stops short. */
    for (size_t at = (hole + 1) & last; map->entries[at].index_plus_one; at = (at + 1) & last) {
        if (((at - ffl__key_home(map, map->entries[at].key)) & last) >= ((at - hole) & last)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole].index_plus_one = 0;
    map->count--;
}
