/* Writes the automaton's state as bytes. */
#include "spread/save.h"

#include "spread/cells.h"
#include "spread/table.h"
#include "spread/weather.h"

#include <stdlib.h>

static int ffl__count_touched(const ffl__chunk *chunk)
{
    int count = 0;
    for (int y = 0; y < 16; y++) {
        const ffl__layer *layer = ffl__chunk_layer(chunk, y);
        for (int at = 0; layer && at < 256; at++)
            count += (layer->flags[at] & FFL__CELL_TOUCHED) != 0;
    }
    return count;
}

static void ffl__save_cell(const ffl_spread *spread, ffl__site site, ffl__writer *writer)
{
    const unsigned flags = ffl__site_flags(site);
    const ffl__packed_cell cell = ffl__site_read(site);
    ffl__write_uint(writer, (uint64_t)site.index, 2);
    ffl__write_uint(writer,
                    cell.flags | (uint32_t)((flags & FFL__CELL_FUEL ? FFL__SAVED_FUEL : 0) |
                                            (flags & FFL__CELL_BURNING ? FFL__SAVED_BURNING : 0)),
                    1);
    ffl__write_uint(writer, (uint64_t)(ffl__fuel_layer(site)->host_health[site.index & 255] - cell.health),
                    2);
    if (!(flags & FFL__CELL_FUEL))
        return;
    ffl__write_uint(writer, cell.health, 2);
    ffl__write_uint(writer, cell.flammability, 1);
    if (!(flags & FFL__CELL_BURNING)) {
        ffl__write_uint(writer, cell.wetness, 1);
        return;
    }
    const ffl__flame_state flame = ffl__burning_get(site);
    ffl__write_uint(writer, flame.wetness, 2);
    ffl__write_uint(writer, flame.intensity, 2);
    ffl__write_uint(writer, flame.wear, 2);
    ffl__write_uint(writer, (uint32_t)(ffl__spread_now(spread) - flame.lit_at), 4);
}

static void ffl__save_chunk(const ffl_spread *spread, ffl__chunk *chunk, ffl__writer *writer)
{
    const int count = ffl__count_touched(chunk);
    if (!count)
        return;
    for (int axis = 0; axis < 3; axis++)
        ffl__write_uint(writer, (uint32_t)chunk->origin[axis], 4);
    ffl__write_uint(writer, (uint64_t)count, 2);
    for (int index = 0; index < FFL__CHUNK_CELLS; index++)
        if (ffl__site_flags(ffl__site_at(chunk, index)) & FFL__CELL_TOUCHED)
            ffl__save_cell(spread, ffl__site_at(chunk, index), writer);
}

static void ffl__save_header(const ffl_spread *spread, const ffl_spread_box *box, ffl__writer *writer)
{
    ffl__write_uint(writer, spread->desc.seed, 8);
    ffl__write_uint(writer, spread->tick, 8);
    ffl__write_uint(writer, spread->burnt, 8);
    ffl__write_weather(writer, spread->laws.packed_weather);
    static const ffl_spread_box zeroed = {{0, 0, 0}, {0, 0, 0}};
    ffl__write_box(writer, box ? box : &zeroed);
}

static int ffl__compare_chunks(const void *a, const void *b)
{
    return ffl__compare_origins((*(ffl__chunk *const *)a)->origin, (*(ffl__chunk *const *)b)->origin);
}

ffl_result ffl_spread_save(ffl_spread *spread, const ffl_spread_box *box, void *bytes, size_t capacity,
                           size_t *size)
{
    FFL__SPREAD_NEEDS(spread, size);
    const ffl_hooks *hooks = &spread->desc.hooks;
    const bool clock_only = box && ffl__box_is_zeroed(box);
    if (box && !clock_only)
        FFL__TRY(ffl__check_box(hooks, box, true));
    /* In mid-tick, some chunks are a tick ahead of the others and of the clock. */
    if (spread->phase != FFL__PHASE_NONE)
        FFL__TRY(ffl_spread_step(spread, 1));
    box = clock_only ? NULL : box;
    size_t count = 0;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    while (!clock_only && ffl__walk_next(&walk))
        count++;
    ffl__chunk **chunks = (ffl__chunk **)ffl__allocate(hooks, count, sizeof(void *));
    if (!chunks)
        return FFL_ERROR_OUT_OF_MEMORY;
    walk = ffl__walk_chunks(spread, box);
    bool no_fire = !box && !clock_only;
    for (size_t i = 0; i < count; i++) {
        chunks[i] = ffl__walk_next(&walk);
        no_fire = no_fire && !ffl__count_touched(chunks[i]);
    }
    qsort(chunks, count, sizeof(void *), ffl__compare_chunks);

    ffl__writer writer = ffl__writer_open(bytes, capacity, FFL__SAVE_MAGIC,
                                          no_fire ? FFL__SAVE_VERSION_NO_FIRE : FFL__SAVE_VERSION);
    ffl__save_header(spread, box, &writer);
    for (size_t i = 0; i < count; i++)
        ffl__save_chunk(spread, chunks[i], &writer);
    ffl__release(hooks, chunks);
    return ffl__writer_close(hooks, &writer, size);
}
