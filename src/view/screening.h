/* In a field, the dense feet of the fires in front hide the foot of each fire behind them. A fire that is
   screened in this way is drawn from higher up, which thins a field by its depth along each ray and can open
   no hole. */
#ifndef FFL_VIEW_SCREENING_H
#define FFL_VIEW_SCREENING_H

#include "blaze/patches.h"

/* The nodes of a brick that have a whole fire on the floor of one model, as have all eight around them. */
typedef struct ffl__screens {
    uint32_t model;
    ffl__crowd middles;
} ffl__screens;

/* For a brick with no joined fires, which stray from their nodes. */
FFL__PRIVATE ffl__screens ffl__screens_of(const ffl_world *world, const ffl__brick *brick);

/* Whether such a square of nine reaches from the fire towards the eye. */
static inline bool ffl__is_screened(const ffl_world *world, const ffl__screens *screens,
                                    const ffl__fire *fire, ffl__vec3 from_eye)
{
    const float across = fabsf(from_eye.x), along = fabsf(from_eye.z);
    if (fire->model != screens->model || fire->packed & FFL__HAS_EXTRA || ffl__max(across, along) < 3)
        return false;
    const uint32_t node = ffl__node_in_brick(world, fire);
    const uint32_t x = (node & 7U) + (2 * across < along ? 0 : from_eye.x > 0 ? UINT32_MAX : 1);
    const uint32_t z = (node >> 3 & 7U) + (2 * along < across ? 0 : from_eye.z > 0 ? UINT32_MAX : 1);
    return (x | z) < FFL__BRICK_SIDE && screens->middles.layers[node >> 6] >> (z << 3 | x) & 1U;
}

#endif
