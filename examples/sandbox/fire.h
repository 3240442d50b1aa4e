/* The game's side of fireflame. */
#ifndef SANDBOX_FIRE_H
#define SANDBOX_FIRE_H

#include "sandbox/game.h"

enum {
    MOST_LIGHTS = 32,
    HAND_LAYER = 1 /* the player's flames, drawn after the hand */
};

void fire_open(game *play);
void fire_close(game *play);

/* With no column, the world's: its clock, and who is alight. Good until the next save. */
ffl_bytes fire_save(game *play, const column *part);
ffl_result fire_restore(game *play, const archive *saved);
void fire_load_column(game *play, const column *part);
void fire_unload_column(game *play, const column *part);
void fire_set_block(game *play, spot at, block kind);

void fire_ignite(game *play, spot at);
/* 0 seconds puts it out. */
void fire_ignite_body(game *play, const body *creature, float seconds);
void fire_douse(game *play, spot at, int radius);
void fire_add_coals(game *play, spot at, float age);
/* Brings the fire up to the game's time. */
ffl_game_news fire_update(game *play);

bool fire_is_on(const game *play, const body *creature);
float fire_intensity(const game *play, spot at);
/* The hash is slow, and may be NULL. */
ffl_spread_info fire_info(const game *play, size_t *coals, uint64_t *hash);

/* Drawing. The context must be current for these, and for fire_close after them. */
ffl_lights fire_begin_frame(game *play, const ffl_view *view, ffl_get_proc_address get_proc, bool after_cut);

#endif
