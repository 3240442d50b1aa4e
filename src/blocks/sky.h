/* Which blocks the sky reaches. Nothing is stored but FFL_CELL_SKY on fuel: a block is open if nothing solid
   and no water is above it, up to the first chunk that is not loaded. */
#ifndef FFL_BLOCKS_SKY_H
#define FFL_BLOCKS_SKY_H

#include "spread/table.h"

FFL__PRIVATE bool ffl__is_open_to_sky(const ffl_spread *spread, const int32_t position[3]);

/* Each brings the fuel in and below what changed up to date. `is_new`: the load replaced no chunk. */
FFL__PRIVATE void ffl__sky_after_load(ffl_spread *spread, const ffl_spread_box *box, bool is_new);
FFL__PRIVATE void ffl__sky_after_unload(ffl_spread *spread, const ffl_spread_box *box);
FFL__PRIVATE void ffl__sky_after_edit(ffl_spread *spread, ffl__site site);

#endif
