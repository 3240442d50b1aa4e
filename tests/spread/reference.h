/* The same laws over one plain grid, which is scanned whole at every tick: no chunks, lists, rows of bits or
   vectors. The tests hold the automaton to it cell by cell, and the benchmark times it as the baseline. */
#ifndef TESTS_SPREAD_REFERENCE_H
#define TESTS_SPREAD_REFERENCE_H

#include "spread/laws.h"

#include <stdlib.h>

typedef struct grid_cell {
    uint16_t health, wear, wetness;
    uint8_t flammability, flags;
    uint32_t lit_at, dried_at;
} grid_cell;

typedef struct grid {
    ffl_spread_box box;
    size_t count;
    uint16_t *intensity; /* apart, so that the scan reads as little as it can */
    grid_cell *cells;
    uint32_t *catching;
    size_t catching_count;
    ffl__laws laws;
    uint64_t seed, tick;
} grid;

static inline grid grid_new(ffl_spread_box box, uint64_t seed, const ffl_spread_rules *rules)
{
    grid g = {.box = box, .seed = seed};
    g.count = (size_t)box.size[0] * (size_t)box.size[1] * (size_t)box.size[2];
    g.intensity = calloc(g.count, sizeof *g.intensity);
    g.cells = calloc(g.count, sizeof *g.cells);
    g.catching = calloc(g.count, sizeof *g.catching);
    if (!g.intensity || !g.cells || !g.catching)
        abort();
    ffl__laws_set_rules(&g.laws, rules);
    return g;
}

static inline void grid_free(grid *g)
{
    free(g->intensity);
    free(g->cells);
    free(g->catching);
}

/* NULL outside the grid. */
static inline grid_cell *grid_at(const grid *g, const int32_t p[3])
{
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        const uint32_t offset = (uint32_t)(p[axis] - g->box.min[axis]);
        if (offset >= (uint32_t)g->box.size[axis])
            return NULL;
        index = index * (size_t)g->box.size[axis] + offset;
    }
    return &g->cells[index];
}

static inline void grid_position(const grid *g, size_t index, int32_t out[3])
{
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = g->box.min[axis] + (int32_t)(index % (size_t)g->box.size[axis]);
        index /= (size_t)g->box.size[axis];
    }
}

static inline grid_cell grid_cell_of(ffl_spread_cell cell)
{
    return (grid_cell){.health = (uint16_t)ffl__quantise(cell.health, 10),
                       .wetness = (uint16_t)(257 * ffl__quantise(cell.wetness, 255)),
                       .flammability = (uint8_t)ffl__quantise(cell.flammability, 255),
                       .flags = (uint8_t)cell.flags};
}

static inline void grid_light(grid *g, size_t index)
{
    g->intensity[index] = FFL__FIRST_INTENSITY;
    g->cells[index].lit_at = (uint32_t)g->tick;
}

static inline bool grid_beside_water(const grid *g, const int32_t p[3])
{
    for (int face = 0; face < 6; face++) {
        int32_t q[3] = {p[0], p[1], p[2]};
        q[face / 2] += face % 2 ? 1 : -1;
        const grid_cell *other = grid_at(g, q);
        if (other && other->flags & FFL_CELL_WATER)
            return true;
    }
    return false;
}

/* Tries each order of the steps through faces. */
static inline bool grid_way_is_open(const grid *g, const int32_t from[3], const int32_t to[3])
{
    static const int orders[6][2] = {{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}};
    for (int order = 0; order < 6; order++) {
        int32_t p[3] = {from[0], from[1], from[2]};
        bool open = true;
        for (int step = 0; step < 2; step++) {
            p[orders[order][step]] = to[orders[order][step]];
            const grid_cell *cell = grid_at(g, p);
            if (cell != grid_at(g, from) && cell != grid_at(g, to))
                open = open && cell && (cell->flammability || !(cell->flags & FFL__CELL_TERRAIN_FLAGS));
        }
        if (open)
            return true;
    }
    return false;
}

static inline bool grid_unlit(const grid *g, const grid_cell *cell)
{
    return cell && !g->intensity[cell - g->cells] && cell->health && cell->flammability &&
           !(cell->flags & FFL_CELL_PROTECTED);
}

static inline ffl__unlit_cell grid_unlit_cell(const grid *g, const grid_cell *cell, const int32_t p[3])
{
    return ffl__unlit_cell_at(&g->laws, g->seed, p, cell->flammability,
                              ffl__dampness(&g->laws.growth, cell->wetness, cell->flags));
}

static inline void grid_catch(grid *g, grid_cell *cell, const int32_t p[3])
{
    if (cell->lit_at == (uint32_t)g->tick || grid_beside_water(g, p))
        return;
    cell->lit_at = (uint32_t)g->tick;
    g->catching[g->catching_count++] = (uint32_t)(cell - g->cells);
}

static inline void grid_pass_from(grid *g, size_t index)
{
    int32_t p[3];
    grid_position(g, index, p);
    for (int to = 0; to < 27; to++) {
        const int dx = to % 3 - 1, dy = to / 9 - 1, dz = to / 3 % 3 - 1;
        const int32_t q[3] = {p[0] + dx, p[1] + dy, p[2] + dz};
        grid_cell *cell = grid_at(g, q);
        if (!grid_unlit(g, cell) || (g->laws.faces_only && abs(dx) + abs(dy) + abs(dz) != 1))
            continue;
        if (cell->dried_at != (uint32_t)g->tick)
            cell->wetness =
                (uint16_t)(257 * ffl__sub_saturated(cell->wetness / 257U, ffl__drying(&g->laws, g->tick)));
        cell->dried_at = (uint32_t)g->tick;
        const ffl__unlit_cell unlit_cell = grid_unlit_cell(g, cell, q);
        if (unlit_cell.readiness &&
            ffl__fire_passes(&g->laws, &unlit_cell, 26 - to, (uint32_t)g->tick - g->cells[index].lit_at,
                             g->tick) &&
            grid_way_is_open(g, p, q))
            grid_catch(g, cell, q);
    }
}

static inline void grid_throw_from(grid *g, size_t index)
{
    int32_t p[3];
    grid_position(g, index, p);
    const int32_t origin[3] = {p[0] & ~15, p[1] & ~15, p[2] & ~15};
    const ffl__ember_draw draw = ffl__draw_embers(&g->laws, g->seed, g->tick, origin);
    bool drawn = false;
    for (uint32_t i = 0; i < draw.count; i++)
        drawn = drawn || (int)((draw.first + i * draw.step) % FFL__CHUNK_CELLS) == ffl__cell_index(p);
    ffl__ember ember;
    if (!drawn || !ffl__ember_throw(&g->laws, g->seed, g->tick, p, &ember))
        return;
    while (ffl__ember_fly(&ember)) {
        grid_cell *cell = grid_at(g, ember.position);
        if (cell && !cell->health && !g->intensity[cell - g->cells] &&
            !(cell->flags & FFL__CELL_TERRAIN_FLAGS))
            continue;
        if (grid_unlit(g, cell)) {
            const ffl__unlit_cell unlit_cell = grid_unlit_cell(g, cell, ember.position);
            if (ffl__ember_takes(&unlit_cell, g->tick))
                grid_catch(g, cell, ember.position);
        }
        return;
    }
}

static inline void grid_grow(grid *g, size_t index, bool has_water)
{
    grid_cell *cell = &g->cells[index];
    uint32_t traits = (uint32_t)cell->flammability << 8 | (cell->flags & (FFL_CELL_SKY | FFL_CELL_ETERNAL));
    if (has_water) {
        int32_t p[3];
        grid_position(g, index, p);
        traits |= grid_beside_water(g, p) ? FFL_CELL_WATER : 0U;
    }
    ffl__grow_cell(&g->laws.growth, traits, &g->intensity[index], &cell->health, &cell->wear, &cell->wetness);
    if (g->intensity[index])
        return;
    if (!cell->health)
        *cell = (grid_cell){0};
    cell->wear = 0;
    cell->wetness = (uint16_t)((cell->wetness >> 8) * 257);
}

/* Without `has_water` it spares itself the look around each burning cell. */
static inline void grid_tick(grid *g, bool has_water)
{
    const uint16_t *intensity = g->intensity;
    const size_t count = g->count;
    g->tick++;
    for (size_t i = 0; i < count; i++)
        if (intensity[i])
            grid_grow(g, i, has_water);
    if (g->tick % g->laws.ticks_per_spread)
        return;
    for (size_t i = 0; i < count; i++)
        if (intensity[i] > FFL__HOT_INTENSITY)
            grid_pass_from(g, i);
    if (g->laws.packed_weather.wind_x || g->laws.packed_weather.wind_z)
        for (size_t i = 0; i < count; i++)
            if (intensity[i] > FFL__HOT_INTENSITY && g->cells[i].flags & FFL_CELL_EMBERS)
                grid_throw_from(g, i);
    while (g->catching_count)
        grid_light(g, g->catching[--g->catching_count]);
}

#endif
