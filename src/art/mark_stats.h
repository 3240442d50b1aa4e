/* The shape and colour of a tile's marked texels, which the art rule tests. */
#ifndef FFL_ART_MARK_STATS_H
#define FFL_ART_MARK_STATS_H

#include "art/tile_stats.h"

#define FFL__GLOW_CONTRAST 1.3f /* the least by which a glow stands out from its stick or its wall */

/* The marked glow, and how it sits in the rest of the tile. Shares run from 0 to 1. */
typedef struct ffl__mark_stats {
    ffl_rect outline; /* the bounds of all that shows */
    int32_t count;    /* marked texels; with none, what follows is not filled in */
    ffl_rect glow;    /* their bounds */
    float centre;     /* of the glow, as a share of the frame's height from its top */
    float warm;       /* share of its coloured texels that lie from red to yellow */
    float hue_range;  /* among the warm texels, where red to yellow is 1 */
    uint8_t hottest[3], coolest[3];
    float flickering;    /* share that comes and goes */
    float rise;          /* how far its gaps lie above its body, as a share of the glow's height */
    float steadiness;    /* share of the frames that its mean texel shows in */
    float covered;       /* share of its columns with something solid above */
    float solid;         /* share of all that shows that is not marked */
    float contrast;      /* its mean heat over the solid's */
    bool is_solid_vivid; /* the solid is as strongly coloured as the glow */
} ffl__mark_stats;

/* How the marked glow looks frame by frame. */
typedef struct ffl__mark_motion_stats {
    float swell; /* its largest area over its smallest, less 1: 0 for a rigid thing that only moves */
    float body;  /* its mean unbroken run along a row, as a share of its width: small for sparks and arcs */
} ffl__mark_motion_stats;

FFL__PRIVATE ffl__mark_stats ffl__mark_stats_of(const ffl__tile_stats *stats);
/* Slow: it reads the frames again. */
FFL__PRIVATE ffl__mark_motion_stats ffl__mark_motion_of(const ffl__tile_stats *stats, ffl_rect glow);

#endif
