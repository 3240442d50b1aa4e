#ifndef FFL_ART_PARTS_H
#define FFL_ART_PARTS_H

#include "art/study.h"
#include "art/tile_api.h"

typedef enum ffl__cut {
    FFL__CUT_WHOLE,  /* all that shows is flame */
    FFL__CUT_GLOW,   /* a marked spot on something solid is flame only while it glows */
    FFL__CUT_MARKS,  /* a marked spot is always flame */
    FFL__CUT_PAINTED /* the marked spots give way to a painted flame */
} ffl__cut;

/* Fills in all of `parts` but the verdict. `foot` is as for ffl__paint_flame. */
FFL__PRIVATE ffl_result ffl__parts_cut(const ffl_hooks *hooks, const ffl__study *study,
                                       const ffl_animation *animation, ffl__cut cut, const float *foot,
                                       ffl_tile_parts *parts);

#endif
