/* One weather for all parts of a game, and the ground's drying after it. */
#ifndef FFL_GAME_WEATHER_H
#define FFL_GAME_WEATHER_H

#include "game/state.h"

FFL__PRIVATE void ffl__game_take_weather(ffl_game *game, ffl__packed_weather weather, uint8_t ground_wetness);
FFL__PRIVATE ffl_result ffl__weather_step(ffl_game *game);
/* Whether enough falls on a node to put out a flame in it. */
FFL__PRIVATE bool ffl__is_rained_on(const ffl_game *game, const int32_t position[3]);
/* Soaks the fuel in a checked box, which then dries. */
FFL__PRIVATE void ffl__soak(ffl_game *game, const ffl_spread_box *box);

#endif
