/* Steps each spot: fire lights fuel and starves, water and rain put flames out, and coals cool. */
#include "game/flame_rules.h"

#include "game/weather.h"
#include "spread/cells.h"

#define FFL__STARVING_STEPS (2 * FFL__STEPS_A_SECOND)
#define FFL__LONGEST_FALL 64 /* nodes, of coals */

ffl_result ffl__light_fuel(ffl_game *game, const int32_t position[3])
{
    const unsigned flags = ffl__site_flags(ffl__spread_site(game->blocks.spread, position));
    if ((flags & (FFL__CELL_FUEL | FFL__CELL_BURNING)) != FFL__CELL_FUEL)
        return FFL_OK;
    return ffl_spread_ignite(game->blocks.spread, position);
}

static void ffl__spot_put_out(const ffl__spot_cursor *at)
{
    at->spot->owes_removal = at->spot->look != FFL__LOOK_NONE;
    ffl__spot_set_look(at, FFL__LOOK_NONE);
    ffl__spot_set_state(at, FFL__SPOT_PLAIN, 0);
}

static bool ffl__can_be_snuffed(const ffl_game *game, const ffl__look *look)
{
    return game->snuff_torches && (look->flame == FFL_FLAME_TORCH || look->flame == FFL_FLAME_CAMPFIRE);
}

void ffl__spot_douse(const ffl_game *game, const ffl__spot_cursor *at)
{
    const uint32_t index = ffl__spot_look(at->spot);
    const ffl__look *look = ffl__look_at(game, index);
    if (look->permanent)
        return;
    if (look->flame == FFL_FLAME_FIRE || index == FFL__LOOK_COALS)
        ffl__spot_put_out(at);
    else if (ffl__can_be_snuffed(game, look))
        ffl__spot_set_state(at, FFL__SPOT_SNUFFED, 0);
}

/* Water below a flame does not reach it. */
static bool ffl__water_reaches(const ffl_spread *spread, const int32_t position[3])
{
    for (int face = 0; face <= 6; face++) {
        int32_t beside[3];
        ffl__position_across(position, face, beside);
        if (1 << face != FFL_FACE_NEGATIVE_Y &&
            ffl__site_terrain(ffl__spread_site(spread, beside)) & FFL_CELL_WATER)
            return true;
    }
    return false;
}

static ffl_result ffl__fire_block_step(ffl_game *game, const ffl__spot_cursor *at, bool permanent)
{
    bool is_fed = permanent;
    for (int face = 0; face < 6; face++) {
        int32_t beside[3];
        ffl__position_across(at->position, face, beside);
        const ffl__site site = ffl__spread_site(game->blocks.spread, beside);
        /* Its fuel may lie in a chunk that has yet to load. */
        is_fed = is_fed || !site.chunk ||
                 (ffl__site_flags(site) & (FFL__CELL_FUEL | FFL_CELL_PROTECTED)) == FFL__CELL_FUEL;
        FFL__TRY(ffl__light_fuel(game, beside));
    }
    at->spot->age = is_fed ? 0 : (uint16_t)(at->spot->age + 1);
    if (at->spot->age >= FFL__STARVING_STEPS)
        ffl__spot_put_out(at);
    return FFL_OK;
}

static ffl__site ffl__site_below(const ffl_spread *spread, const int32_t position[3])
{
    const int32_t below[3] = {position[0], position[1] - 1, position[2]};
    return ffl__spread_site(spread, below);
}

static void ffl__coals_step(const ffl_game *game, const ffl__spot_cursor *at)
{
    ffl__spot *spot = at->spot;
    if (spot->age >= FFL__COAL_LIFE_STEPS ||
        !(ffl__site_terrain(ffl__site_below(game->blocks.spread, at->position)) & FFL_CELL_SOLID))
        ffl__spot_put_out(at);
    else if (++spot->age == FFL__SMOULDER_STEPS ||
             (spot->age < FFL__SMOULDER_STEPS && ffl__is_rained_on(game, at->position)))
        ffl__spot_set_state(at, FFL__SPOT_COALS, FFL__SMOULDER_STEPS);
}

ffl_result ffl__spots_step(ffl_game *game)
{
    for (ffl__spot_walk walk = ffl__walk_spots(&game->spots, NULL); ffl__next_spot(&walk);) {
        const ffl__spot_cursor *at = &walk.at;
        const ffl__look *look = ffl__look_at(game, ffl__spot_look(at->spot));
        const bool is_fire = look->flame == FFL_FLAME_FIRE;
        if (ffl__spot_look(at->spot) == FFL__LOOK_COALS)
            ffl__coals_step(game, at);
        else if (!look->permanent && (is_fire || ffl__can_be_snuffed(game, look)) &&
                 (ffl__is_rained_on(game, at->position) ||
                  ffl__water_reaches(game->blocks.spread, at->position)))
            ffl__spot_douse(game, at);
        else if (is_fire)
            FFL__TRY(ffl__fire_block_step(game, at, look->permanent));
    }
    return FFL_OK;
}

ffl_result ffl__drop_coals(ffl_game *game, const int32_t from[3])
{
    int32_t position[3] = {from[0], from[1], from[2]};
    ffl__site ground = ffl__site_below(game->blocks.spread, position);
    for (; !ffl__site_terrain(ground) && position[1] > from[1] - FFL__LONGEST_FALL;
         ground = ffl__site_below(game->blocks.spread, position))
        position[1]--;
    /* Fuel would burn from under them. */
    if (!ground.chunk || ffl__site_terrain(ground) != FFL_CELL_SOLID ||
        ffl__site_flags(ground) & FFL__CELL_FUEL)
        return FFL_OK;
    /* A heap is nearly two nodes across. */
    const ffl_spread_box node = ffl__box_of_cell(position), around = ffl__box_grown(&node, 1);
    for (ffl__spot_walk walk = ffl__walk_spots(&game->spots, &around); ffl__next_spot(&walk);)
        if (walk.at.spot->state == FFL__SPOT_COALS)
            return FFL_OK;
    ffl__spot_cursor at;
    FFL__TRY(ffl__spot_open(&game->hooks, &game->spots, position, &at));
    if (!at.spot->look && !at.spot->state)
        ffl__spot_set_state(&at, FFL__SPOT_COALS, 0);
    return FFL_OK;
}
