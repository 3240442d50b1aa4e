/* Makes a game from its block types, ends it, and answers questions about it. */
#include "blaze/patches.h"
#include "blocks/sky.h"
#include "burn/nodes.h"
#include "firelight/query.h"
#include "firelight/upkeep.h"
#include "fires/fire_desc.h"
#include "game/entities.h"
#include "living/record.h"
#include "spread/cells.h"
#include "spread/weather.h"

#include <string.h>

static ffl_result ffl__type_read(const ffl_hooks *hooks, const ffl_block_type *type, ffl_spread_cell *cell,
                                 uint8_t *marks)
{
    if ((uint32_t)type->flame > FFL_FLAME_FURNACE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_flame_type", (int)type->flame);
    if ((uint32_t)type->fuel > FFL_PRESET_ETERNAL)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_spread_preset",
                         (int)type->fuel);
    ffl__packed_cell packed;
    FFL__TRY(ffl__pack_cell(hooks, &type->own_fuel, &packed));
    *marks = type->flame ? FFL__MARK_FLAME : 0;
    if (type->flame == FFL_FLAME_FIRE)
        return FFL_OK;
    *cell = type->own_fuel.health > 0 ? type->own_fuel : ffl_spread_cell_preset(type->fuel);
    cell->flags &= FFL_CELL_PROTECTED | FFL_CELL_ETERNAL | FFL_CELL_EMBERS;
    cell->flags |= (uint32_t)((type->solid ? FFL_CELL_SOLID : 0) | (type->water ? FFL_CELL_WATER : 0));
    const bool is_timber = type->leaves_coals || type->fuel == FFL_PRESET_WOOD ||
                           type->fuel == FFL_PRESET_PLANKS || type->fuel == FFL_PRESET_COAL;
    *marks |= (uint8_t)((type->opaque != type->solid ? FFL__MARK_ODD_OPACITY : 0) |
                        (is_timber && cell->health > 0 ? FFL__MARK_TIMBER : 0));
    return FFL_OK;
}

static bool ffl__is_fire_with_tile(const ffl_block_type *type)
{
    return type->flame == FFL_FLAME_FIRE && type->tile.image.pixels;
}

static ffl_result ffl__game_take_type(ffl_game *game, const ffl_block_type *type, int32_t id)
{
    const ffl_hooks *hooks = &game->world->hooks;
    FFL__TRY(ffl__type_read(hooks, type, &game->blocks.cells[id], &game->blocks.marks[id]));
    const bool burns = type->flame == FFL_FLAME_FIRE || game->blocks.cells[id].health > 0;
    if (burns && game->shows && !game->fire_art.id && !ffl__is_fire_with_tile(type))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "it burns, and no type is a fire with a tile to show that");
    if (!type->flame)
        return FFL_OK;
    ffl__look look;
    memset(&look, 0, sizeof look);
    look.flame = type->flame;
    look.permanent = type->permanent;
    game->look_of_id[id] = (uint32_t)game->looks.count;
    FFL__TRY(ffl__array_push(hooks, &game->looks, &look, sizeof look));
    return game->shows
               ? ffl__look_make(game->world, type, game->fire_art, ffl__look_at(game, game->look_of_id[id]))
               : FFL_OK;
}

typedef struct ffl__type_log {
    const ffl_hooks *hooks;
    int32_t id;
} ffl__type_log;

static void ffl__log_for_type(void *user, ffl_result result, const char *message)
{
    const ffl__type_log *log = (const ffl__type_log *)user;
    ffl__log(log->hooks, result, "block type %d: %s", (int)log->id, message);
}

/* Whatever goes wrong with it is logged with its id. */
static ffl_result ffl__game_take_named_type(ffl_game *game, const ffl_game_desc *desc, int32_t id)
{
    ffl__type_log log = {&game->hooks, id};
    game->world->hooks.log = ffl__log_for_type;
    game->world->hooks.log_user = &log;
    const ffl_result result = ffl__game_take_type(game, &desc->types[id], id);
    game->world->hooks = game->hooks;
    return result;
}

/* One texel that gives about the light of a game's fire block. */
static ffl_result ffl__stand_in_art(ffl_world *world, ffl_material *out)
{
    static const uint8_t orange[4] = {200, 125, 55, 255};
    ffl_material_desc art;
    memset(&art, 0, sizeof art);
    art.image.pixels = orange;
    art.image.width = art.image.height = 1;
    return ffl_material_create(world, &art, out);
}

static ffl_result ffl__game_take_types(ffl_game *game, const ffl_game_desc *desc)
{
    const size_t count = (size_t)desc->type_count;
    game->blocks.type_count = desc->type_count;
    game->blocks.cells = (ffl_spread_cell *)ffl__allocate(&game->hooks, count, sizeof(ffl_spread_cell));
    game->blocks.marks = (uint8_t *)ffl__allocate(&game->hooks, count, 1);
    game->look_of_id = (uint32_t *)ffl__allocate(&game->hooks, count, sizeof(uint32_t));
    if (!game->blocks.cells || !game->blocks.marks || !game->look_of_id)
        return FFL_ERROR_OUT_OF_MEMORY;
    FFL__TRY(ffl__array_reserve(&game->hooks, &game->looks, FFL__BUILT_IN_LOOKS, sizeof(ffl__look)));
    game->looks.count = FFL__BUILT_IN_LOOKS;
    int32_t fire = 0;
    while (fire < desc->type_count && !ffl__is_fire_with_tile(&desc->types[fire]))
        fire++;
    game->shows = fire < desc->type_count || desc->role != FFL_ROLE_SERVER || desc->server_light;
    if (fire < desc->type_count) {
        FFL__TRY(ffl__game_take_named_type(game, desc, fire));
        game->fire_art = ffl__look_at(game, game->look_of_id[fire])->materials[0];
    } else if (desc->role == FFL_ROLE_SERVER && desc->server_light) {
        FFL__TRY(ffl__stand_in_art(game->world, &game->fire_art));
    }
    for (int32_t id = 0; id < desc->type_count; id++)
        if (id != fire)
            FFL__TRY(ffl__game_take_named_type(game, desc, id));
    *ffl__look_at(game, FFL__LOOK_COALS) = ffl__look_of_coals();
    ffl__look *loose = ffl__look_at(game, FFL__LOOK_LOOSE_FIRE);
    loose->flame = FFL_FLAME_FIRE;
    loose->materials[0] = game->fire_art;
    loose->nature.kind = FFL_KIND_CAMPFIRE;
    return FFL_OK;
}

static ffl_result ffl__game_make_parts(ffl_game *game, const ffl_game_desc *desc)
{
    const ffl_world_desc world = {game->hooks, desc->srgb_colors};
    FFL__TRY(ffl_world_create(&world, &game->world));
    FFL__TRY(ffl__living_open(game->world));
    const ffl_spread_desc spread = {game->hooks, desc->seed, desc->rules, desc->parallel_for, 0, false, true};
    FFL__TRY(ffl_spread_create(&spread, &game->blocks.spread));
    game->world->blocks = game->blocks.spread;
    game->world->cell_offset = 0.5 - game->centre;
    FFL__TRY(ffl__firelight_create(game->world, desc->light_reach));
    FFL__TRY(ffl__game_take_types(game, desc));
    if (!game->fire_art.id)
        return FFL_OK;
    ffl_burn_desc burn;
    memset(&burn, 0, sizeof burn);
    burn.fire.material = game->fire_art;
    burn.block_texels = desc->block_texels;
    FFL__TRY(ffl_burn_create(game->world, &burn, &game->burn));
    game->burn->centre = game->centre;
    ffl__look_at(game, FFL__LOOK_COALS)->nature.pixel_art_texels = ffl__block_texels(game->world);
    return FFL_OK;
}

ffl_result ffl_game_create(const ffl_game_desc *desc, ffl_game **out)
{
    if (out)
        *out = NULL;
    if (!desc || !out)
        return FFL__FAIL(desc ? &desc->hooks : NULL, FFL_ERROR_INVALID_ARGUMENT,
                         "ffl_game_create: desc or out is NULL");
    ffl_hooks hooks;
    FFL__TRY(ffl__hooks_adopt(&desc->hooks, &hooks));
    if (!desc->types || desc->type_count <= 0)
        return FFL__FAIL(&hooks, FFL_ERROR_INVALID_ARGUMENT, "the block types are NULL or there are none");
    if ((uint32_t)desc->role > FFL_ROLE_CLIENT)
        return FFL__FAIL(&hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_role", (int)desc->role);
    ffl_game *game = (ffl_game *)ffl__allocate(&hooks, 1, sizeof *game);
    if (!game)
        return FFL_ERROR_OUT_OF_MEMORY;
    game->hooks = hooks;
    game->role = desc->role;
    game->snuff_torches = desc->snuff_torches;
    game->centre = desc->corners_on_integers ? 0.5 : 0;
    game->get_proc_address = desc->get_proc_address;
    ffl__pool_init(&game->spots.lists, sizeof(ffl__spot_list));
    ffl__pool_init(&game->entities, sizeof(ffl__entity));
    const ffl_result result = ffl__game_make_parts(game, desc);
    if (result == FFL_OK)
        *out = game;
    else
        ffl_game_destroy(game);
    return result;
}

void ffl_game_destroy(ffl_game *game)
{
    if (!game)
        return;
    const ffl_hooks hooks = game->hooks;
    if (game->renderer)
        game->destroy_renderer(game->renderer);
    ffl_burn_destroy(game->burn);
    ffl__firelight_destroy(game->world);
    ffl_world_destroy(game->world);
    ffl_spread_destroy(game->blocks.spread);
    for (uint32_t index = 0; index < game->looks.count; index++)
        ffl__look_release(&hooks, ffl__look_at(game, index));
    ffl__spots_release(&hooks, &game->spots);
    ffl__pool_release(&hooks, &game->entities);
    void *const memory[] = {game->blocks.cells,
                            game->blocks.marks,
                            game->look_of_id,
                            game->looks.items,
                            game->entity_places.entries,
                            game->changes.items,
                            game->events.items,
                            game->message.items,
                            game->saved.items,
                            game->found_flames.items,
                            game->nested.items,
                            game->snapshot.items,
                            game};
    for (size_t i = 0; i < sizeof memory / sizeof *memory; i++)
        ffl__release(&hooks, memory[i]);
}

ffl_game_info ffl_game_get_info(const ffl_game *game)
{
    ffl_game_info info;
    memset(&info, 0, sizeof info);
    if (!game)
        return info;
    info.world = game->world;
    info.spread = game->blocks.spread;
    info.burn = game->burn;
    info.renderer = game->renderer;
    info.weather = ffl__unpack_weather(game->weather);
    info.flame_blocks = game->spots.flames;
    info.coals = game->spots.coals;
    for (uint32_t index = 0; index < ffl__pool_end(&game->entities); index++)
        info.burning_entities += ffl__entity_burns(ffl__entity_at(game, index));
    return info;
}

ffl_result ffl_game_get_block(const ffl_game *game, const int32_t position[3], ffl_block_info *out)
{
    FFL__REQUIRE(game, position && out);
    const ffl_spread *spread = game->blocks.spread;
    memset(out, 0, sizeof *out);
    FFL__TRY(ffl_spread_get_cell(spread, position, NULL, &out->intensity));
    const ffl__site site = ffl__spread_site(spread, position);
    out->solid = (ffl__site_terrain(site) & FFL_CELL_SOLID) != 0;
    out->water = (ffl__site_terrain(site) & FFL_CELL_WATER) != 0;
    out->opaque = ffl__site_is_opaque(site);
    out->open_to_sky = ffl__is_open_to_sky(spread, position);
    if (game->role == FFL_ROLE_CLIENT && game->burn)
        out->intensity = ffl__burn_intensity(game->burn, position);
    ffl__spots spots = game->spots;
    const ffl__spot *spot = ffl__spot_find(&spots, position).spot;
    if (spot)
        out->flame = spot->fire;
    if (ffl__spot_flame(game, spot))
        out->intensity = 1;
    return FFL_OK;
}

ffl_result ffl_game_get_light(ffl_game *game, const double position[3], float daylight, ffl_block_light *out)
{
    FFL__REQUIRE(game, position && out);
    memset(out, 0, sizeof *out);
    if (!game->shows)
        return FFL__FAIL(&game->hooks, FFL_ERROR_ROLE,
                         "a server with no art has no light, unless it is made with server_light");
    FFL__TRY(ffl__position_check(&game->hooks, position));
    FFL__TRY(ffl__check_range(&game->hooks, "daylight", daylight, 0, FFL_MAX_SIZE));
    return ffl__light_at(game->world, position, daylight, game->time, out);
}

const ffl_tile_parts *ffl_game_tile_parts(const ffl_game *game, uint32_t id, int32_t tile)
{
    if (!game || id >= (uint32_t)game->blocks.type_count || tile < 0 || tile >= FFL__LOOK_TILES)
        return NULL;
    const ffl_tile_parts *parts = &ffl__look_at(game, game->look_of_id[id])->parts[tile];
    return parts->flame.pixels ? parts : NULL;
}
