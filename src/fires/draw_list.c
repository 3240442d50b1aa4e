#include "fires/draw_list.h"

#define FFL__NEAR_GAP 10.0f            /* nodes to a brick */
#define FFL__CROWDED_BRICK 48          /* fires */
#define FFL__OUTLINE_FROM_PIXELS 24.0f /* of a flame's height */
#define FFL__IMPOSTOR_BELOW_PIXELS 26.0f
/* Of a model's grain. Fitted so that halving stays within 2/255 on the art of three games. */
#define FFL__COARSE_FROM_PIXELS 2150.0f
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
    const ffl__entry_rules rules = {
        {camera->eye[0] - setback * (double)camera->forward.x,
         camera->eye[1] - setback * (double)camera->forward.y,
         camera->eye[2] - setback * (double)camera->forward.z},
        camera->orthographic ? NULL : camera,
        !request->outlines ? 0
        : request->untuned ? FLT_MAX
                           : stepped / FFL__OUTLINE_FROM_PIXELS,
        request->untuned || !request->impostors ? 1e30f : stepped / FFL__IMPOSTOR_BELOW_PIXELS,
        focal / FFL__COARSE_FROM_PIXELS,
        request->untuned,
        request->untuned || camera->orthographic,
        request->layer};
    return rules;
}

/* A fire's flame from the eye, at its present size. Returns that size, or 0 if it has no shimmer. */
static float ffl__shimmering_flame(const ffl_world *world, uint32_t index, const ffl__draw_request *request,
                                   ffl__bounds *flame)
{
    const ffl__fire *stored = ffl__fire_at(world, index);
    float size = 0;
    if (ffl__fire_extra_of(world, stored)) {
        ffl__fire_state fire;
        ffl__fire_read(world, index, &fire);
        *flame = ffl__fire_flame_from(&fire, request->camera->eye);
        size = fire.layer == request->layer ? ffl__fire_size(&fire) : 0;
    } else {
        double position[3];
        ffl__fire_position(world, index, position);
        *flame = ffl__model_at(world, stored->model)->flame;
        flame->centre = ffl__add(flame->centre, ffl__from_eye(request->camera, position));
        size = request->layer == 0 ? sqrtf(ffl__fire_packed_intensity(stored)) : 0;
    }
    flame->centre.y -= (1 - size) * flame->half_size.y;
    flame->half_size = ffl__scale(flame->half_size, size);
    return index == request->no_shimmer || ffl__dot(flame->half_size, flame->half_size) <= 0 ? 0 : size;
}

static ffl_result ffl__list_shimmers(const ffl_world *world, const ffl__brick *brick,
                                     const ffl__draw_request *request, ffl__draw_list *list)
{
    /* A pixel takes one shimmer, so from this far a quarter of a crowd's cover it as well as all. */
    const bool crowded = !request->untuned && brick->fire_count >= FFL__CROWDED_BRICK &&
                         ffl__gap_squared(ffl__brick_box(brick, FFL__BRICK_SIDE, request->camera->eye)) >
                             FFL__NEAR_GAP * FFL__NEAR_GAP;
    const size_t room = list->unsorted_shimmers.count + brick->fire_count;
    FFL__TRY(ffl__array_reserve(&world->hooks, &list->unsorted_shimmers, room, sizeof(ffl__shimmer_quad)));
    FFL__TRY(ffl__array_reserve(&world->hooks, &list->ranked_shimmers, room, sizeof(ffl__ranked)));
    for (uint32_t i = brick->first; i != FFL__NONE; i = ffl__fire_at(world, i)->next_in_brick) {
        if (crowded && ffl__fire_at(world, i)->phase >> 8 & 3U)
            continue;
        ffl__bounds flame;
        const float size = ffl__shimmering_flame(world, i, request, &flame);
        ffl__shimmer_quad *quad =
            (ffl__shimmer_quad *)list->unsorted_shimmers.items + list->unsorted_shimmers.count;
        if (size < 0.05f ||
            ffl__dot(flame.centre, flame.centre) >= request->shimmer_range * request->shimmer_range ||
            !ffl__shimmer_quad_make(request->camera, flame, ffl__fire_at(world, i)->phase,
                                    request->shimmer_range, quad, &list->shimmer_screen))
            continue;
        quad->bend *= ffl__min(4 * size, 1);
        list->largest_bend = ffl__max(list->largest_bend, quad->bend);
        const ffl__ranked ranked = {ffl__sortable(quad->distance) >> 8,
                                    (uint32_t)list->unsorted_shimmers.count++};
        ((ffl__ranked *)list->ranked_shimmers.items)[list->ranked_shimmers.count++] = ranked;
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
    const float gap_squared = ffl__gap_squared(ffl__brick_box(brick, FFL__BRICK_SIDE, list->rules.eye));
    const float shimmer_gap = request->shimmer_range + brick->reach;
    if (request->shimmer_range > 0 &&
        (list->setback > 0 ? ffl__gap_squared(ffl__brick_box(brick, FFL__BRICK_SIDE, request->camera->eye))
                           : gap_squared) < shimmer_gap * shimmer_gap)
        FFL__TRY(ffl__list_shimmers(world, brick, request, list));
    if (!request->with_cards)
        return FFL_OK;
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
        ffl__bounds inside_out = ffl__brick_box(region, FFL__REGION_SIDE, request->camera->eye);
        inside_out.half_size = ffl__scale(inside_out.half_size, -1);
        const bool wholly_seen = ffl__camera_sees(request->camera, inside_out);
        for (uint32_t brick = region->first; brick != FFL__NONE; brick = ffl__brick_at(world, brick)->next)
            if (wholly_seen ||
                ffl__brick_is_seen(request->camera, ffl__brick_at(world, brick), FFL__BRICK_SIDE))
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
