/* What a host says a cell is: presets, Luanti's groups, and the checks on cells and boxes. */
#include "spread/cells.h"

#include "core/maths.h"
#include "spread/laws.h"

ffl_spread_cell ffl_spread_cell_preset(ffl_spread_preset preset)
{
    static const ffl_spread_cell presets[] = {
        {0, 0, 0, 0},                                     /* air */
        {0, 0, 0, FFL_CELL_SOLID},                        /* stone */
        {0, 0, 0, FFL_CELL_WATER},                        /* water */
        {10, 1, 0, 0},                                    /* grass */
        {12, 0.8f, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS},  /* leaves */
        {40, 0.4f, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS},  /* wood */
        {25, 0.52f, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS}, /* planks */
        {10, 0.8f, 0, FFL_CELL_SOLID},                    /* wool */
        {15, 1, 0, FFL_CELL_SOLID | FFL_CELL_EMBERS},     /* hay */
        {240, 0.2f, 0, FFL_CELL_SOLID},                   /* coal */
        {1, 0, 0, FFL_CELL_SOLID | FFL_CELL_ETERNAL},     /* eternal */
    };
    return presets[(size_t)preset < sizeof presets / sizeof *presets ? (size_t)preset : 0];
}

ffl_spread_cell ffl_spread_cell_from_groups(ffl_spread_groups groups)
{
    ffl_spread_cell cell = {0, 0, 0, groups.walkable ? (uint32_t)FFL_CELL_SOLID : 0U};
    if (groups.puts_out_fire > 0)
        cell.flags |= FFL_CELL_WATER;
    /* Games use a negative rating for nodes that fire must not destroy. */
    if (groups.puts_out_fire > 0 || groups.flammable <= 0)
        return cell;
    const int32_t rating = ffl__min_int(groups.flammable, 4);
    const int32_t encouragement = ffl__min_int(groups.fire_encouragement, 60);
    const int32_t consumption = ffl__min_int(groups.fire_flammability, 100);
    /* Whole 255ths and tenths of a second, so that every machine stores the same. */
    const int32_t flammability = encouragement > 0 ? 95 + encouragement * 160 / 60 : 51 + 51 * rating;
    const int32_t health = consumption > 0 ? 80 + 4800 / (consumption + 10) : 400 - 70 * rating;
    cell.flammability = (float)flammability / 255;
    cell.health = (float)health / 10;
    if (groups.walkable)
        cell.flags |= FFL_CELL_EMBERS;
    return cell;
}

ffl_spread_box ffl__box_grown(const ffl_spread_box *box, int32_t margin)
{
    const int32_t limit = FFL_MAX_SPREAD_POSITION;
    ffl_spread_box grown;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t end = ffl__min_int(box->min[axis] + box->size[axis] + margin, limit);
        grown.min[axis] = ffl__min_int(ffl__max_int(box->min[axis] - margin, -limit), limit - 1);
        grown.size[axis] = ffl__max_int(end - grown.min[axis], 1);
    }
    return grown;
}

ffl_result ffl__check_range(const ffl_hooks *hooks, const char *name, float value, float low, float high)
{
    if (ffl__all_within(&value, 1, high) && value >= low)
        return FFL_OK;
    return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%s is %.*g; it must be from %g to %g", name,
                     FFL__EXACT(value), (double)low, (double)high);
}

ffl_result ffl__pack_cell(const ffl_hooks *hooks, const ffl_spread_cell *cell, ffl__packed_cell *out)
{
    FFL__TRY(ffl__check_range(hooks, "health", cell->health, 0, FFL_MAX_SPREAD_HEALTH));
    FFL__TRY(ffl__check_range(hooks, "flammability", cell->flammability, 0, 1));
    FFL__TRY(ffl__check_range(hooks, "wetness", cell->wetness, 0, 1));
    if (cell->flags & ~(uint32_t)(FFL__CELL_FUEL_FLAGS | FFL__CELL_TERRAIN_FLAGS))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "a cell's flags have a bit that is no FFL_CELL_");
    ffl__packed_cell packed = {0, 0, 0, cell->flags & FFL__CELL_TERRAIN_FLAGS};
    if (cell->health > 0 && !(cell->flags & FFL_CELL_WATER)) {
        packed.health = (uint16_t)ffl__max_int(ffl__quantise(cell->health, 10), 1);
        packed.flammability = (uint8_t)ffl__quantise(cell->flammability, 255);
        packed.wetness = (uint8_t)ffl__quantise(cell->wetness, 255);
        packed.flags = cell->flags;
    }
    *out = packed;
    return FFL_OK;
}

ffl_result ffl__check_box(const ffl_hooks *hooks, const ffl_spread_box *box, bool whole_chunks)
{
    for (int axis = 0; axis < 3; axis++) {
        const int32_t low = box->min[axis], size = box->size[axis];
        if (size <= 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the box's size along %c is %d", "xyz"[axis],
                             (int)size);
        if (low < -FFL_MAX_SPREAD_POSITION || (int64_t)low + size > FFL_MAX_SPREAD_POSITION)
            return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "the box reaches past FFL_MAX_SPREAD_POSITION");
        if (whole_chunks && (low % FFL_SPREAD_CHUNK || size % FFL_SPREAD_CHUNK))
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "the box's min and size along %c, %d and %d, must be multiples of 16",
                             "xyz"[axis], (int)low, (int)size);
    }
    return FFL_OK;
}
