/* Every call that the game makes to fireflame, in the order that a host comes to them. `require` ends the
   program with the library's message unless the result is FFL_OK. */
#include "sandbox/fire.h"

#include "common/report.h"
#include "pack/art_rule.h"
#include "sandbox/tally.h"

#include <stdlib.h>

#define CELL(at) ((int32_t[3]){(at).x, (at).y, (at).z})

enum {
    HAND_LAYER = 1
};

typedef struct fire {
    ffl_world *world;   /* the flames that are seen */
    ffl_spread *spread; /* which nodes burn */
    ffl_burn *burn;     /* turns the second into the first */
    ffl_light_pool *pool;
    ffl_renderer *renderer;
    ffl_fire_list *list;
    ffl_material flame;
    ffl_spread_cell palette[BLOCK_COUNT];
    ffl_fire_desc props[PROP_COUNT]; /* with no material, one has no flame */
    ffl_fire torch;
} fire;

/* ---- At load: art becomes materials, and blocks become fuel ---- */

/* The library takes the flame out of a torch's tile, and the game draws the rest. */
static void split_piece(game *play, int prop_number, int piece_number)
{
    const piece *part = &play->looks->props[prop_number].pieces[piece_number];
    ffl_fire_desc *desc = &play->fire->props[prop_number];
    const ffl_hooks hooks = report_hooks();
    ffl_node_def node;
    const ffl_tile_desc tile = pack_tile_desc(part->tile, &part->image, &node);
    ffl_tile_parts parts = {0};
    const bool burns =
        !desc->material.id && ffl_tile_split(&tile, &hooks, &parts) == FFL_OK && parts.verdict.is_flame;
    if (burns) {
        const ffl_material_desc material = {parts.flame, parts.flame_animation, .clip_alpha = true};
        const ffl_mesh_desc mesh = {.vertices = part->triangles.vertices,
                                    .vertex_count = (int32_t)part->triangles.count};
        desc->shape = (ffl_shape){.type = FFL_SHAPE_MESH, .sheltered = parts.rest.pixels != NULL};
        require(ffl_material_create(play->fire->world, &material, &desc->material));
        require(ffl_mesh_create(play->fire->world, &mesh, &desc->shape.mesh));
    }
    const ffl_image rest = burns ? parts.rest : tile.image;
    ffl_layout layout;
    if (rest.pixels && ffl_layout_fit(burns ? &parts.rest_animation : &tile.animation, rest.width,
                                      rest.height, &hooks, &layout) == FFL_OK)
        art_show_piece(play->looks, prop_number, piece_number, rest, ffl_layout_rect(&layout, 0));
    ffl_tile_release(&parts, &hooks);
}

void fire_open(game *play)
{
    fire *self = play->fire = allocate(1, sizeof *self);
    const art *looks = play->looks;
    const ffl_hooks hooks = tally_hooks();
    require(ffl_world_create(&(ffl_world_desc){.hooks = hooks}, &self->world));
    require(ffl_fire_list_create(&hooks, &self->list));

    ffl_material_desc flame = {bitmap_as_image(&looks->flame), looks->flame_tile->animation,
                               .clip_alpha = true};
    if (ffl_material_create(self->world, &flame, &self->flame) != FFL_OK)
        fail(EXIT_BAD_FILE, "%s: %s", looks->flame_tile->node->name, library_error());
    for (int i = 0; i < PROP_COUNT; i++)
        for (int j = 0; j < looks->props[i].count; j++)
            split_piece(play, i, j);

    for (int kind = 0; kind < BLOCK_COUNT; kind++)
        self->palette[kind] = looks->has_groups[kind] ? ffl_spread_cell_from_groups(looks->groups[kind])
                                                      : ffl_spread_cell_preset(block_kinds[kind].fuel);
    const ffl_spread_desc spread = {
        .hooks = hooks, .seed = play->land.seed, .parallel_for = play->chosen.workers};
    require(ffl_spread_create(&spread, &self->spread));
    require(ffl_burn_create(self->world, &(ffl_burn_desc){.fire.material = self->flame}, &self->burn));

    const ffl_light_pool_desc pool = {
        .size = MOST_LIGHTS - 8, .reserve = 8, .shadows = 4, .reach = 96, .merge_distance = 3};
    require(ffl_light_pool_create(self->world, &pool, &self->pool));
}

void fire_close(game *play)
{
    ffl_renderer_destroy(play->fire->renderer);
    ffl_light_pool_destroy(play->fire->pool);
    ffl_burn_destroy(play->fire->burn);
    ffl_spread_destroy(play->fire->spread);
    ffl_fire_list_destroy(play->fire->list);
    ffl_world_destroy(play->fire->world);
    free(play->fire);
}

/* ---- As the world streams and is edited ---- */

static ffl_spread_box box_of(const column *part)
{
    return (ffl_spread_box){{part->x, 0, part->z}, {SIDE, HEIGHT, SIDE}};
}

static void place_props(fire *self, const column *part)
{
    ffl_fire_list_clear(self->list);
    for (int i = 0; i < COLUMN_NODES; i++) {
        if (part->blocks[i] < BLOCK_TORCH)
            continue;
        const spot at = node_spot(part, i);
        const ffl_fire_desc *kind = &self->props[part->blocks[i] - BLOCK_TORCH];
        if (kind->material.id)
            require(ffl_fire_list_add(
                self->list, &(ffl_fire_desc){kind->material, kind->shape, .position = {at.x, at.y, at.z}}));
    }
    require(ffl_chunk_replace(self->world, ffl_chunk_key(part->x / SIDE, 0, part->z / SIDE), self->list));
}

void fire_load_column(game *play, const column *part, const archive *saved)
{
    fire *self = play->fire;
    require(ffl_spread_load(self->spread,
                            &(ffl_spread_load_desc){box_of(part), self->palette, BLOCK_COUNT, part->blocks,
                                                    .id_size = 1, .sky_heights = part->roofs}));
    /* The damage is the world's, so it outlasts the fire's save. */
    for (int i = 0; part->changed && i < COLUMN_NODES; i++) {
        const ffl_spread_cell *whole = &self->palette[part->blocks[i]];
        if (part->wear[i] && whole->health > 0)
            require(ffl_spread_set_fuel(self->spread, CELL(node_spot(part, i)),
                                        whole->health * (float)(256 - part->wear[i]) / 256,
                                        whole->flammability));
    }
    if (saved->size > 0)
        require(ffl_spread_restore(self->spread, saved->bytes, saved->size));
    place_props(self, part);
}

archive fire_save_column(game *play, const column *part)
{
    const ffl_spread_box box = part ? box_of(part) : (ffl_spread_box){0};
    archive saved = {0};
    size_t size = 0;
    require(ffl_spread_save(play->fire->spread, &box, NULL, 0, &size));
    require(ffl_spread_save(play->fire->spread, &box, archive_extend(&saved, size), size, &size));
    return saved;
}

archive fire_unload_column(game *play, const column *part)
{
    const ffl_spread_box box = box_of(part);
    fire_settle(play);
    const archive saved = fire_save_column(play, part);
    require(ffl_spread_unload(play->fire->spread, &box));
    require(ffl_chunk_drop(play->fire->world, ffl_chunk_key(part->x / SIDE, 0, part->z / SIDE)));
    return saved;
}

void fire_set_node(game *play, const column *part, spot at, bool props_changed)
{
    fire *self = play->fire;
    require(ffl_spread_set_cell(self->spread, CELL(at), &self->palette[part->blocks[node_index(at)]]));
    const int roof = part->roofs[floor_index(at)]; /* which may just have been built, or burnt */
    require(ffl_spread_set_sky(self->spread, &(ffl_spread_box){{at.x, 0, at.z}, {1, HEIGHT, 1}}, roof));
    if (props_changed)
        place_props(self, part);
}

/* ---- Tools, creatures and weather ---- */

static ffl_spread_box box_around(spot at, int radius)
{
    const int side = 2 * radius + 1;
    return (ffl_spread_box){{at.x - radius, at.y - radius, at.z - radius}, {side, side, side}};
}

bool fire_can_eat(const game *play, block kind)
{
    return play->fire->palette[kind].health > 0;
}

float fire_intensity_near(const game *play, spot at, int radius)
{
    const ffl_spread_box box = box_around(at, radius);
    float intensity = 0;
    require(ffl_spread_get_intensity(play->fire->spread, &box, &intensity));
    return intensity;
}

void fire_ignite(game *play, spot at)
{
    if (terrain_column(&play->land, at))
        require(ffl_spread_ignite(play->fire->spread, CELL(at)));
}

void fire_pour(game *play, spot at, int radius, float wetness)
{
    const ffl_spread_box box = box_around(at, radius);
    require(ffl_spread_pour(play->fire->spread, &box, wetness));
}

void fire_set_weather(game *play)
{
    const float x = (float)play->wind[0];
    const float z = (float)play->wind[1];
    require(
        ffl_spread_set_weather(play->fire->spread, &(ffl_spread_weather){{x, z}, .rain = (float)play->rain}));
    require(ffl_world_set_wind(play->fire->world, &(ffl_wind){{x, z}, .gustiness = 0.25f}));
}

static void remove_flame(fire *self, ffl_fire *flame)
{
    if (flame->id)
        require(ffl_fire_remove(self->world, *flame));
    *flame = (ffl_fire){0};
}

static void follow_body(fire *self, body *creature, uint8_t layer)
{
    const float half = creature->half_width;
    if (creature->burning && !creature->flame.id) {
        const ffl_entity_desc desc = {.look.material = self->flame,
                                      .box = {-half, 0.2f, -half, half, creature->height, half}};
        require(ffl_entity_ignite(self->world, &desc, &creature->flame));
        require(ffl_fire_set_layer(self->world, creature->flame, layer));
    }
    if (!creature->flame.id)
        return;
    ffl_fire_info info;
    require(ffl_fire_move(self->world, creature->flame, creature->position, NULL));
    require((creature->burning ? ffl_fire_kindle : ffl_fire_snuff)(self->world, creature->flame));
    require(ffl_fire_get_info(self->world, creature->flame, &info));
    if (!info.burning && info.strength == 0)
        remove_flame(self, &creature->flame);
}

/* The torch is drawn with the hand, but has its true place in the world, so its light falls there. */
static void follow_hand(game *play)
{
    fire *self = play->fire;
    ffl_fire_desc desc = self->props[0];
    float hand[16];
    player_hand(play, hand);
    player_eye(play, desc.position);
    if (play->tool != TOOL_TORCH || terrain_block(&play->land, spot_at(desc.position)) == BLOCK_WATER) {
        remove_flame(self, &self->torch);
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        desc.position[axis] += (double)hand[12 + axis];
        hand[12 + axis] = 0;
    }
    if (!self->torch.id) {
        const ffl_nature nature = {
            FFL_KIND_TORCH, {.lumens = 600, .reach = 7}, .without = FFL_WITHOUT_SMOKE | FFL_WITHOUT_EMBERS};
        require(ffl_fire_place_whole(self->world, &desc, &nature, &self->torch));
        require(ffl_fire_set_layer(self->world, self->torch, HAND_LAYER));
    }
    require(ffl_fire_move(self->world, self->torch, desc.position, hand));
}

void fire_light_coals(game *play, coal *heap, spot at)
{
    const ffl_nature smouldering = {FFL_KIND_CAMPFIRE,
                                    {.height = 1,
                                     .lumens = 25,
                                     .ember_rate = 0.7f,
                                     .smoke_density = 2,
                                     .bed_diameter = 1.8f,
                                     .bed_cooling = 20},
                                    .without = FFL_WITHOUT_FLAME};
    remove_flame(play->fire, &heap->flame);
    *heap = (coal){at, .age = 1};
    require(ffl_fire_place_whole(play->fire->world, &(ffl_fire_desc){.position = {at.x, at.y - 0.5, at.z}},
                                 &smouldering, &heap->flame));
}

static void age_coals(game *play, coal *heap)
{
    if (heap->age < SMOULDER_TICKS && play->rain > 0.5 && terrain_rained_on(&play->land, heap->at))
        heap->age = SMOULDER_TICKS;
    if (heap->age++ == SMOULDER_TICKS)
        require(ffl_fire_snuff(play->fire->world, heap->flame));
    if (heap->age > COAL_TICKS ||
        !block_is(terrain_block(&play->land, spot_plus(heap->at, 0, -1, 0)), IS_SOLID)) {
        remove_flame(play->fire, &heap->flame);
        heap->age = 0;
    }
}

/* ---- Each tick: the fire spreads, and the world learns what it did ---- */

static void take_events(game *play)
{
    ffl_spread_event events[256];
    for (size_t count = COUNT_OF(events); count == COUNT_OF(events);) {
        require(ffl_spread_poll(play->fire->spread, events, COUNT_OF(events), &count));
        require(ffl_burn_apply(play->fire->burn, events, count));
        for (const ffl_spread_event *event = events; event < events + count; event++) {
            const spot at = {event->position[0], event->position[1], event->position[2]};
            column *part = terrain_column(&play->land, at);
            if (event->type == FFL_SPREAD_CLEARED || !part)
                continue;
            part->glow[node_index(at)] = (uint8_t)(255 * event->intensity);
            part->changed = part->needs_upload = true;
            if (event->type == FFL_SPREAD_BURNT_AWAY)
                game_burn_away(play, at);
        }
    }
}

void fire_settle(game *play)
{
    take_events(play);
    ffl_spread_damage hits[256];
    for (size_t count = COUNT_OF(hits); count == COUNT_OF(hits);) {
        require(ffl_spread_take_damage(play->fire->spread, hits, COUNT_OF(hits), &count));
        for (const ffl_spread_damage *hit = hits; hit < hits + count; hit++) {
            const spot at = {hit->position[0], hit->position[1], hit->position[2]};
            const float whole = play->fire->palette[terrain_block(&play->land, at)].health;
            if (whole > 0)
                column_set_wear(terrain_column(&play->land, at), at, (int)(256 - 256 * hit->health / whole));
        }
    }
}

void fire_tick(game *play)
{
    /* A game with no fixed tick calls ffl_spread_update each frame instead. */
    if (play->tick % (TICK_RATE / FFL_SPREAD_TICK_RATE) == 0) {
        require(ffl_spread_step(play->fire->spread, 1));
        take_events(play);
    }
    if (play->tick % (TICK_RATE / 2) == 0)
        fire_settle(play);
    for (int i = 0; i < MOST_COALS; i++)
        if (play->coals[i].age)
            age_coals(play, &play->coals[i]);
    for (int i = 0; i < ANIMAL_COUNT; i++)
        follow_body(play->fire, &play->animals[i].body, 0);
    follow_body(play->fire, &play->player, HAND_LAYER);
    follow_hand(play);
    require(ffl_world_advance(play->fire->world, game_seconds(play)));
}

/* ---- Saves ---- */

void fire_archive_clock(game *play, archive *file)
{
    archive saved = file->reading ? (archive){0} : fire_save_column(play, NULL);
    archive_nested(file, &saved);
    if (file->reading && !file->damaged)
        file->damaged = ffl_spread_restore(play->fire->spread, saved.bytes, saved.size) != FFL_OK;
    archive_free(&saved);
}

void fire_archive_coals(game *play, archive *file, coal *heap)
{
    archive saved = {0};
    if (!file->reading)
        require(ffl_fire_save(play->fire->world, heap->flame, archive_extend(&saved, FFL_SAVED_FIRE_BYTES),
                              FFL_SAVED_FIRE_BYTES, &saved.size));
    archive_nested(file, &saved);
    if (file->reading && !file->damaged)
        file->damaged =
            ffl_fire_restore(play->fire->world, saved.bytes, saved.size, NULL, &heap->flame) != FFL_OK;
    archive_free(&saved);
}

ffl_spread_info fire_info(const game *play, uint64_t *hash)
{
    ffl_spread_info info;
    require(ffl_spread_get_info(play->fire->spread, &info));
    if (hash)
        require(ffl_spread_hash(play->fire->spread, hash));
    return info;
}

/* ---- Each frame: lights, opaque blocks, water and glass, fire, the hand and its fire ---- */

const char *fire_light_glsl(void)
{
    return ffl_light_glsl();
}

const char *fire_surface_glsl(void)
{
    return ffl_surface_glsl();
}

ffl_lights fire_begin_frame(game *play, const ffl_view *view, ffl_get_proc_address get_proc_address,
                            bool after_cut)
{
    fire *self = play->fire;
    if (!self->renderer)
        require(ffl_renderer_create(self->world, &(ffl_renderer_desc){get_proc_address, .surfaces = true},
                                    &self->renderer));
    follow_hand(play); /* the mouse turns it between ticks */
    const ffl_light_frame frame = {
        view->time, {view->origin[0], view->origin[1], view->origin[2]}, .snap = after_cut};
    ffl_lights lights;
    require(ffl_light_pool_update(self->pool, &frame, &lights));
    return lights;
}

void fire_after_opaque(game *play, const ffl_view *view)
{
    require(ffl_capture_opaque(play->fire->renderer, view));
}

void fire_after_clear(game *play, const ffl_view *view)
{
    require(ffl_draw(play->fire->renderer, view));
}

void fire_after_hand(game *play, const ffl_view *view)
{
    ffl_view own = *view;
    own.layer = HAND_LAYER;
    own.first_person = play->player.flame;
    require(ffl_draw(play->fire->renderer, &own));
}
