/* Each far brick's sorted cards stay in a table until its layout changes, or the eye has moved a good share
   of the way to it. A crowd's sizes lie apart from its cards, so that a change of intensity sends only those.
   The table is a ring. What grows old in it is sent again in good time, so that no frame has all of that
   work, and nothing that the GPU may be reading is overwritten. */
#ifndef FFL_VIEW_FAR_CARDS_H
#define FFL_VIEW_FAR_CARDS_H

#include "view/card_list.h"

/* One view's. Zeroed, it is empty. */
typedef struct ffl__far_cache {
    uint64_t head;          /* rows written, over all laps */
    uint32_t capacity;      /* rows of its table */
    uint64_t era;           /* changes with anything that voids all bricks */
    uint64_t fire_revision; /* the world's, at its last update */
    ffl__array bricks;      /* by the world's index */
} ffl__far_cache;

/* What one draw takes from a cache. */
typedef struct ffl__far_cards {
    ffl__array runs; /* of ffl__entry_run, one for each of the list's far bricks */
    uint32_t fire_count, card_count;
    ffl__impostor_use impostors;
    ffl__entry_list scratch;
} ffl__far_cards;

/* Uploads the bricks that the cache lacks to `table`. */
FFL__PRIVATE ffl_result ffl__far_cards_update(const ffl__frame *frame, const ffl__card_list *list,
                                              uint32_t table, ffl__far_cache *cache, ffl__far_cards *cards);
FFL__PRIVATE void ffl__far_cards_release(const ffl_hooks *hooks, ffl__far_cards *cards);

static inline void ffl__far_cache_forget(ffl__far_cache *cache)
{
    cache->head = cache->capacity = 0;
    cache->era++;
}

#endif
