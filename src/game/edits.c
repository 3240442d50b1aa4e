/* The host's calls that load, unload and change blocks. */
#include "game/edits.h"

#include "blaze/scorches.h"
#include "burn/state.h"
#include "fires/lifecycle.h"
#include "fires/shelter.h"
#include "game/flame_rules.h"
#include "game/showing.h"
#include "game/weather.h"
#include "spread/cells.h"

typedef struct ffl__found_flame {
    int32_t position[3];
    uint32_t look;
    uint8_t param2;
    bool is_first_load;
} ffl__found_flame;

/* Lists it and makes room for it, since the load may yet fail. */
static ffl_result ffl__note_flame(void *context, const int32_t position[3], uint32_t id, int param2)
{
    ffl_game *game = (ffl_game *)context;
    const uint32_t look = game->look_of_id[id];
    const ffl__found_flame found = {{position[0], position[1], position[2]},
                                    look,
                                    param2 < 0 ? ffl__look_at(game, look)->shape.param2 : (uint8_t)param2,
                                    !ffl__spread_site(game->blocks.spread, position).chunk};
    ffl__spot_cursor at;
    FFL__TRY(ffl__spot_open(&game->hooks, &game->spots, position, &at));
    return ffl__array_push(&game->hooks, &game->found_flames, &found, sizeof found);
}

static void ffl__after_blocks_changed(ffl_game *game, const ffl_spread_box *box)
{
    (void)ffl__scorches_clear(game->world, game->burn, box);
    ffl__spots_touch_around(game, box);
    ffl__fires_reshelter(game->world, box);
}

/* A client's states are its server's business, so its blocks and its messages may come in any order. */
static void ffl__spot_set_block(const ffl_game *game, const ffl__spot_cursor *at, uint32_t look,
                                uint8_t param2, bool keeps_state)
{
    if (!keeps_state && game->role != FFL_ROLE_CLIENT)
        ffl__spot_set_state(at, FFL__SPOT_PLAIN, 0);
    at->spot->param2 = param2;
    at->spot->owes_removal = false;
    ffl__spot_set_look(at, look);
}

ffl_result ffl_game_load_chunk(ffl_game *game, const ffl_chunk_desc *chunk)
{
    FFL__REQUIRE(game, chunk);
    game->found_flames.count = 0;
    FFL__TRY(ffl__blocks_load(&game->blocks, chunk, ffl__note_flame, game));
    for (ffl__spot_walk walk = ffl__walk_spots(&game->spots, &chunk->box); ffl__next_spot(&walk);)
        ffl__spot_set_block(game, &walk.at, FFL__LOOK_NONE, 0, false);
    for (size_t i = 0; i < game->found_flames.count; i++) {
        const ffl__found_flame *found = (const ffl__found_flame *)game->found_flames.items + i;
        const ffl__spot_cursor at = ffl__spot_find(&game->spots, found->position);
        ffl__spot_set_block(game, &at, found->look, found->param2, true);
        at.spot->told_lit = at.spot->told_lit || found->is_first_load;
    }
    ffl__after_blocks_changed(game, &chunk->box);
    return FFL_OK;
}

ffl_result ffl_game_unload_chunk(ffl_game *game, const ffl_spread_box *box)
{
    FFL__REQUIRE(game, box);
    FFL__TRY(ffl__check_box(&game->hooks, box, true));
    /* Elsewhere the automaton's events do this. */
    if (game->role == FFL_ROLE_CLIENT && game->burn)
        FFL__TRY(ffl_burn_clear(game->burn, box));
    FFL__TRY(ffl__blocks_unload(&game->blocks, box));
    for (ffl__spot_walk walk = ffl__walk_spots(&game->spots, box); ffl__next_spot(&walk);) {
        ffl__spot *spot = walk.at.spot;
        ffl__spot_set_state(&walk.at, FFL__SPOT_PLAIN, 0);
        ffl__fire_discard(game->world, &spot->fire);
        ffl__spot_set_look(&walk.at, FFL__LOOK_NONE);
        spot->shown_look = FFL__LOOK_NONE;
        spot->told_lit = spot->owes_removal = false;
    }
    ffl__after_blocks_changed(game, box);
    return FFL_OK;
}

static void ffl__put_out_beside(ffl_spread *spread, const int32_t position[3])
{
    for (int face = 0; face < 6; face++) {
        ffl_spread_box beside = {{0, 0, 0}, {1, 1, 1}};
        ffl__position_across(position, face, beside.min);
        if (ffl__cell_in_range(beside.min))
            (void)ffl_spread_extinguish(spread, &beside);
    }
}

ffl_result ffl_game_set_block(ffl_game *game, const int32_t position[3], uint32_t id, uint8_t param2)
{
    FFL__REQUIRE(game, position);
    const ffl__blocks *blocks = &game->blocks;
    FFL__TRY(ffl__blocks_check_id(blocks, id));
    ffl__site site;
    FFL__TRY(ffl__spread_find(blocks->spread, position, &site));
    const uint32_t look = game->look_of_id[id];
    ffl__spot_cursor at = ffl__spot_find(&game->spots, position);
    if (look)
        FFL__TRY(ffl__spot_open(&game->hooks, &game->spots, position, &at));
    const bool was_water = (ffl__site_terrain(site) & FFL_CELL_WATER) != 0;
    FFL__TRY(ffl__blocks_set(blocks, position, &blocks->cells[id], blocks->marks[id]));
    const ffl_spread_box node = ffl__box_of_cell(position), around = ffl__box_grown(&node, 1);
    if (was_water && !(ffl__site_terrain(site) & FFL_CELL_WATER) && game->role != FFL_ROLE_CLIENT)
        ffl__soak(game, &around);
    ffl__after_blocks_changed(game, &node);
    if (!at.spot)
        return FFL_OK;
    if (ffl__look_at(game, at.spot->look)->flame == FFL_FLAME_FIRE &&
        ffl__look_at(game, look)->flame != FFL_FLAME_FIRE)
        ffl__put_out_beside(blocks->spread, position);
    /* A host that answers FFL_GAME_REMOVE_BLOCK with air does not clear the coals that fell there. */
    ffl__spot_set_block(game, &at, look, param2, look == at.spot->look && (look || !ffl__site_terrain(site)));
    return FFL_OK;
}

ffl_result ffl__block_burnt_away(ffl_game *game, const int32_t position[3])
{
    static const ffl_spread_cell air = {0, 0, 0, 0};
    const ffl__site site = ffl__spread_site(game->blocks.spread, position);
    if (!site.chunk)
        return FFL_OK;
    const bool was_timber = (ffl__site_marks(site) & FFL__MARK_TIMBER) != 0;
    const ffl__spot_cursor at = ffl__spot_find(&game->spots, position);
    if (at.spot && at.spot->look) {
        ffl__spot_set_block(game, &at, FFL__LOOK_NONE, 0, false);
        at.spot->told_lit = false;
    }
    if (was_timber)
        FFL__TRY(ffl__drop_coals(game, position));
    FFL__TRY(ffl__blocks_set(&game->blocks, position, &air, 0));
    const ffl_spread_box node = ffl__box_of_cell(position);
    ffl__after_blocks_changed(game, &node);
    return FFL_OK;
}
