/* Splits cards that cross, so that they can be sorted by depth. */
#ifndef FFL_FIRES_CROSSINGS_H
#define FFL_FIRES_CROSSINGS_H

#include "fires/face.h"

#define FFL__MAX_CROSSING_CARDS 32 /* a larger model is not cut */
#define FFL__MAX_PIECES 3          /* of one card */

/* Cuts each rectangle from top to foot where another passes through it: whole cards that cross have no
   right order. `cards` has room for FFL__MAX_PIECES of each. Returns the new count. */
FFL__PRIVATE uint32_t ffl__cut_crossings(ffl__card *cards, uint32_t count);

#endif
