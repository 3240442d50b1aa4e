/* Every call that the game makes to fireflame. `require` ends the program unless the result is FFL_OK. */
#include "sandbox/fire.h"

#include "common/report.h"
#include "common/tally.h"
#include "pack/art_rule.h"

#define XYZ(at) ((int32_t[3]){(at).x, (at).y, (at).z})
#define BOX_OF(part) ((ffl_spread_box){{(part)->x, 0, (part)->z}, {SIDE, HEIGHT, SIDE}})

/* The library draws the first flame among a prop's pieces, and the game draws the rest. */
static void offer_piece(art *looks, piece *part, ffl_block_type *type)
{
    const ffl_tile_desc tile = pack_tile_desc(part->tile, &part->image, &part->node);
    ffl_tile_parts parts = {0};
    const bool burns = !type->tile.node && !ffl_tile_split(&tile, NULL, &parts) && parts.verdict.is_flame;
    if (burns) {
        type->tile = tile;
        type->mesh = (ffl_mesh_desc){.vertices = part->triangles.vertices, (int32_t)part->triangles.count};
    }
    const ffl_tile_desc rest = burns ? (ffl_tile_desc){.image = parts.rest, parts.rest_animation} : tile;
    ffl_layout frames;
    if (ffl_layout_fit(&rest.animation, rest.image.width, rest.image.height, NULL, &frames) == FFL_OK)
        art_show_piece(looks, part, rest.image, ffl_layout_rect(&frames, 0));
    ffl_tile_release(&parts, NULL);
}

void fire_open(game *play)
{
    art *looks = play->looks;
    /* One type more than there are blocks lends its art to all that burns. */
    const ffl_tile_desc flame = {.image = bitmap_as_image(&looks->flame), looks->flame_tile->animation, true};
    ffl_block_type types[BLOCK_COUNT + 1] = {[BLOCK_COUNT] = {.flame = FFL_FLAME_FIRE, .tile = flame}};
    for (block kind = 0; kind < BLOCK_COUNT; kind++) {
        play->fuels[kind] = looks->has_groups[kind] ? ffl_spread_cell_from_groups(looks->groups[kind])
                                                    : ffl_spread_cell_preset(block_kinds[kind].fuel);
        types[kind] = (ffl_block_type){block_is(kind, IS_SOLID),  block_is(kind, IS_OPAQUE),
                                       kind == BLOCK_WATER,       .own_fuel = play->fuels[kind],
                                       block_is(kind, IS_TIMBER), block_kinds[kind].flame};
        for (int i = 0; block_is(kind, IS_PROP) && i < looks->props[kind - BLOCK_TORCH].count; i++)
            offer_piece(looks, &looks->props[kind - BLOCK_TORCH].pieces[i], &types[kind]);
    }
    const ffl_game_desc desc = {types, COUNT_OF(types), .seed = play->land.seed,
                                .parallel_for = play->chosen.workers, .hooks = tally_hooks()};
    if (ffl_game_create(&desc, &play->fire) != FFL_OK)
        fail(EXIT_BAD_FILE, "%s: %s", looks->flame_tile->node->name, library_error());
}

void fire_close(game *play)
{
    ffl_game_destroy(play->fire);
}

ffl_result fire_load(game *play, const column *part, const archive *saved)
{
    if (part)
        require(ffl_game_load_chunk(play->fire, &(ffl_chunk_desc){BOX_OF(part), part->blocks, .id_size = 1}));
    /* Wear is the world's, so it outlasts the fire's save. */
    for (int i = 0; part && part->changed && i < COLUMN_NODES; i++) {
        const ffl_spread_cell *fuel = &play->fuels[part->blocks[i]];
        if (part->wear[i] && fuel->health > 0)
            require(ffl_spread_set_fuel(ffl_game_get_info(play->fire).spread, XYZ(node_spot(part, i)),
                                        fuel->health * (1 - (float)part->wear[i] / 256), fuel->flammability));
    }
    return ffl_game_restore(play->fire, saved->bytes, saved->size);
}

archive fire_save(game *play, const column *part, bool unloads)
{
    archive saved = {0};
    ffl_bytes bytes;
    require(ffl_game_save(play->fire, part ? &BOX_OF(part) : NULL, &bytes));
    archive_append(&saved, bytes.data, bytes.size);
    if (part && unloads)
        require(ffl_game_unload_chunk(play->fire, &BOX_OF(part)));
    return saved;
}

void fire_set_block(game *play, spot at, block kind)
{
    require(ffl_game_set_block(play->fire, XYZ(at), kind, 0));
}

void fire_ignite(game *play, spot at)
{
    require(ffl_game_ignite(play->fire, XYZ(at)));
}

void fire_ignite_body(game *play, const body *creature, float seconds)
{
    require(ffl_game_ignite_entity(play->fire, creature->id, seconds));
}

void fire_douse(game *play, spot low, int side)
{
    require(ffl_game_douse(play->fire, &(ffl_spread_box){{low.x, low.y, low.z}, {side, side, side}}));
}

void fire_add_coals(game *play, spot at, float age)
{
    require(ffl_game_add_coals(play->fire, XYZ(at), age));
}

static void place_body(game *play, const body *creature)
{
    const double *feet = creature->position;
    const float half = creature->half_width;
    float hand[16];
    player_hand(play, hand);
    hand[13] += (float)EYE_HEIGHT; /* from the feet */
    ffl_entity entity = {{feet[0], feet[1], feet[2]}, .box = {-half, 0, -half, half, creature->height, half}};
    entity.first_person = creature == &play->player;
    entity.fireproof = entity.first_person && play->flying;
    entity.held = play->tool == TOOL_TORCH ? BLOCK_TORCH : BLOCK_AIR;
    entity.hand = entity.first_person ? hand : NULL;
    entity.layer = entity.first_person ? HAND_LAYER : 0;
    require(ffl_game_set_entity(play->fire, creature->id, &entity));
}

void fire_update(game *play)
{
    for (int i = 0; i <= ANIMAL_COUNT; i++)
        place_body(play, i ? &play->animals[i - 1].body : &play->player);
    const ffl_spread_weather weather = {{(float)play->wind[0], (float)play->wind[1]}, (float)play->rain, 0};
    require(ffl_game_set_weather(play->fire, &weather));
    ffl_game_news news;
    require(ffl_game_update(play->fire, game_seconds(play), &news));
    for (const ffl_game_event *event = news.events; news.event_count > 0; event++, news.event_count--) {
        const spot at = {event->position[0], event->position[1], event->position[2]};
        column *part = terrain_column(&play->land, at);
        const float whole = play->fuels[terrain_block(&play->land, at)].health;
        if (part && !event->is_entity)
            column_set_glow(part, at, event->intensity);
        if (event->type == FFL_GAME_REMOVE_BLOCK)
            game_burn_away(play, at);
        else if (event->type == FFL_GAME_DAMAGE && part && whole > 0)
            column_set_wear(part, at, (int)(256 - 256 * event->health / whole));
    }
}

bool fire_is_on(const game *play, const body *creature)
{
    return ffl_game_get_entity(play->fire, creature->id).burning;
}

fire_report fire_inspect(const game *play, const spot *node, uint64_t *hash)
{
    const ffl_game_info info = ffl_game_get_info(play->fire);
    fire_report report = {.coals = info.coals};
    require(ffl_spread_get_info(info.spread, &report.spread));
    require(node ? ffl_spread_get_cell(info.spread, XYZ(*node), NULL, &report.intensity) : FFL_OK);
    require(hash ? ffl_spread_hash(info.spread, hash) : FFL_OK);
    return report;
}

const char *fire_glsl(bool of_surfaces)
{
    return of_surfaces ? ffl_surface_glsl() : ffl_firelight_glsl();
}

void fire_begin_frame(game *play, ffl_get_proc_address get_proc)
{
    if (!ffl_game_get_info(play->fire).renderer)
        require(ffl_game_make_renderer(play->fire, &(ffl_renderer_desc){get_proc, .surfaces = true}));
    place_body(play, &play->player); /* the mouse turns the hand between ticks */
}

void fire_bind_light(game *play, const ffl_view *view)
{
    require(ffl_game_bind_light(play->fire, view));
}

void fire_pass(game *play, const ffl_view *view, bool only_captures)
{
    require(only_captures ? ffl_game_capture_opaque(play->fire, view) : ffl_game_draw(play->fire, view));
}
