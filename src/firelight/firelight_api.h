/* ---- Light through a game's blocks ---- */
#ifndef FFL_FIRELIGHT_API_H
#define FFL_FIRELIGHT_API_H

#include "core/core_api.h"

#define FFL_MIN_LIGHT_REACH 16.0f /* nodes */
#define FFL_MAX_LIGHT_REACH 128.0f

/* The firelight at one position. Colours are linear and below 1: multiply a surface's own by them. */
typedef struct ffl_block_light {
    float color[3];      /* at the time of the last update */
    float mean_color[3]; /* without the flicker, for a light map */
    int32_t level;       /* 0 to 15. A torch's own node has 14, and it falls by 1 a node. */
} ffl_block_light;

#endif
