/* Checks on the cells, positions and boxes that a host gives. */
#ifndef FFL_SPREAD_CELLS_H
#define FFL_SPREAD_CELLS_H

#include "spread/chunk.h"

static inline bool ffl__cell_in_range(const int32_t position[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (position[axis] < -FFL_MAX_SPREAD_POSITION || position[axis] >= FFL_MAX_SPREAD_POSITION)
            return false;
    return true;
}

static inline bool ffl__is_chunk_origin(const int32_t position[3])
{
    return ffl__cell_in_range(position) && ffl__cell_index(position) == 0;
}

static inline bool ffl__box_holds(const ffl_spread_box *box, const int32_t position[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (position[axis] < box->min[axis] || position[axis] >= box->min[axis] + box->size[axis])
            return false;
    return true;
}

static inline ffl_spread_box ffl__box_of_everything(void)
{
    const int32_t limit = FFL_MAX_SPREAD_POSITION;
    const ffl_spread_box box = {{-limit, -limit, -limit}, {2 * limit, 2 * limit, 2 * limit}};
    return box;
}

static inline ffl_spread_box ffl__box_of_cell(const int32_t position[3])
{
    const ffl_spread_box box = {{position[0], position[1], position[2]}, {1, 1, 1}};
    return box;
}

/* The box with a margin on every side, cut to the cells that are in range. */
FFL__PRIVATE ffl_spread_box ffl__box_grown(const ffl_spread_box *box, int32_t margin);
FFL__PRIVATE ffl_result ffl__check_range(const ffl_hooks *hooks, const char *name, float value, float low,
                                         float high);
FFL__PRIVATE ffl_result ffl__check_box(const ffl_hooks *hooks, const ffl_spread_box *box, bool whole_chunks);
FFL__PRIVATE ffl_result ffl__pack_cell(const ffl_hooks *hooks, const ffl_spread_cell *cell,
                                       ffl__packed_cell *out);

#endif
