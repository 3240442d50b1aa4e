/* An animated flame for a tile whose own art is still. */
#ifndef FFL_ART_PAINTED_H
#define FFL_ART_PAINTED_H

#include "art/tile_stats.h"

#define FFL__PAINTED_FRAMES 12
#define FFL__PAINTED_SECONDS 1.2f  /* a whole number of loops a minute */
#define FFL__LEAST_TONGUE_FRAME 16 /* texels a side: a smaller tile's tongue has this frame */

/* Each paints a strip of FFL__PAINTED_FRAMES zeroed frames. */

/* Gives the marked part of a still tile motion. */
FFL__PRIVATE void ffl__paint_ripples(const ffl__tile_stats *stats, uint8_t *strip);
/* A tongue of flame that rises from the marks. With none it rises from the point, in texels, or if that is
   NULL from the top of all that shows. `stands_on` is as in ffl_image. */
FFL__PRIVATE void ffl__paint_tongue(const ffl__tile_stats *stats, const float *point, uint8_t *strip,
                                    float stands_on[2]);

#endif
