#include "mane/mane_list.h"

#include "core/hash.h"
#include "fires/fire.h"

/* A mane is tested against this many behind it, and taken to overlap the rest. */
#define FFL__OVERLAP_WINDOW 512

static bool ffl__screens_overlap(const float a[4], const float b[4])
{
    return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

/* Finest near the eye, where a wrong order would show. The list is sorted, farthest first. */
static void ffl__mane_list_cut_slabs(int most, ffl__mane_list *list)
{
    ffl__mane_slab near_first[FFL__MANE_SLABS];
    int count = 0;
    for (size_t end = list->order.count; end > 0; count++) {
        const float nearest = ffl__mane_listed(list, end - 1)->distance;
        const float limit = count + 1 < most ? nearest * (1.15f + 0.15f * (float)count) : FLT_MAX;
        near_first[count].end = end;
        while (end > 0 && ffl__mane_listed(list, end - 1)->distance <= limit)
            end--;
        near_first[count].distance = sqrtf(nearest * ffl__mane_listed(list, end)->distance);
    }
    for (list->slab_count = 0; list->slab_count < count; list->slab_count++)
        list->slabs[list->slab_count] = near_first[count - 1 - list->slab_count];
}

/* Each goes in the first layer after all that it covers. */
static void ffl__mane_list_layer(ffl__mane_list *list)
{
    uint32_t least = 0;
    uint32_t count = 0;
    const ffl__mane_slab *slab = list->slabs;
    for (size_t i = 0; i < list->order.count; i++) {
        ffl__sighting *front = ffl__mane_listed(list, i);
        if (i == slab->end) {
            slab++;
            least = count;
        }
        const size_t first = i > FFL__OVERLAP_WINDOW ? i - FFL__OVERLAP_WINDOW : 0;
        if (first > 0 && ffl__mane_listed(list, first - 1)->layer >= least)
            least = ffl__mane_listed(list, first - 1)->layer + 1;
        front->layer = least;
        for (size_t j = i; j > first; j--) {
            const ffl__sighting *back = ffl__mane_listed(list, j - 1);
            if (back->layer >= front->layer &&
                ffl__screens_overlap(front->instance.screen, back->instance.screen))
                front->layer = back->layer + 1;
        }
        if (front->layer >= count)
            count = front->layer + 1;
    }
}

static ffl_result ffl__mane_list_order(const ffl_world *world, int most_slabs, ffl__mane_list *list)
{
    const ffl__sighting *sightings = (const ffl__sighting *)list->sightings.items;
    list->order.count = list->sightings.count;
    for (uint32_t i = 0; i < list->order.count; i++) {
        const ffl__ranked far_first = {~ffl__sortable(sightings[i].distance), i};
        ((ffl__ranked *)list->order.items)[i] = far_first;
    }
    FFL__TRY(ffl__sort_ranked(&world->hooks, &list->order));
    ffl__mane_list_cut_slabs(most_slabs, list);
    ffl__mane_list_layer(list);
    for (size_t i = 0; i < list->order.count; i++) {
        const ffl__sighting *seen = ffl__mane_listed(list, i);
        const uint32_t *meshes = ffl__mane_at(world, seen->mane)->meshes;
        const uint32_t kind = ffl__hash_add(ffl__hash_add(meshes[0], meshes[1]), meshes[2]) & 127U;
        ((ffl__ranked *)list->order.items)[i].order =
            seen->layer << 8 | (seen->instance.closeness > 0 ? 0 : 128U) | kind;
    }
    return ffl__sort_ranked(&world->hooks, &list->order);
}

static ffl_result ffl__mane_list_reserve(const ffl_hooks *hooks, const ffl__mane *mane, ffl__mane_list *list)
{
    const size_t count = list->sightings.count + 1;
    FFL__TRY(ffl__array_reserve(hooks, &list->sightings, count, sizeof(ffl__sighting)));
    FFL__TRY(ffl__array_reserve(hooks, &list->order, count, sizeof(ffl__ranked)));
    FFL__TRY(ffl__array_reserve(hooks, &list->instances, count, sizeof(ffl__mane_instance)));
    return ffl__array_reserve(hooks, &list->rows, list->rows.count + ffl__mane_rows(mane), 4 * sizeof(float));
}

static ffl__sighting *ffl__next_sighting(const ffl__mane_list *list)
{
    return (ffl__sighting *)list->sightings.items + list->sightings.count;
}

static ffl_result ffl__mane_list_add(const ffl_world *world, const ffl__mane_view *view, uint32_t mane,
                                     ffl__mane_list *list)
{
    FFL__TRY(ffl__mane_list_reserve(&world->hooks, ffl__mane_at(world, mane), list));
    if (ffl__mane_sight(world, mane, view, &list->rows, ffl__next_sighting(list)))
        list->sightings.count++;
    return FFL_OK;
}

static ffl_result ffl__mane_list_add_first_person(const ffl_world *world, const ffl__mane_view *view,
                                                  uint32_t mane, ffl__mane_list *list)
{
    FFL__TRY(ffl__mane_list_reserve(&world->hooks, ffl__mane_at(world, mane), list));
    const ffl__mane_view screen = ffl__mane_view_of_screen(view);
    list->ends_on_screen =
        ffl__mane_sight_from_within(world, mane, &screen, &list->rows, ffl__next_sighting(list));
    if (list->ends_on_screen) {
        ((ffl__ranked *)list->order.items)[list->order.count++].index = (uint32_t)list->sightings.count++;
    }
    return FFL_OK;
}

static void ffl__mane_list_empty(ffl__mane_list *list)
{
    list->sightings.count = list->rows.count = list->order.count = list->instances.count = 0;
    list->ends_on_screen = false;
}

static void ffl__mane_list_finish(ffl__mane_list *list)
{
    list->instances.count = list->order.count;
    for (size_t i = 0; i < list->order.count; i++)
        ((ffl__mane_instance *)list->instances.items)[i] = ffl__mane_listed(list, i)->instance;
}

ffl_result ffl__mane_list_build(const ffl_world *world, const ffl__mane_view *view, uint8_t layer,
                                ffl_fire first_person, bool among_flames, ffl__mane_list *list)
{
    ffl__mane_list_empty(list);
    uint32_t worn = FFL__NONE;
    for (uint32_t i = 0; ffl__manes_of(world) && i < ffl__pool_end(&ffl__manes_of(world)->manes); i++) {
        const ffl__mane *mane = ffl__mane_at(world, i);
        if (!ffl__pool_live(&ffl__manes_of(world)->manes, i))
            continue;
        if (ffl__pool_id(&world->fires, mane->fire) == first_person.id)
            worn = i;
        else if (!mane->host_parts &&
                 ffl__fire_extra_of(world, ffl__fire_at(world, mane->fire))->layer == layer)
            FFL__TRY(ffl__mane_list_add(world, view, i, list));
    }
    FFL__TRY(ffl__mane_list_order(world, among_flames ? FFL__MANE_SLABS : 1, list));
    if (worn != FFL__NONE)
        FFL__TRY(ffl__mane_list_add_first_person(world, view, worn, list));
    ffl__mane_list_finish(list);
    return FFL_OK;
}

ffl_result ffl__mane_list_one(const ffl_world *world, const ffl__mane_view *view, uint32_t mane,
                              ffl__mane_list *list)
{
    ffl__mane_list_empty(list);
    if (mane != FFL__NONE)
        FFL__TRY(ffl__mane_list_add(world, view, mane, list));
    FFL__TRY(ffl__mane_list_order(world, 1, list));
    ffl__mane_list_finish(list);
    return FFL_OK;
}

void ffl__mane_list_release(const ffl_hooks *hooks, ffl__mane_list *list)
{
    ffl__release(hooks, list->sightings.items);
    ffl__release(hooks, list->rows.items);
    ffl__release(hooks, list->order.items);
    ffl__release(hooks, list->instances.items);
}
