/* The waves behind a flame's flicker, for the shaders and the lights to share. */
#ifndef FFL_MODEL_FLICKER_H
#define FFL_MODEL_FLICKER_H

#include "core/hooks.h"
#include "model/model_api.h"

#define FFL__FLICKER_AT_FOOT 0.35f /* share of the flicker at the top */

/* The three waves at one moment. The flame shader takes these as they are. */
typedef struct ffl__waves {
    float amplitude[3];
    float cycle[3];            /* 0 to 1, before a fire's own phase */
    float cycles_per_flame[3]; /* from foot to top */
} ffl__waves;

FFL__PRIVATE ffl__waves ffl__waves_at(double time);
/* Three offsets of 10 bits each, one a wave. */
FFL__PRIVATE uint32_t ffl__phase_bits(uint32_t phase);

#endif
