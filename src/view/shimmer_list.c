/* Sizes each fire's quad of hot air, and its bend. */
#include "view/shimmer_list.h"

#include "blaze/bodies.h"
#include "blaze/patches.h"
#include "model/flicker.h"

#define FFL__SHIMMER_RANGE 24.0f            /* nodes */
#define FFL__BLAZE_SHIMMER_RANGES 2.5f      /* times that */
#define FFL__CROWD_SHIMMER_RANGE 6.0f       /* nodes, for three in four */
#define FFL__CROWDED_BRICK 48               /* fires */
#define FFL__SHIMMER_PEAK_BEND 0.012f       /* share of the screen's height */
#define FFL__SHIMMER_FROM_HEIGHT 0.3f       /* share of the flame's height */
#define FFL__SHIMMER_FULL_BEND_WITHIN 0.75f /* nodes; the bend falls with distance beyond it */

/* `flame` is from the eye; the shimmer is gone by `range`. False if none of it is in view. Otherwise
   `screen` grows to hold it. */
static bool ffl__shimmer_quad_make(const ffl__camera *camera, ffl__bounds flame, uint32_t phase, float range,
                                   ffl__shimmer_quad *quad, ffl__screen_box *screen)
{
    const float widest =
        ffl__max(ffl__max(flame.half_size.x, flame.half_size.z), flame.half_size.y) + FFL__SHIMMER_RISE;
    const ffl__bounds around = {flame.centre, {widest, widest + FFL__SHIMMER_RISE, widest}};
    if (!ffl__camera_sees(camera, around))
        return false;
    /* From part of the way up: a flame's foot is too dense to see any bending through. */
    const float skipped = FFL__SHIMMER_FROM_HEIGHT * 2 * flame.half_size.y;
    const float air_half_height = flame.half_size.y + (FFL__SHIMMER_RISE - skipped) / 2;
    quad->centre = ffl__add(flame.centre, ffl__vec(0, (FFL__SHIMMER_RISE + skipped) / 2, 0));
    quad->distance = ffl__length(flame.centre);
    const float to_quad = ffl__length(quad->centre);
    if (quad->distance >= range || to_quad < 1e-3f)
        return false;

    const ffl__vec3 ahead = ffl__scale(quad->centre, 1 / to_quad);
    const float level = sqrtf(ahead.x * ahead.x + ahead.z * ahead.z); /* 0 from straight above */
    const ffl__vec3 right =
        level > 1e-4f ? ffl__vec(ahead.z / level, 0, -ahead.x / level) : ffl__vec(1, 0, 0);
    const float flame_radius = ffl__max(flame.half_size.x, flame.half_size.z);
    const float radius = flame_radius + 0.1f;
    /* The outline of an upright ellipsoid, so that it also shows from overhead. */
    const float half_height = ffl__length(ffl__vec(air_half_height * level, radius * ahead.y, 0));
    quad->right = ffl__scale(right, radius);
    quad->up = ffl__scale(ffl__cross(ahead, right), half_height);

    const float by_size =
        ffl__min(sqrtf(2.5f * ffl__max(flame_radius, flame.half_size.y)), 1); /* a candle bends less air */
    const float by_distance =
        FFL__SHIMMER_FULL_BEND_WITHIN / ffl__max(quad->distance, FFL__SHIMMER_FULL_BEND_WITHIN);
    quad->bend = FFL__SHIMMER_PEAK_BEND * by_size * by_distance *
                 (1 - ffl__smoothstep(range / 2, range, quad->distance));
    quad->phase = (float)(ffl__phase_bits(phase) & 1023U) / 1024;
    const ffl__bounds box = {quad->centre, ffl__add(ffl__abs(quad->right), ffl__abs(quad->up))};
    if (!ffl__camera_sees(camera, box))
        return false;
    ffl__screen_box_add(screen, ffl__screen_box_round(camera, box));
    return true;
}

/* A fire's flame from the eye, at its present size. Returns that size, or 0 if it has no shimmer. */
static float ffl__shimmering_flame(const ffl__frame *frame, const ffl__brick *brick, const ffl__fire *stored,
                                   ffl__bounds *flame)
{
    const ffl_world *world = frame->world;
    const uint64_t unseen = frame->view->first_person.id;
    if (!ffl__fire_is_shown(world, stored, frame->view->layer) ||
        (stored->index == (uint32_t)unseen && ffl__pool_holds(&world->fires, unseen)))
        return 0;
    const ffl__fire_state *extra = ffl__fire_extra_of(world, stored);
    const float size = sqrtf(ffl__fire_heat(world, stored));
    double position[3];
    ffl__position_in_brick(world, brick, stored, position);
    *flame = extra && stored->model == FFL__NONE ? extra->flame : ffl__model_at(world, stored->model)->flame;
    if (extra)
        *flame = ffl__bounds_moved(*flame, extra->basis, ffl__vec(0, 0, 0));
    flame->centre = ffl__add(flame->centre, ffl__from_eye(&frame->camera, position));
    flame->centre.y -= (1 - size) * flame->half_size.y;
    flame->half_size = ffl__scale(flame->half_size, size);
    return ffl__dot(flame->half_size, flame->half_size) <= 0 ? 0 : size;
}

static bool ffl__has_blaze_shimmer(const ffl__frame *frame)
{
    return !(frame->parts_off & FFL_PART_TONGUES) && frame->view->layer == 0;
}

static bool ffl__brick_is_within(const ffl__brick *brick, ffl__seen_brick seen, float range)
{
    return seen.gap_squared < (range + brick->reach) * (range + brick->reach);
}

static ffl_result ffl__list_shimmers(const ffl__frame *frame, ffl__seen_brick seen, float range,
                                     ffl__shimmer_list *list)
{
    const ffl_world *world = frame->world;
    const ffl__brick *brick = ffl__brick_at(world, seen.index);
    if (!ffl__brick_is_within(brick, seen, range))
        return FFL_OK;
    /* Under tall tongues, a fire's own faint bend would only keep out theirs, which is whole by half the
       range. */
    const ffl__patch *patch = ffl__has_blaze_shimmer(frame) ? ffl__patch_of(world, brick) : NULL;
    if (patch)
        range *= 1 - 0.5f * ffl__smoothstep(1, 3, patch->shown_body.rise);
    if (!ffl__brick_is_within(brick, seen, range))
        return FFL_OK;
    /* A pixel takes one shimmer, so behind the first few of a crowd, a quarter cover it as well as all. */
    const float crowd_range = frame->view->untuned || brick->fire_count < FFL__CROWDED_BRICK
                                  ? range
                                  : ffl__min(range, FFL__CROWD_SHIMMER_RANGE);
    const size_t room = list->quads.count + brick->fire_count;
    FFL__TRY(ffl__array_reserve(&world->hooks, &list->quads, room, sizeof(ffl__shimmer_quad)));
    FFL__TRY(ffl__array_reserve(&world->hooks, &list->ranked, room, sizeof(ffl__ranked)));
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk);) {
        const uint32_t phase = walk.fire->phase;
        const float own_range = phase >> 8 & 3U ? crowd_range : range;
        if (!ffl__brick_is_within(brick, seen, own_range))
            continue;
        ffl__bounds flame;
        const float size = ffl__shimmering_flame(frame, brick, walk.fire, &flame);
        ffl__shimmer_quad *quad = (ffl__shimmer_quad *)list->quads.items + list->quads.count;
        if (size < 0.05f || ffl__dot(flame.centre, flame.centre) >= own_range * own_range ||
            !ffl__shimmer_quad_make(&frame->camera, flame, phase, own_range, quad, &list->screen))
            continue;
        quad->bend *= ffl__min(4 * size, 1);
        list->margin = ffl__max(list->margin, quad->bend * (float)frame->target.pixels.height + 3);
        const ffl__ranked ranked = {ffl__sortable(quad->distance) >> 8, (uint32_t)list->quads.count++};
        ((ffl__ranked *)list->ranked.items)[list->ranked.count++] = ranked;
    }
    return FFL_OK;
}

/* Round a patch's tongues and the air over them, from its middle. A stack counts as it grows, so that the
   bounds never jump. */
static ffl__bounds ffl__patch_hot_air(const ffl__patch *patch, float lag)
{
    const ffl__vec3 source = patch->shown_body.source;
    ffl__box box = ffl__box_empty();
    for (uint32_t i = 0; i < FFL__STACKS; i++) {
        const ffl__stack shown = ffl__shown_stack(patch, i, lag), *stack = &shown;
        const float grown = ffl__min(stack->rise / 1.5f, 1);
        const ffl__vec3 root = ffl__add(source, ffl__scale(ffl__sub(stack->root, source), grown));
        ffl__box_add(&box, ffl__add(root, ffl__vec(-1.5f, 0, -1.5f)));
        ffl__box_add(&box, ffl__add(root, ffl__vec(1.5f, 1.7f * stack->rise, 1.5f)));
    }
    return ffl__box_bounds(box);
}

/* One quad over all of a patch's tongues. It is large, so it shows from farther off. */
static ffl_result ffl__list_blaze_shimmer(const ffl__frame *frame, const ffl__patch *patch, float range,
                                          ffl__shimmer_list *list)
{
    const ffl__body *body = &patch->shown_body;
    if (body->rise < 1 || body->share <= 0)
        return FFL_OK;
    double middle[3];
    ffl__patch_middle(patch, middle);
    const ffl__vec3 from_eye = ffl__from_eye(&frame->camera, middle);
    if (ffl__length(from_eye) > range + FFL__BRICK_SIDE + FFL__TALLEST_RISE)
        return FFL_OK;
    ffl__bounds air = ffl__patch_hot_air(patch, ffl__stacks_lag(patch, frame->world->blazes->clock));
    air.centre = ffl__add(air.centre, from_eye);
    ffl__shimmer_quad quad;
    if (!ffl__shimmer_quad_make(&frame->camera, air, patch->seed, range, &quad, &list->screen))
        return FFL_OK;
    quad.bend *= ffl__min(body->rise - 1, 5) * ffl__min(body->share * body->heat / 8, 1) *
                 ffl__min(quad.distance / 12, 1);
    list->margin = ffl__max(list->margin, quad.bend * (float)frame->target.pixels.height + 3);
    const ffl__ranked ranked = {ffl__sortable(quad.distance) >> 8, (uint32_t)list->quads.count};
    FFL__TRY(ffl__array_push(&frame->world->hooks, &list->quads, &quad, sizeof quad));
    return ffl__array_push(&frame->world->hooks, &list->ranked, &ranked, sizeof ranked);
}

static float ffl__shimmer_range(const ffl__frame *frame)
{
    const ffl_view *view = frame->view;
    if (view->cutout || (frame->parts_off & FFL_PART_SHIMMER) || view->quality >= FFL_QUALITY_LOW)
        return 0;
    const float kept = ffl__clamp(2 * frame->detail - 1, 0, 1); /* it is the first to go */
    const float range =
        kept * (view->quality == FFL_QUALITY_MEDIUM ? FFL__SHIMMER_RANGE / 2 : FFL__SHIMMER_RANGE);
    return view->draw_distance > 0 ? ffl__min(range, view->draw_distance) : range;
}

ffl_result ffl__shimmer_list_build(const ffl__frame *frame, const ffl__cull *cull, ffl__shimmer_list *list)
{
    const float range = ffl__shimmer_range(frame);
    list->quads.count = list->ranked.count = 0;
    list->screen = ffl__screen_box_empty();
    list->margin = 3;
    for (size_t i = 0; i < cull->flames.count && range > 0; i++)
        FFL__TRY(ffl__list_shimmers(frame, ffl__seen_at(&cull->flames, i), range, list));
    const bool has_tongues = range > 0 && ffl__has_blaze_shimmer(frame);
    for (uint32_t i = 0; has_tongues && i < ffl__pool_end(&frame->world->blazes->patches); i++)
        FFL__TRY(ffl__list_blaze_shimmer(frame, ffl__patch_in_turn(frame->world, i),
                                         ffl__min(FFL__BLAZE_SHIMMER_RANGES * range, frame->camera.range),
                                         list));
    return ffl__sort_ranked(&frame->world->hooks, &list->ranked);
}

void ffl__shimmer_list_release(const ffl_hooks *hooks, ffl__shimmer_list *list)
{
    ffl__release(hooks, list->quads.items);
    ffl__release(hooks, list->ranked.items);
}
