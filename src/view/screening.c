/* Finds the full squares of nine fires in a brick. */
#include "view/screening.h"

ffl__screens ffl__screens_of(const ffl_world *world, const ffl__brick *brick)
{
    const uint64_t inner_columns = 0x7E7E7E7E7E7E7E7EULL;
    ffl__screens screens;
    memset(&screens, 0, sizeof screens);
    screens.model = FFL__NONE;
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk);) {
        const ffl__fire *fire = walk.fire;
        if (fire->packed & (FFL__HAS_EXTRA | FFL__IS_HIDDEN) ||
            (screens.model != FFL__NONE && fire->model != screens.model))
            continue;
        const ffl__model *model = ffl__model_at(world, fire->model);
        if (!model->impostor || ffl__is_ring(model, ffl__fire_packed_intensity(fire)))
            continue;
        const uint32_t node = ffl__node_in_brick(world, fire);
        screens.model = fire->model;
        screens.middles.layers[node >> 6] |= (uint64_t)1 << (node & 63U);
    }
    for (int y = 0; y < FFL__BRICK_SIDE; y++) {
        const uint64_t all = screens.middles.layers[y], rows = all & all << 1 & all >> 1 & inner_columns;
        screens.middles.layers[y] = rows & rows << 8 & rows >> 8;
    }
    return screens;
}
