/* Control of a tick that is under way. */
#ifndef FFL_SPREAD_TICK_H
#define FFL_SPREAD_TICK_H

#include "spread/state.h"

/* Forgets the open tick, if there is one, without counting it. */
FFL__PRIVATE void ffl__spread_drop_tick(ffl_spread *spread);

#endif
