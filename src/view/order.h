/* One order by depth for all that blends. Each kind is sorted already, and a change of kind costs a draw. So
   depth is cut into slices, and within a slice the kinds take turns in the order of ffl__span_kind. */
#ifndef FFL_VIEW_ORDER_H
#define FFL_VIEW_ORDER_H

#include "view/card_list.h"
#include "view/effects_list.h"
#include "view/mane_list.h"
#include "view/sprites.h"

typedef enum ffl__span_kind {
    FFL__SCORCHES, /* these two lie on the host's blocks, and so are all before the first slice */
    FFL__BEDS,
    FFL__BILLOWS,
    FFL__SMOKE,
    FFL__TONGUES_AND_SPARKS,
    FFL__FAR_BRICKS,
    FFL__NEAR_CARDS,
    FFL__PROCEDURAL_FLAMES,
    FFL__MANE_SLABS,
    FFL__EMBERS,
    FFL__SPAN_KINDS
} ffl__span_kind;

/* Some of one kind's sorted list. */
typedef struct ffl__span {
    ffl__span_kind kind;
    uint32_t first, end;
} ffl__span;

typedef struct ffl__order {
    ffl__array spans;    /* farthest first */
    size_t first_coarse; /* from this span on, half the resolution will do */
} ffl__order;

typedef struct ffl__sorted_lists {
    const ffl__card_list *cards;
    const ffl__effects_list *effects;
    const ffl__mane_list *manes;
    const ffl__sprites *sprites;
} ffl__sorted_lists;

/* One of the cuts is where the coarse cards begin: at that depth, or before that many of the nearest far
   bricks. */
FFL__PRIVATE ffl_result ffl__order_build(const ffl_hooks *hooks, const ffl__sorted_lists *lists,
                                         float coarse_depth, uint32_t coarse_bricks, ffl__order *order);

static inline ffl__span ffl__span_at(const ffl__order *order, size_t place)
{
    return ((const ffl__span *)order->spans.items)[place];
}

#endif
