/* Tests regions, and then their bricks, each with the margins that its flames and its effects need. */
#include "view/cull.h"

#include "view/effects_bounds.h"

typedef struct ffl__culling {
    const ffl__frame *frame;
    ffl__cull *cull;
    bool has_plumes; /* smoke or embers */
    float widest_bed;
    ffl_result result;
} ffl__culling;

static ffl__bounds ffl__widened(ffl__bounds box, float margin)
{
    box.half_size = ffl__add(box.half_size, ffl__vec(margin, margin, margin));
    return box;
}

static ffl__bounds ffl__inside_out(ffl__bounds box)
{
    box.half_size = ffl__scale(box.half_size, -1);
    return box;
}

/* A brick's reach is at least its flames' height and radius together. */
static float ffl__body_margin(const ffl__culling *culling, float reach)
{
    return 1.7f * reach + culling->widest_bed;
}

/* How far from the box a brick's or a region's effects can show; negative if it can have none. */
static float ffl__effects_margin(const ffl__culling *culling, const ffl__brick *brick, ffl__bounds box)
{
    const float distance = culling->has_plumes ? ffl__effect_distance(&culling->frame->camera, box) : FLT_MAX;
    if (distance >= FFL__PLUME_RANGE)
        return brick->has_bodies ? ffl__body_margin(culling, brick->reach) : -1;
    return ffl__body_margin(culling, brick->reach) +
           (culling->frame->world->blocks ? FFL__DRAUGHT_RISE : 0.0f) +
           3 * ffl__plume_height(brick->reach) *
               ffl__crowd_swell((float)brick->fire_count, distance + 4 * box.half_size.x);
}

/* A far brick is drawn whole, so one that the range cuts through is asked whether it has anything to show. */
static bool ffl__has_fire_in_range(const ffl__culling *culling, const ffl__brick *brick, ffl__bounds box)
{
    const ffl_world *world = culling->frame->world;
    const ffl__camera *camera = &culling->frame->camera;
    const float margin = brick->has_bodies ? ffl__body_margin(culling, brick->reach) : brick->reach;
    if (ffl__camera_reaches(camera, ffl__inside_out(box)))
        return true;
    if (!ffl__camera_reaches(camera, ffl__widened(box, margin)))
        return false;
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk);) {
        double position[3];
        ffl__position_in_brick(world, brick, walk.fire, position);
        const ffl__bounds fire = {ffl__from_eye(camera, position), {margin, margin, margin}};
        if (ffl__camera_reaches(camera, fire))
            return true;
    }
    return false;
}

static void ffl__cull_brick(const ffl__culling *culling, uint32_t index, bool is_wholly_seen)
{
    const ffl__frame *frame = culling->frame;
    const ffl__brick *brick = ffl__brick_at(frame->world, index);
    if (!(brick->layers >> (frame->view->layer % 32) & 1U))
        return;
    const ffl__bounds box = ffl__brick_box(brick, FFL__BRICK_SIDE, frame->camera.eye);
    const float margin = ffl__effects_margin(culling, brick, box);
    const bool flames = is_wholly_seen ||
                        ffl__camera_sees(&frame->camera, ffl__widened(box, brick->reach + FFL__SHIMMER_RISE));
    const bool effects =
        margin >= 0 && (flames || ffl__camera_sees(&frame->camera, ffl__widened(box, margin)));
    if ((!flames && !effects) || (!is_wholly_seen && !ffl__has_fire_in_range(culling, brick, box)))
        return;
    const ffl__seen_brick seen = {index, ffl__gap_squared(box)};
    ffl__cull *cull = culling->cull;
    if (flames)
        ((ffl__seen_brick *)cull->flames.items)[cull->flames.count++] = seen;
    if (effects)
        ((ffl__seen_brick *)cull->effects.items)[cull->effects.count++] = seen;
}

static ffl_result ffl__cull_reserve(const ffl_hooks *hooks, size_t more, ffl__cull *cull)
{
    FFL__TRY(ffl__array_reserve(hooks, &cull->flames, cull->flames.count + more, sizeof(ffl__seen_brick)));
    return ffl__array_reserve(hooks, &cull->effects, cull->effects.count + more, sizeof(ffl__seen_brick));
}

static void ffl__cull_region(void *user, uint32_t index)
{
    const size_t across = FFL__REGION_SIDE / FFL__BRICK_SIDE;
    ffl__culling *culling = (ffl__culling *)user;
    const ffl_world *world = culling->frame->world;
    const ffl__camera *camera = &culling->frame->camera;
    const ffl__brick *region = ffl__region_at(world, index);
    const ffl__bounds box = ffl__brick_box(region, FFL__REGION_SIDE, camera->eye);
    if (culling->result != FFL_OK || !(region->layers >> (culling->frame->view->layer % 32) & 1U))
        return;
    const float margin =
        ffl__max(region->reach + FFL__SHIMMER_RISE, ffl__effects_margin(culling, region, box));
    if (!ffl__camera_sees(camera, ffl__widened(box, margin)))
        return;
    const bool is_wholly_seen = ffl__camera_sees(camera, ffl__inside_out(box));
    culling->result = ffl__cull_reserve(&world->hooks, across * across * across, culling->cull);
    for (uint32_t i = region->first; i != FFL__NONE && culling->result == FFL_OK;
         i = ffl__brick_at(world, i)->next)
        ffl__cull_brick(culling, i, is_wholly_seen);
}

ffl_result ffl__cull_bricks(const ffl__frame *frame, ffl__cull *cull)
{
    const ffl_world *world = frame->world;
    const ffl__living *living = ffl__living_of(world);
    ffl__culling culling;
    culling.frame = frame;
    culling.cull = cull;
    culling.has_plumes = !frame->view->cutout && (~frame->parts_off & (FFL_PART_SMOKE | FFL_PART_EMBERS));
    culling.widest_bed = living ? living->widest_bed : 0;
    culling.result = FFL_OK;
    cull->flames.count = cull->effects.count = 0;
    /* Margins are along each axis, and so up to the root of three longer than that. */
    const float radius = frame->camera.farthest + 1.74f * ffl__body_margin(&culling, world->largest_reach);
    ffl__regions_near(world, frame->camera.eye, radius, ffl__cull_region, &culling);
    return culling.result;
}

void ffl__cull_release(const ffl_hooks *hooks, ffl__cull *cull)
{
    ffl__array_release(hooks, &cull->flames);
    ffl__array_release(hooks, &cull->effects);
}
