/* The files "world" and "fire" in the game's folder. A crash at any moment leaves both old or both new. */
#ifndef SANDBOX_SAVES_H
#define SANDBOX_SAVES_H

#include "sandbox/game.h"

/* False, after a warning, if it cannot; the last save is then still whole. */
bool saves_write(game *play);
/* False if there is none. A damaged one ends the program. */
bool saves_read_world(game *play);
/* Before any column is loaded. With no file, or a damaged one, nothing burns. */
void saves_read_fire(game *play);

/* Of all that the two files hold, but for the fire in loaded columns. */
uint64_t saves_hash(game *play);

#endif
