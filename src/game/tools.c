/* The host's calls that light and put out things. */
#include "game/entities.h"
#include "game/entity_rules.h"
#include "game/flame_rules.h"
#include "game/weather.h"
#include "spread/cells.h"

ffl_result ffl_game_ignite(ffl_game *game, const int32_t position[3])
{
    FFL__REQUIRE(game, position);
    FFL__NOT_ON_A_CLIENT(game);
    ffl__site site;
    FFL__TRY(ffl__spread_find(game->blocks.spread, position, &site));
    ffl__spot_cursor at = ffl__spot_find(&game->spots, position);
    if (at.spot && at.spot->look && at.spot->state == FFL__SPOT_SNUFFED) {
        ffl__spot_set_state(&at, FFL__SPOT_PLAIN, 0);
        return FFL_OK;
    }
    if (ffl__site_terrain(site) || ffl__site_flags(site) & FFL__CELL_FUEL || (at.spot && at.spot->look))
        return ffl__light_fuel(game, position);
    FFL__TRY(ffl__spot_open(&game->hooks, &game->spots, position, &at));
    ffl__spot_set_state(&at, FFL__SPOT_LOOSE_FIRE, 0);
    return FFL_OK;
}

ffl_result ffl_game_ignite_entity(ffl_game *game, uint64_t id, float seconds)
{
    FFL__REQUIRE(game, true);
    FFL__NOT_ON_A_CLIENT(game);
    FFL__TRY(ffl__check_range(&game->hooks, "seconds", seconds, 0, FFL_MAX_BURN_SECONDS));
    ffl__entity *entity = NULL;
    FFL__TRY(ffl__entity_open(game, id, &entity));
    entity->steps_left = (uint16_t)ceilf(seconds * FFL__STEPS_A_SECOND);
    return FFL_OK;
}

ffl_result ffl_game_douse(ffl_game *game, const ffl_spread_box *box)
{
    FFL__REQUIRE(game, box);
    FFL__NOT_ON_A_CLIENT(game);
    FFL__TRY(ffl_spread_extinguish(game->blocks.spread, box));
    ffl__soak(game, box);
    for (ffl__spot_walk walk = ffl__walk_spots(&game->spots, box); ffl__next_spot(&walk);)
        ffl__spot_douse(game, &walk.at);
    ffl__entities_douse(game, box);
    return FFL_OK;
}

ffl_result ffl_game_add_coals(ffl_game *game, const int32_t position[3], float age)
{
    FFL__REQUIRE(game, position);
    FFL__NOT_ON_A_CLIENT(game);
    FFL__TRY(
        ffl__check_range(&game->hooks, "the age", age, 0, (float)FFL__COAL_LIFE_STEPS / FFL__STEPS_A_SECOND));
    ffl__site site;
    FFL__TRY(ffl__spread_find(game->blocks.spread, position, &site));
    ffl__spot_cursor at;
    FFL__TRY(ffl__spot_open(&game->hooks, &game->spots, position, &at));
    if (!at.spot->look && !ffl__site_terrain(site))
        ffl__spot_set_state(&at, FFL__SPOT_COALS, ffl__quantise(age, FFL__STEPS_A_SECOND));
    return FFL_OK;
}
