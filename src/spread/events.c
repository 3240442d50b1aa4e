/* Events are not queued as they happen. A poll compares each burning cell with what was last shown of it, so
   a tick allocates nothing for them, and a host that never polls pays nothing. */
#include "spread/cells.h"
#include "spread/table.h"

/* ffl__burner.shown: the faces, the level from 1 to 16, and whether a poll has told of the cell. */
enum {
    FFL__SHOWN_FACES = 127,
    FFL__SHOWN_LEVEL_SHIFT = 7,
    FFL__SHOWN_TOLD = 32768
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

static void ffl__note_changes(ffl__chunk *chunk)
{
    ffl__fuel *fuel = chunk->fuel;
    for (int slot = 0; fuel->shown_stale && slot < fuel->blaze.count; slot++) {
        ffl__burner *burner = &fuel->blaze.burners[slot];
        const unsigned level = 1U + fuel->blaze.lanes[slot >> 3].intensity[slot & 7] / 2048U,
                       old = burner->shown;
        const unsigned faces = fuel->faces_stale || !old ? ffl__open_faces(ffl__site_at(chunk, burner->index))
                                                         : old & FFL__SHOWN_FACES;
        burner->shown = (uint16_t)((old & FFL__SHOWN_TOLD) | level << FFL__SHOWN_LEVEL_SHIFT | faces);
        if (burner->shown != old)
            ffl__row_put(fuel->layers[burner->index >> 8]->changed, burner->index & 255, true);
    }
    fuel->shown_stale = fuel->faces_stale = false;
    fuel->reported = fuel->reported || fuel->blaze.count;
}

static ffl_spread_event ffl__event_at(ffl__site site, ffl_spread_event_type type, unsigned shown)
{
    ffl_spread_event event = {
        type, {0, 0, 0}, (float)(shown >> FFL__SHOWN_LEVEL_SHIFT & 31U) / 16, shown & FFL__SHOWN_FACES};
    ffl__site_position(site, event.position);
    return event;
}

static ffl_spread_event ffl__tell_of(ffl__site site, const ffl__layer *layer)
{
    const unsigned flags = layer->flags[site.index & 255];
    if (!(flags & FFL__CELL_BURNING))
        return ffl__event_at(site, flags == FFL__CELL_TOUCHED ? FFL_SPREAD_BURNT_AWAY : FFL_SPREAD_WENT_OUT,
                             0);
    uint16_t *shown = &site.chunk->fuel->blaze.burners[layer->health[site.index & 255]].shown;
    const ffl_spread_event_type type = *shown & FFL__SHOWN_TOLD ? FFL_SPREAD_CHANGED : FFL_SPREAD_CAUGHT;
    *shown |= FFL__SHOWN_TOLD;
    return ffl__event_at(site, type, *shown);
}

/* False if the output filled first. */
static bool ffl__poll_chunk(ffl__chunk *chunk, ffl_spread_event *out, size_t capacity, size_t *count)
{
    ffl__note_changes(chunk);
    for (int y = 0; y < 16; y++) {
        ffl__layer *layer = chunk->fuel->layers[y];
        for (int z = 0; layer && z < 16; z++) {
            for (uint16_t *row = &layer->changed[z]; *row; *row &= (uint16_t)(*row - 1)) {
                if (*count == capacity)
                    return false;
                out[(*count)++] =
                    ffl__tell_of(ffl__site_at(chunk, y << 8 | z << 4 | ffl__lowest_bit(*row)), layer);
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
    while (*count < capacity && spread->queues[FFL__QUEUE_NEWS].first) {
        ffl__chunk *chunk = spread->queues[FFL__QUEUE_NEWS].first;
        ffl__queue_leave(spread, FFL__QUEUE_NEWS, chunk);
        if (!ffl__poll_chunk(chunk, out, capacity, count))
            ffl__queue_join(spread, FFL__QUEUE_NEWS, chunk);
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
        *count += 1 + (size_t)(chunk->fuel ? chunk->fuel->blaze.count : 0);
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
        /* The next poll then tells of whatever differs from this snapshot, as well as from the last poll. */
        ffl__note_changes(chunk);
        const ffl__blaze *blaze = &chunk->fuel->blaze;
        for (const ffl__burner *burner = blaze->burners;
             blaze->count && burner < blaze->burners + blaze->count; burner++)
            *out++ = ffl__event_at(ffl__site_at(chunk, burner->index), FFL_SPREAD_CAUGHT, burner->shown);
    }
    return FFL_OK;
}
