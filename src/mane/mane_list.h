#ifndef FFL_MANE_MANE_LIST_H
#define FFL_MANE_MANE_LIST_H

#include "core/sort.h"
#include "mane/sighting.h"

#define FFL__MANE_SLABS 4

/* Layers that go together among the art's flames. */
typedef struct ffl__mane_slab {
    size_t end;     /* a place in the list */
    float distance; /* flames beyond this are drawn first */
} ffl__mane_slab;

/* The manes of one view, in layers from back to front. Within a layer the close ones come first, and those
   that share meshes are together, so that they take one draw call. */
typedef struct ffl__mane_list {
    ffl__array sightings; /* of ffl__sighting */
    ffl__array rows;      /* of four floats */
    ffl__array order;     /* of ffl__ranked, whose index is a sighting's */
    ffl__array instances; /* of ffl__mane_instance, in that order */
    ffl__mane_slab slabs[FFL__MANE_SLABS];
    int slab_count;
    bool ends_on_screen; /* after the slabs comes the first person's */
} ffl__mane_list;

/* Lists those of a view's layer that the library draws whole. With no flames of art in view, one slab does.
 */
FFL__PRIVATE ffl_result ffl__mane_list_build(const ffl_world *world, const ffl__mane_view *view,
                                             uint8_t layer, ffl_fire first_person, bool among_flames,
                                             ffl__mane_list *list);
/* With FFL__NONE, the list is empty. */
FFL__PRIVATE ffl_result ffl__mane_list_one(const ffl_world *world, const ffl__mane_view *view, uint32_t mane,
                                           ffl__mane_list *list);
FFL__PRIVATE void ffl__mane_list_release(const ffl_hooks *hooks, ffl__mane_list *list);

static inline ffl__sighting *ffl__mane_listed(const ffl__mane_list *list, size_t place)
{
    return (ffl__sighting *)list->sightings.items + ((const ffl__ranked *)list->order.items)[place].index;
}

#endif
