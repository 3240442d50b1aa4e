/* Turns the fires in and beside a tile into its seeds. */
#ifndef FFL_FIRELIGHT_SEEDS_H
#define FFL_FIRELIGHT_SEEDS_H

#include "firelight/firelight.h"

/* The peak level at a flame of so many lumens. It may be below 0, or above the top. */
FFL__PRIVATE float ffl__level_of_lumens(float lumens);
/* Fills the firelight's `seeds`, in the order of their cells, and returns their count. What the traced lights
   give is left out. */
FFL__PRIVATE size_t ffl__gather_seeds(ffl__light_field *field, const ffl__light_tile *tile,
                                      const ffl__traced_light *traced, int32_t traced_count);

#endif
