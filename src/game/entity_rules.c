/* Steps each entity against the blocks that it touches. */
#include "game/entity_rules.h"

#include "game/entities.h"
#include "game/flame_rules.h"
#include "game/weather.h"

#define FFL__CATCHING_STEPS (10 * FFL__STEPS_A_SECOND) /* it burns on for these after it leaves the fire */
/* Margins round its box, in nodes. */
#define FFL__INSIDE (-0.01) /* not the floor that it stands on */
#define FFL__TOUCHING 0.1
#define FFL__WITHIN_FLAMES 0.55 /* a burning block's flames stand in the node beside it */

static void ffl__box_node(const ffl_spread_box *box, int32_t number, int32_t out[3])
{
    for (int axis = 0; axis < 3; number /= box->size[axis++])
        out[axis] = box->min[axis] + number % box->size[axis];
}

static int32_t ffl__box_volume(const ffl_spread_box *box)
{
    return box->size[0] * box->size[1] * box->size[2];
}

static bool ffl__entity_is_wet(const ffl_game *game, const ffl__entity *entity)
{
    const ffl_spread_box box = ffl__entity_nodes(game, entity, FFL__INSIDE);
    int32_t node[3];
    for (int32_t i = 0; i < ffl__box_volume(&box); i++) {
        ffl__box_node(&box, i, node);
        if (ffl__site_terrain(ffl__spread_site(game->blocks.spread, node)) & FFL_CELL_WATER)
            return true;
    }
    const int32_t head[3] = {box.min[0] + box.size[0] / 2, box.min[1] + box.size[1] - 1,
                             box.min[2] + box.size[2] / 2};
    return ffl__is_rained_on(game, head);
}

static bool ffl__entity_is_in_flames(ffl_game *game, const ffl__entity *entity)
{
    const ffl_spread_box touched = ffl__entity_nodes(game, entity, FFL__TOUCHING);
    for (ffl__spot_walk walk = ffl__walk_spots(&game->spots, &touched); ffl__next_spot(&walk);) {
        const ffl_flame_type flame = ffl__spot_flame(game, walk.at.spot);
        if (flame == FFL_FLAME_FIRE || flame == FFL_FLAME_CAMPFIRE)
            return true;
    }
    const ffl_spread_box reached = ffl__entity_nodes(game, entity, FFL__WITHIN_FLAMES);
    float intensity = 0;
    (void)ffl_spread_get_intensity(game->blocks.spread, &reached, &intensity);
    return intensity > 0.5f;
}

static ffl_result ffl__entity_step(ffl_game *game, ffl__entity *entity)
{
    if (!entity->given.fireproof && ffl__entity_is_in_flames(game, entity))
        entity->steps_left = (uint16_t)ffl__max_int(entity->steps_left, FFL__CATCHING_STEPS + 1);
    if (entity->steps_left)
        entity->steps_left = ffl__entity_is_wet(game, entity) ? 0 : (uint16_t)(entity->steps_left - 1);
    if (!ffl__entity_burns(entity))
        return FFL_OK;
    if (entity->told_burning && game->blocks.spread->tick % FFL_SPREAD_TICK_RATE == 0) {
        const ffl_game_event event = ffl__entity_event(game, entity, FFL_GAME_ENTITY_BURNS);
        FFL__TRY(ffl__game_add_event(game, &event));
    }
    const ffl_spread_box touched = ffl__entity_nodes(game, entity, FFL__TOUCHING);
    for (int32_t i = 0; i < ffl__box_volume(&touched); i++) {
        int32_t node[3];
        ffl__box_node(&touched, i, node);
        FFL__TRY(ffl__light_fuel(game, node));
    }
    return FFL_OK;
}

ffl_result ffl__entities_step(ffl_game *game)
{
    for (uint32_t index = 0; index < ffl__pool_end(&game->entities); index++)
        if (ffl__entity_at(game, index)->is_added)
            FFL__TRY(ffl__entity_step(game, ffl__entity_at(game, index)));
    return FFL_OK;
}

void ffl__entities_douse(ffl_game *game, const ffl_spread_box *box)
{
    for (uint32_t index = 0; index < ffl__pool_end(&game->entities); index++) {
        ffl__entity *entity = ffl__entity_at(game, index);
        const ffl_spread_box own = ffl__entity_nodes(game, entity, FFL__INSIDE);
        bool reaches = entity->is_added;
        for (int axis = 0; axis < 3; axis++)
            reaches = reaches && own.min[axis] < box->min[axis] + box->size[axis] &&
                      box->min[axis] < own.min[axis] + own.size[axis];
        if (reaches)
            entity->steps_left = 0;
    }
}
