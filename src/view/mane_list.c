/* Sorts manes into slabs by depth, and into layers that do not overlap on the screen. */
#include "view/mane_list.h"

#include "core/hash.h"
#include "view/entity_flames.h"

/* A mane is tested against this many behind it, and taken to overlap the rest. */
#define FFL__OVERLAP_WINDOW 512

static bool ffl__screens_overlap(const float a[4], const float b[4])
{
    return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

/* Finest near the eye, where a wrong order would show. The list is sorted, farthest first. */
static void ffl__mane_list_cut_slabs(int most, ffl__mane_list *list)
{
    ffl__mane_slab near_first[FFL__MOST_SLABS];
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
        ffl__seen_mane *front = ffl__mane_listed(list, i);
        if (i == slab->end) {
            slab++;
            least = count;
        }
        const size_t first = i > FFL__OVERLAP_WINDOW ? i - FFL__OVERLAP_WINDOW : 0;
        if (first > 0 && ffl__mane_listed(list, first - 1)->layer >= least)
            least = ffl__mane_listed(list, first - 1)->layer + 1;
        front->layer = least;
        for (size_t j = i; j > first; j--) {
            const ffl__seen_mane *back = ffl__mane_listed(list, j - 1);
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
    const ffl__seen_mane *all = (const ffl__seen_mane *)list->seen.items;
    list->order.count = list->seen.count;
    for (uint32_t i = 0; i < list->order.count; i++) {
        const ffl__ranked far_first = {~ffl__sortable(all[i].distance), i};
        ((ffl__ranked *)list->order.items)[i] = far_first;
    }
    FFL__TRY(ffl__sort_ranked(&world->hooks, &list->order));
    ffl__mane_list_cut_slabs(most_slabs, list);
    ffl__mane_list_layer(list);
    for (size_t i = 0; i < list->order.count; i++) {
        const ffl__seen_mane *seen = ffl__mane_listed(list, i);
        const uint32_t *meshes = ffl__mane_at(world, seen->mane)->meshes;
        const uint32_t kind = ffl__hash_add(ffl__hash_add(meshes[0], meshes[1]), meshes[2]) & 127U;
        ((ffl__ranked *)list->order.items)[i].order =
            seen->layer << 8 | (seen->instance.closeness > 0 ? 0 : 128U) | kind;
    }
    return ffl__sort_ranked(&world->hooks, &list->order);
}

static ffl_result ffl__mane_list_reserve(const ffl_hooks *hooks, const ffl__mane *mane, ffl__mane_list *list)
{
    const size_t count = list->seen.count + 1;
    FFL__TRY(ffl__array_reserve(hooks, &list->seen, count, sizeof(ffl__seen_mane)));
    FFL__TRY(ffl__array_reserve(hooks, &list->order, count, sizeof(ffl__ranked)));
    return ffl__array_reserve(hooks, &list->rows, list->rows.count + ffl__mane_rows(mane), 4 * sizeof(float));
}

static ffl_result ffl__mane_list_add(const ffl__frame *frame, uint32_t mane, ffl__mane_list *list)
{
    FFL__TRY(ffl__mane_list_reserve(&frame->world->hooks, ffl__mane_at(frame->world, mane), list));
    if (ffl__mane_see(frame, mane, &list->rows, (ffl__seen_mane *)list->seen.items + list->seen.count))
        list->seen.count++;
    return FFL_OK;
}

void ffl__mane_list_empty(ffl__mane_list *list)
{
    list->seen.count = list->rows.count = list->order.count = 0;
    list->slab_count = 0;
}

static ffl_result ffl__mane_list_add_brick(const ffl__frame *frame, uint32_t brick, ffl__ranks *ranks,
                                           ffl__mane_list *list, ffl__sprites *sprites)
{
    const ffl_world *world = frame->world;
    const ffl__brick_ranks *ranked = NULL;
    FFL__TRY(ffl__ranks_of(world, brick, ranks, &ranked));
    for (uint32_t i = 0; i < ranked->mane_count; i++) {
        const uint32_t fire = ((const uint32_t *)ranks->fires.items)[ranked->first + i];
        const ffl__fire_state *state = ffl__fire_extra_of(world, ffl__fire_at(world, fire));
        if (!state || !ffl__fire_is_shown(world, ffl__fire_at(world, fire), frame->view->layer) ||
            ffl__pool_id(&world->fires, fire) == frame->view->first_person.id)
            continue;
        if (ffl__mane_at(world, state->mane)->is_entity)
            ffl__list_entity_flames(frame, state->mane, sprites);
        else if (!ffl__mane_at(world, state->mane)->host_parts)
            FFL__TRY(ffl__mane_list_add(frame, state->mane, list));
    }
    return FFL_OK;
}

ffl_result ffl__mane_list_build(const ffl__frame *frame, const ffl__cull *cull, ffl__ranks *ranks,
                                int most_slabs, ffl__mane_list *list, ffl__sprites *sprites)
{
    ffl__mane_list_empty(list);
    if (!ffl__manes_of(frame->world) || (frame->parts_off & FFL_PART_MANE))
        return FFL_OK;
    for (size_t i = 0; i < cull->effects.count; i++)
        FFL__TRY(
            ffl__mane_list_add_brick(frame, ffl__seen_at(&cull->effects, i).index, ranks, list, sprites));
    return ffl__mane_list_order(frame->world, most_slabs, list);
}

ffl_result ffl__mane_list_one(const ffl__frame *frame, uint32_t mane, ffl__mane_list *list)
{
    const ffl_world *world = frame->world;
    const uint32_t fire = ffl__mane_at(world, mane)->fire;
    ffl__mane_list_empty(list);
    if (!(frame->parts_off & FFL_PART_MANE) && !(ffl__fire_at(world, fire)->packed & FFL__IS_HIDDEN) &&
        ffl__pool_id(&world->fires, fire) != frame->view->first_person.id)
        FFL__TRY(ffl__mane_list_add(frame, mane, list));
    return ffl__mane_list_order(world, 1, list);
}

void ffl__mane_list_release(const ffl_hooks *hooks, ffl__mane_list *list)
{
    ffl__release(hooks, list->seen.items);
    ffl__release(hooks, list->rows.items);
    ffl__release(hooks, list->order.items);
}
