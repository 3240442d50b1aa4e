/* The game's side of fireflame. */
#ifndef SANDBOX_FIRE_H
#define SANDBOX_FIRE_H

#include "sandbox/game.h"

enum {
    HAND_LAYER = 1 /* the player's flames, drawn after the hand */
};

void fire_open(game *play);
void fire_close(game *play);

/* With no column, these two are for the world's fire: its clock, and who is alight. An empty archive is no
 * save. */
ffl_result fire_load(game *play, const column *part, const archive *saved);
archive fire_save(game *play, const column *part, bool unloads);
void fire_set_block(game *play, spot at, block kind);

void fire_ignite(game *play, spot at);
/* 0 seconds puts it out. */
void fire_ignite_body(game *play, const body *creature, float seconds);
/* A cube, from its low corner. */
void fire_douse(game *play, spot low, int side);
void fire_add_coals(game *play, spot at, float age);
/* Brings the fire up to the game's time, and the terrain up to the fire. */
void fire_update(game *play);

typedef struct fire_report {
    ffl_spread_info spread;
    size_t coals;
    float intensity; /* of the node that was asked about */
} fire_report;

bool fire_is_on(const game *play, const body *creature);
/* The node may be NULL, and so may the hash, which is slow. */
fire_report fire_inspect(const game *play, const spot *node, uint64_t *hash);

/* The GLSL for the firelight, or for water and glass. */
const char *fire_glsl(bool of_surfaces);
/* The context must be current for these, and for fire_close after them. */
void fire_begin_frame(game *play, ffl_get_proc_address get_proc);
/* For the current program. */
void fire_bind_light(game *play, const ffl_view *view);
/* Draws the view's layer, or only notes the opaque scene before water and glass go over it. */
void fire_pass(game *play, const ffl_view *view, bool only_captures);

#endif
