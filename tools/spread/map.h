#ifndef SPREAD_MAP_H
#define SPREAD_MAP_H

#include "fireflame.h"

/* The box from above, with +x to the right and +z down. In each column red is the highest intensity, green
   the most health, full at that of wood, and blue the highest flammability. Exits if it cannot save. */
void map_save(const ffl_spread *spread, const ffl_spread_box *box, const char *path);

#endif
