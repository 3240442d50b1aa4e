/* The host's calls: they check events, queue them, and show them as flames and char. */
#include "blaze/scorches.h"
#include "burn/nodes.h"
#include "fires/lifecycle.h"
#include "fires/models.h"
#include "living/life.h"
#include "spread/cells.h"
#include "spread/laws.h"
#include "spread/wire.h"

#include <string.h>

#define FFL__EVENTS_AT_ONCE 256 /* about a tenth of a millisecond */

static ffl_result ffl__burn_clear_box(ffl_burn *burn, const ffl_spread_box *box)
{
    (void)ffl__scorches_clear(burn->world, burn, box);
    return ffl__burn_starve(burn, box);
}

static void ffl__burn_trim(ffl_burn *burn)
{
    const ffl_hooks *hooks = &burn->world->hooks;
    ffl__world_trim(burn->world);
    if (ffl__pool_trim(hooks, &burn->plots)) {
        ffl__key_map_trim(hooks, &burn->places);
        ffl__array_trim(hooks, &burn->queue, burn->queue.count, sizeof(ffl_spread_event));
    }
}

ffl_result ffl_burn_create(ffl_world *world, const ffl_burn_desc *desc, ffl_burn **out)
{
    if (out)
        *out = NULL;
    FFL__REQUIRE(world, desc && out);
    if (desc->fire.transform || desc->fire.shape.type != FFL_SHAPE_FIRELIKE)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "a burn's fire is firelike, with no transform");
    if (desc->block_texels < 0 || desc->block_texels > 256)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "block_texels is %d; it must be 0 to 256",
                         (int)desc->block_texels);
    FFL__TRY(ffl__bursts_reserve(world));
    /* A trial fire finds a bad desc now, and not at the first event. */
    ffl_fire_desc fire = desc->fire;
    ffl_fire trial;
    fire.joins = true;
    FFL__TRY(ffl_fire_place(world, &fire, &trial));
    ffl_burn *burn = (ffl_burn *)ffl__allocate(&world->hooks, 1, sizeof *burn);
    if (burn) {
        burn->held_model = ffl__fire_at(world, (uint32_t)trial.id)->model;
        ffl__model_at(world, burn->held_model)->users++;
    }
    ffl__fire_discard(world, &trial);
    if (!burn)
        return FFL_ERROR_OUT_OF_MEMORY;
    burn->world = world;
    burn->fire = fire;
    world->blazes->block_texels = (float)desc->block_texels;
    world->blazes->block_art = fire.material;
    burn->fire.shape.neighbours = 0;
    ffl__burn_nodes_init(burn);
    *out = burn;
    return FFL_OK;
}

void ffl_burn_destroy(ffl_burn *burn)
{
    if (!burn)
        return;
    ffl__burn_nodes_release(burn);
    (void)ffl__scorches_clear(burn->world, burn, NULL);
    ffl__model_release(burn->world, burn->held_model);
    const ffl_hooks *hooks = &burn->world->hooks;
    ffl__world_trim(burn->world);
    ffl__release(hooks, burn->decoded.items);
    ffl__release(hooks, burn->queue.items);
    ffl__release(hooks, burn);
}

/* Only solid cells char, and so only they fall in sparks. */
static ffl_result ffl__burn_scorch(const ffl_burn *burn, const ffl_spread_event *event, uint8_t level)
{
    const uint32_t faces = level ? event->faces & (FFL_FACE_INSIDE - 1) : 0;
    if (event->type != FFL_SPREAD_BURNT_AWAY)
        return ffl__scorch_set(burn->world, burn, event->position, burn->centre, faces,
                               faces ? (float)ffl__level_in_quarters(level) / 4 : 0);
    const ffl_spread_box cell = ffl__box_of_cell(event->position);
    ffl_fire_desc fallen = burn->fire;
    for (int axis = 0; axis < 3; axis++)
        fallen.position[axis] = event->position[axis] + burn->centre;
    if (ffl__scorches_clear(burn->world, burn, &cell))
        ffl__burst_add(burn->world, &fallen);
    return FFL_OK;
}

static ffl_result ffl__burn_event(ffl_burn *burn, const ffl_spread_event *event)
{
    if (event->type == FFL_SPREAD_CLEARED) {
        ffl_spread_box chunk = {{0, 0, 0}, {FFL_SPREAD_CHUNK, FFL_SPREAD_CHUNK, FFL_SPREAD_CHUNK}};
        ffl__chunk_origin(event->position, chunk.min);
        return ffl__burn_clear_box(burn, &chunk);
    }
    const uint8_t level =
        (uint8_t)(event->type <= FFL_SPREAD_CHANGED ? ffl__quantise(event->intensity, 16) : 0);
    bool is_slight = false;
    /* Char is slow, and quarters are enough for it. */
    FFL__TRY(ffl__burn_feed(burn, event->position, event->faces, level, &is_slight));
    return is_slight && event->type == FFL_SPREAD_CHANGED ? FFL_OK : ffl__burn_scorch(burn, event, level);
}

static ffl_result ffl__burn_apply_queued(ffl_burn *burn, size_t most)
{
    const ffl_spread_event *events = (const ffl_spread_event *)burn->queue.items;
    for (; most > 0 && burn->applied < burn->queue.count; most--, burn->applied++)
        FFL__TRY(ffl__burn_event(burn, &events[burn->applied]));
    if (burn->applied == burn->queue.count)
        burn->applied = burn->queue.count = 0;
    return FFL_OK;
}

ffl_result ffl_burn_queue(ffl_burn *burn, const ffl_spread_event *events, size_t count)
{
    if (!burn)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl__array *queue = &burn->queue;
    FFL__TRY(ffl__check_events(&burn->world->hooks, events, count));
    if (count == 0)
        return FFL_OK;
    FFL__TRY(
        ffl__array_reserve(&burn->world->hooks, queue, queue->count - burn->applied + count, sizeof *events));
    ffl_spread_event *waiting = (ffl_spread_event *)queue->items;
    queue->count -= burn->applied;
    if (burn->applied > 0)
        memmove(waiting, waiting + burn->applied, queue->count * sizeof *events);
    memcpy(waiting + queue->count, events, count * sizeof *events);
    burn->applied = 0;
    burn->due_a_tick = queue->count += count;
    return FFL_OK;
}

ffl_result ffl_burn_advance(ffl_burn *burn, double time)
{
    if (!burn)
        return FFL_ERROR_INVALID_ARGUMENT;
    FFL__TRY(ffl__time_check(&burn->world->hooks, time));
    const double ticks =
        burn->clock_runs && time > burn->time ? fmin((time - burn->time) * FFL_SPREAD_TICK_RATE, 1) : 1;
    FFL__TRY(ffl__burn_apply_queued(burn, FFL__EVENTS_AT_ONCE + (size_t)(ticks * (double)burn->due_a_tick)));
    burn->time = time;
    burn->clock_runs = true;
    ffl__burn_trim(burn);
    return FFL_OK;
}

ffl_result ffl_burn_apply(ffl_burn *burn, const ffl_spread_event *events, size_t count)
{
    if (!burn)
        return FFL_ERROR_INVALID_ARGUMENT;
    FFL__TRY(ffl__check_events(&burn->world->hooks, events, count));
    FFL__TRY(ffl__burn_apply_queued(burn, SIZE_MAX));
    for (size_t i = 0; i < count; i++)
        FFL__TRY(ffl__burn_event(burn, &events[i]));
    ffl__burn_trim(burn);
    return FFL_OK;
}

ffl_result ffl_burn_apply_bytes(ffl_burn *burn, const void *bytes, size_t size)
{
    if (!burn)
        return FFL_ERROR_INVALID_ARGUMENT;
    const ffl_hooks *hooks = &burn->world->hooks;
    size_t count = 0;
    FFL__TRY(ffl_spread_events_read(bytes, size, hooks, NULL, 0, &count));
    FFL__TRY(ffl__array_reserve(hooks, &burn->decoded, count, sizeof(ffl_spread_event)));
    ffl_spread_event *events = (ffl_spread_event *)burn->decoded.items;
    FFL__TRY(ffl_spread_events_read(bytes, size, hooks, events, count, &count));
    return ffl_burn_apply(burn, events, count);
}

ffl_result ffl_burn_clear(ffl_burn *burn, const ffl_spread_box *box)
{
    if (!burn)
        return FFL_ERROR_INVALID_ARGUMENT;
    FFL__REQUIRE(burn->world, box);
    FFL__TRY(ffl__check_box(&burn->world->hooks, box, false));
    ffl_spread_event *queue = (ffl_spread_event *)burn->queue.items;
    size_t kept = burn->applied;
    for (size_t i = kept; i < burn->queue.count; i++)
        if (queue[i].type == FFL_SPREAD_CLEARED || !ffl__box_holds(box, queue[i].position))
            queue[kept++] = queue[i];
    burn->queue.count = kept;
    FFL__TRY(ffl__burn_clear_box(burn, box));
    ffl__burn_trim(burn);
    return FFL_OK;
}

size_t ffl_burn_fire_count(const ffl_burn *burn)
{
    return burn ? burn->fire_count : 0;
}
