/* Brings blazes up to date with their fires. */
#ifndef FFL_BLAZE_UPKEEP_H
#define FFL_BLAZE_UPKEEP_H

#include "fires/world.h"

/* Eases them on by this long. The first call starts their clock. Nothing changes if it fails. */
FFL__PRIVATE ffl_result ffl__blazes_advance(const ffl_world *world, double seconds);
/* For a view: until the clock runs, every change takes effect at once. */
FFL__PRIVATE ffl_result ffl__blazes_settle(const ffl_world *world);

#endif
