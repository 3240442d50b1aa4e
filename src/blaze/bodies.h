/* Fires that touch burn as one body. */
#ifndef FFL_BLAZE_BODIES_H
#define FFL_BLAZE_BODIES_H

#include "blaze/patches.h"

#define FFL__TALLEST_RISE 11.0f /* nodes */

/* Gives each patch its body, and each stack the height that its tongues are to reach. */
FFL__PRIVATE void ffl__bodies_find(const ffl_world *world);

#endif
