/* How a node's param2 turns it. */
#ifndef FFL_FIRES_TURNING_H
#define FFL_FIRES_TURNING_H

#include "core/hooks.h"
#include "core/maths.h"
#include "fires/fires_api.h"

/* 0 to 23, and 0 for a type that gives no quarter turns. */
FFL__PRIVATE uint32_t ffl__facedir_of(ffl_paramtype2 type, uint8_t param2);
/* Exact, so that a turned face stays in the plane of the host's. */
FFL__PRIVATE ffl__vec3 ffl__facedir_turn(uint32_t facedir, ffl__vec3 point);

#endif
