/* Marks which of a tile's texels are flame. It only compares the tile's colours with each other, so that a
   tint does not change the marks. */
#ifndef FFL_ART_MARKING_H
#define FFL_ART_MARKING_H

#include "art/tile_stats.h"

/* These three mark some texels, and what touches them and looks like them. False if there are none. */

/* What moves. In a face, whose bricks catch the firelight, only what is also vivid. */
FFL__PRIVATE bool ffl__mark_motion(ffl__tile_stats *stats);
/* What is most vivid within a part of the frame. */
FFL__PRIVATE bool ffl__mark_brightest(ffl__tile_stats *stats, ffl_rect within);
/* The one most vivid patch there, and of two such the higher. */
FFL__PRIVATE bool ffl__mark_tip(ffl__tile_stats *stats, ffl_rect within);
FFL__PRIVATE void ffl__unmark(ffl__tile_stats *stats);

#endif
