/* The key map, by open addressing with linear probing. */
#include "core/key_map.h"

#include <string.h>

struct ffl__key_entry {
    int32_t key[3];
    uint32_t index_plus_one; /* 0 = free */
};

static size_t ffl__key_home(const ffl__key_map *map, const int32_t key[3])
{
    const uint64_t mixed = (uint32_t)key[0] * 0x9E3779B97F4A7C15ULL +
                           (uint32_t)key[1] * 0xBF58476D1CE4E5B9ULL +
                           (uint32_t)key[2] * 0x94D049BB133111EBULL;
    return (size_t)((mixed ^ mixed >> 32) * 0x9E3779B97F4A7C15ULL >> 32) & (map->capacity - 1);
}

/* The key's entry, or the free one where it would go. */
static struct ffl__key_entry *ffl__key_probe(const ffl__key_map *map, const int32_t key[3])
{
    size_t at = ffl__key_home(map, key);
    while (map->entries[at].index_plus_one &&
           (map->entries[at].key[0] != key[0] || map->entries[at].key[1] != key[1] ||
            map->entries[at].key[2] != key[2]))
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

uint32_t ffl__key_map_find(const ffl__key_map *map, const int32_t key[3])
{
    return map->count ? ffl__key_probe(map, key)->index_plus_one - 1 : FFL__NONE;
}

/* To the least capacity, from `least` up, that has room for that many more. */
static ffl_result ffl__key_map_resize(const ffl_hooks *hooks, ffl__key_map *map, size_t least, size_t more)
{
    ffl__key_map resized = {NULL, map->count, least};
    while (4 * (map->count + more) > 3 * resized.capacity)
        resized.capacity *= 2;
    if (resized.capacity == map->capacity)
        return FFL_OK;
    resized.entries =
        (struct ffl__key_entry *)ffl__allocate(hooks, resized.capacity, sizeof *resized.entries);
    if (!resized.entries)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].index_plus_one)
            *ffl__key_probe(&resized, map->entries[i].key) = map->entries[i];
    ffl__release(hooks, map->entries);
    *map = resized;
    return FFL_OK;
}

ffl_result ffl__key_map_reserve(const ffl_hooks *hooks, ffl__key_map *map, size_t more)
{
    return ffl__key_map_resize(hooks, map, map->capacity ? map->capacity : 16, more);
}

void ffl__key_map_trim(const ffl_hooks *hooks, ffl__key_map *map)
{
    const ffl_hooks quiet = ffl__unlogged(hooks);
    if (map->capacity > 8 * map->count + FFL__SPARE_BYTES / sizeof *map->entries)
        (void)ffl__key_map_resize(&quiet, map, 16, map->count);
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
