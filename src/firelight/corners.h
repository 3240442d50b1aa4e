/* A field's light as it is read: at the corners of its cells, ready to be filtered between them. */
#ifndef FFL_FIRELIGHT_CORNERS_H
#define FFL_FIRELIGHT_CORNERS_H

#include "firelight/firelight.h"

typedef struct ffl__light_corner {
    uint8_t root_color[3]; /* the root of lux / (2 + the lux of the strongest channel) */
    uint8_t flickers;      /* 255 if one fire's flicker is that of all the cells here, and otherwise 0 */
    uint8_t towards[3];    /* the fire, about 128; shorter for light that has come round a corner */
    uint8_t counts;        /* 255, or 0 at a joint. Divide what is filtered by it. */
} ffl__light_corner;

FFL__PRIVATE void ffl__corner_tables_fill(ffl__firelight *firelight);
/* For a cube of a tile's cells from `low`: the (side + 1)^3 corners and each cell's flicker, with x fastest
   and then z. False if all is dark, and then it may have filled in nothing. */
FFL__PRIVATE bool ffl__bake_corners(const ffl__light_field *field, const ffl__light_tile *tile,
                                    const int low[3], int side, ffl__light_corner *corners,
                                    uint32_t *flickers);

#endif
