/* What the player and the animals share: a box that falls and swims. */
#include "sandbox/game.h"

#define GRAVITY 24.0
#define JUMP_SPEED 7.8
#define SKIN 1e-4 /* so that a body which touches a node is not in it */

static void find_span(const body *self, spot *low, spot *high)
{
    const double *at = self->position;
    const double half = (double)self->half_width;
    *low = spot_at((double[]){at[0] - half, at[1] + SKIN, at[2] - half});
    *high = spot_at((double[]){at[0] + half, at[1] + (double)self->height, at[2] + half});
}

bool body_overlaps(const body *self, spot at)
{
    spot low;
    spot high;
    find_span(self, &low, &high);
    return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y && at.z >= low.z &&
           at.z <= high.z;
}

static bool collides(const body *self, const terrain *land)
{
    spot low;
    spot high;
    find_span(self, &low, &high);
    for (int z = low.z; z <= high.z; z++)
        for (int y = low.y; y <= high.y; y++)
            for (int x = low.x; x <= high.x; x++)
                if (y < 0 || block_is(terrain_block(land, (spot){x, y, z}), IS_SOLID))
                    return true;
    return false;
}

static bool is_in_water(const body *self, const terrain *land)
{
    return terrain_block(land, spot_at((double[]){self->position[0], self->position[1] + 0.3,
                                                  self->position[2]})) == BLOCK_WATER;
}

static void accelerate(body *self, const double wish[3], bool flying, bool swimming)
{
    double *velocity = self->velocity;
    for (int axis = 0; axis < 3; axis += flying ? 1 : 2)
        velocity[axis] += 0.2 * (wish[axis] * (swimming ? 0.6 : 1) - velocity[axis]);
    if (flying)
        return;
    if ((self->grounded && (wish[1] > 0 || self->blocked)) || (swimming && self->blocked))
        velocity[1] = JUMP_SPEED;
    else if (swimming)
        velocity[1] += 0.1 * (0.6 * wish[1] - 0.4 - velocity[1]);
    else
        velocity[1] = fmax(velocity[1] - GRAVITY / TICK_RATE, -0.9 * TICK_RATE);
}

void body_move(body *self, const terrain *land, const double wish[3], bool flying)
{
    accelerate(self, wish, flying, !flying && is_in_water(self, land));
    self->grounded = self->blocked = false;
    if (!flying && collides(self, land)) { /* buried: it climbs out */
        self->position[1] += 0.25;
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        const double before = self->position[axis];
        self->position[axis] = fmin(fmax(before + self->velocity[axis] / TICK_RATE, -WORLD_EDGE), WORLD_EDGE);
        if (flying || !collides(self, land))
            continue;
        const bool lands = axis == 1 && self->velocity[1] < 0;
        self->position[axis] = lands ? floor(self->position[1] + 0.5 + SKIN) + 0.5 : before;
        self->grounded |= lands;
        self->blocked |= axis != 1 && fabs(wish[axis]) > 1;
        self->velocity[axis] = 0;
    }
}
