#include "fires/draw_list.h"

#include "fires/group.h"
#include "fires/models.h"

#include <string.h>

/* The bits of floats that are not negative sort as the floats do. */
static uint32_t ffl__sortable(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A stable radix sort, so that cards which tie keep their order from frame to frame. An even number
   of passes leaves the result in `items`. */
static void ffl__sort_by_order(ffl__listed_card *items, ffl__listed_card *spare, size_t count)
{
    for (int shift = 0; shift < 32; shift += 8) {
        size_t next[257] = {0};
        for (size_t i = 0; i < count; i++)
            next[(items[i].order >> shift & 255U) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            next[digit] += next[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[next[items[i].order >> shift & 255U]++] = items[i];
        ffl__listed_card *sorted = spare;
        spare = items;
        items = sorted;
    }
}

static bool ffl__card_faces_eye(const ffl__card *card, const ffl__vec3 basis[3], ffl__vec3 from_eye)
{
    const ffl__vec3 front = card->face.front;
    if (front.x == 0 && front.y == 0 && front.z == 0)
        return true;
    /* Normals move by the inverse transpose: the cofactors, with the determinant's sign. */
    const ffl__vec3 cofactors[3] = {ffl__cross(basis[1], basis[2]), ffl__cross(basis[2], basis[0]),
                                    ffl__cross(basis[0], basis[1])};
    const bool mirrored = ffl__dot(basis[0], cofactors[0]) < 0;
    return (ffl__dot(ffl__apply(cofactors, front), from_eye) < 0) != mirrored;
}

static ffl_result ffl__list_cards(const ffl_world *world, uint32_t index, ffl__vec3 from_eye,
                                  ffl__draw_list *list)
{
    const ffl__fire *fire = ffl__fire_at(world, index);
    const ffl__model *model = ffl__model_at(world, fire->model);
    FFL__TRY(ffl__array_reserve(&world->hooks, &list->cards, list->cards.count + model->card_count,
                                sizeof(ffl__listed_card)));
    for (uint32_t i = 0; i < model->card_count; i++) {
        const ffl__vec3 centre = ffl__add(from_eye, ffl__apply(fire->basis, model->cards[i].centre));
        const ffl__listed_card listed = {index, model->first_card + i,
                                         ~ffl__sortable(ffl__dot(centre, centre))};
        if (ffl__card_faces_eye(&model->cards[i], fire->basis, centre))
            ((ffl__listed_card *)list->cards.items)[list->cards.count++] = listed;
    }
    list->fire_count++;
    return FFL_OK;
}

static ffl_result ffl__list_group(const ffl_world *world, const ffl__group *group, const ffl__camera *camera,
                                  bool with_cards, float shimmer_range, ffl__draw_list *list)
{
    for (uint32_t i = group->first_fire; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_group) {
        const ffl__fire *fire = ffl__fire_at(world, i);
        const ffl__model *model = ffl__model_at(world, fire->model);
        if (model->card_count == 0)
            continue;
        const ffl__vec3 from_eye = ffl__from_eye(camera, fire->position);
        if (with_cards && ffl__camera_sees(camera, ffl__bounds_moved(model->bounds, fire->basis, from_eye)))
            FFL__TRY(ffl__list_cards(world, i, from_eye, list));
        ffl__shimmer_quad quad;
        if (shimmer_range > 0 &&
            ffl__shimmer_quad_make(camera, ffl__bounds_moved(model->flame, fire->basis, from_eye),
                                   fire->phase, shimmer_range, &quad, &list->shimmer_screen)) {
            ffl__array *quads = &list->unsorted_shimmers;
            FFL__TRY(ffl__array_reserve(&world->hooks, quads, quads->count + 1, sizeof quad));
            ((ffl__shimmer_quad *)quads->items)[quads->count++] = quad;
        }
    }
    return FFL_OK;
}

static ffl_result ffl__draw_list_sort(const ffl_hooks *hooks, ffl__draw_list *list)
{
    const size_t shimmer_count = list->unsorted_shimmers.count;
    FFL__TRY(ffl__array_reserve(hooks, &list->spare, list->cards.count + 2 * shimmer_count,
                                sizeof(ffl__listed_card)));
    FFL__TRY(ffl__array_reserve(hooks, &list->shimmers, shimmer_count, sizeof(ffl__shimmer_quad)));
    ffl__listed_card *spare = (ffl__listed_card *)list->spare.items;
    ffl__sort_by_order((ffl__listed_card *)list->cards.items, spare, list->cards.count);
    if (shimmer_count == 0)
        return FFL_OK;

    const ffl__shimmer_quad *quads = (const ffl__shimmer_quad *)list->unsorted_shimmers.items;
    for (size_t i = 0; i < shimmer_count; i++) {
        spare[i].card = (uint32_t)i;
        spare[i].order = ffl__sortable(quads[i].distance);
    }
    ffl__sort_by_order(spare, spare + shimmer_count, shimmer_count);
    for (size_t i = 0; i < shimmer_count; i++)
        ((ffl__shimmer_quad *)list->shimmers.items)[i] = quads[spare[i].card];
    list->shimmers.count = shimmer_count;
    return FFL_OK;
}

ffl_result ffl__draw_list_build(ffl_world *world, const ffl__camera *camera, bool with_cards,
                                float shimmer_range, ffl__draw_list *list)
{
    const ffl__screen_box nowhere = {{1, 1}, {-1, -1}};
    list->cards.count = list->shimmers.count = list->unsorted_shimmers.count = 0;
    list->shimmer_screen = nowhere;
    list->fire_count = 0;
    ffl__models_number_cards(world);
    for (uint32_t i = 0; i < ffl__pool_end(&world->groups); i++) {
        ffl__group *group = ffl__group_at(world, i);
        if (!ffl__pool_live(&world->groups, i) || group->first_fire == FFL__NONE)
            continue;
        ffl__group_measure(world, group);
        const ffl__box box = {ffl__from_eye(camera, group->low), ffl__from_eye(camera, group->high)};
        ffl__bounds bounds = ffl__box_bounds(box);
        /* A group can be millions of nodes across; leave room for the floats' rounding. */
        bounds.half_size = ffl__scale(bounds.half_size, 1.00001f);
        const ffl__vec3 beyond = ffl__sub(ffl__abs(bounds.centre), bounds.half_size);
        /* Shimmer rises out of the box, so it goes by distance and not by the view. */
        const bool shimmers =
            shimmer_range > 0 && ffl__max(ffl__max(beyond.x, beyond.y), beyond.z) < shimmer_range;
        const bool seen = with_cards && ffl__camera_sees(camera, bounds);
        if (seen || shimmers)
            FFL__TRY(ffl__list_group(world, group, camera, seen, shimmers ? shimmer_range : 0, list));
    }
    return ffl__draw_list_sort(&world->hooks, list);
}

void ffl__draw_list_release(const ffl_hooks *hooks, ffl__draw_list *list)
{
    ffl__release(hooks, list->cards.items);
    ffl__release(hooks, list->shimmers.items);
    ffl__release(hooks, list->spare.items);
    ffl__release(hooks, list->unsorted_shimmers.items);
}
