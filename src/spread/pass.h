/* The phase of a tick in which fire passes to neighbouring cells. */
#ifndef FFL_SPREAD_PASS_H
#define FFL_SPREAD_PASS_H

#include "spread/state.h"

/* Safe to run on many chunks at once: it writes only to its own, and nothing that it reads in another. */
FFL__PRIVATE void ffl__pass_fire_into(const ffl_spread *spread, ffl__chunk *chunk);

#endif
