/* The manes of one view, in layers from back to front. */
#ifndef FFL_VIEW_MANE_LIST_H
#define FFL_VIEW_MANE_LIST_H

#include "core/sort.h"
#include "view/brick_ranks.h"
#include "view/cull.h"
#include "view/mane_instance.h"
#include "view/sprites.h"

#define FFL__MOST_SLABS 4

/* Layers that take one place in the order by depth. */
typedef struct ffl__mane_slab {
    size_t end;     /* a place in the list */
    float distance; /* what is beyond this is drawn first */
} ffl__mane_slab;

/* Within a layer the close ones come first, and those that share meshes are together, so that they take one
   draw call. */
typedef struct ffl__mane_list {
    ffl__array seen;  /* of ffl__seen_mane */
    ffl__array rows;  /* of four floats */
    ffl__array order; /* of ffl__ranked, whose index is a seen mane's */
    ffl__mane_slab slabs[FFL__MOST_SLABS];
    int slab_count;
} ffl__mane_list;

/* Lists those that the library draws whole. Entities' flames go to the sprites. */
FFL__PRIVATE ffl_result ffl__mane_list_build(const ffl__frame *frame, const ffl__cull *cull,
                                             ffl__ranks *ranks, int most_slabs, ffl__mane_list *list,
                                             ffl__sprites *sprites);
/* For a mane that the host helps to draw. The list is empty if that does not show. */
FFL__PRIVATE ffl_result ffl__mane_list_one(const ffl__frame *frame, uint32_t mane, ffl__mane_list *list);
FFL__PRIVATE void ffl__mane_list_empty(ffl__mane_list *list);
FFL__PRIVATE void ffl__mane_list_release(const ffl_hooks *hooks, ffl__mane_list *list);

static inline ffl__seen_mane *ffl__mane_listed(const ffl__mane_list *list, size_t place)
{
    return (ffl__seen_mane *)list->seen.items + ((const ffl__ranked *)list->order.items)[place].index;
}

#endif
