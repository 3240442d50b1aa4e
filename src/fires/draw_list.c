#include "fires/draw_list.h"

#define FFL__NEAR_GAP 12.0f            /* nodes to a brick */
#define FFL__OUTLINE_FROM_PIXELS 32.0f /* of a flame's height */
#define FFL__IMPOSTOR_BELOW_PIXELS 12.0f
#define FFL__COARSE_FROM_PIXELS 4.0f /* of a texel */
/* Parallel rays are ordered from this far behind the eye, where distance is all but depth. */
#define FFL__ORTHOGRAPHIC_SETBACK 1024.0f

static void ffl__draw_list_clear(ffl__draw_list *list)
{
    ffl__entries_begin(&list->near_cards);
    list->far_bricks.count = list->shimmers.count = list->unsorted_shimmers.count =
        list->ranked_shimmers.count = 0;
    list->shimmer_screen = ffl__screen_box_empty();
    list->largest_bend = 0;
    list->bricks_seen = 0;
}

static ffl__entry_rules ffl__rules_for(const ffl__draw_request *request, double setback)
{
    const ffl__camera *camera = request->camera;

    const float focal =
        ffl__camera_focal(camera) * request->screen_height * (camera->orthographic ? (float)setback : 1);
    /* In quarter octaves, so that a zoom or a jitter does not make the far bricks over each frame. */
    const float stepped =
        exp2f(floorf(4 * log2f(ffl__max(focal * ffl__mix(0.25f, 1, request->detail), 1e-3f)) + 0.5f) / 4);
    const ffl__entry_rules rules = {{camera->eye[0] - setback * (double)camera->forward.x,
                                     camera->eye[1] - setback * (double)camera->forward.y,
                                     camera->eye[2] - setback * (double)camera->forward.z},
                                    camera->orthographic ? NULL : camera,
                                    !request->outlines ? 0
                                    : request->untuned ? FLT_MAX
                                                       : stepped / FFL__OUTLINE_FROM_PIXELS,
                                    request->untuned ? FLT_MAX : stepped / FFL__IMPOSTOR_BELOW_PIXELS,
                                    focal / FFL__COARSE_FROM_PIXELS,
                                    request->untuned,
                                    request->layer};
    return rules;
}

static ffl_result ffl__list_shimmers(const ffl_world *world, const ffl__brick *brick,
                                     const ffl__draw_request *request, ffl__draw_list *list)
{
    for (uint32_t i = brick->first; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_brick) {
        ffl__fire_state fire;
        ffl__fire_read(world, i, &fire);
        const float size = ffl__fire_size(&fire);
        if (fire.layer != request->layer || i == request->no_shimmer || size < 0.05f ||
            ffl__dot(fire.flame.half_size, fire.flame.half_size) <= 0)
            continue;
        ffl__bounds flame = ffl__fire_flame_from(&fire, request->camera->eye);
        flame.centre.y -= (1 - size) * flame.half_size.y;
        flame.half_size = ffl__scale(flame.half_size, size);
        ffl__shimmer_quad quad;
        if (!ffl__shimmer_quad_make(request->camera, flame, fire.phase, request->shimmer_range, &quad,
                                    &list->shimmer_screen))
            continue;
        quad.bend *= ffl__min(4 * size, 1);
        list->largest_bend = ffl__max(list->largest_bend, quad.bend);
        const ffl__ranked ranked = {ffl__sortable(quad.distance), (uint32_t)list->unsorted_shimmers.count};
        FFL__TRY(ffl__array_push(&world->hooks, &list->unsorted_shimmers, &quad, sizeof quad));
        FFL__TRY(ffl__array_push(&world->hooks, &list->ranked_shimmers, &ranked, sizeof ranked));
    }
    return FFL_OK;
}

static bool ffl__brick_is_seen(const ffl__camera *camera, const ffl__brick *brick, int side)
{
    ffl__bounds box = ffl__brick_box(brick, side, camera->eye);
    const float margin = brick->reach + FFL__SHIMMER_RISE;
    box.half_size = ffl__add(box.half_size, ffl__vec(margin, margin, margin));
    return ffl__camera_sees(camera, box);
}

/* Along any ray the gap to a brick only grows, so it orders bricks whose fires stay within them. */
static ffl_result ffl__list_brick(const ffl_world *world, uint32_t index, const ffl__draw_request *request,
                                  ffl__draw_list *list)
{
    const ffl__brick *brick = ffl__brick_at(world, index);
    list->bricks_seen++;
    const float shimmer_gap = request->shimmer_range + brick->reach;
    if (request->shimmer_range > 0 &&
        ffl__gap_squared(ffl__brick_box(brick, FFL__BRICK_SIDE, request->camera->eye)) <
            shimmer_gap * shimmer_gap)
        FFL__TRY(ffl__list_shimmers(world, brick, request, list));
    if (!request->with_cards)
        return FFL_OK;
    const float gap_squared = ffl__gap_squared(ffl__brick_box(brick, FFL__BRICK_SIDE, list->rules.eye));
    if (request->untuned || gap_squared < FFL__NEAR_GAP * FFL__NEAR_GAP)
        return ffl__entries_add_brick(world, brick, &list->rules, &list->near_cards);
    const ffl__ranked ranked = {~ffl__sortable(gap_squared), index};
    return ffl__array_push(&world->hooks, &list->far_bricks, &ranked, sizeof ranked);
}

ffl_result ffl__draw_list_build(const ffl_world *world, const ffl__draw_request *request,
                                ffl__draw_list *list)
{
    const ffl_hooks *hooks = &world->hooks;
    ffl__draw_list_clear(list);
    list->setback = request->camera->orthographic ? FFL__ORTHOGRAPHIC_SETBACK : 0;
    list->rules = ffl__rules_for(request, (double)list->setback);
    for (uint32_t i = 0; i < ffl__pool_end(&world->regions); i++) {
        const ffl__brick *region = ffl__region_at(world, i);
        if (!ffl__pool_live(&world->regions, i) ||
            !ffl__brick_is_seen(request->camera, region, FFL__REGION_SIDE))
            continue;
        for (uint32_t brick = region->first; brick != FFL__NONE; brick = ffl__brick_at(world, brick)->next)
            if (ffl__brick_is_seen(request->camera, ffl__brick_at(world, brick), FFL__BRICK_SIDE))
                FFL__TRY(ffl__list_brick(world, brick, request, list));
    }
    FFL__TRY(ffl__entries_finish(hooks, 0, &list->near_cards));
    FFL__TRY(ffl__sort_ranked(hooks, &list->far_bricks));
    FFL__TRY(ffl__sort_ranked(hooks, &list->ranked_shimmers));
    const size_t count = list->ranked_shimmers.count;
    FFL__TRY(ffl__array_reserve(hooks, &list->shimmers, count, sizeof(ffl__shimmer_quad)));
    for (size_t i = 0; i < count; i++)
        ((ffl__shimmer_quad *)list->shimmers.items)[i] =
            ((const ffl__shimmer_quad *)
                 list->unsorted_shimmers.items)[((const ffl__ranked *)list->ranked_shimmers.items)[i].index];
    list->shimmers.count = count;
    return FFL_OK;
}

void ffl__draw_list_release(const ffl_hooks *hooks, ffl__draw_list *list)
{
    ffl__entries_release(hooks, &list->near_cards);
    ffl__release(hooks, list->far_bricks.items);
    ffl__release(hooks, list->shimmers.items);
    ffl__release(hooks, list->unsorted_shimmers.items);
    ffl__release(hooks, list->ranked_shimmers.items);
}
