/* A hash map from three integers to an index. */
#ifndef FFL_CORE_KEY_MAP_H
#define FFL_CORE_KEY_MAP_H

#include "core/pool.h"

#include <string.h>

/* Finds an index by three integers, such as a place on a grid. Zeroed, it is empty. */
typedef struct ffl__key_map {
    struct ffl__key_entry *entries;
    size_t count, capacity;
} ffl__key_map;

static inline void ffl__key_of_id(uint64_t id, int32_t key[3])
{
    key[2] = 0;
    memcpy(key, &id, sizeof id);
}

/* FFL__NONE if it is absent. */
FFL__PRIVATE uint32_t ffl__key_map_find(const ffl__key_map *map, const int32_t key[3]);
/* Then that many adds have room. */
FFL__PRIVATE ffl_result ffl__key_map_reserve(const ffl_hooks *hooks, ffl__key_map *map, size_t more);
/* As ffl__array_trim. */
FFL__PRIVATE void ffl__key_map_trim(const ffl_hooks *hooks, ffl__key_map *map);
/* Needs room, and a key that is absent. */
FFL__PRIVATE void ffl__key_map_add(ffl__key_map *map, const int32_t key[3], uint32_t index);
FFL__PRIVATE void ffl__key_map_remove(ffl__key_map *map, const int32_t key[3]);

#endif
