/* Fuel that water has wetted dries again. */
#ifndef FFL_BLOCKS_DRYING_H
#define FFL_BLOCKS_DRYING_H

#include "spread/table.h"

/* After the fuel in a box may have been wetted. */
FFL__PRIVATE void ffl__start_drying(ffl_spread *spread, const ffl_spread_box *box);
/* Takes that many 255ths of wetness from all such fuel. */
FFL__PRIVATE void ffl__dry_blocks(ffl_spread *spread, uint8_t amount);

#endif
