/* A torch in the hand: a second pass with its own projection and depth, so that it never enters a wall. */
#ifndef STAGE_HAND_H
#define STAGE_HAND_H

#include "common/gpu.h"
#include "fireflame.h"

typedef struct hand {
    GLuint program, vertex_array;
    ffl_fire flame;
} hand;

hand hand_new(ffl_world *world, ffl_mane_look style);
void hand_free(hand *torch, ffl_world *world);
/* After the world's own ffl_draw, with its view. Clears the depth. */
void hand_draw(const hand *torch, ffl_world *world, ffl_renderer *fire, const ffl_view *world_view);

#endif
