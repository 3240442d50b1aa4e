/* Dries the chunks of a queue, which each leaves when it is dry. */
#include "blocks/drying.h"

void ffl__start_drying(ffl_spread *spread, const ffl_spread_box *box)
{
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        if (chunk->fuel)
            ffl__queue_join(spread, FFL__QUEUE_WET, chunk);
}

/* Whether any of it is still wet. Fuel that came wet from the host, such as green wood, stays so. */
static bool ffl__dry_chunk(ffl__chunk *chunk, uint8_t amount)
{
    bool wet = false;
    for (int y = 0; y < 16; y++) {
        ffl__layer *layer = chunk->fuel->layers[y];
        for (int at = 0; layer && at < 256; at++) {
            if (!(layer->flags[at] & FFL__CELL_TOUCHED))
                continue;
            /* A burning cell's own fire dries it. */
            if (!(layer->flags[at] & FFL__CELL_BURNING))
                layer->wetness[at] = (uint8_t)ffl__sub_saturated(layer->wetness[at], amount);
            wet = wet || ffl__site_read(ffl__site_at(chunk, y << 8 | at)).wetness;
        }
    }
    return wet;
}

void ffl__dry_blocks(ffl_spread *spread, uint8_t amount)
{
    for (ffl__chunk *chunk = spread->queues[FFL__QUEUE_WET].first, *next; chunk; chunk = next) {
        next = chunk->fuel->next[FFL__QUEUE_WET];
        if (!ffl__dry_chunk(chunk, amount))
            ffl__queue_leave(spread, FFL__QUEUE_WET, chunk);
    }
}
