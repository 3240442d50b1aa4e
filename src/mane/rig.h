/* A mane's meshes and the bones that move them. */
#ifndef FFL_MANE_RIG_H
#define FFL_MANE_RIG_H

#include "mane/manes.h"

/* Gives a mane its meshes, and joints at rest, which the caller must release. */
FFL__PRIVATE ffl_result ffl__mane_rig(const ffl_world *world, const ffl_mane_piece parts[FFL_MANE_PARTS],
                                      ffl__mane *mane);
/* Moves its joints, and its box with them. */
FFL__PRIVATE ffl_result ffl__mane_rig_pose(const ffl_world *world, const float *bones, int32_t bone_count,
                                           ffl__mane *mane);

#endif
