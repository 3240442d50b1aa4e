/* Changes to a fire that must reach its record in living/ and its mane too. */
#ifndef FFL_FIRES_LIFECYCLE_H
#define FFL_FIRES_LIFECYCLE_H

#include "fires/world.h"

/* Gives back the memory of fires that have gone, and so voids any room that was reserved. */
FFL__PRIVATE void ffl__world_trim(ffl_world *world);
/* Call one after the host has moved or updated a fire, so that its record and mane follow. */
FFL__PRIVATE void ffl__fire_moved(ffl_world *world, uint32_t index);
FFL__PRIVATE void ffl__fire_changed(ffl_world *world, uint32_t index);
/* Removes a fire with its record and mane. */
FFL__PRIVATE void ffl__fire_end(ffl_world *world, uint32_t index);
/* Ends the fire unless its handle is stale, and zeroes the handle. */
FFL__PRIVATE void ffl__fire_discard(ffl_world *world, ffl_fire *fire);
/* Ends a group's fires. */
FFL__PRIVATE void ffl__group_clear(ffl_world *world, uint32_t index);
/* Ends its fires, and removes the group. */
FFL__PRIVATE void ffl__group_end(ffl_world *world, uint32_t index);

#endif
