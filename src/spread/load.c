/* Loading and unloading a host's chunks. */
#include "spread/load.h"

#include "spread/cells.h"
#include "spread/table.h"

#include <string.h>

#define FFL__MAX_CHUNKS_PER_LOAD 1048576
#define FFL__CELL_WATCHED 0x100U /* beside the FFL_CELL_ bits, in the loader's cache */

typedef struct ffl__loader {
    const ffl_hooks *hooks;
    const ffl_spread_load_desc *desc;
    const ffl__load_watch *watch;
    int64_t stride[3];
    /* A palette may be far longer than the few ids that a chunk uses, so cells are packed on demand. */
    uint64_t recent_ids[64]; /* id + 1 */
    ffl__packed_cell recent[64];
} ffl__loader;

static uint32_t ffl__loader_id(const ffl_spread_load_desc *desc, int64_t at)
{
    if (!desc->ids)
        return 0;
    if (desc->id_size == 1)
        return ((const uint8_t *)desc->ids)[at];
    return desc->id_size == 4 ? ((const uint32_t *)desc->ids)[at] : ((const uint16_t *)desc->ids)[at];
}

static ffl_result ffl__loader_cache_cell(ffl__loader *loader, ffl__site site, uint32_t id)
{
    const ffl_spread_load_desc *desc = loader->desc;
    int32_t position[3];
    ffl__site_position(site, position);
    if (id >= (uint32_t)desc->palette_count)
        return FFL__FAIL(loader->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the id at %d, %d, %d is %.0f, past the palette's %d cells", (int)position[0],
                         (int)position[1], (int)position[2], (double)id, (int)desc->palette_count);
    loader->recent_ids[id % 64] = (uint64_t)id + 1;
    FFL__TRY(ffl__pack_cell(loader->hooks, &desc->palette[id], &loader->recent[id % 64]));
    if (loader->watch && loader->watch->watched[id])
        loader->recent[id % 64].flags |= FFL__CELL_WATCHED;
    return FFL_OK;
}

static ffl_result ffl__loader_fill_row(ffl__loader *loader, ffl__site site)
{
    const ffl_spread_load_desc *desc = loader->desc;
    ffl__chunk *chunk = site.chunk;
    int32_t position[3];
    ffl__site_position(site, position);
    const int64_t x = position[0] - desc->box.min[0], y = position[1] - desc->box.min[1];
    const int64_t z = position[2] - desc->box.min[2];
    const int64_t start = x * loader->stride[0] + y * loader->stride[1] + z * loader->stride[2];
    for (int i = 0; i < FFL_SPREAD_CHUNK; i++, site.index++) {
        const uint32_t id = ffl__loader_id(desc, start + i * loader->stride[0]);
        if (loader->recent_ids[id % 64] != (uint64_t)id + 1)
            FFL__TRY(ffl__loader_cache_cell(loader, site, id));
        ffl__packed_cell cell = loader->recent[id % 64];
        if (site.index == 0)
            chunk->fill = (uint8_t)(cell.flags & FFL__CELL_TERRAIN_FLAGS);
        if (!cell.health && cell.flags == chunk->fill)
            continue;
        if (cell.flags & FFL__CELL_WATCHED) {
            cell.flags &= ~FFL__CELL_WATCHED;
            FFL__TRY(loader->watch->visit(loader->watch->context, site, id, start + i * loader->stride[0]));
        }
        if (cell.health && desc->sky_heights &&
            position[1] >= desc->sky_heights[z * desc->box.size[0] + x + i])
            cell.flags |= FFL_CELL_SKY;
        if (!ffl__site_layer(site))
            FFL__TRY(ffl__site_reserve(loader->hooks, site, cell));
        ffl__site_write(site, cell);
    }
    return FFL_OK;
}

static ffl_result ffl__loader_fill(ffl__loader *loader, ffl__chunk *chunk)
{
    for (int index = 0; index < FFL__CHUNK_CELLS; index += FFL_SPREAD_CHUNK) {
        FFL__TRY(ffl__loader_fill_row(loader, ffl__site_at(chunk, index)));
        if (!loader->desc->ids && !chunk->fuel && !(loader->recent[0].flags & FFL__CELL_WATCHED))
            break;
    }
    return FFL_OK;
}

/* Builds the chunks apart from the world, so that a failure leaves the world as it was. */
static ffl_result ffl__build_chunks(ffl_spread *spread, const ffl_spread_load_desc *desc,
                                    const ffl__load_watch *watch, ffl__array *built)
{
    const int32_t *size = desc->box.size;
    const int64_t wide = size[0] / 16, high = size[1] / 16, deep = size[2] / 16;
    ffl__loader loader;
    memset(&loader, 0, sizeof loader);
    loader.hooks = &spread->desc.hooks;
    loader.desc = desc;
    loader.watch = watch;
    if (wide * high > FFL__MAX_CHUNKS_PER_LOAD / deep)
        return FFL__FAIL(loader.hooks, FFL_ERROR_LIMIT, "one load takes at most %d chunks",
                         FFL__MAX_CHUNKS_PER_LOAD);
    const int64_t tight[3] = {1, size[0], (int64_t)size[0] * size[1]};
    const bool strided = desc->stride[0] || desc->stride[1] || desc->stride[2];
    for (int axis = 0; axis < 3; axis++)
        loader.stride[axis] = strided ? desc->stride[axis] : tight[axis];
    size_t with_fuel = 0;
    FFL__TRY(ffl__array_reserve(loader.hooks, built, (size_t)(wide * high * deep), sizeof(ffl__chunk *)));
    for (int64_t i = 0; i < wide * high * deep; i++) {
        ffl__chunk *chunk = (ffl__chunk *)ffl__allocate(loader.hooks, 1, sizeof *chunk);
        if (!chunk)
            return FFL_ERROR_OUT_OF_MEMORY;
        ffl__chunk_list(built)[built->count++] = chunk;
        chunk->origin[0] = desc->box.min[0] + 16 * (int32_t)(i % wide);
        chunk->origin[1] = desc->box.min[1] + 16 * (int32_t)(i / wide % high);
        chunk->origin[2] = desc->box.min[2] + 16 * (int32_t)(i / wide / high);
        FFL__TRY(ffl__loader_fill(&loader, chunk));
        with_fuel += chunk->fuel != NULL;
    }
    return ffl__spread_reserve(spread, (size_t)(wide * high * deep), with_fuel);
}

ffl_result ffl__spread_load(ffl_spread *spread, const ffl_spread_load_desc *desc,
                            const ffl__load_watch *watch)
{
    const ffl_hooks *hooks = &spread->desc.hooks;
    FFL__TRY(ffl__check_box(hooks, &desc->box, true));
    if (!desc->palette || desc->palette_count <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the palette is NULL or empty");
    if (desc->id_size < 0 || desc->id_size == 3 || desc->id_size > 4)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "id_size must be 1, 2 or 4");
    ffl__array built;
    memset(&built, 0, sizeof built);
    ffl_result result = ffl__build_chunks(spread, desc, watch, &built);
    if (result == FFL_OK)
        result = ffl_spread_unload(spread, &desc->box);
    while (built.count > 0) {
        ffl__chunk *chunk = ffl__chunk_list(&built)[--built.count];
        if (result == FFL_OK)
            ffl__spread_insert(spread, chunk);
        else
            ffl__chunk_free(hooks, chunk);
    }
    ffl__release(hooks, built.items);
    return result;
}

ffl_result ffl_spread_load(ffl_spread *spread, const ffl_spread_load_desc *desc)
{
    FFL__SPREAD_NEEDS(spread, desc);
    return ffl__spread_load(spread, desc, NULL);
}

ffl_result ffl_spread_unload(ffl_spread *spread, const ffl_spread_box *box)
{
    FFL__SPREAD_NEEDS(spread, box);
    const ffl_hooks *hooks = &spread->desc.hooks;
    FFL__TRY(ffl__check_box(hooks, box, true));
    size_t events = spread->cleared.count;
    ffl__chunk_walk walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        events += chunk->fuel && chunk->fuel->reported;
    FFL__TRY(ffl__array_reserve(hooks, &spread->cleared, events, sizeof(ffl_spread_event)));
    walk = ffl__walk_chunks(spread, box);
    for (ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk))
        ffl__spread_remove(spread, chunk);
    return FFL_OK;
}
