/* A server's message to its clients. */
#ifndef FFL_GAME_SAVING_H
#define FFL_GAME_SAVING_H

#include "game/state.h"

/* Of all that has changed since the last update. It leaves `out` alone if that is nothing. */
FFL__PRIVATE ffl_result ffl__write_message(ffl_game *game, ffl_bytes *out);

#endif
