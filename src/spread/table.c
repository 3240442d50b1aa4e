/* Finds chunks by place, and keeps each one's neighbours and queues. */
#include "spread/table.h"

#include <string.h>

ffl__site ffl__spread_site(const ffl_spread *spread, const int32_t position[3])
{
    int32_t origin[3];
    ffl__chunk_origin(position, origin);
    const uint32_t number = ffl__key_map_find(&spread->places, origin);
    return ffl__site_at(number == FFL__NONE ? NULL : ffl__chunk_list(&spread->chunks)[number],
                        ffl__cell_index(position));
}

ffl_result ffl__spread_find(const ffl_spread *spread, const int32_t position[3], ffl__site *out)
{
    *out = ffl__spread_site(spread, position);
    if (out->chunk)
        return FFL_OK;
    return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_NOT_LOADED, "the chunk at %d, %d, %d is not loaded",
                     (int)position[0], (int)position[1], (int)position[2]);
}

ffl_result ffl__spread_reserve(ffl_spread *spread, size_t chunks, size_t with_fuel)
{
    const ffl_hooks *hooks = &spread->desc.hooks;
    /* An open phase keeps the places of unloaded chunks. */
    const size_t holes = spread->phase == FFL__PHASE_NONE ? 0 : spread->work.count;
    FFL__TRY(
        ffl__array_reserve(hooks, &spread->work, spread->fuel_count + with_fuel + holes, sizeof(void *)));
    FFL__TRY(ffl__array_reserve(hooks, &spread->chunks, spread->chunks.count + chunks, sizeof(void *)));
    return ffl__key_map_reserve(hooks, &spread->places, chunks);
}

static ffl__chunk *ffl__chunk_around(const ffl_spread *spread, const ffl__chunk *chunk, int which)
{
    const int32_t origin[3] = {chunk->origin[0] + 16 * (which % 3 - 1),
                               chunk->origin[1] + 16 * (which / 9 - 1),
                               chunk->origin[2] + 16 * (which / 3 % 3 - 1)};
    return ffl__spread_site(spread, origin).chunk;
}

/* Has the neighbours of `chunk` see `seen` in its place. */
static void ffl__link_neighbours(ffl_spread *spread, ffl__chunk *chunk, ffl__chunk *seen)
{
    for (int which = 0; which < 27; which++) {
        ffl__chunk *other = ffl__chunk_around(spread, chunk, which);
        if (other && other->fuel)
            other->fuel->around[26 - which] = seen;
    }
}

/* Tells a chunk that has just gained fuel of its neighbours. */
static void ffl__spread_link_fuel(ffl_spread *spread, ffl__chunk *chunk)
{
    for (int which = 0; which < 27; which++)
        chunk->fuel->around[which] = ffl__chunk_around(spread, chunk, which);
    spread->fuel_count++;
}

ffl_result ffl__spread_reserve_site(ffl_spread *spread, ffl__site site, ffl__packed_cell cell)
{
    const bool gains_fuel = !site.chunk->fuel && cell.health;
    if (gains_fuel)
        FFL__TRY(ffl__spread_reserve(spread, 0, 1));
    const ffl_result result = ffl__site_reserve(&spread->desc.hooks, site, cell);
    if (gains_fuel && site.chunk->fuel)
        ffl__spread_link_fuel(spread, site.chunk);
    return result;
}

void ffl__spread_insert(ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__key_map_add(&spread->places, chunk->origin, (uint32_t)spread->chunks.count);
    ffl__chunk_list(&spread->chunks)[spread->chunks.count++] = chunk;
    if (chunk->fuel)
        ffl__spread_link_fuel(spread, chunk);
    ffl__link_neighbours(spread, chunk, chunk);
    ffl__spread_terrain_changed(spread, chunk, true);
}

void ffl__spread_remove(ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__spread_terrain_changed(spread, chunk, true);
    const ffl__fuel *fuel = chunk->fuel;
    if (fuel) {
        if (fuel->reported) {
            const ffl_spread_event cleared = {
                FFL_SPREAD_CLEARED, {chunk->origin[0], chunk->origin[1], chunk->origin[2]}, 0, 0};
            ((ffl_spread_event *)spread->cleared.items)[spread->cleared.count++] = cleared;
        }
        if (fuel->work_place)
            ffl__chunk_list(&spread->work)[fuel->work_place - 1] = NULL;
        for (int queue = 0; queue < FFL__QUEUE_COUNT; queue++)
            ffl__queue_leave(spread, queue, chunk);
        spread->burning -= (uint64_t)fuel->burning.count;
        spread->fuel_count--;
    }
    ffl__link_neighbours(spread, chunk, NULL);
    const uint32_t number = ffl__key_map_find(&spread->places, chunk->origin);
    ffl__chunk *last = ffl__chunk_list(&spread->chunks)[--spread->chunks.count];
    ffl__chunk_list(&spread->chunks)[number] = last;
    ffl__key_map_remove(&spread->places, last->origin);
    if (last != chunk) {
        ffl__key_map_remove(&spread->places, chunk->origin);
        ffl__key_map_add(&spread->places, last->origin, number);
    }
    ffl__chunk_free(&spread->desc.hooks, chunk);
}

ffl__chunk_walk ffl__walk_chunks(const ffl_spread *spread, const ffl_spread_box *box)
{
    ffl__chunk_walk walk;
    memset(&walk, 0, sizeof walk);
    walk.spread = spread;
    walk.left = spread->chunks.count;
    uint64_t places = 1;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t low = box ? box->min[axis] : -FFL_MAX_SPREAD_POSITION;
        walk.low[axis] = walk.at[axis] = low - (int32_t)((uint32_t)low & 15U);
        walk.high[axis] = box ? low + box->size[axis] - 1 : FFL_MAX_SPREAD_POSITION;
        if (!walk.by_table)
            places *= (uint64_t)(walk.high[axis] - walk.low[axis]) / 16 + 1;
        walk.by_table = places > spread->chunks.count;
    }
    return walk;
}

static ffl__chunk *ffl__walk_table(ffl__chunk_walk *walk)
{
    while (walk->left) {
        ffl__chunk *chunk = ffl__chunk_list(&walk->spread->chunks)[--walk->left];
        bool inside = true;
        for (int axis = 0; axis < 3; axis++)
            inside =
                inside && chunk->origin[axis] >= walk->low[axis] && chunk->origin[axis] <= walk->high[axis];
        if (inside)
            return chunk;
    }
    return NULL;
}

ffl__chunk *ffl__walk_next(ffl__chunk_walk *walk)
{
    if (walk->by_table)
        return ffl__walk_table(walk);
    ffl__chunk *chunk = NULL;
    while (!chunk && walk->at[2] <= walk->high[2]) {
        chunk = ffl__spread_site(walk->spread, walk->at).chunk;
        int axis = 0;
        for (; axis < 2 && walk->at[axis] + 16 > walk->high[axis]; axis++)
            walk->at[axis] = walk->low[axis];
        walk->at[axis] += 16;
    }
    return chunk;
}

void ffl__queue_join(ffl_spread *spread, int queue, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    if (fuel->queued & 1U << queue)
        return;
    ffl__chunk_queue *line = &spread->queues[queue];
    fuel->queued = (uint8_t)(fuel->queued | 1U << queue);
    fuel->next[queue] = NULL;
    fuel->previous[queue] = line->last;
    *(line->last ? &line->last->fuel->next[queue] : &line->first) = chunk;
    line->last = chunk;
}

void ffl__queue_leave(ffl_spread *spread, int queue, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    if (!(fuel->queued & 1U << queue))
        return;
    ffl__chunk_queue *line = &spread->queues[queue];
    ffl__chunk *next = fuel->next[queue], *previous = fuel->previous[queue];
    fuel->queued = (uint8_t)(fuel->queued & ~(1U << queue));
    *(previous ? &previous->fuel->next[queue] : &line->first) = next;
    *(next ? &next->fuel->previous[queue] : &line->last) = previous;
}

void ffl__spread_terrain_changed(ffl_spread *spread, ffl__chunk *chunk, bool water)
{
    static const int touching[7] = {4, 10, 12, FFL__CHUNK_CENTRE, 14, 16, 22};
    chunk->revision = ++spread->terrain_revision;
    for (int i = 0; i < 7; i++) {
        ffl__chunk *other =
            chunk->fuel ? chunk->fuel->around[touching[i]] : ffl__chunk_around(spread, chunk, touching[i]);
        if (!other || !other->fuel || !other->fuel->burning.count)
            continue;
        other->fuel->faces_stale = other->fuel->shown_stale = true;
        other->fuel->water_stale = other->fuel->water_stale || water;
        ffl__queue_join(spread, FFL__QUEUE_EVENTS, other);
    }
}

void ffl__spread_fire_changed(ffl_spread *spread, ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    if (fuel->went_out) {
        spread->burning -= fuel->went_out;
        spread->burnt += fuel->burnt_away;
        if (fuel->burnt_away)
            ffl__spread_terrain_changed(spread, chunk, false);
        fuel->went_out = fuel->burnt_away = 0;
    }
    fuel->shown_stale = true;
    ffl__queue_join(spread, FFL__QUEUE_EVENTS, chunk);
    ffl__queue_join(spread, FFL__QUEUE_DAMAGE, chunk);
    if (fuel->burning.count) {
        ffl__queue_join(spread, FFL__QUEUE_BURNING, chunk);
        return;
    }
    ffl__queue_leave(spread, FFL__QUEUE_BURNING, chunk);
    ffl__release(&spread->desc.hooks, fuel->burning.lanes);
    memset(&fuel->burning, 0, sizeof fuel->burning);
}
