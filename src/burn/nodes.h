/* The open nodes that burning cells feed, each with one placed fire. */
#ifndef FFL_BURN_NODES_H
#define FFL_BURN_NODES_H

#include "burn/state.h"

FFL__PRIVATE void ffl__burn_nodes_init(ffl_burn *burn);
/* Removes their fires too. */
FFL__PRIVATE void ffl__burn_nodes_release(ffl_burn *burn);
static inline int ffl__level_in_quarters(int level)
{
    return (level + 3) / 4;
}
/* A cell now burns on these faces, at a level in sixteenths. The change is slight if it keeps its faces and
   its quarter. */
FFL__PRIVATE ffl_result ffl__burn_feed(ffl_burn *burn, const int32_t cell[3], uint32_t faces, uint8_t level,
                                       bool *is_slight);
/* No cell in the box burns any more. */
FFL__PRIVATE ffl_result ffl__burn_starve(ffl_burn *burn, const ffl_spread_box *box);
/* While a node yields, the burn shows no flame in it: a fire block stands there. */
FFL__PRIVATE ffl_result ffl__burn_yield(ffl_burn *burn, const int32_t position[3], bool yields);
/* Of a burning cell, as far as its flames tell. */
FFL__PRIVATE float ffl__burn_intensity(const ffl_burn *burn, const int32_t cell[3]);

#endif
