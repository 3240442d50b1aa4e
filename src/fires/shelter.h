/* Where fires stand among a game's blocks, and which of them are out of the wind. */
#ifndef FFL_FIRES_SHELTER_H
#define FFL_FIRES_SHELTER_H

#include "blocks/walls.h"
#include "fires/fire.h"

/* After the blocks in a box have changed: marks the fires in and below it as indoors or out. */
FFL__PRIVATE void ffl__fires_reshelter(ffl_world *world, const ffl_spread_box *box);

#endif
