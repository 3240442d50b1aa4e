/* Uses every public name that fireflame 0.2 added to those of release_0_1.c, and checks what each means.
   Never edit it: if it stops building or passing, so do hosts' programs. Later names go in next.c. */
#include "fireflame.h"

#include "common/headless.h"

#include <glad/gl.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == FFL_OK)
#define NEAR(value, expected, tolerance) CHECK(fabs((double)(value) - (double)(expected)) <= (tolerance))
#define AT(x, y, z) ((const int32_t[3]){x, y, z})

enum {
    SIDE = 64, /* pixels along the target */
    ART = 16   /* texels along a frame */
};

static int failures;

static void check(bool holds, const char *text, int line)
{
    if (!holds)
        (void)fprintf(stderr, "line %d: %s\n", line, text);
    failures += !holds;
}

/* Pins a new field's type, and the field that it follows; a first field names itself. */
#define STRUCT(name, ...)                                                                                    \
    do {                                                                                                     \
        typedef name owner;                                                                                  \
        __VA_ARGS__                                                                                          \
    } while (0)
#define FIELD(name, type, previous)                                                                          \
    CHECK(__builtin_types_compatible_p(__typeof__(((owner *)NULL)->name), type) &&                           \
          follows(offsetof(owner, name), offsetof(owner, previous),                                          \
                  sizeof(__typeof__(((owner *)NULL)->previous)), __alignof__(type)));

static bool follows(size_t offset, size_t previous, size_t previous_size, size_t alignment)
{
    return offset == previous ? offset == 0 : offset - previous - previous_size < alignment;
}

static void pin_values_and_fields(void)
{
    CHECK(FFL_LEVEL_BEST == 0);
    CHECK(FFL_LEVEL_ES_3_0 == 1);
    CHECK(FFL_LEVEL_GL_3_3 == 2);
    CHECK(FFL_LEVEL_GL_4_5 == 3);
    STRUCT(ffl_renderer_desc, FIELD(max_level, ffl_gl_level, surfaces));
    STRUCT(ffl_view, FIELD(draw_distance, float, untuned));
    CHECK(FFL_ERROR_ROLE == 15);
    CHECK(FFL_SHAPE_CUBE == 4 && FFL_SHAPE_NODEBOX == 5 && FFL_SHAPE_TORCHLIKE == 6);
    CHECK(FFL_SHAPE_SIGNLIKE == 7 && FFL_SHAPE_PLANTLIKE_ROOTED == 8);
    STRUCT(ffl_shape,
           FIELD(tileable_vertical, bool, box_count) FIELD(backface_culling, bool, tileable_vertical));
    CHECK(FFL_PARAMTYPE2_FACEDIR == 5 && FFL_PARAMTYPE2_4DIR == 6);
    STRUCT(ffl_image, FIELD(bgra, bool, color_key) FIELD(stands_on, float[2], bgra));
    STRUCT(ffl_node_def, FIELD(name, const char *, tile_count) FIELD(groups, const char *, name));
    CHECK(FFL_REASON_STILL_TORCH == 25 && FFL_REASON_NAMED_OTHER == 26);
    STRUCT(ffl_material_desc, FIELD(baked, const ffl_baked *, clip_alpha));
    STRUCT(ffl_world_desc, FIELD(srgb_colors, bool, hooks));
    STRUCT(ffl_spread_desc, FIELD(keeps_blocks, bool, scalar));
    STRUCT(ffl_shape, FIELD(faces, uint32_t, sheltered) FIELD(boxes, const float *, faces)
                          FIELD(box_count, int32_t, boxes));
}

static void pin_tick_strips(void)
{
    CHECK(FFL_ANIMATION_TICK_STRIP == 4);
    STRUCT(ffl_tick_frame, FIELD(index, int32_t, index) FIELD(ticks, int32_t, index));
    STRUCT(ffl_animation,
           FIELD(interpolate, bool, frame_count) FIELD(order, const ffl_tick_frame *, interpolate)
               FIELD(frame_ticks, int32_t, order) FIELD(frame_width, int32_t, frame_ticks)
                   FIELD(frame_height, int32_t, frame_width));
    STRUCT(ffl_layout, FIELD(order, const ffl_tick_frame *, frames) FIELD(in_ticks, bool, order)
                           FIELD(interpolate, bool, in_ticks));
    STRUCT(ffl_frame_blend,
           FIELD(frame, int32_t, frame) FIELD(next, int32_t, frame) FIELD(share, float, next));
}

static void pin_games(void)
{
    CHECK(FFL_FLAME_NONE == 0 && FFL_FLAME_FIRE == 1 && FFL_FLAME_TORCH == 2 && FFL_FLAME_CAMPFIRE == 3 &&
          FFL_FLAME_FURNACE == 4);
    CHECK(FFL_ROLE_SINGLE_PLAYER == 0 && FFL_ROLE_SERVER == 1 && FFL_ROLE_CLIENT == 2);
    CHECK(FFL_GAME_REMOVE_BLOCK == 0 && FFL_GAME_DAMAGE == 1 && FFL_GAME_ENTITY_BURNS == 2 &&
          FFL_GAME_CAUGHT == 3 && FFL_GAME_WENT_OUT == 4);
    CHECK(FFL_MAX_ENTITY_SIZE == 16 && FFL_MAX_BURN_SECONDS == 3600);
    STRUCT(ffl_chunk_desc,
           FIELD(box, ffl_spread_box, box) FIELD(ids, const void *, box) FIELD(id_size, int32_t, ids)
               FIELD(stride, int32_t[3], id_size) FIELD(param2, const uint8_t *, stride)
                   FIELD(param2_beside_ids, bool, param2) FIELD(fill, uint32_t, param2_beside_ids));
    STRUCT(ffl_block_info, FIELD(solid, bool, solid) FIELD(opaque, bool, solid) FIELD(water, bool, opaque)
                               FIELD(open_to_sky, bool, water) FIELD(intensity, float, open_to_sky)
                                   FIELD(flame, ffl_fire, intensity));
    STRUCT(ffl_block_type,
           FIELD(solid, bool, solid) FIELD(opaque, bool, solid) FIELD(water, bool, opaque)
               FIELD(fuel, ffl_spread_preset, water) FIELD(own_fuel, ffl_spread_cell, fuel)
                   FIELD(leaves_coals, bool, own_fuel) FIELD(flame, ffl_flame_type, leaves_coals)
                       FIELD(permanent, bool, flame) FIELD(tile, ffl_tile_desc, permanent)
                           FIELD(mounted_tiles, const ffl_tile_desc *, tile)
                               FIELD(shape, ffl_shape, mounted_tiles) FIELD(mesh, ffl_mesh_desc, shape)
                                   FIELD(foot, float[3], mesh) FIELD(nature, ffl_nature, foot));
    STRUCT(ffl_game_desc,
           FIELD(types, const ffl_block_type *, types) FIELD(type_count, int32_t, types)
               FIELD(get_proc_address, ffl_get_proc_address, type_count)
                   FIELD(role, ffl_role, get_proc_address) FIELD(corners_on_integers, bool, role)
                       FIELD(srgb_colors, bool, corners_on_integers) FIELD(snuff_torches, bool, srgb_colors)
                           FIELD(seed, uint64_t, snuff_torches) FIELD(rules, ffl_spread_rules, seed)
                               FIELD(parallel_for, ffl_parallel_for, rules)
                                   FIELD(hooks, ffl_hooks, parallel_for));
    STRUCT(ffl_entity, FIELD(position, double[3], position) FIELD(box, float[6], position)
                           FIELD(burning, bool, box) FIELD(fireproof, bool, burning)
                               FIELD(held, uint32_t, fireproof) FIELD(hand, const float *, held)
                                   FIELD(first_person, bool, hand) FIELD(layer, uint8_t, first_person));
    STRUCT(ffl_game_event, FIELD(type, ffl_game_event_type, type) FIELD(position, int32_t[3], type)
                               FIELD(is_entity, bool, position) FIELD(entity, uint64_t, is_entity)
                                   FIELD(intensity, float, entity) FIELD(damage, float, intensity)
                                       FIELD(health, float, damage));
    STRUCT(ffl_bytes, FIELD(data, const void *, data) FIELD(size, size_t, data));
    STRUCT(ffl_game_news, FIELD(events, const ffl_game_event *, events) FIELD(event_count, size_t, events)
                              FIELD(message, ffl_bytes, event_count));
    STRUCT(ffl_game_info,
           FIELD(world, ffl_world *, world) FIELD(spread, ffl_spread *, world) FIELD(burn, ffl_burn *, spread)
               FIELD(renderer, ffl_renderer *, burn) FIELD(flame_blocks, size_t, renderer)
                   FIELD(coals, size_t, flame_blocks) FIELD(burning_entities, size_t, coals)
                       FIELD(weather, ffl_spread_weather, burning_entities));
    STRUCT(ffl_entity_info, FIELD(burning, bool, burning) FIELD(seconds_left, float, burning)
                                FIELD(flame, ffl_fire, seconds_left) FIELD(held_flame, ffl_fire, flame));
}

static void pin_firelight(void)
{
    CHECK(FFL_PART_LIGHT == 1024 && FFL_LIGHT_UNIT == 24);
    CHECK(FFL_LIGHTING_ADD == 0 && FFL_LIGHTING_TINT == 1 && FFL_LIGHTING_HOST == 2);
    CHECK(FFL_MIN_LIGHT_REACH == 16 && FFL_MAX_LIGHT_REACH == 128);
    STRUCT(ffl_view, FIELD(lighting, ffl_lighting, draw_distance));
    STRUCT(ffl_draw_stats, FIELD(light_ms, float, manes_ms));
    STRUCT(ffl_game_desc, FIELD(light_reach, float, hooks) FIELD(server_light, bool, light_reach));
    STRUCT(ffl_block_light, FIELD(color, float[3], color) FIELD(mean_color, float[3], color)
                                FIELD(level, int32_t, mean_color));
}

static void pin_blazes(void)
{
    CHECK(FFL_PART_VARIETY == 2048 && FFL_PART_TONGUES == 4096 && FFL_PART_COLUMN == 8192 &&
          FFL_PART_GLOW == 16384);
    CHECK(FFL_PART_SPARKS == 32768 && FFL_PART_CHAR == 65536 && FFL_PART_BLAZE == 63 * 2048);
    STRUCT(ffl_fire_desc, FIELD(joins, bool, intensity));
    STRUCT(ffl_burn_desc, FIELD(block_texels, int32_t, fire));
    STRUCT(ffl_game_desc, FIELD(block_texels, int32_t, server_light));
    STRUCT(ffl_nature,
           FIELD(pixel_art_texels, float, fade_when_hidden) FIELD(ramp, ffl_ramp, pixel_art_texels));
    STRUCT(ffl_draw_stats, FIELD(tongues, uint32_t, light_ms) FIELD(billows, uint32_t, tongues)
                               FIELD(charred_blocks, uint32_t, billows));
}

static void use_version(void)
{
    char message[256];
    CHECK(strcmp(ffl_version(), FFL_VERSION_STRING) == 0);
    OK(ffl_check_struct(FFL_VERSION_STRING, "ffl_view", sizeof(ffl_view), NULL, 0));
    CHECK(ffl_check_struct(FFL_VERSION_STRING, "ffl_view", 1, message, sizeof message) ==
          FFL_ERROR_INVALID_ARGUMENT);
    CHECK(strstr(message, "ffl_view") != NULL);
}

/* ---- Art and parts ---- */

static uint8_t orange[ART][ART][4];
static uint8_t torch[ART][ART][4]; /* still: a stick with a yellow tip, two texels wide */
static const ffl_material_desc orange_art = {.image = {orange, ART, ART}};
static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static void paint(void)
{
    for (int i = 0; i < ART * ART; i++)
        memcpy(orange[i / ART][i % ART], (uint8_t[4]){255, 128, 32, 255}, 4);
    for (int i = 0; i < 20; i++)
        memcpy(torch[6 + i / 2][7 + i % 2],
               i < 4 ? (uint8_t[4]){255, 216, 80, 255} : (uint8_t[4]){96, 64, 32, 255}, 4);
}

static ffl_world *world_with_art(bool srgb_colors, ffl_material *material)
{
    ffl_world *world = NULL;
    OK(ffl_world_create(&(ffl_world_desc){.srgb_colors = srgb_colors}, &world));
    OK(ffl_material_create(world, &orange_art, material));
    return world;
}

static ffl_fire_light light_of(const ffl_world *world, ffl_fire fire, double time)
{
    ffl_fire_light light = {0};
    OK(ffl_fire_get_light(world, fire, time, &light));
    return light;
}

static ffl_fire_info info_of(const ffl_world *world, ffl_fire fire)
{
    ffl_fire_info info = {0};
    OK(ffl_fire_get_info(world, fire, &info));
    return info;
}

static void use_tick_strips(void)
{
    const ffl_tick_frame order[] = {{1, 0}, {0, 4}};
    ffl_animation strip = ffl_tick_strip(2, order, 2);
    ffl_layout layout;
    OK(ffl_layout_fit(&strip, ART, 2 * ART, NULL, &layout));
    CHECK(layout.in_ticks && layout.order == order && ffl_layout_blend_at(&layout, 0.15).share == 0);
    strip.interpolate = true;
    OK(ffl_layout_fit(&strip, ART, 2 * ART, NULL, &layout));
    const ffl_frame_blend blend = ffl_layout_blend_at(&layout, 0.15);
    CHECK(layout.interpolate && blend.frame == 1 && ffl_layout_rect(&layout, blend.next).y == ART);
    NEAR(blend.share, 0.25, 1e-6);

    strip = ffl_tick_strip(0, NULL, 0);
    strip.frame_height = 4;
    OK(ffl_layout_fit(&strip, ART, 2 * ART, NULL, &layout));
    CHECK(layout.frame_count == 8 && layout.frame_width == ART && layout.frame_ms == 50);
}

static void use_still_torches(void)
{
    ffl_node_def node = {"plantlike", 5, {{"a.png"}}, 1, "mod:wall_torch"};
    const ffl_tile_desc tile = {&node, 0, {torch, ART, ART}};
    ffl_tile_parts parts;
    OK(ffl_tile_split(&tile, NULL, &parts));
    CHECK(parts.verdict.is_flame && parts.verdict.reason == FFL_REASON_STILL_TORCH);
    NEAR(parts.flame.stands_on[0], 0.5, 0.05);
    NEAR(parts.flame.stands_on[1], 7.0 / ART, 0.1);
    ffl_tile_release(&parts, NULL);
    node.groups = "dig_immediate,redstone";
    OK(ffl_tile_split(&tile, NULL, &parts));
    CHECK(!parts.verdict.is_flame && parts.verdict.reason == FFL_REASON_NAMED_OTHER);
    ffl_tile_release(&parts, NULL);
}

static void use_colors(void)
{
    ffl_material material = {0};
    ffl_world *world = world_with_art(true, &material);
    ffl_material_desc swapped = orange_art;
    swapped.image.bgra = true;
    ffl_baked *baked = NULL;
    OK(ffl_bake(&swapped, NULL, &baked));
    swapped.baked = baked;
    OK(ffl_material_replace(world, material, &swapped));
    ffl_baked_destroy(baked);
    ffl_material_info info;
    OK(ffl_material_get_info(world, material, &info));
    CHECK(info.ramp.core[2] > 0.99f && info.ramp.core[0] < 0.02f);

    ffl_fire fire = {0};
    OK(ffl_fire_place_whole(world, &(ffl_fire_desc){0}, &(ffl_nature){.color = {1, 0.5f, 0}}, &fire));
    NEAR(light_of(world, fire, 0).color[1], 0.214, 0.001); /* sRGB's 0.5 */
    const ffl_nature pixel_art = {FFL_KIND_CANDLE, .pixel_art_texels = 8, .ramp = {{0, 0, 1}, {0, 0, 0.5f}}};
    OK(ffl_fire_set_nature(world, fire, &pixel_art));
    CHECK(light_of(world, fire, 0).color[2] == 1 && light_of(world, fire, 0).color[0] < 0.1f);
    NEAR(info_of(world, fire).traits.height, 4.0 / 8, 1e-6); /* four texels at the least */
    ffl_world_destroy(world);
}

static float swing_of_light(const ffl_world *world, ffl_fire fire)
{
    float low = INFINITY;
    float high = 0;
    for (int i = 0; i < 200; i++) {
        low = fminf(low, light_of(world, fire, i / 100.0).lumens);
        high = fmaxf(high, light_of(world, fire, i / 100.0).lumens);
    }
    return high / low;
}

static void use_flicker(void)
{
    ffl_world *world = NULL;
    ffl_fire fire = {0};
    OK(ffl_world_create(NULL, &world));
    OK(ffl_fire_place_whole(world, &(ffl_fire_desc){0}, &(ffl_nature){FFL_KIND_TORCH}, &fire));
    CHECK(swing_of_light(world, fire) < 1.2f);
    OK(ffl_world_set_full_flicker(world, true));
    CHECK(swing_of_light(world, fire) > 1.3f);
    ffl_world_destroy(world);
}

/* A fire's light is at the middle of its flame, which so tells where its shape lies. */
static double middle_of(ffl_shape shape, int axis)
{
    ffl_fire_desc desc = {.shape = shape};
    ffl_world *world = world_with_art(false, &desc.material);
    ffl_fire fire = {0};
    OK(ffl_fire_place(world, &desc, &fire));
    const double middle = light_of(world, fire, 0).position[axis];
    ffl_world_destroy(world);
    return middle;
}

static void use_shapes(void)
{
    ffl_shape cube = {FFL_SHAPE_CUBE, .faces = FFL_FACE_NEGATIVE_Z};
    NEAR(middle_of(cube, 2), -0.5, 0.05);
    cube.paramtype2 = FFL_PARAMTYPE2_FACEDIR;
    cube.param2 = 1;
    NEAR(middle_of(cube, 0), -0.5, 0.05);
    const float box[6] = {0.1f, -0.5f, -0.5f, 0.3f, 0.5f, 0.5f};
    NEAR(middle_of((ffl_shape){FFL_SHAPE_NODEBOX, .boxes = box, .box_count = 1}, 0), 0.2, 0.05);
    NEAR(middle_of((ffl_shape){FFL_SHAPE_TORCHLIKE}, 1), 0, 0.1);
    NEAR(middle_of((ffl_shape){FFL_SHAPE_SIGNLIKE, .paramtype2 = FFL_PARAMTYPE2_WALLMOUNTED, .param2 = 2}, 0),
         0.45, 0.06);
    NEAR(middle_of((ffl_shape){FFL_SHAPE_PLANTLIKE_ROOTED}, 1), 1, 0.1);
    float turn[16];
    ffl_param2_transform(FFL_PARAMTYPE2_4DIR, 2, turn);
    CHECK(turn[0] == -1 && turn[5] == 1 && turn[10] == -1);
}

static void use_chunk_updates(void)
{
    ffl_fire_desc desc = {.position = {0, 0, 9}};
    ffl_world *world = world_with_art(false, &desc.material);
    ffl_fire_list *list = NULL;
    OK(ffl_fire_list_create(NULL, &list));
    OK(ffl_world_advance(world, 0));
    OK(ffl_chunk_update(world, 1, list));
    const ffl_vertex corners[3] = {{{0, 0, 0}, {0, 1}}, {{1, 0, 0}, {1, 1}}, {{0, 1, 0}, {0, 0}}};
    OK(ffl_fire_list_add_triangles(list, &desc, &(ffl_mesh_desc){corners, 3}));
    for (int second = 1; second <= 2; second++) {
        ffl_fire_event event;
        size_t count = 0;
        OK(ffl_chunk_update(world, 1, list));
        OK(ffl_world_advance(world, second));
        OK(ffl_world_poll(world, &event, 1, &count));
        CHECK(count == 1 && event.type == (second == 1 ? FFL_FIRE_CAUGHT : FFL_FIRE_WENT_OUT));
        CHECK(event.fire.id == ffl_fire_at(world, desc.position).id);
        ffl_fire_list_clear(list);
    }
    ffl_fire_list_destroy(list);
    ffl_world_destroy(world);
}

static const ffl_spread_box chunk = {{0, 0, -16}, {16, 16, 16}};

static void use_kept_blocks(bool keeps_blocks)
{
    const ffl_spread_cell straw = {1, 1};
    ffl_spread *spread = NULL;
    ffl_spread_cell cell;
    uint8_t bytes[256];
    size_t size = 0;
    OK(ffl_spread_create(&(ffl_spread_desc){.keeps_blocks = keeps_blocks}, &spread));
    OK(ffl_spread_load(spread, &(ffl_spread_load_desc){chunk, &(ffl_spread_cell){0}, 1}));
    OK(ffl_spread_set_cell(spread, AT(1, 1, -1), &straw));
    OK(ffl_spread_ignite(spread, AT(1, 1, -1)));
    OK(ffl_spread_step(spread, 200));
    OK(ffl_spread_save(spread, &chunk, bytes, sizeof bytes, &size));
    OK(ffl_spread_set_cell(spread, AT(1, 1, -1), &straw));
    OK(ffl_spread_restore(spread, bytes, size));
    OK(ffl_spread_get_cell(spread, AT(1, 1, -1), &cell, NULL));
    CHECK((cell.health > 0) == keeps_blocks);
    ffl_spread_destroy(spread);
}

static void use_burn_queue(void)
{
    ffl_burn_desc desc = {.block_texels = 257};
    ffl_world *world = world_with_art(false, &desc.fire.material);
    ffl_burn *burn = NULL;
    CHECK(ffl_burn_create(world, &desc, &burn) == FFL_ERROR_INVALID_ARGUMENT);
    desc.block_texels = 256;
    OK(ffl_burn_create(world, &desc, &burn));
    OK(ffl_burn_queue(burn, &(ffl_spread_event){FFL_SPREAD_CAUGHT, {0, 0, 9}, 1, FFL_FACE_INSIDE}, 1));
    CHECK(ffl_burn_fire_count(burn) == 0);
    OK(ffl_burn_advance(burn, 0));
    CHECK(ffl_burn_fire_count(burn) == 1);
    ffl_burn_destroy(burn);
    ffl_world_destroy(world);
}

/* ---- Games ---- */

enum {
    AIR,
    STONE,
    WATER,
    PLANKS,
    STRAW,
    FIRE,
    PYRE,
    STICK,
    TORCH,
    CAMPFIRE,
    FURNACE,
    TYPE_COUNT
};

/* A game, its clock, and the last event of each type that it gave for a block and for an entity. */
typedef struct host {
    ffl_game *game;
    double time;
    ffl_game_event block_events[FFL_GAME_WENT_OUT + 1], entity_events[FFL_GAME_WENT_OUT + 1];
    ffl_game *client; /* is sent its messages */
} host;

static void play(host *self, int seconds)
{
    for (int i = 0; i <= 2 * seconds; i++) {
        ffl_game_news news;
        self->time += i ? 0.5 : 0;
        OK(ffl_game_update(self->game, self->time, &news));
        for (size_t k = 0; k < news.event_count; k++)
            (news.events[k].is_entity ? self->entity_events : self->block_events)[news.events[k].type] =
                news.events[k];
        if (self->client)
            OK(ffl_game_receive(self->client, news.message.data, news.message.size));
    }
}

/* One chunk of air on a chunk of stone. A server has no art. */
static host open_game(ffl_game_desc desc)
{
    const ffl_node_def node = {"firelike", 14, {{"fire.png", true}}, 1};
    const ffl_tile_desc tile = {.image = orange_art.image};
    const ffl_tile_desc still = {.image = {torch, ART, ART}};
    const ffl_tile_desc mounted[2] = {{0}, still};
    ffl_block_type types[TYPE_COUNT] = {
        [STONE] = {true, true},
        [WATER] = {.water = true},
        [PLANKS] = {true, true, false, FFL_PRESET_PLANKS},
        [STRAW] = {.solid = true, .own_fuel = {2, 1}, .leaves_coals = true},
        [PYRE] = {.flame = FFL_FLAME_FIRE, .permanent = true},
        [STICK] = {.flame = FFL_FLAME_TORCH, .foot = {0.25f, 0, 0}, .nature = {FFL_KIND_CANDLE}},
        [TORCH] = {.flame = FFL_FLAME_TORCH,
                   .tile = still,
                   mounted,
                   {FFL_SHAPE_TORCHLIKE, .paramtype2 = FFL_PARAMTYPE2_WALLMOUNTED}},
        [CAMPFIRE] = {.flame = FFL_FLAME_CAMPFIRE},
        [FURNACE] = {true, true, .flame = FFL_FLAME_FURNACE, .shape.paramtype2 = FFL_PARAMTYPE2_4DIR}};
    OK(ffl_block_type_from_node(&node, (ffl_spread_groups){0}, desc.role == FFL_ROLE_SERVER ? NULL : &tile,
                                NULL, &types[FIRE]));
    CHECK(types[FIRE].flame == FFL_FLAME_FIRE && types[AIR].flame == FFL_FLAME_NONE);
    desc.types = types;
    desc.type_count = TYPE_COUNT;
    host self = {0};
    OK(ffl_game_create(&desc, &self.game));
    OK(ffl_game_load_chunk(self.game, &(ffl_chunk_desc){chunk}));
    OK(ffl_game_load_chunk(self.game, &(ffl_chunk_desc){{{0, -16, -16}, {16, 16, 16}}, .fill = STONE}));
    play(&self, 0);
    return self;
}

static ffl_block_info block_at(const host *self, int32_t x, int32_t y, int32_t z)
{
    ffl_block_info info = {0};
    OK(ffl_game_get_block(self->game, AT(x, y, z), &info));
    return info;
}

static ffl_fire_light flame_at(const host *self, int32_t x, int32_t y, int32_t z)
{
    return light_of(ffl_game_get_info(self->game).world, block_at(self, x, y, z).flame, 0);
}

static void use_blocks(void)
{
    host self = open_game((ffl_game_desc){.corners_on_integers = true, .snuff_torches = true});
    static struct {
        uint16_t id;
        uint8_t light, param2;
    } blocks[16][16][16]; /* by x, z and y */
    blocks[3][1][2].id = FURNACE;
    blocks[3][1][2].param2 = 2;
    blocks[5][1][0].id = WATER;
    OK(ffl_game_load_chunk(self.game,
                           &(ffl_chunk_desc){chunk, blocks, 2, {512, 2, 32}, &blocks[0][0][0].param2, true}));
    OK(ffl_game_set_block(self.game, AT(8, 0, -8), STICK, 0));
    OK(ffl_game_set_block(self.game, AT(9, 0, -3), FIRE, 0));
    OK(ffl_game_set_block(self.game, AT(12, 0, -3), PYRE, 0));
    play(&self, 4);
    const ffl_block_info furnace = block_at(&self, 3, 2, -15);
    CHECK(furnace.solid && furnace.opaque && furnace.open_to_sky && furnace.intensity == 1);
    CHECK(block_at(&self, 5, 0, -15).water && !block_at(&self, 3, 1, -15).open_to_sky);
    NEAR(flame_at(&self, 3, 2, -15).position[2], -14,
         0.05); /* turned to +z, in a block that spans -15 to -14 */
    NEAR(flame_at(&self, 8, 0, -8).position[0], 8.75, 0.05);
    CHECK(info_of(ffl_game_get_info(self.game).world, block_at(&self, 8, 0, -8).flame).kind ==
          FFL_KIND_CANDLE);
    CHECK(self.block_events[FFL_GAME_REMOVE_BLOCK].position[0] == 9); /* the fire with no fuel */
    CHECK(ffl_game_get_info(self.game).flame_blocks == 3);
    CHECK(ffl_game_tile_parts(self.game, TORCH, 0) && !ffl_game_tile_parts(self.game, TORCH, 1) &&
          ffl_game_tile_parts(self.game, TORCH, 2)->rest.pixels && !ffl_game_tile_parts(self.game, STONE, 0));

    OK(ffl_game_set_weather(self.game, &(ffl_spread_weather){.rain = 1}));
    play(&self, 2);
    CHECK(ffl_game_get_info(self.game).weather.rain == 1 &&
          self.block_events[FFL_GAME_WENT_OUT].position[0] == 8);
    CHECK(block_at(&self, 8, 0, -8).intensity == 0 && block_at(&self, 12, 0, -3).intensity == 1);
    OK(ffl_game_unload_chunk(self.game, &chunk));
    CHECK(ffl_game_set_block(self.game, AT(8, 0, -8), AIR, 0) == FFL_ERROR_NOT_LOADED);
    ffl_game_destroy(self.game);
}

static void use_fuel(void)
{
    host self = open_game((ffl_game_desc){.seed = 7, .rules.seconds_to_grow = 0.5f});
    ffl_bytes bytes;
    ffl_spread_save_info saved;
    uint8_t clock[128];
    size_t size = 0;
    OK(ffl_spread_save(ffl_game_get_info(self.game).spread, &(ffl_spread_box){0}, clock, sizeof clock,
                       &size));
    OK(ffl_spread_save_get_info(clock, size, NULL, &saved));
    CHECK(saved.seed == 7);
    OK(ffl_game_set_block(self.game, AT(2, 0, -4), STRAW, 0));
    OK(ffl_game_ignite(self.game, AT(2, 0, -4)));
    play(&self, 1);
    const ffl_game_event damage = self.block_events[FFL_GAME_DAMAGE];
    CHECK(self.block_events[FFL_GAME_CAUGHT].position[0] == 2 &&
          ffl_burn_fire_count(ffl_game_get_info(self.game).burn) > 0);
    CHECK(damage.position[2] == -4 && damage.intensity == 1);
    NEAR(damage.damage, 0.5, 0.11); /* health is kept in tenths */
    NEAR(damage.health, 1.25, 0.2);

    OK(ffl_game_save(self.game, &chunk, &bytes));
    OK(ffl_game_douse(self.game, &chunk));
    CHECK(block_at(&self, 2, 0, -4).intensity == 0);
    OK(ffl_game_restore(self.game, bytes.data, bytes.size));
    OK(ffl_game_restore(self.game, NULL, 0));
    CHECK(block_at(&self, 2, 0, -4).intensity == 1);
    OK(ffl_game_add_coals(self.game, AT(9, 0, -9), 118));
    CHECK(ffl_game_get_info(self.game).coals == 1);
    play(&self, 5);
    CHECK(self.block_events[FFL_GAME_REMOVE_BLOCK].position[0] == 2 && !block_at(&self, 2, 0, -4).solid);
    CHECK(block_at(&self, 2, 0, -4).flame.id &&
          !block_at(&self, 9, 0, -9).flame.id); /* new coals, and cold ones */
    ffl_game_destroy(self.game);
}

static void use_entities(void)
{
    host self = open_game((ffl_game_desc){.role = FFL_ROLE_SINGLE_PLAYER});
    ffl_entity mob = {{4, -0.5, -4}, {-0.3f, 0, -0.3f, 0.3f, 1.8f, 0.3f}};
    OK(ffl_game_set_block(self.game, AT(4, 0, -4), CAMPFIRE, 0));
    OK(ffl_game_set_entity(self.game, 1, &mob));
    mob.fireproof = true;
    mob.held = STICK;
    mob.hand = identity;
    OK(ffl_game_set_entity(self.game, 2, &mob));
    OK(ffl_game_set_entity(self.game, 3, &(ffl_entity){{9, 0, -9}, .burning = true}));
    play(&self, 2);
    const ffl_entity_info caught = ffl_game_get_entity(self.game, 1);
    const ffl_entity_info bearer = ffl_game_get_entity(self.game, 2);
    CHECK(caught.burning && caught.seconds_left == 10 && caught.flame.id && !caught.held_flame.id);
    CHECK(!bearer.burning && !bearer.flame.id && bearer.held_flame.id);
    CHECK(self.entity_events[FFL_GAME_CAUGHT].entity == 1 &&
          self.entity_events[FFL_GAME_ENTITY_BURNS].entity == 3);
    CHECK(ffl_game_get_info(self.game).burning_entities == 2);

    OK(ffl_game_set_entity(self.game, 1, NULL));
    OK(ffl_game_ignite_entity(self.game, 2, 1));
    play(&self, 2);
    CHECK(self.entity_events[FFL_GAME_WENT_OUT].entity == 2 && !ffl_game_get_entity(self.game, 1).burning);
    CHECK(ffl_game_ignite_entity(self.game, 2, FFL_MAX_BURN_SECONDS + 1) == FFL_ERROR_INVALID_ARGUMENT);
    mob.box[4] = FFL_MAX_ENTITY_SIZE + 1;
    CHECK(ffl_game_set_entity(self.game, 2, &mob) == FFL_ERROR_INVALID_ARGUMENT);
    ffl_game_destroy(self.game);
}

static ffl_block_light light_at(const host *self, double x, float daylight)
{
    ffl_block_light light = {0};
    OK(ffl_game_get_light(self->game, (double[3]){x, 0, -4}, daylight, &light));
    return light;
}

static void use_roles(void)
{
    host server = open_game((ffl_game_desc){.role = FFL_ROLE_SERVER, .server_light = true});
    host clients[2] = {open_game((ffl_game_desc){.role = FFL_ROLE_CLIENT}),
                       open_game((ffl_game_desc){.role = FFL_ROLE_CLIENT})};
    ffl_bytes bytes;
    server.client = clients[0].game;
    OK(ffl_game_set_block(server.game, AT(2, 0, -4), PLANKS, 0));
    OK(ffl_game_ignite(server.game, AT(2, 0, -4)));
    OK(ffl_game_add_coals(server.game, AT(9, 0, -9), 0));
    play(&server, 5);
    OK(ffl_game_snapshot(server.game, NULL, &bytes));
    OK(ffl_game_receive(clients[1].game, bytes.data, bytes.size));
    for (int i = 0; i < 2; i++) {
        OK(ffl_game_set_block(clients[i].game, AT(2, 0, -4), PLANKS, 0));
        play(&clients[i], 1);
        CHECK(block_at(&clients[i], 2, 0, -4).intensity > 0.9f &&
              ffl_game_get_info(clients[i].game).coals == 1);
        CHECK(ffl_game_ignite(clients[i].game, AT(2, 0, -4)) == FFL_ERROR_ROLE);
        ffl_game_destroy(clients[i].game);
    }
    const ffl_block_light near = light_at(&server, 4, 0);
    CHECK(near.level > 8 && near.color[0] > 0 && near.color[0] < 1 &&
          near.mean_color[0] > near.mean_color[2]);
    CHECK(light_at(&server, 12, 0).level == light_at(&server, 11, 0).level - 1 &&
          light_at(&server, 4, 1).color[0] < near.color[0] / 2);
    ffl_game_destroy(server.game);
}

/* ---- Drawing ---- */

/* From the origin, down -z. */
static const ffl_view down_z = {.view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0}};

static void open_target(void)
{
    GLuint framebuffer = 0;
    GLuint buffers[2] = {0};
    glCreateFramebuffers(1, &framebuffer);
    glCreateRenderbuffers(2, buffers);
    glNamedRenderbufferStorage(buffers[0], GL_RGBA8, SIDE, SIDE);
    glNamedRenderbufferStorage(buffers[1], GL_DEPTH24_STENCIL8, SIDE, SIDE);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers[0]);
    glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER, buffers[1]);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, SIDE, SIDE);
}

/* As if the host had drawn a grey wall that many nodes from the eye. */
static void clear_to_wall(float grey, double distance)
{
    glClearColor(grey, grey, grey, 1);
    glClearDepth(1 - 0.1 / distance);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* Summed over the target. */
static int red_drawn(void)
{
    static uint8_t pixels[SIDE * SIDE][4];
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    CHECK(glGetError() == GL_NO_ERROR);
    int sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += pixels[i][0];
    return sum;
}

static int red_of_world(ffl_renderer *renderer, float draw_distance)
{
    ffl_view view = down_z;
    view.draw_distance = draw_distance;
    clear_to_wall(0, 100);
    OK(ffl_draw(renderer, &view));
    return red_drawn();
}

static void use_renderer(ffl_get_proc_address get_proc_address)
{
    ffl_fire_desc desc = {.position = {0, 0, -4}};
    ffl_world *world = world_with_art(false, &desc.material);
    ffl_fire_list *list = NULL;
    ffl_renderer *renderer = NULL;
    OK(ffl_fire_list_create(NULL, &list));
    OK(ffl_fire_list_add(list, &desc));
    OK(ffl_chunk_replace(world, 1, list));
    ffl_fire_list_destroy(list);
    const uint32_t all_but_flame = 1023 & ~(uint32_t)FFL_PART_FLAME;
    OK(ffl_renderer_create(
        world,
        &(ffl_renderer_desc){get_proc_address, .parts_off = all_but_flame, .max_level = FFL_LEVEL_GL_3_3},
        &renderer));
    CHECK(ffl_renderer_level(renderer) == FFL_LEVEL_GL_3_3);
    clear_to_wall(0, 100);
    OK(ffl_renderer_warm_up(renderer, &down_z));
    OK(ffl_renderer_prepare(renderer));
    CHECK(red_drawn() == 0);
    CHECK(red_of_world(renderer, 8) > 0 && red_of_world(renderer, 2) == 0);
    OK(ffl_chunk_set_hidden(world, 1, true));
    CHECK(red_of_world(renderer, 0) == 0);
    OK(ffl_chunk_set_hidden(world, 1, false));
    CHECK(red_of_world(renderer, 0) > 0);
    OK(ffl_chunk_drop(world, 1));

    uint32_t quads[3];
    ffl_shape plant = {FFL_SHAPE_PLANTLIKE, .paramtype2 = FFL_PARAMTYPE2_LEVELED, .param2 = 48};
    int reds[3];
    for (int i = 0; i < 3; i++) {
        ffl_fire fire = {0};
        plant.tileable_vertical = i > 0;
        plant.backface_culling = i > 1;
        OK(ffl_fire_place(world, &(ffl_fire_desc){desc.material, plant, {0, -1, -4}}, &fire));
        reds[i] = red_of_world(renderer, 0);
        quads[i] = ffl_renderer_stats(renderer).quads;
        OK(ffl_fire_remove(world, fire));
    }
    CHECK(quads[1] > quads[0] && reds[2] < reds[1]);

    for (int joins = 0; joins < 2; joins++) {
        for (int i = 0; i < 24; i++)
            OK(ffl_fire_place(world,
                              &(ffl_fire_desc){desc.material,
                                               .position = {i % 6, joins * 3 - 4, floor(i / 6.0) - 14},
                                               .joins = joins},
                              NULL));
        CHECK(red_of_world(renderer, 0) > 0 && (ffl_renderer_stats(renderer).tongues > 0) == joins);
    }
    ffl_renderer_destroy(renderer);
    ffl_world_destroy(world);
}

static int red_of_game(const host *self, ffl_view view)
{
    clear_to_wall(0.2f, 12);
    OK(ffl_game_capture_opaque(self->game, &view));
    OK(ffl_game_draw(self->game, &view));
    return red_drawn();
}

static ffl_draw_stats stats_without(const host *self, uint32_t parts_off)
{
    ffl_view view = down_z;
    view.origin[0] = 8;
    view.origin[1] = 3;
    view.origin[2] = 2;
    view.parts_off = parts_off;
    CHECK(red_of_game(self, view) > 0);
    return ffl_renderer_stats(ffl_game_get_info(self->game).renderer);
}

static void use_light_in_shaders(const host *self)
{
    const char *const sources[3] = {
        "#version 330\n", ffl_firelight_glsl(),
        "out vec4 color;\n"
        "void main() { color.rgb = ffl_firelight(gl_FragCoord.xyz, vec3(0, 1, 0)); }\n"};
    const GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 3, sources);
    GLint texture = 0;
    CHECK(ffl_game_bind_light(self->game, &down_z) == FFL_ERROR_ORDER);
    glUseProgram(program);
    OK(ffl_game_bind_light(self->game, &down_z));
    glGetIntegeri_v(GL_TEXTURE_BINDING_2D, FFL_LIGHT_UNIT, &texture);
    CHECK(texture != 0);
    glUseProgram(0);
    glDeleteProgram(program);
}

static void use_game_drawing(ffl_get_proc_address get_proc_address)
{
    host self =
        open_game((ffl_game_desc){.get_proc_address = get_proc_address, .light_reach = FFL_MIN_LIGHT_REACH});
    CHECK(ffl_game_get_info(self.game).renderer == NULL);
    OK(ffl_game_make_renderer(self.game, &(ffl_renderer_desc){.parts_off = FFL_PART_SHIMMER}));
    for (int i = 0; i < 24; i++) {
        OK(ffl_game_set_block(self.game, AT(5 + i % 6, i / 6, -8), PLANKS, 0));
        OK(ffl_game_ignite(self.game, AT(5 + i % 6, i / 6, -8)));
    }
    play(&self, 6);
    const ffl_draw_stats all = stats_without(&self, 0);
    CHECK(all.tongues > 0 && all.billows > 0 && all.charred_blocks > 0 && all.light_ms == 0);
    CHECK(stats_without(&self, FFL_PART_TONGUES | FFL_PART_SPARKS).tongues == 0);
    CHECK(stats_without(&self, FFL_PART_COLUMN | FFL_PART_GLOW).billows == 0);
    CHECK(stats_without(&self, FFL_PART_CHAR).charred_blocks == 0);

    /* With nothing but the light, on the wall behind the fire. */
    const int unlit = SIDE * SIDE * 51;
    ffl_view view = down_z;
    view.origin[0] = 8;
    view.origin[1] = 3;
    view.parts_off = 1023 | FFL_PART_BLAZE;
    const int added = red_of_game(&self, view);
    view.lighting = FFL_LIGHTING_TINT;
    CHECK(added > unlit && red_of_game(&self, view) < added);
    view.lighting = FFL_LIGHTING_HOST;
    CHECK(red_of_game(&self, view) == unlit);
    view.lighting = FFL_LIGHTING_ADD;
    view.parts_off |= FFL_PART_LIGHT;
    CHECK(red_of_game(&self, view) == unlit);
    use_light_in_shaders(&self);

    /* A time of 0 is the last update's, and the entity that the eye is in burns in its own layer. */
    view = down_z;
    view.layer = 1;
    CHECK(red_of_game(&self, view) == unlit);
    OK(ffl_game_set_entity(
        self.game, 1,
        &(ffl_entity){
            {0, -1.5, 0}, {-0.3f, 0, -0.3f, 0.3f, 1.8f, 0.3f}, true, .first_person = true, .layer = 1}));
    play(&self, 2);
    const int burning = red_of_game(&self, view);
    view.time = self.time;
    CHECK(burning > unlit && red_of_game(&self, view) == burning);
    ffl_game_destroy_renderer(self.game);
    CHECK(ffl_game_get_info(self.game).renderer == NULL && red_of_game(&self, view) == burning);
    ffl_game_destroy(self.game);
}

int main(void)
{
    pin_values_and_fields();
    pin_tick_strips();
    pin_games();
    pin_firelight();
    pin_blazes();
    use_version();
    paint();
    use_tick_strips();
    use_still_torches();
    use_colors();
    use_flicker();
    use_shapes();
    use_chunk_updates();
    use_kept_blocks(false);
    use_kept_blocks(true);
    use_burn_queue();
    use_blocks();
    use_fuel();
    use_entities();
    use_roles();
    const ffl_get_proc_address get_proc_address = headless_open();
    open_target();
    use_renderer(get_proc_address);
    use_game_drawing(get_proc_address);
    headless_close();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
