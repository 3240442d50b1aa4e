/* The game's side of fireflame. */
#ifndef SANDBOX_FIRE_H
#define SANDBOX_FIRE_H

#include "sandbox/game.h"

enum {
    MOST_LIGHTS = 32
};

void fire_open(game *play);
void fire_close(game *play);

/* `saved` is what unloading gave, or empty. */
void fire_load_column(game *play, const column *part, const archive *saved);
archive fire_unload_column(game *play, const column *part);
void fire_set_node(game *play, const column *part, spot at, bool props_changed);

bool fire_can_eat(const game *play, block kind);
float fire_intensity_near(const game *play, spot at, int radius);
void fire_ignite(game *play, spot at);
/* From -1, which dries, to 1. */
void fire_pour(game *play, spot at, int radius, float wetness);
/* In place of the heap that was there. */
void fire_light_coals(game *play, coal *heap, spot at);
void fire_set_weather(game *play);
void fire_tick(game *play);

/* Brings the terrain up to date with the fire, as a save needs. */
void fire_settle(game *play);
/* With no column, the automaton's clock. */
archive fire_save_column(game *play, const column *part);
/* Each writes or reads. The clock is read before any column is loaded. */
void fire_archive_clock(game *play, archive *file);
void fire_archive_coals(game *play, archive *file, coal *heap);
ffl_spread_info fire_info(const game *play, uint64_t *hash);

/* Drawing. The context must be current for these, and for fire_close after them. */
const char *fire_light_glsl(void);
const char *fire_surface_glsl(void);
ffl_lights fire_begin_frame(game *play, const ffl_view *view, ffl_get_proc_address get_proc_address,
                            bool after_cut);
void fire_after_opaque(game *play, const ffl_view *view);
void fire_after_clear(game *play, const ffl_view *view);
void fire_after_hand(game *play, const ffl_view *view);

#endif
