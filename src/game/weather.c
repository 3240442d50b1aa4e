/* Hands the weather to the automaton and the flames, and wets and dries the ground. */
#include "game/weather.h"

#include "blocks/drying.h"
#include "blocks/sky.h"
#include "spread/weather.h"

/* In 255ths. Both the ground and soaked fuel dry in about a minute. */
#define FFL__WETTING_A_STEP 4
#define FFL__DRYING_A_STEP 1

void ffl__game_take_weather(ffl_game *game, ffl__packed_weather weather, uint8_t ground_wetness)
{
    if (!ffl__same_weather(weather, game->weather)) {
        const ffl_spread_weather given = ffl__unpack_weather(weather);
        const ffl_wind wind = {{given.wind[0], given.wind[1]}, 0.25f, 0, 0};
        (void)ffl_world_set_wind(game->world, &wind); /* the game has made all that this needs */
        game->weather = weather;
        game->weather_unsent = true;
    }
    game->ground_wetness = ground_wetness;
    weather.rain = (uint8_t)ffl__max_int(weather.rain, ground_wetness);
    ffl__laws *laws = &game->blocks.spread->laws;
    if (!ffl__same_weather(weather, laws->packed_weather))
        ffl__laws_set_weather(laws, weather);
}

ffl_result ffl_game_set_weather(ffl_game *game, const ffl_spread_weather *weather)
{
    FFL__REQUIRE(game, weather);
    ffl__packed_weather packed;
    FFL__TRY(ffl__pack_weather(&game->hooks, weather, &packed));
    ffl__game_take_weather(game, packed, game->ground_wetness);
    return FFL_OK;
}

ffl_result ffl__weather_step(ffl_game *game)
{
    const int32_t wetness = game->ground_wetness;
    const int32_t towards = ffl__min_int(game->weather.rain, wetness + FFL__WETTING_A_STEP);
    ffl__game_take_weather(game, game->weather, (uint8_t)ffl__max_int(towards, wetness - FFL__DRYING_A_STEP));
    if (game->blocks.spread->tick % FFL_SPREAD_TICK_RATE == 0)
        ffl__dry_blocks(game->blocks.spread, FFL__DRYING_A_STEP * FFL__STEPS_A_SECOND);
    return FFL_OK;
}

bool ffl__is_rained_on(const ffl_game *game, const int32_t position[3])
{
    return game->weather.rain + game->weather.snow / 2 > 128 &&
           ffl__is_open_to_sky(game->blocks.spread, position);
}

void ffl__soak(ffl_game *game, const ffl_spread_box *box)
{
    (void)ffl_spread_pour(game->blocks.spread, box, 1);
    ffl__start_drying(game->blocks.spread, box);
}
