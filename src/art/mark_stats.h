/* The shape and colour of a tile's marked texels, which the art rule tests. */
#ifndef FFL_ART_MARK_STATS_H
#define FFL_ART_MARK_STATS_H

#include "art/tile_stats.h"

/* The marked glow, and how it sits in the rest of the tile. Shares run from 0 to 1. */
typedef struct ffl__mark_stats {
    int32_t count;    /* marked texels; with none, nothing else is filled in */
    ffl_rect glow;    /* their bounds */
    ffl_rect outline; /* the bounds of all that shows */
    float centre;     /* of the glow, as a share of the frame's height from its top */
    float warm;       /* share of its coloured texels that lie from red to yellow */
    float hue_range;  /* among the warm texels, where red to yellow is 1 */
    uint8_t hottest[3], coolest[3];
    float flickering; /* share that comes and goes */
    float rise;       /* how far its gaps lie above its body, as a share of the glow's height */
    float steadiness; /* share of the frames that its mean texel shows in */
    float covered;    /* share of its columns with something solid above */
    float solid;      /* share of all that shows that is still and unmarked */
    float dull;       /* share of all that shows that is solid and not strongly coloured */
    float leafy;      /* share of the solid that is green */
} ffl__mark_stats;

FFL__PRIVATE ffl__mark_stats ffl__mark_stats_of(const ffl__tile_stats *stats);
/* The marked glow's largest area in any frame over its smallest: 1 for a rigid thing that only moves. */
FFL__PRIVATE float ffl__mark_area_ratio(const ffl__tile_stats *stats, ffl_rect glow);

#endif
