/* A burn's state. */
#ifndef FFL_BURN_STATE_H
#define FFL_BURN_STATE_H

#include "burn/burn_api.h"
#include "core/key_map.h"

struct ffl_burn {
    ffl_world *world;
    ffl_fire_desc fire;
    uint32_t held_model; /* keeps the material in use while nothing burns */
    double centre;       /* of cell 0, along each axis */
    ffl__pool plots;     /* of its nodes */
    ffl__key_map places;
    size_t fire_count;
    ffl__array decoded; /* events */
    ffl__array queue;   /* events */
    size_t applied;     /* of the queue */
    size_t due_a_tick;  /* what was waiting when the last came */
    bool clock_runs;
    double time;
};

/* The FFL_NEIGHBOUR_ bit that a cell is to the node on this face of it, numbered as the FFL_FACE_ bits
   are. */
static inline uint32_t ffl__neighbour_behind(int face)
{
    static const uint32_t bits[7] = {
        FFL_NEIGHBOUR_POSITIVE_X, FFL_NEIGHBOUR_NEGATIVE_X, FFL_NEIGHBOUR_ABOVE, FFL_NEIGHBOUR_BELOW,
        FFL_NEIGHBOUR_POSITIVE_Z, FFL_NEIGHBOUR_NEGATIVE_Z, FFL_NEIGHBOUR_BELOW};
    return bits[face];
}

#endif
