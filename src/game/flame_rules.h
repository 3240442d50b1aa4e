/* What fire blocks, torches and coals do. None of it runs on a client. */
#ifndef FFL_GAME_FLAME_RULES_H
#define FFL_GAME_FLAME_RULES_H

#include "game/state.h"

FFL__PRIVATE ffl_result ffl__spots_step(ffl_game *game);
/* What water does to it. */
FFL__PRIVATE void ffl__spot_douse(const ffl_game *game, const ffl__spot_cursor *at);
/* From where timber has burnt away, to the ground below. */
FFL__PRIVATE ffl_result ffl__drop_coals(ffl_game *game, const int32_t from[3]);
/* Passes over a node that is not loaded. */
FFL__PRIVATE ffl_result ffl__light_fuel(ffl_game *game, const int32_t position[3]);

#endif
