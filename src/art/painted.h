/* An animated flame for a tile whose own art is still. */
#ifndef FFL_ART_PAINTED_H
#define FFL_ART_PAINTED_H

#include "art/tile_stats.h"

#define FFL__PAINTED_FRAMES 12
#define FFL__PAINTED_SECONDS 1.2f /* a whole number of loops a minute */

/* Gives the marked part of a still tile motion, as a strip of FFL__PAINTED_FRAMES zeroed frames. With a
   `foot`, in texels, a tongue of flame rises from the marks, or from there if there are none. */
FFL__PRIVATE void ffl__paint_flame(const ffl__tile_stats *stats, const float *foot, uint8_t *strip);

#endif
