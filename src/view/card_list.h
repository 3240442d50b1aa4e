/* The art's flames in one view. The near bricks' cards are sorted together, each frame. Far bricks are only
   put in order here: far_cards.h keeps each one's cards. */
#ifndef FFL_VIEW_CARD_LIST_H
#define FFL_VIEW_CARD_LIST_H

#include "view/cull.h"
#include "view/entries.h"

typedef struct ffl__card_list {
    ffl__entry_rules rules;
    float setback; /* from the eye to the point that the rules order from */
    ffl__entry_list near_cards;
    bool has_near_crowd;
    ffl__entry_run near_run; /* in the frame's table */
    ffl__array far_bricks;   /* of ffl__ranked, farthest first; the order is the inverted gap squared */
} ffl__card_list;

FFL__PRIVATE ffl_result ffl__card_list_build(const ffl__frame *frame, const ffl__cull *cull,
                                             ffl__card_list *list);
FFL__PRIVATE void ffl__card_list_release(const ffl_hooks *hooks, ffl__card_list *list);

static inline size_t ffl__near_cards_beyond(const ffl__card_list *list, float depth)
{
    return ffl__entries_beyond(&list->near_cards, depth + list->setback);
}

static inline float ffl__far_brick_depth(const ffl__card_list *list, size_t place)
{
    return sqrtf(ffl__unsortable(~((const ffl__ranked *)list->far_bricks.items)[place].order)) +
           FFL__BRICK_SIDE / 2.0f - list->setback;
}

/* How many have their middles about this far away, or farther. */
static inline size_t ffl__far_bricks_beyond(const ffl__card_list *list, float depth)
{
    const float gap = ffl__max(depth + list->setback - FFL__BRICK_SIDE / 2.0f, 0);
    return ffl__ranked_before(&list->far_bricks, ~ffl__sortable(gap * gap));
}

#endif
