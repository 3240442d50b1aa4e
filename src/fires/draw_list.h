#ifndef FFL_FIRES_DRAW_LIST_H
#define FFL_FIRES_DRAW_LIST_H

#include "fires/entries.h"
#include "fires/shimmer_quad.h"

typedef struct ffl__draw_request {
    const ffl__camera *camera;
    float screen_height; /* pixels */
    float detail;        /* 0 to 1: below 1, plain quads and impostors come nearer */
    float shimmer_range; /* 0 = list no shimmer */
    bool with_cards;
    bool outlines, impostors;
    bool untuned; /* every brick is near, and there are no impostors */
    uint8_t layer;
    uint32_t no_shimmer; /* a fire, or FFL__NONE */
} ffl__draw_request;

/* What one view draws. The near bricks' cards are sorted together, each frame. Far bricks are only put in
   order here; a renderer keeps each one's cards. */
typedef struct ffl__draw_list {
    ffl__entry_rules rules;
    float setback; /* from the eye to the point that the rules order from */
    ffl__entry_list near_cards;
    ffl__array far_bricks; /* of ffl__ranked, farthest first; the order is the inverted gap squared */
    ffl__array shimmers;   /* of ffl__shimmer_quad, nearest first */
    ffl__screen_box shimmer_screen;
    float largest_bend;
    uint32_t bricks_seen;
    ffl__array unsorted_shimmers, ranked_shimmers;
} ffl__draw_list;

FFL__PRIVATE ffl_result ffl__draw_list_build(const ffl_world *world, const ffl__draw_request *request,
                                             ffl__draw_list *list);
FFL__PRIVATE void ffl__draw_list_release(const ffl_hooks *hooks, ffl__draw_list *list);

/* How many far bricks have their middles about this far away, or farther. */
static inline size_t ffl__far_bricks_beyond(const ffl__draw_list *list, float distance)
{
    const float gap = ffl__max(distance - FFL__BRICK_SIDE / 2.0f, 0);
    return ffl__ranked_before(&list->far_bricks, ~ffl__sortable(gap * gap));
}

#endif
