/* Splits a tile's image into its flame and its solid rest. */
#ifndef FFL_ART_PARTS_H
#define FFL_ART_PARTS_H

#include "art/tile_api.h"
#include "art/tile_stats.h"

typedef enum ffl__cut {
    FFL__CUT_WHOLE,   /* all that shows is flame */
    FFL__CUT_GLOW,    /* a marked texel of a face is flame only in the frames where it glows */
    FFL__CUT_MARKS,   /* a marked texel is always flame */
    FFL__CUT_RIPPLED, /* the marked texels are still, and are painted with motion */
    FFL__CUT_STANDING /* the tile stays whole, and a painted flame stands on it */
} ffl__cut;

/* Fills in all of `parts` but the verdict. `point` is as for ffl__paint_tongue. */
FFL__PRIVATE ffl_result ffl__parts_cut(const ffl_hooks *hooks, const ffl__tile_stats *stats,
                                       const ffl_animation *animation, ffl__cut cut, const float *point,
                                       ffl_tile_parts *parts);

#endif
