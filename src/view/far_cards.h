/* Each far brick's sorted cards stay in a table until one of its fires changes, or the eye has moved a good
   share of the way to it. New cards go after the old, so nothing that the GPU may be reading is overwritten;
   a full table is replaced. */
#ifndef FFL_VIEW_FAR_CARDS_H
#define FFL_VIEW_FAR_CARDS_H

#include "view/card_list.h"

/* One view's. Zeroed, it is empty. */
typedef struct ffl__far_cache {
    uint32_t used, capacity; /* rows of its table */
    uint64_t era;            /* changes with anything that voids all bricks */
    ffl__array bricks;       /* by the world's index */
} ffl__far_cache;

/* What one draw takes from a cache. */
typedef struct ffl__far_cards {
    ffl__array runs; /* of ffl__entry_run, one for each of the list's far bricks */
    uint32_t fire_count, card_count, impostor_slots;
    ffl__entry_list scratch;
} ffl__far_cards;

/* Uploads the bricks that the cache lacks to `table`. */
FFL__PRIVATE ffl_result ffl__far_cards_update(const ffl__frame *frame, const ffl__card_list *list,
                                              uint32_t table, ffl__far_cache *cache, ffl__far_cards *cards);
FFL__PRIVATE void ffl__far_cards_release(const ffl_hooks *hooks, ffl__far_cards *cards);

static inline void ffl__far_cache_forget(ffl__far_cache *cache)
{
    cache->used = cache->capacity = 0;
    cache->era++;
}

#endif
