/* Events are not queued as they happen. A poll compares each burning cell with what was last shown of it, so
   a tick allocates nothing for them, and a host that never polls pays nothing. */
#include "spread/cells.h"
#include "spread/table.h"

/* ffl__burning_cell.shown: the faces, the level from 1 to 16, and whether a poll has reported the cell. */
enum {
    FFL__SHOWN_FACES = 127,
    FFL__SHOWN_LEVEL_SHIFT = 7,
    FFL__SHOWN_POLLED = 32768
};

static unsigned ffl__open_faces(ffl__site site)
{
    if (!ffl__site_terrain(site))
        return FFL_FACE_INSIDE;
    unsigned faces = 0;
    for (int face = 0; face < 6; face++)
        if (!ffl__site_terrain(ffl__site_across(site, face)))
            faces |= 1U << face;
    return faces;
}

static void ffl__find_changes(ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    for (int slot = 0; fuel->shown_stale && slot < fuel->burning.count; slot++) {
        ffl__burning_cell *cell = &fuel->burning.cells[slot];
        const unsigned level = 1U + fuel->burning.lanes[slot >> 3].intensity[slot & 7] / 2048U,
                       old = cell->shown;
        const unsigned faces = fuel->faces_stale || !old ? ffl__open_faces(ffl__site_at(chunk, cell->index))
                                                         : old & FFL__SHOWN_FACES;
        cell->shown = (uint16_t)((old & FFL__SHOWN_POLLED) | level << FFL__SHOWN_LEVEL_SHIFT | faces);
        if (cell->shown != old)
            ffl__row_put(fuel->layers[cell->index >> 8]->changed, cell->index & 255, true);
    }
    fuel->shown_stale = fuel->faces_stale = false;
    fuel->reported = fuel->reported || fuel->burning.count;
}

static ffl_spread_event ffl__event_at(ffl__site site, ffl_spread_event_type type, unsigned shown)
{
    ffl_spread_event event = {
        type, {0, 0, 0}, (float)(shown >> FFL__SHOWN_LEVEL_SHIFT & 31U) / 16, shown & FFL__SHOWN_FACES};
    ffl__site_position(site, event.position);
    return event;
}

static ffl_spread_event ffl__take_event(ffl__site site, const ffl__layer *layer)
{
    const unsigned flags = layer->flags[site.index & 255];
    if (!(flags & FFL__CELL_BURNING))
        return ffl__event_at(site, flags == FFL__CELL_TOUCHED ? FFL_SPREAD_BURNT_AWAY : FFL_SPREAD_WENT_OUT,
                             0);
    uint16_t *shown = &site.chunk->fuel->burning.cells[layer->health[site.index & 255]].shown;
    const ffl_spread_event_type type = *shown & FFL__SHOWN_POLLED ? FFL_SPREAD_CHANGED : FFL_SPREAD_CAUGHT;
    *shown |= FFL__SHOWN_POLLED;
    return ffl__event_at(site, type, *shown);
}

/* False if the output filled first. */
static bool ffl__poll_chunk(ffl__chunk *chunk, ffl_spread_event *out, size_t capacity, size_t *count)
{
    ffl__find_changes(chunk);
    for (int y = 0; y < 16; y++) {
        ffl__layer *layer = chunk->fuel->layers[y];
        for (int z = 0; layer && z < 16; z++) {
            for (uint16_t *row = &layer->changed[z]; *row; *row &= (uint16_t)(*row - 1)) {
                if (*count == capacity)
                    return false;
                out[(*count)++] =
                    ffl__take_event(ffl__site_at(chunk, y << 8 | z << 4 | ffl__lowest_bit(*row)), layer);
            }
        }
    }
    return true;
}

ffl_result ffl_spread_poll(ffl_spread *spread, ffl_spread_event *out, size_t capacity, size_t *count)
{
    FFL__SPREAD_NEEDS(spread, count && (out || !capacity));
    *count = 0;
    /* These come first, since the chunk may have been loaded and lit again. */
    while (*count < capacity && spread->cleared.count)
        out[(*count)++] = ((const ffl_spread_event *)spread->cleared.items)[--spread->cleared.count];
    while (*count < capacity && spread->queues[FFL__QUEUE_EVENTS].first) {
        ffl__chunk *chunk = spread->queues[FFL__QUEUE_EVENTS].first;
        ffl__queue_leave(spread, FFL__QUEUE_EVENTS, chunk);
        if (!ffl__poll_chunk(chunk, out, capacity, count))
            ffl__queue_join(spread, FFL__QUEUE_EVENTS, chunk);
    }
    return FFL_OK;
}

ffl_result ffl_spread_snapshot(ffl_spread *spread, const ffl_spread_box *box, ffl_spread_event *out,
                               size_t capacity, size_t *count)
{
    FFL__SPREAD_NEEDS(spread, box && count);
    FFL__TRY(ffl__check_box(&spread->desc.hooks, box, true));
    *count = 0;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        *count += 1 + (size_t)(chunk->fuel ? chunk->fuel->burning.count : 0);
    if (!out)
        return FFL_OK;
    if (*count > capacity)
        return FFL__FAIL(&spread->desc.hooks, FFL_ERROR_BUFFER_TOO_SMALL, "the snapshot has %.0f events",
                         (double)*count);
    walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk)) {
        *out++ = ffl__event_at(ffl__site_at(chunk, 0), FFL_SPREAD_CLEARED, 0);
        if (!chunk->fuel)
            continue;
        /* The next poll then reports whatever differs from this snapshot, as well as from the last poll. */
        ffl__find_changes(chunk);
        const ffl__burning_list *burning = &chunk->fuel->burning;
        for (const ffl__burning_cell *cell = burning->cells;
             burning->count && cell < burning->cells + burning->count; cell++)
            *out++ = ffl__event_at(ffl__site_at(chunk, cell->index), FFL_SPREAD_CAUGHT, cell->shown);
    }
    return FFL_OK;
}
