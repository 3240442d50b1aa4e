/* A burn's state, and what the short path asks of it. */
#ifndef FFL_BURN_BURN_H
#define FFL_BURN_BURN_H

#include "burn/burn_api.h"
#include "core/key_map.h"

struct ffl_burn {
    ffl_world *world;
    ffl_fire_desc fire;
    uint32_t held_model; /* keeps the material in use while nothing burns */
    double centre;       /* of cell 0, along each axis */
    ffl__pool nodes;
    ffl__key_map places;
    size_t fire_count;
    ffl__array decoded; /* events */
};

/* While a node yields, the burn shows no flame in it: a fire block stands there. */
FFL__PRIVATE ffl_result ffl__burn_yield(ffl_burn *burn, const int32_t position[3], bool yields);

#endif
