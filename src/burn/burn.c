/* Keeps one placed fire in each open node that touches a burning cell. */
#include "burn/burn.h"

#include "blaze/scorches.h"
#include "fires/lifecycle.h"
#include "fires/models.h"
#include "living/life.h"
#include "spread/cells.h"
#include "spread/laws.h"
#include "spread/wire.h"

#include <string.h>

#define FFL__EVENTS_AT_ONCE 256 /* about a tenth of a millisecond */
#define FFL__BURN_SOURCES 7     /* a cell across each face, and the node's own */

/* An open node with fire in it. */
typedef struct ffl__burn_node {
    ffl__slot slot;
    ffl_fire fire; /* stale once the host has removed it: the node then stays dark until its sources end */
    int32_t position[3];
    uint8_t levels[FFL__BURN_SOURCES]; /* in sixteenths, by the number of the burning cell's face */
    bool yields;                       /* another flame stands in for its own */
} ffl__burn_node;

static ffl__burn_node *ffl__burn_node_at(const ffl_burn *burn, uint32_t index)
{
    return (ffl__burn_node *)ffl__pool_at(&burn->nodes, index);
}

/* Its intensity is 0 if nothing feeds it. */
static ffl_fire_desc ffl__burn_fire_desc(const ffl_burn *burn, const ffl__burn_node *node)
{
    ffl_fire_desc desc = burn->fire;
    int strongest = 0;
    for (int face = 0; face < FFL__BURN_SOURCES; face++) {
        desc.shape.neighbours |= node->levels[face] ? ffl__neighbour_behind(face) : 0;
        strongest = ffl__max_int(strongest, node->levels[face]);
    }
    /* Wind would lean a flame into the wall that it clings to. */
    desc.shape.sheltered = desc.shape.sheltered || !(desc.shape.neighbours & FFL_NEIGHBOUR_BELOW);
    /* Flames of one size would stand on a wall like shelves. Few sizes keep the shapes shared. */
    if (desc.shape.visual_scale <= 0)
        desc.shape.visual_scale = 1.15f + 0.25f * (float)(ffl__hash_position(0, node->position) % 4);
    desc.intensity = (float)strongest / 16;
    for (int axis = 0; axis < 3; axis++)
        desc.position[axis] = node->position[axis] + burn->centre;
    return desc;
}

static void ffl__burn_drop_node(ffl_burn *burn, uint32_t index)
{
    ffl__key_map_remove(&burn->places, ffl__burn_node_at(burn, index)->position);
    ffl__pool_remove(&burn->nodes, index);
}

static ffl_result ffl__burn_place(ffl_burn *burn, ffl_fire_desc desc, ffl_fire *out)
{
    /* The host may have ended the group, and the flames that were in it. */
    if (!ffl__pool_holds(&burn->world->groups, desc.group.id))
        desc.group.id = 0;
    return ffl_fire_place(burn->world, &desc, out);
}

/* Brings a node and its flame to a changed copy, or leaves both as they were. */
static ffl_result ffl__burn_change(ffl_burn *burn, uint32_t index, ffl__burn_node changed)
{
    ffl__burn_node *node = ffl__burn_node_at(burn, index);
    const ffl_fire_desc was = ffl__burn_fire_desc(burn, node);
    ffl_fire_desc now = ffl__burn_fire_desc(burn, &changed);
    const bool stands = ffl__pool_holds(&burn->world->fires, node->fire.id);
    if (!now.shape.neighbours || changed.yields) {
        ffl__fire_discard(burn->world, &changed.fire);
        burn->fire_count -= node->fire.id != 0;
    } else if (!node->fire.id) {
        FFL__TRY(ffl__burn_place(burn, now, &changed.fire));
        burn->fire_count++;
    } else if (stands && now.shape.neighbours != was.shape.neighbours) {
        now.group.id = 0;
        FFL__TRY(ffl_fire_update(burn->world, node->fire, &now));
    } else if (stands && (now.intensity < was.intensity || now.intensity > was.intensity)) {
        FFL__TRY(ffl_fire_set_intensity(burn->world, node->fire, now.intensity));
    }
    *node = changed;
    if (!now.shape.neighbours && !changed.yields)
        ffl__burn_drop_node(burn, index);
    return FFL_OK;
}

/* Adds a node that has no sources and no flame. */
static ffl_result ffl__burn_add_node(ffl_burn *burn, const int32_t position[3], uint32_t *index)
{
    FFL__TRY(ffl__key_map_reserve(&burn->world->hooks, &burn->places, 1));
    FFL__TRY(ffl__pool_add(&burn->world->hooks, &burn->nodes, index));
    memcpy(ffl__burn_node_at(burn, *index)->position, position, 3 * sizeof *position);
    ffl__key_map_add(&burn->places, position, *index);
    return FFL_OK;
}

static ffl_result ffl__burn_set_source(ffl_burn *burn, const int32_t cell[3], int face, uint8_t level)
{
    int32_t position[3];
    ffl__position_across(cell, face, position);
    uint32_t index = ffl__key_map_find(&burn->places, position);
    const bool is_new = index == FFL__NONE;
    if (is_new && (!level || !ffl__cell_in_range(position)))
        return FFL_OK;
    if (is_new)
        FFL__TRY(ffl__burn_add_node(burn, position, &index));
    ffl__burn_node changed = *ffl__burn_node_at(burn, index);
    if (changed.levels[face] == level)
        return FFL_OK;
    changed.levels[face] = level;
    const ffl_result result = ffl__burn_change(burn, index, changed);
    if (result != FFL_OK && is_new)
        ffl__burn_drop_node(burn, index);
    return result;
}

ffl_result ffl__burn_yield(ffl_burn *burn, const int32_t position[3], bool yields)
{
    uint32_t index = ffl__key_map_find(&burn->places, position);
    if (index == FFL__NONE && !yields)
        return FFL_OK;
    if (index == FFL__NONE)
        FFL__TRY(ffl__burn_add_node(burn, position, &index));
    ffl__burn_node *node = ffl__burn_node_at(burn, index);
    /* If its own flame cannot be placed now, its next change places it. */
    node->yields = yields;
    return ffl__burn_change(burn, index, *node);
}

float ffl__burn_intensity(const ffl_burn *burn, const int32_t cell[3])
{
    int level = 0;
    for (int face = 0; face < FFL__BURN_SOURCES; face++) {
        int32_t position[3];
        ffl__position_across(cell, face, position);
        const uint32_t index = ffl__key_map_find(&burn->places, position);
        level = ffl__max_int(level, index == FFL__NONE ? 0 : ffl__burn_node_at(burn, index)->levels[face]);
    }
    return (float)level / 16;
}

static ffl_result ffl__burn_drop_sources(ffl_burn *burn, uint32_t index, const ffl_spread_box *box)
{
    const ffl__burn_node *node = ffl__burn_node_at(burn, index);
    ffl__burn_node changed = *node;
    for (int face = 0; face < FFL__BURN_SOURCES; face++) {
        int32_t cell[3];
        ffl__position_across(node->position, face ^ 1, cell);
        if (ffl__box_holds(box, cell))
            changed.levels[face] = 0;
    }
    return memcmp(changed.levels, node->levels, sizeof changed.levels)
               ? ffl__burn_change(burn, index, changed)
               : FFL_OK;
}

/* Looks at each fire, or at each node in and around the box, whichever are fewer. */
static ffl_result ffl__burn_clear_box(ffl_burn *burn, const ffl_spread_box *box)
{
    (void)ffl__scorches_clear(burn->world, burn, box);
    const int64_t wide = box->size[0] + 2, high = box->size[1] + 2, deep = box->size[2] + 2;
    if (wide * high > ffl__pool_end(&burn->nodes) / deep) {
        for (uint32_t index = 0; burn->places.count && index < ffl__pool_end(&burn->nodes); index++)
            if (ffl__pool_live(&burn->nodes, index))
                FFL__TRY(ffl__burn_drop_sources(burn, index, box));
        return FFL_OK;
    }
    for (int64_t i = 0; burn->places.count && i < wide * high * deep; i++) {
        const int32_t position[3] = {box->min[0] - 1 + (int32_t)(i % wide),
                                     box->min[1] - 1 + (int32_t)(i / wide % high),
                                     box->min[2] - 1 + (int32_t)(i / wide / high)};
        const uint32_t index = ffl__key_map_find(&burn->places, position);
        if (index != FFL__NONE)
            FFL__TRY(ffl__burn_drop_sources(burn, index, box));
    }
    return FFL_OK;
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
    ffl__pool_init(&burn->nodes, sizeof(ffl__burn_node));
    *out = burn;
    return FFL_OK;
}

void ffl_burn_destroy(ffl_burn *burn)
{
    if (!burn)
        return;
    for (uint32_t index = 0; index < ffl__pool_end(&burn->nodes); index++)
        if (ffl__pool_live(&burn->nodes, index))
            ffl__fire_discard(burn->world, &ffl__burn_node_at(burn, index)->fire);
    (void)ffl__scorches_clear(burn->world, burn, NULL);
    ffl__model_release(burn->world, burn->held_model);
    const ffl_hooks *hooks = &burn->world->hooks;
    ffl__release(hooks, burn->nodes.slots.items);
    ffl__release(hooks, burn->places.entries);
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
                               faces ? (float)level / 16 : 0);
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
    for (int face = 0; face < FFL__BURN_SOURCES; face++)
        FFL__TRY(ffl__burn_set_source(burn, event->position, face,
                                      event->faces >> face & 1U ? level : (uint8_t)0));
    return ffl__burn_scorch(burn, event, level);
}

static ffl_result ffl__burn_apply_queued(ffl_burn *burn, size_t most)
{
    for (; most > 0 && burn->applied < burn->queue.count; most--, burn->applied++)
        FFL__TRY(ffl__burn_event(burn, (const ffl_spread_event *)burn->queue.items + burn->applied));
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
    return ffl__burn_clear_box(burn, box);
}

size_t ffl_burn_fire_count(const ffl_burn *burn)
{
    return burn ? burn->fire_count : 0;
}
