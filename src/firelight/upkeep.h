/* The life of a game's light. */
#ifndef FFL_FIRELIGHT_UPKEEP_H
#define FFL_FIRELIGHT_UPKEEP_H

#include "firelight/firelight_api.h"
#include "fires/world.h"

/* For a world that has blocks. It holds no field until one is asked for. */
FFL__PRIVATE ffl_result ffl__firelight_create(ffl_world *world, float reach);
/* Once an update. It frees the light that nothing has asked for lately. */
FFL__PRIVATE void ffl__firelight_age(const ffl_world *world);
FFL__PRIVATE void ffl__firelight_destroy(ffl_world *world);

#endif
