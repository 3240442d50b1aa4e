/* Keeps the host's entities, and the flames on them and in their hands. */
#include "game/entities.h"

#include "fires/fire_desc.h"
#include "fires/lifecycle.h"
#include "mane/mane_api.h"
#include "spread/cells.h"

#include <string.h>

#define FFL__THINNEST_ENTITY 0.05f /* nodes: a point or a sprite still needs a box to burn */

ffl__entity *ffl__entity_find(const ffl_game *game, uint64_t id)
{
    int32_t key[3];
    ffl__key_of_id(id, key);
    const uint32_t index = ffl__key_map_find(&game->entity_places, key);
    return index == FFL__NONE ? NULL : ffl__entity_at(game, index);
}

ffl_result ffl__entity_open(ffl_game *game, uint64_t id, ffl__entity **out)
{
    *out = ffl__entity_find(game, id);
    if (*out)
        return FFL_OK;
    int32_t key[3];
    uint32_t index = 0;
    ffl__key_of_id(id, key);
    FFL__TRY(ffl__key_map_reserve(&game->hooks, &game->entity_places, 1));
    FFL__TRY(ffl__pool_add(&game->hooks, &game->entities, &index));
    ffl__key_map_add(&game->entity_places, key, index);
    *out = ffl__entity_at(game, index);
    (*out)->id = id;
    return FFL_OK;
}

static int32_t ffl__node_along(const ffl_game *game, double coordinate)
{
    return (int32_t)floor(coordinate - game->centre + 0.5);
}

ffl_spread_box ffl__entity_nodes(const ffl_game *game, const ffl__entity *entity, double margin)
{
    const ffl_entity *given = &entity->given;
    ffl_spread_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = ffl__node_along(game, given->position[axis] + (double)given->box[axis] - margin);
        box.size[axis] =
            ffl__node_along(game, given->position[axis] + (double)given->box[3 + axis] + margin) -
            box.min[axis] + 1;
    }
    return ffl__box_grown(&box, 0);
}

ffl_game_event ffl__entity_event(const ffl_game *game, const ffl__entity *entity, ffl_game_event_type type)
{
    int32_t node[3];
    for (int axis = 0; axis < 3; axis++)
        node[axis] = ffl__node_along(game, entity->given.position[axis]);
    ffl_game_event event = ffl__block_event(type, node, type == FFL_GAME_WENT_OUT ? 0.0f : 1.0f);
    event.is_entity = true;
    event.entity = entity->id;
    return event;
}

/* False if it holds no flame, or holds it under water. */
static bool ffl__entity_pose_held(const ffl_game *game, const ffl__entity *entity, ffl__posed_look *out)
{
    if (!entity->given.hand || !game->look_of_id[entity->given.held])
        return false;
    const ffl__look *look = ffl__look_at(game, game->look_of_id[entity->given.held]);
    /* Wallmounted, 1 is upright. */
    ffl__look_pose(look, look->shape.paramtype2 == FFL_PARAMTYPE2_WALLMOUNTED ? 1 : look->shape.param2, out);
    ffl__pose_carry(out, entity->hand);
    int32_t node[3];
    for (int axis = 0; axis < 3; axis++) {
        out->desc.position[axis] = entity->given.position[axis];
        node[axis] = ffl__node_along(game, out->desc.position[axis] + (double)out->transform[12 + axis]);
    }
    return look->permanent ||
           !(ffl__site_terrain(ffl__spread_site(game->blocks.spread, node)) & FFL_CELL_WATER);
}

/* At once, since a hand is often turned between the update and the draw. */
static ffl_result ffl__entity_move_flames(ffl_game *game, ffl__entity *entity)
{
    ffl_world *world = game->world;
    if (ffl__pool_holds(&world->fires, entity->flame.id))
        FFL__TRY(ffl_fire_move(world, entity->flame, entity->given.position, NULL));
    ffl__posed_look held;
    if (ffl__pool_holds(&world->fires, entity->held_flame.id) && ffl__entity_pose_held(game, entity, &held))
        return ffl_fire_move(world, entity->held_flame, held.desc.position, held.transform);
    ffl__fire_discard(world, &entity->held_flame);
    return FFL_OK;
}

static ffl_result ffl__entity_check(const ffl_game *game, const ffl_entity *entity)
{
    const ffl_hooks *hooks = &game->hooks;
    FFL__TRY(ffl__position_check(hooks, entity->position));
    const float *box = entity->box;
    if (!ffl__all_within(box, 6, FFL_MAX_ENTITY_SIZE) || box[0] > box[3] || box[1] > box[4] ||
        box[2] > box[5])
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the entity's box must be low x, y, z and then high x, y, z, all within %g of 0",
                         (double)FFL_MAX_ENTITY_SIZE);
    if (!entity->hand)
        return FFL_OK;
    if (!ffl__all_within(entity->hand, 16, FFL_MAX_ENTITY_SIZE))
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the hand has a number that is not finite or is past %g; it is about the entity's position",
            (double)FFL_MAX_ENTITY_SIZE);
    FFL__TRY(ffl__transform_check(hooks, entity->hand));
    return ffl__blocks_check_id(&game->blocks, entity->held);
}

static void ffl__entity_remove(ffl_game *game, ffl__entity *entity)
{
    ffl__fire_discard(game->world, &entity->flame);
    ffl__fire_discard(game->world, &entity->held_flame);
    memset(&entity->given, 0, sizeof entity->given);
    entity->is_added = entity->told_burning = false;
    /* A client may only have lost sight of it. */
    if (game->role != FFL_ROLE_CLIENT)
        entity->steps_left = 0;
}

ffl_result ffl_game_set_entity(ffl_game *game, uint64_t id, const ffl_entity *entity)
{
    FFL__REQUIRE(game, true);
    ffl__entity *own = ffl__entity_find(game, id);
    if (!entity) {
        if (own)
            ffl__entity_remove(game, own);
        return FFL_OK;
    }
    FFL__TRY(ffl__entity_check(game, entity));
    FFL__TRY(ffl__entity_open(game, id, &own));
    /* The next update makes these anew. */
    const bool is_seen_anew =
        entity->layer != own->given.layer || entity->first_person != own->given.first_person;
    bool is_resized = false;
    for (int i = 0; i < 6; i++)
        is_resized = is_resized || fabsf(entity->box[i] - own->flame_box[i]) > 0.1f;
    if (is_seen_anew || is_resized)
        ffl__fire_discard(game->world, &own->flame);
    if (is_seen_anew || entity->held != own->given.held)
        ffl__fire_discard(game->world, &own->held_flame);
    own->is_added = true;
    own->given = *entity;
    if (entity->hand)
        own->given.hand = (const float *)memcpy(own->hand, entity->hand, sizeof own->hand);
    return ffl__entity_move_flames(game, own);
}

/* Neither can fail for a fire that is not plain. */
static ffl_result ffl__entity_take_flame(ffl_game *game, const ffl__entity *entity, ffl_fire flame)
{
    ffl__fire_state state;
    ffl__fire_read(game->world, (uint32_t)flame.id, &state);
    state.carried = true;
    FFL__TRY(ffl__fire_write(game->world, (uint32_t)flame.id, &state));
    return ffl_fire_set_layer(game->world, flame, entity->given.layer);
}

static ffl_result ffl__entity_show_held(ffl_game *game, ffl__entity *entity)
{
    ffl__posed_look held;
    if (entity->held_flame.id || !ffl__entity_pose_held(game, entity, &held))
        return FFL_OK;
    ffl_nature nature = ffl__look_at(game, game->look_of_id[entity->given.held])->nature;
    nature.without |= FFL_WITHOUT_BED;
    /* A hand is drawn small and near, where a flame's size tells nothing and its smoke would fill the view.
     */
    if (entity->given.first_person) {
        nature.kind = nature.kind ? nature.kind : FFL_KIND_TORCH;
        nature.without |= FFL_WITHOUT_SMOKE | FFL_WITHOUT_EMBERS;
    }
    FFL__TRY(ffl_fire_place_whole(game->world, &held.desc, &nature, &entity->held_flame));
    return ffl__entity_take_flame(game, entity, entity->held_flame);
}

static ffl_result ffl__entity_place_flame(ffl_game *game, ffl__entity *entity)
{
    ffl_entity_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.look.material = game->fire_art;
    memcpy(entity->flame_box, entity->given.box, sizeof entity->flame_box);
    for (int axis = 0; axis < 3; axis++) {
        desc.position[axis] = entity->given.position[axis];
        desc.box[axis] = entity->given.box[axis];
        desc.box[3 + axis] = ffl__max(entity->given.box[3 + axis], desc.box[axis] + FFL__THINNEST_ENTITY);
    }
    FFL__TRY(ffl_entity_ignite(game->world, &desc, &entity->flame));
    return ffl__entity_take_flame(game, entity, entity->flame);
}

static ffl_result ffl__entity_show_flame(ffl_game *game, ffl__entity *entity)
{
    ffl_world *world = game->world;
    const bool burns = ffl__entity_burns(entity);
    if (!ffl__pool_holds(&world->fires, entity->flame.id)) {
        entity->flame.id = 0;
        return burns ? ffl__entity_place_flame(game, entity) : FFL_OK;
    }
    FFL__TRY((burns ? ffl_fire_kindle : ffl_fire_snuff)(world, entity->flame));
    ffl_fire_info info;
    if (!burns && ffl_fire_get_info(world, entity->flame, &info) == FFL_OK && info.strength <= 0)
        ffl__fire_discard(world, &entity->flame);
    return FFL_OK;
}

ffl_result ffl__entities_show(ffl_game *game)
{
    for (uint32_t index = 0; index < ffl__pool_end(&game->entities); index++) {
        ffl__entity *entity = ffl__entity_at(game, index);
        if (!entity->is_added)
            continue;
        if (game->shows) {
            FFL__TRY(ffl__entity_show_flame(game, entity));
            FFL__TRY(ffl__entity_show_held(game, entity));
        }
        if (entity->told_burning == ffl__entity_burns(entity))
            continue;
        const ffl_game_event event =
            ffl__entity_event(game, entity, entity->told_burning ? FFL_GAME_WENT_OUT : FFL_GAME_CAUGHT);
        FFL__TRY(ffl__game_add_event(game, &event));
        entity->told_burning = !entity->told_burning;
    }
    return FFL_OK;
}

void ffl__entities_sweep(ffl_game *game)
{
    for (uint32_t index = 0; index < ffl__pool_end(&game->entities); index++) {
        ffl__entity *entity = ffl__entity_at(game, index);
        entity->sent_burning = ffl__entity_burns(entity);
        if (entity->is_added || entity->sent_burning || !ffl__pool_live(&game->entities, index))
            continue;
        int32_t key[3];
        ffl__key_of_id(entity->id, key);
        ffl__key_map_remove(&game->entity_places, key);
        ffl__pool_remove(&game->entities, index);
    }
}

ffl_fire ffl__first_person_flame(const ffl_game *game, uint8_t layer)
{
    ffl_fire flame = {0};
    for (uint32_t index = 0; !flame.id && index < ffl__pool_end(&game->entities); index++) {
        const ffl__entity *entity = ffl__entity_at(game, index);
        if (entity->given.first_person && entity->given.layer == layer)
            flame = entity->flame;
    }
    return flame;
}

ffl_entity_info ffl_game_get_entity(const ffl_game *game, uint64_t id)
{
    ffl_entity_info info;
    memset(&info, 0, sizeof info);
    const ffl__entity *entity = game ? ffl__entity_find(game, id) : NULL;
    if (!entity)
        return info;
    info.burning = ffl__entity_burns(entity);
    info.seconds_left = game->role == FFL_ROLE_CLIENT ? 0 : (float)entity->steps_left / FFL__STEPS_A_SECOND;
    info.flame = entity->flame;
    info.held_flame = entity->held_flame;
    return info;
}
