/* Changes to the blocks that the game makes itself. */
#ifndef FFL_GAME_EDITS_H
#define FFL_GAME_EDITS_H

#include "game/state.h"

/* After the automaton has burnt a block away. It can be called again after a failure. */
FFL__PRIVATE ffl_result ffl__block_burnt_away(ffl_game *game, const int32_t position[3]);

#endif
