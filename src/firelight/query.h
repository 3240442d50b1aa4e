/* The light at one position, anywhere, with no view. */
#ifndef FFL_FIRELIGHT_QUERY_H
#define FFL_FIRELIGHT_QUERY_H

#include "firelight/firelight.h"
#include "firelight/firelight_api.h"

/* The position and the daylight have been checked. */
FFL__PRIVATE ffl_result ffl__light_at(const ffl_world *world, const double position[3], float daylight,
                                      double time, ffl_block_light *out);
/* Once an update: drops the tiles that no query has needed lately. */
FFL__PRIVATE void ffl__queries_age(const ffl__firelight *firelight);

#endif
