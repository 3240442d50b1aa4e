/* A blocky four-legged beast with a burning mane and tail: meshes and bones, as a host would give them. */
#ifndef STAGE_CREATURE_H
#define STAGE_CREATURE_H

#include "stage/solids.h"

typedef struct creature {
    ffl_fire mane, tail;
} creature;

creature creature_new(ffl_world *world, ffl_mane_look style);
/* Poses its fires and adds its solids. With `heading` 0 it faces +x, and `stride` turns once a step. */
void creature_walk(const creature *beast, ffl_world *world, solids *into, const double position[3],
                   float heading, float stride);

#endif
