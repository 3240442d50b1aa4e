/* How entities catch, carry fire and go out. None of it runs on a client. */
#ifndef FFL_GAME_ENTITY_RULES_H
#define FFL_GAME_ENTITY_RULES_H

#include "game/state.h"

FFL__PRIVATE ffl_result ffl__entities_step(ffl_game *game);
/* Puts out those that reach into the box. */
FFL__PRIVATE void ffl__entities_douse(ffl_game *game, const ffl_spread_box *box);

#endif
