/* First darkens every cell whose light came by way of a change, and then floods in from those that are left,
   brightest first. So the work follows the cells that a change lights, and not the size of the field. */
#include "firelight/flood.h"

#include "blocks/walls.h"
#include "firelight/firelight.h"

/* A cell in a list, with its levels before it was darkened. */
typedef struct ffl__flood_entry {
    ffl__light_tile *tile;
    uint32_t index, levels;
} ffl__flood_entry;

/* By neighbour: 0 across a face, 1 across an edge and 2 across a corner. */
static const uint8_t ffl__step_kinds[27] = {2, 1, 2, 1, 0, 1, 2, 1, 2, 1, 0, 1, 0, 0,
                                            0, 1, 0, 1, 2, 1, 2, 1, 0, 1, 2, 1, 2};
static const uint8_t ffl__step_costs[3] = {10, 14, 17};

/* Neighbours as bits: the middle one, and those on these sides of it, where -1 is below and 1 above. */
#define FFL__SPAN(side, stride)                                                                              \
    ((side) < 0 ? 1U + (stride) : (side) > 0 ? (stride) + (stride) * (stride) : (stride))
#define FFL__BOX(x, y, z) (FFL__SPAN(x, 2U) * FFL__SPAN(z, 8U) * FFL__SPAN(y, 512U))
#define FFL__BOX_ROW(y, z) FFL__BOX(-1, y, z), FFL__BOX(0, y, z), FFL__BOX(1, y, z)
#define FFL__BOX_LAYER(y) FFL__BOX_ROW(y, -1), FFL__BOX_ROW(y, 0), FFL__BOX_ROW(y, 1)
/* A step needs every cell of the box that it spans to be open, so none slips through a diagonal joint. */
static const uint32_t ffl__step_boxes[27] = {FFL__BOX_LAYER(-1), FFL__BOX_LAYER(0), FFL__BOX_LAYER(1)};

static inline ffl__light_site ffl__site_beside(ffl__light_site site, int neighbour)
{
    return ffl__light_site_at(site.tile, (int)(site.index & 7U) + neighbour % 3 - 1,
                              (int)(site.index >> 6) + neighbour / 9 - 1,
                              (int)(site.index >> 3 & 7U) + neighbour / 3 % 3 - 1);
}

/* Returns which of them are opaque. */
static inline uint32_t ffl__read_neighbours(ffl__light_site site, uint32_t cells[27])
{
    const int x = (int)(site.index & 7U), y = (int)(site.index >> 6), z = (int)(site.index >> 3 & 7U);
    uint32_t opaque = 0;
    for (int row = 0; row < 9; row++) {
        const int row_y = y + row / 3 - 1, row_z = z + row % 3 - 1;
        const uint32_t *middle = ffl__light_cell(ffl__light_site_at(site.tile, x, row_y, row_z));
        uint32_t *three = cells + 3 * row;
        three[0] = x > 0 ? middle[-1] : *ffl__light_cell(ffl__light_site_at(site.tile, -1, row_y, row_z));
        three[1] = *middle;
        three[2] = x < 7 ? middle[1] : *ffl__light_cell(ffl__light_site_at(site.tile, 8, row_y, row_z));
        opaque |= ((three[0] & FFL__CELL_OPAQUE) / FFL__CELL_OPAQUE |
                   (three[1] & FFL__CELL_OPAQUE) / (FFL__CELL_OPAQUE / 2) |
                   (three[2] & FFL__CELL_OPAQUE) / (FFL__CELL_OPAQUE / 4))
                  << 3 * row;
    }
    return opaque;
}

static inline void ffl__flood_list(ffl__light_field *field, ffl__array *list, ffl__light_site site,
                                   uint32_t levels)
{
    const ffl__flood_entry entry = {site.tile, site.index, levels};
    if (list->count < list->capacity ||
        ffl__field_note(field, ffl__array_reserve(&field->world->hooks, list, list->count + 1, sizeof entry)))
        ((ffl__flood_entry *)list->items)[list->count++] = entry;
}

static int ffl__side_of_tile(uint32_t coordinate)
{
    return coordinate == 0 ? 0 : coordinate == 7 ? 2 : 1;
}

/* A cell on a tile's border shares corners with the next tile. */
static void ffl__touch_cell(ffl__light_field *field, ffl__light_site site)
{
    if (!site.tile->touched)
        ffl__flood_list(field, &field->touched, site, 0);
    site.tile->touched |=
        ffl__step_boxes[9 * ffl__side_of_tile(site.index >> 6) + 3 * ffl__side_of_tile(site.index >> 3 & 7U) +
                        ffl__side_of_tile(site.index & 7U)];
}

static void ffl__queue_cell(ffl__light_field *field, ffl__light_site site)
{
    uint32_t *cell = ffl__light_cell(site);
    *cell |= FFL__CELL_QUEUED;
    ffl__flood_list(field, &field->queues[ffl__peak_level(*cell) / FFL__LEVELS_A_NODE], site, 0);
}

static void ffl__darken_cell(ffl__light_field *field, ffl__light_site site)
{
    uint32_t *cell = ffl__light_cell(site);
    ffl__flood_list(field, &field->darkened, site, *cell & FFL__LEVELS);
    *cell &= ~(FFL__LEVELS | FFL__CELL_QUEUED);
    ffl__touch_cell(field, site);
}

/* A neighbour with a level that this cell could have given goes dark too. The others will light it again. */
static void ffl__darken_beyond(ffl__light_field *field, ffl__flood_entry dark)
{
    const ffl__light_site site = {dark.tile, dark.index};
    uint32_t cells[27], given[3];
    (void)ffl__read_neighbours(site, cells);
    for (int kind = 0; kind < 3; kind++)
        given[kind] = ffl__levels_less(dark.levels, ffl__step_costs[kind]);
    for (int i = 0; i < 27; i++) {
        const uint32_t levels = cells[i] & FFL__LEVELS;
        if (!levels)
            continue;
        if (ffl__levels_at_least(given[ffl__step_kinds[i]], levels) &
            ffl__levels_at_least(levels, FFL__LANES))
            ffl__darken_cell(field, ffl__site_beside(site, i));
        else if (!(cells[i] & FFL__CELL_QUEUED))
            ffl__queue_cell(field, ffl__site_beside(site, i));
    }
}

/* A row of x in each byte, for each layer. */
static void ffl__tile_read_walls(const ffl_world *world, const ffl__light_tile *tile, uint64_t layers[8])
{
    ffl__walls walls = ffl__walls_of(world->blocks);
    memset(layers, 0, 8 * sizeof *layers);
    for (int row = 0; row < 64; row++) {
        const int32_t first[3] = {tile->place[0] * FFL__TILE_SIDE,
                                  tile->place[1] * FFL__TILE_SIDE + (row >> 3),
                                  tile->place[2] * FFL__TILE_SIDE + (row & 7)};
        layers[row >> 3] |= (uint64_t)(ffl__opaque_row_at(&walls, first) >> ((uint32_t)first[0] & 15U) & 255U)
                            << 8 * (row & 7);
    }
}

bool ffl__tile_wake(ffl__light_field *field, ffl__light_tile *tile)
{
    const ffl_hooks *hooks = &field->world->hooks;
    if (!ffl__field_note(field, ffl__pool_reserve(hooks, &field->berths, 1)))
        return false;
    ffl__light_cells *light = (ffl__light_cells *)ffl__allocate(hooks, 1, sizeof *light);
    if (!light)
        return ffl__field_note(field, FFL_ERROR_OUT_OF_MEMORY);
    memcpy(light->cells, field->wall_cells.cells, sizeof light->cells);
    tile->light = light;
    (void)ffl__pool_add(hooks, &field->berths, &tile->berth);
    ((ffl__light_berth *)ffl__pool_at(&field->berths, tile->berth))->tile = tile;
    return true;
}

/* Light is about to enter it for the first time. Those around that still sleep have none beside them. */
static void ffl__tile_first_light(ffl__light_field *field, ffl__light_tile *tile)
{
    tile->has_been_lit = true;
    for (int i = 0; i < 27; i++) {
        ffl__light_tile *next = tile->around[i];
        if (next == &field->wall || next->berth != FFL__NONE || !ffl__tile_wake(field, next))
            continue;
        uint64_t layers[8];
        ffl__tile_read_walls(field->world, next, layers);
        for (int index = 0; index < FFL__TILE_CELLS; index++)
            next->light->cells[index] = layers[index >> 6] >> (index & 63) & 1U ? FFL__CELL_OPAQUE : 0;
        field->work += 20;
    }
}

/* Two seeds that are as bright in a cell tie, and the one that comes first in space takes it. */
static int ffl__source_order(int x, int y, int z)
{
    return 4096 * y + 64 * z + x;
}

static void ffl__offer_light(ffl__light_field *field, ffl__light_site site, uint32_t levels,
                             const int source[3])
{
    uint32_t *cell = ffl__light_cell(site);
    int8_t *held = site.tile->light->sources[site.index];
    const uint32_t before = *cell, best = ffl__levels_best(before & FFL__LEVELS, levels);
    const uint32_t peak = ffl__peak_level(levels), held_peak = ffl__peak_level(before);
    const bool takes =
        peak > held_peak || (peak == held_peak && ffl__source_order(source[0], source[1], source[2]) <
                                                      ffl__source_order(held[0], held[1], held[2]));
    if (!takes && best == (before & FFL__LEVELS))
        return;
    *cell = (before & ~FFL__LEVELS) | best;
    for (int axis = 0; takes && axis < 3; axis++)
        held[axis] = (int8_t)source[axis];
    if (!site.tile->has_been_lit)
        ffl__tile_first_light(field, site.tile);
    ffl__touch_cell(field, site);
    if (!(before & FFL__CELL_QUEUED) || peak / FFL__LEVELS_A_NODE > held_peak / FFL__LEVELS_A_NODE)
        ffl__queue_cell(field, site);
}

static void ffl__spread_cell_light(ffl__light_field *field, ffl__light_site site)
{
    uint32_t *cell = ffl__light_cell(site);
    *cell &= ~FFL__CELL_QUEUED;
    const uint32_t levels = *cell & FFL__LEVELS, peak = ffl__peak_level(levels);
    if (peak <= ffl__step_costs[0])
        return;
    /* Most neighbours are brighter than what they would get, and one test tells. */
    const uint32_t one_more = ffl__level_of(levels, 0) == peak   ? 1U
                              : ffl__level_of(levels, 1) == peak ? 1U << 9
                                                                 : 1U << 18;
    uint32_t cells[27], given[3], enough[3];
    const uint32_t opaque = ffl__read_neighbours(site, cells);
    for (int kind = 0; kind < 3; kind++) {
        given[kind] = ffl__levels_less(levels, ffl__step_costs[kind]);
        enough[kind] = given[kind] ? given[kind] + one_more : 0;
    }
    const int8_t *own = site.tile->light->sources[site.index];
    for (int i = 0; i < 27; i++) {
        const int kind = ffl__step_kinds[i];
        if (ffl__levels_at_least(cells[i] & FFL__LEVELS, enough[kind]) == FFL__LANES << 8 ||
            opaque & ffl__step_boxes[i])
            continue;
        const int source[3] = {own[0] + 1 - i % 3, own[1] + 1 - i / 9, own[2] + 1 - i / 3 % 3};
        ffl__offer_light(field, ffl__site_beside(site, i), given[kind], source);
    }
}

bool ffl__tile_set_walls(ffl__light_field *field, ffl__light_tile *tile, bool wholly)
{
    uint64_t layers[8];
    memset(layers, 255, sizeof layers);
    if (!wholly)
        ffl__tile_read_walls(field->world, tile, layers);
    bool changed = false;
    for (uint32_t index = 0; index < FFL__TILE_CELLS; index++) {
        const ffl__light_site site = {tile, index};
        uint32_t *cell = ffl__light_cell(site), cells[27];
        const bool opaque = (layers[index >> 6] >> (index & 63U) & 1U) != 0;
        if (opaque == ((*cell & FFL__CELL_OPAQUE) != 0))
            continue;
        changed = true;
        *cell ^= FFL__CELL_OPAQUE;
        ffl__darken_cell(field, site);
        /* A new wall also bars the steps that pass its edges. */
        (void)ffl__read_neighbours(site, cells);
        for (int i = 0; i < 27 && opaque; i++)
            if (cells[i] & FFL__LEVELS)
                ffl__darken_cell(field, ffl__site_beside(site, i));
    }
    field->work += 10;
    return changed;
}

static bool ffl__seed_outshines(const ffl__seed *seed, const ffl__seed *old)
{
    return seed->flicker == old->flicker && memcmp(seed->offset, old->offset, sizeof seed->offset) == 0 &&
           ffl__levels_at_least(seed->levels, old->levels) == FFL__LANES << 8;
}

void ffl__tile_set_seeds(ffl__light_field *field, ffl__light_tile *tile, const ffl__seed *seeds, size_t count)
{
    if (!ffl__field_note(field, ffl__array_reserve(&field->world->hooks, &tile->seeds, count, sizeof *seeds)))
        return;
    ffl__seed *held = (ffl__seed *)tile->seeds.items;
    for (size_t old = 0, now = 0; old < tile->seeds.count || now < count;) {
        const uint32_t old_cell = old < tile->seeds.count ? held[old].cell : (uint32_t)FFL__TILE_CELLS;
        const uint32_t new_cell = now < count ? seeds[now].cell : (uint32_t)FFL__TILE_CELLS;
        const ffl__light_site site = {tile, old_cell < new_cell ? old_cell : new_cell};
        const ffl__seed *was = old_cell == site.index ? &held[old++] : NULL;
        const ffl__seed *seed = new_cell == site.index ? &seeds[now++] : NULL;
        *ffl__light_cell(site) = (*ffl__light_cell(site) & ~FFL__CELL_SEEDED) | (seed ? FFL__CELL_SEEDED : 0);
        if (was && !(seed && ffl__seed_outshines(seed, was)))
            ffl__darken_cell(field, site);
        else if (seed && (!was || was->levels != seed->levels)) /* listed, so that it is sown */
            ffl__flood_list(field, &field->darkened, site, 0);
    }
    if (held && count > 0)
        memcpy(held, seeds, count * sizeof *seeds);
    tile->seeds.count = count;
}

static void ffl__stamp_touched(ffl__light_field *field)
{
    for (size_t i = 0; i < field->touched.count; i++) {
        ffl__light_tile *tile = ((const ffl__flood_entry *)field->touched.items)[i].tile;
        field->revision = ++field->world->firelight->stamps;
        for (uint32_t left = tile->touched; left; left &= left - 1)
            tile->around[ffl__lowest_bit(left)]->stamp = field->revision;
        tile->touched = 0;
        field->work += FFL__TILE_CELLS / 2; /* for the renderer to bake it */
    }
    field->touched.count = 0;
}

void ffl__flood(ffl__light_field *field)
{
    static const int here[3] = {0, 0, 0};
    const ffl__array *darkened = &field->darkened;
    for (size_t i = 0; i < darkened->count; i++)
        ffl__darken_beyond(field, ((const ffl__flood_entry *)darkened->items)[i]);
    for (size_t i = 0; i < darkened->count; i++) {
        const ffl__flood_entry *entry = (const ffl__flood_entry *)darkened->items + i;
        const ffl__light_site site = {entry->tile, entry->index};
        if ((*ffl__light_cell(site) & (FFL__CELL_SEEDED | FFL__CELL_OPAQUE)) == FFL__CELL_SEEDED)
            ffl__offer_light(field, site, ffl__tile_seed(site.tile, site.index)->levels, here);
    }
    field->work += darkened->count;
    field->darkened.count = 0;
    /* A cell that is bright in one colour can gain in another later, and then a higher queue fills again. */
    for (bool any = true; any && field->result == FFL_OK;) {
        any = false;
        for (int level = FFL__LIGHT_QUEUES - 1; level >= 0; level--) {
            ffl__array *queue = &field->queues[level];
            for (size_t i = 0; i < queue->count; i++) {
                const ffl__flood_entry *entry = (const ffl__flood_entry *)queue->items + i;
                const ffl__light_site site = {entry->tile, entry->index};
                if (*ffl__light_cell(site) & FFL__CELL_QUEUED)
                    ffl__spread_cell_light(field, site);
            }
            any = any || queue->count > 0;
            field->work += queue->count;
            queue->count = 0;
        }
    }
    ffl__stamp_touched(field);
}
