#ifndef FFL_FIRES_CROSSINGS_H
#define FFL_FIRES_CROSSINGS_H

#include "fires/face.h"

#define FFL__MOST_CROSSING_CARDS 32 /* a larger model is not cut */
#define FFL__MOST_PIECES 3          /* of one card */

/* Cuts each rectangle from top to foot where another passes through it: whole cards that cross have no
   right order. `cards` has room for FFL__MOST_PIECES of each. Returns the new count. */
FFL__PRIVATE uint32_t ffl__cut_crossings(ffl__card *cards, uint32_t count);

#endif
