/* Where the tongues of flame stand on a burning entity. */
#ifndef FFL_MANE_TONGUES_H
#define FFL_MANE_TONGUES_H

#include "core/hooks.h"
#include "core/maths.h"

#define FFL__TONGUES 20

/* In the entity's own space. */
typedef struct ffl__entity_tongue {
    ffl__vec3 anchor, outwards;
    float height; /* of its anchor: 0 at the entity's foot, and 1 on its top */
} ffl__entity_tongue;

/* The width of the tongues on a box. */
FFL__PRIVATE float ffl__tongue_width(ffl__box box);
FFL__PRIVATE void ffl__tongues_place(ffl__box box, bool capsule, uint32_t seed,
                                     ffl__entity_tongue tongues[FFL__TONGUES]);

#endif
