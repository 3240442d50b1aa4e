/* A small game with one of everything that can be drawn, ahead of an eye at the origin that looks along
   -z. */
#ifndef FFL_RENDER_SAMPLE_H
#define FFL_RENDER_SAMPLE_H

#include "core/hooks.h"
#include "game/game_api.h"

#define FFL__SAMPLE_LONE_LAYER 1 /* has one fire, and no more */

FFL__PRIVATE ffl_result ffl__sample_create(const ffl_hooks *hooks, ffl_game **out);
/* Adds so many flames, and so near, that they are drawn at half resolution. */
FFL__PRIVATE ffl_result ffl__sample_crowd(ffl_game *game);

#endif
