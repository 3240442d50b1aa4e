/* Looks again at the roofs of the fires near a change. */
#include "fires/shelter.h"

#include "spread/cells.h"

static void ffl__brick_reshelter(ffl_world *world, const ffl__brick *brick, const ffl_spread_box *reach)
{
    ffl__walls walls = ffl__walls_of(world->blocks);
    for (ffl__brick_walk walk = ffl__walk_brick(brick); ffl__next_fire(world, &walk);) {
        const uint32_t i = walk.fire->index;
        double position[3];
        int32_t cell[3];
        ffl__fire_position(world, i, position);
        ffl__cell_of_fire(world, position, cell);
        if (!ffl__box_holds(reach, cell))
            continue;
        ffl__fire_state state;
        ffl__fire_read(world, i, &state);
        if (state.indoors == ffl__is_indoors(&walls, cell))
            continue;
        state.indoors = !state.indoors;
        (void)ffl__fire_write(world, i, &state); /* it needs no more room, so this cannot fail */
    }
}

void ffl__fires_reshelter(ffl_world *world, const ffl_spread_box *box)
{
    ffl_spread_box reach = ffl__box_grown(box, 1);
    reach.min[1] -= FFL__ROOF_HEIGHT;
    reach.size[1] += FFL__ROOF_HEIGHT;
    double corners[2][3];
    int32_t low[3], high[3], place[3];
    double places = 1;
    for (int axis = 0; axis < 3; axis++) {
        corners[0][axis] = (double)reach.min[axis] - 1;
        corners[1][axis] = (double)reach.min[axis] + reach.size[axis];
        places *= (corners[1][axis] - corners[0][axis]) / FFL__BRICK_SIDE + 1;
    }
    if (places > ffl__pool_end(&world->bricks)) {
        for (uint32_t i = 0; i < ffl__pool_end(&world->bricks); i++)
            if (ffl__pool_live(&world->bricks, i))
                ffl__brick_reshelter(world, ffl__brick_at(world, i), &reach);
        return;
    }
    ffl__brick_place_of(corners[0], low);
    ffl__brick_place_of(corners[1], high);
    for (place[2] = low[2]; place[2] <= high[2]; place[2]++)
        for (place[1] = low[1]; place[1] <= high[1]; place[1]++)
            for (place[0] = low[0]; place[0] <= high[0]; place[0]++) {
                const uint32_t brick = ffl__key_map_find(&world->brick_places, place);
                if (brick != FFL__NONE)
                    ffl__brick_reshelter(world, ffl__brick_at(world, brick), &reach);
            }
}
