/* Keeps a mane's fire in step with its look. */
#ifndef FFL_MANE_MANE_H
#define FFL_MANE_MANE_H

#include "fires/world.h"

/* Gives the mane's fire the present colours of its look's material, if any material has changed. */
FFL__PRIVATE void ffl__mane_follow_material(ffl_world *world, uint32_t index);

#endif
