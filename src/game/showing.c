/* Places, reshapes and retires the flames of spots, and tells the host of them. */
#include "game/showing.h"

#include "burn/nodes.h"
#include "fires/lifecycle.h"
#include "living/life.h"
#include "living/record.h"
#include "spread/cells.h"

void ffl__spots_touch_around(ffl_game *game, const ffl_spread_box *box)
{
    const ffl_spread_box around = ffl__box_grown(box, 1);
    for (ffl__spot_walk walk = ffl__walk_spots(&game->spots, &around); ffl__next_spot(&walk);)
        if (ffl__spot_flame(game, walk.at.spot) == FFL_FLAME_FIRE)
            ffl__spot_touch(&walk.at);
}

static uint8_t ffl__neighbours_to_cling_to(const ffl_spread *spread, const int32_t position[3])
{
    uint32_t neighbours = 0;
    for (int face = 0; face < 6; face++) {
        int32_t beside[3];
        ffl__position_across(position, face ^ 1, beside);
        const ffl__site site = ffl__spread_site(spread, beside);
        if (site.chunk &&
            (ffl__site_terrain(site) & FFL_CELL_SOLID || ffl__site_flags(site) & FFL__CELL_FUEL))
            neighbours |= ffl__neighbour_behind(face);
    }
    return (uint8_t)neighbours;
}

/* Coals that are loaded half cold look so. Does nothing to those that are cooling already. */
static void ffl__coals_cool(ffl_world *world, ffl_fire coals, int steps_ago)
{
    ffl__fire_state state;
    ffl__fire_read(world, (uint32_t)coals.id, &state);
    ffl__record record = ffl__record_read(world, &state);
    if (!record.history.burning)
        return;
    record.history.burning = false;
    record.history.strength_then = state.strength;
    record.history.heat_then = ffl__life_of(world, &state).bed_heat;
    record.history.snuffed_at = ffl__living_of(world)->clock - (double)steps_ago / FFL__STEPS_A_SECOND;
    (void)ffl__record_write(world, (uint32_t)coals.id, &record, &state);
}

static ffl_result ffl__spot_end_flame(ffl_world *world, ffl__spot *spot, bool fades)
{
    if (fades && ffl__pool_holds(&world->fires, spot->fire.id))
        FFL__TRY(ffl_fire_retire(world, spot->fire));
    else
        ffl__fire_discard(world, &spot->fire);
    spot->fire.id = 0;
    spot->shown_look = FFL__LOOK_NONE;
    return FFL_OK;
}

static ffl_result ffl__spot_show_flame(ffl_game *game, const ffl__spot_cursor *at)
{
    ffl__spot *spot = at->spot;
    const uint32_t index = ffl__spot_look(spot);
    const ffl__look *look = ffl__look_at(game, index);
    const bool is_fire = look->flame == FFL_FLAME_FIRE;
    /* Fire keeps its age in param2, which is no reason to place it again. */
    const bool is_turned =
        look->shape.paramtype2 != FFL_PARAMTYPE2_NONE && spot->shown_param2 != spot->param2;
    if (spot->shown_look != index || is_turned)
        FFL__TRY(ffl__spot_end_flame(game->world, spot, spot->told_lit && !look->flame));
    if (game->burn && spot->covers_burn != is_fire)
        FFL__TRY(ffl__burn_yield(game->burn, at->position, is_fire));
    spot->covers_burn = is_fire;
    if (index == FFL__LOOK_NONE)
        return FFL_OK;
    ffl__posed_look posed;
    ffl__look_pose(look, spot->param2, &posed);
    ffl_fire_desc *desc = &posed.desc;
    for (int axis = 0; axis < 3; axis++)
        desc->position[axis] = at->position[axis] + game->centre;
    const uint8_t neighbours = is_fire ? ffl__neighbours_to_cling_to(game->blocks.spread, at->position) : 0;
    desc->shape.neighbours = neighbours;
    desc->joins = is_fire;
    desc->shape.sheltered = desc->shape.sheltered || (neighbours && !(neighbours & FFL_NEIGHBOUR_BELOW));
    const bool stands =
        ffl__pool_holds(&game->world->fires, spot->fire.id); /* the host may have removed it */
    if (!spot->shown_look)
        FFL__TRY(ffl__flame_place(game->world, desc,
                                  look->has_nature || !desc->material.id ? &look->nature : NULL,
                                  look->flame && !spot->told_lit, &spot->fire));
    else if (stands && desc->material.id && neighbours != spot->shown_neighbours)
        FFL__TRY(ffl_fire_update(game->world, spot->fire, desc));
    if (index == FFL__LOOK_COALS && spot->age >= FFL__SMOULDER_STEPS && (stands || !spot->shown_look))
        ffl__coals_cool(game->world, spot->fire, spot->age - FFL__SMOULDER_STEPS);
    else if (index == FFL__LOOK_COALS && stands)
        FFL__TRY(ffl_fire_kindle(game->world, spot->fire));
    spot->shown_look = index;
    spot->shown_param2 = spot->param2;
    spot->shown_neighbours = neighbours;
    return FFL_OK;
}

static ffl_result ffl__spot_tell_host(ffl_game *game, const ffl__spot_cursor *at)
{
    ffl__spot *spot = at->spot;
    const bool is_lit = ffl__look_at(game, ffl__spot_look(spot))->flame != FFL_FLAME_NONE;
    if (spot->owes_removal) {
        const ffl_game_event event = ffl__block_event(FFL_GAME_REMOVE_BLOCK, at->position, 0);
        FFL__TRY(ffl__game_add_event(game, &event));
        spot->owes_removal = spot->told_lit = false;
    }
    if (is_lit != spot->told_lit) {
        const ffl_game_event event = ffl__block_event(is_lit ? FFL_GAME_CAUGHT : FFL_GAME_WENT_OUT,
                                                      at->position, is_lit ? 1.0f : 0.0f);
        FFL__TRY(ffl__game_add_event(game, &event));
        spot->told_lit = is_lit;
    }
    return FFL_OK;
}

ffl_result ffl__spots_show(ffl_game *game)
{
    for (ffl__spot_walk walk = ffl__walk_stale_spots(&game->spots); ffl__next_spot(&walk);) {
        if (game->shows)
            FFL__TRY(ffl__spot_show_flame(game, &walk.at));
        FFL__TRY(ffl__spot_tell_host(game, &walk.at));
    }
    return FFL_OK;
}
