/* Brings the flames and the host's events into line with the spots that have changed. */
#ifndef FFL_GAME_SHOWING_H
#define FFL_GAME_SHOWING_H

#include "game/state.h"

/* After a failure it can go on where it was. */
FFL__PRIVATE ffl_result ffl__spots_show(ffl_game *game);
/* The blocks of a box have changed, so the fires in and beside it may cling to others. */
FFL__PRIVATE void ffl__spots_touch_around(ffl_game *game, const ffl_spread_box *box);

#endif
