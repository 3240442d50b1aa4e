/* Which fires show which effects in one view. */
#ifndef FFL_VIEW_EFFECTS_CHOICE_H
#define FFL_VIEW_EFFECTS_CHOICE_H

#include "living/air.h"
#include "view/brick_ranks.h"
#include "view/cull.h"
#include "view/effects_fire.h"

/* How much of each part a fire shows in this view; 0 = none. */
typedef struct ffl__effect_share {
    ffl_traits traits;
    float bed, smoke, flame, embers;
    float crowding; /* 0 to 1: its plume gives up every other puff */
} ffl__effect_share;

/* The fires that show an effect in one view. */
typedef struct ffl__effect_choice {
    ffl__array effects; /* of ffl__effect */
    ffl__array shares;  /* of ffl__effect_share, one for each */
    float drift[FFL__DRIFT_STEPS][2];
} ffl__effect_choice;

FFL__PRIVATE ffl_result ffl__effects_choose(const ffl__frame *frame, const ffl__cull *cull, ffl__ranks *ranks,
                                            ffl__effect_choice *choice);
FFL__PRIVATE void ffl__effect_choice_release(const ffl_hooks *hooks, ffl__effect_choice *choice);

#endif
