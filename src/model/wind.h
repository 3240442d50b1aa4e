/* The parts of the wind's model that the rest of the library uses. */
#ifndef FFL_MODEL_WIND_H
#define FFL_MODEL_WIND_H

#include "core/hooks.h"
#include "core/maths.h"
#include "model/wind_api.h"

#define FFL__MAX_TIME 1e12 /* seconds from 0 */

FFL__PRIVATE bool ffl__wind_is_valid(const ffl_wind *wind);
/* The unit vector from a flame's foot to its tip, in air that moves past it at this velocity. */
FFL__PRIVATE ffl__vec3 ffl__flame_axis(float air_x, float air_z, float diameter);

#endif
