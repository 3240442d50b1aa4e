/* The phase of a tick in which burning cells grow and fade. */
#ifndef FFL_SPREAD_GROW_H
#define FFL_SPREAD_GROW_H

#include "spread/state.h"

/* Safe to run on many chunks at once: it writes only to its own, and nothing that it reads in another. */
FFL__PRIVATE void ffl__grow_chunk(const ffl_spread *spread, ffl__chunk *chunk);

#endif
