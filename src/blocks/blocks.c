/* Loads and changes the host's blocks. */
#include "blocks/blocks.h"

#include "blocks/sky.h"
#include "core/hash.h"
#include "spread/cells.h"
#include "spread/load.h"

#include <string.h>

#define FFL__MARK_BYTES (FFL__CHUNK_CELLS / 4)
#define FFL__KEPT_MARKS 3U
#define FFL__FOUR_TIMES 0x55U /* repeats two bits through a byte */

unsigned ffl__site_marks(ffl__site site)
{
    const uint8_t *marks = site.chunk->marks;
    return marks ? (unsigned)marks[site.index / 4] >> site.index % 4 * 2 & FFL__KEPT_MARKS
                 : site.chunk->mark_fill;
}

/* Changes no block. */
static ffl_result ffl__marks_reserve(const ffl_hooks *hooks, ffl__chunk *chunk, unsigned marks)
{
    if (chunk->marks || (marks & FFL__KEPT_MARKS) == chunk->mark_fill)
        return FFL_OK;
    chunk->marks = (uint8_t *)ffl__allocate(hooks, 1, FFL__MARK_BYTES);
    if (!chunk->marks)
        return FFL_ERROR_OUT_OF_MEMORY;
    memset(chunk->marks, (int)(chunk->mark_fill * FFL__FOUR_TIMES), FFL__MARK_BYTES);
    return FFL_OK;
}

static void ffl__marks_write(ffl__site site, unsigned marks)
{
    const unsigned changed = (marks ^ ffl__site_marks(site)) & FFL__KEPT_MARKS;
    if (changed)
        site.chunk->marks[site.index / 4] ^= (uint8_t)(changed << site.index % 4 * 2);
}

/* Frees the marks if every block of the chunk has the same. */
static void ffl__marks_shrink(const ffl_hooks *hooks, ffl__chunk *chunk)
{
    const uint8_t *marks = chunk->marks;
    if (!marks || marks[0] != (marks[0] & FFL__KEPT_MARKS) * FFL__FOUR_TIMES ||
        memcmp(marks, marks + 1, FFL__MARK_BYTES - 1) != 0)
        return;
    chunk->mark_fill = (uint8_t)(marks[0] & FFL__KEPT_MARKS);
    ffl__release(hooks, chunk->marks);
    chunk->marks = NULL;
}

ffl_result ffl__blocks_check_id(const ffl__blocks *blocks, uint32_t id)
{
    if (id < (uint32_t)blocks->type_count)
        return FFL_OK;
    return FFL__FAIL(&blocks->spread->desc.hooks, FFL_ERROR_INVALID_ARGUMENT,
                     "the id is %.0f, past the palette's %d types", (double)id, (int)blocks->type_count);
}

typedef struct ffl__block_loader {
    const ffl__blocks *blocks;
    const ffl_chunk_desc *chunk;
    uint32_t first_id; /* the one that the automaton takes for 0 */
    ffl__flame_found found;
    void *context;
} ffl__block_loader;

static ffl_result ffl__load_marked_block(void *context, ffl__site site, uint32_t id, int64_t place)
{
    const ffl__block_loader *loader = (const ffl__block_loader *)context;
    const ffl_chunk_desc *chunk = loader->chunk;
    const ffl_hooks *hooks = &loader->blocks->spread->desc.hooks;
    const unsigned marks = loader->blocks->marks[loader->first_id + id];
    FFL__TRY(ffl__marks_reserve(hooks, site.chunk, marks));
    ffl__marks_write(site, marks);
    if (site.index == FFL__CHUNK_CELLS - 1)
        ffl__marks_shrink(hooks, site.chunk);
    if (!(marks & FFL__MARK_FLAME))
        return FFL_OK;
    int32_t position[3];
    ffl__site_position(site, position);
    const int64_t step = !chunk->param2_beside_ids ? 1 : chunk->id_size ? chunk->id_size : 2;
    return loader->found(loader->context, position, loader->first_id + id,
                         chunk->param2 ? chunk->param2[place * step] : -1);
}

static uint64_t ffl__chunks_in(const ffl_spread_box *box)
{
    /* Held to 2^20 along an axis, which no load reaches, so that the product fits. */
    uint64_t count = 1;
    for (int axis = 0; axis < 3; axis++)
        count *= (uint64_t)(box->size[axis] < 1 << 24 ? box->size[axis] / FFL_SPREAD_CHUNK : 1 << 20);
    return count;
}

ffl_result ffl__blocks_load(const ffl__blocks *blocks, const ffl_chunk_desc *chunk, ffl__flame_found found,
                            void *context)
{
    ffl__block_loader loader = {blocks, chunk, chunk->ids ? 0 : chunk->fill, found, context};
    FFL__TRY(ffl__blocks_check_id(blocks, loader.first_id));
    ffl_spread_load_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.box = chunk->box;
    desc.palette = blocks->cells + loader.first_id;
    desc.palette_count = blocks->type_count - (int32_t)loader.first_id;
    desc.ids = chunk->ids;
    desc.id_size = chunk->id_size;
    memcpy(desc.stride, chunk->stride, sizeof desc.stride);
    const ffl__load_watch watch = {blocks->marks + loader.first_id, ffl__load_marked_block, &loader};
    const size_t before = blocks->spread->chunks.count;
    FFL__TRY(ffl__spread_load(blocks->spread, &desc, &watch));
    const bool is_new = blocks->spread->chunks.count - before == ffl__chunks_in(&chunk->box);
    ffl__sky_after_load(blocks->spread, &chunk->box, is_new);
    return FFL_OK;
}

ffl_result ffl__blocks_unload(const ffl__blocks *blocks, const ffl_spread_box *box)
{
    FFL__TRY(ffl_spread_unload(blocks->spread, box));
    ffl__sky_after_unload(blocks->spread, box);
    return FFL_OK;
}

ffl_result ffl__blocks_set(const ffl__blocks *blocks, const int32_t position[3], const ffl_spread_cell *cell,
                           unsigned marks)
{
    ffl__site site;
    FFL__TRY(ffl__spread_find(blocks->spread, position, &site));
    FFL__TRY(ffl__marks_reserve(&blocks->spread->desc.hooks, site.chunk, marks));
    FFL__TRY(ffl_spread_set_cell(blocks->spread, position, cell));
    if ((marks ^ ffl__site_marks(site)) & FFL__MARK_ODD_OPACITY)
        site.chunk->revision = ++blocks->spread->terrain_revision;
    ffl__marks_write(site, marks);
    ffl__sky_after_edit(blocks->spread, site);
    return FFL_OK;
}

static uint32_t ffl__chunk_fuel_hash(const ffl__chunk *chunk)
{
    uint32_t origin = 0, sum = 0;
    for (int axis = 0; axis < 3; axis++)
        origin = ffl__hash_add(origin, (uint32_t)chunk->origin[axis]);
    for (uint32_t row = 0; row < 256; row++) {
        const ffl__layer *layer = ffl__chunk_layer(chunk, (int)(row >> 4));
        uint32_t fuel = 0;
        for (uint32_t x = 0; layer && x < 16; x++)
            fuel |= (layer->flags[(row & 15U) << 4 | x] & (uint32_t)FFL__CELL_FUEL) << x;
        sum += fuel ? ffl__hash_add(origin, row << 16 | fuel) : 0;
    }
    return sum;
}

ffl_result ffl__blocks_fuel_hash(const ffl__blocks *blocks, const ffl_spread_box *box, uint32_t *out)
{
    const ffl_hooks *hooks = &blocks->spread->desc.hooks;
    FFL__TRY(ffl__check_box(hooks, box, true));
    uint64_t loaded = 0;
    *out = 0;
    ffl__chunk_walk walk = ffl__walk_chunks(blocks->spread, box);
    for (const ffl__chunk *chunk = ffl__walk_next(&walk); chunk; chunk = ffl__walk_next(&walk), loaded++)
        *out += chunk->fuel ? ffl__chunk_fuel_hash(chunk) : 0;
    if (loaded == ffl__chunks_in(box))
        return FFL_OK;
    return FFL__FAIL(hooks, FFL_ERROR_NOT_LOADED, "the box at %d, %d, %d is not all loaded", (int)box->min[0],
                     (int)box->min[1], (int)box->min[2]);
}
