/* Marks which of a tile's texels are flame. */
#ifndef FFL_ART_MARKING_H
#define FFL_ART_MARKING_H

#include "art/tile_stats.h"

/* Marks what moves and glows, and the glow that touches it. False if that is nothing. */
FFL__PRIVATE bool ffl__mark_motion(ffl__tile_stats *stats);
/* Marks what is brightest in a still tile, and the glow that touches it. False if that is nothing. */
FFL__PRIVATE bool ffl__mark_brightest(ffl__tile_stats *stats);
/* Marks the glow around a texel. True if the outline of that glow moves. */
FFL__PRIVATE bool ffl__mark_near(ffl__tile_stats *stats, int32_t x, int32_t y);

#endif
