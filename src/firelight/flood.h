/* Spreads light from cell to cell. Make any number of changes, and then call ffl__flood. */
#ifndef FFL_FIRELIGHT_FLOOD_H
#define FFL_FIRELIGHT_FLOOD_H

#include "firelight/field.h"

/* Gives a sleeping tile cells, all of them opaque. False on failure. */
FFL__PRIVATE bool ffl__tile_wake(ffl__light_field *field, ffl__light_tile *tile);
/* Makes the cells of a tile that is awake as opaque as its blocks are, or else wholly so. True if any
 * changed. */
FFL__PRIVATE bool ffl__tile_set_walls(ffl__light_field *field, ffl__light_tile *tile, bool wholly);
/* They are in the order of their cells. */
FFL__PRIVATE void ffl__tile_set_seeds(ffl__light_field *field, ffl__light_tile *tile, const ffl__seed *seeds,
                                      size_t count);
FFL__PRIVATE void ffl__flood(ffl__light_field *field);

#endif
