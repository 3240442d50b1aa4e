/* Uses every public name that has been added since the last release. The next release renames it. */
#include "fireflame.h"

#include "common/headless.h"

#include <glad/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == FFL_OK)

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
    STRUCT(ffl_world_desc, FIELD(srgb_colors, bool, hooks));
    STRUCT(ffl_spread_desc, FIELD(keeps_blocks, bool, scalar));
    STRUCT(ffl_shape, FIELD(faces, uint32_t, sheltered) FIELD(boxes, const float *, faces)
                          FIELD(box_count, int32_t, boxes));
}

static void play_tick_strip(void)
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
    const ffl_tick_frame order[] = {{1, 0}, {0, 4}};
    ffl_animation strip = ffl_tick_strip(2, order, 2);
    strip.interpolate = true;
    ffl_layout layout;
    OK(ffl_layout_fit(&strip, ART, 2 * ART, NULL, &layout));
    const ffl_frame_blend blend = ffl_layout_blend_at(&layout, 0.15);
    CHECK(blend.frame == 1 && blend.share == 0.25f && ffl_layout_rect(&layout, blend.next).y == ART);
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

static void open_target(void)
{
    GLuint framebuffer = 0;
    GLuint color = 0;
    glCreateFramebuffers(1, &framebuffer);
    glCreateRenderbuffers(1, &color);
    glNamedRenderbufferStorage(color, GL_RGBA8, SIDE, SIDE);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, SIDE, SIDE);
}

static uint8_t texels[ART][ART][4];
static const ffl_view down_z = {.view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2f, 0}};

/* One fire, four nodes down -z, and one behind the eye. */
static void fill_chunk(ffl_world *world, uint64_t key)
{
    ffl_material material = {0};
    ffl_fire_list *list = NULL;
    OK(ffl_material_create(
        world, &(ffl_material_desc){.image = {.pixels = texels[0][0], .width = ART, .height = ART}},
        &material));
    OK(ffl_fire_list_create(NULL, &list));
    OK(ffl_fire_list_add(list, &(ffl_fire_desc){.material = material, .position = {0, 0, -4}}));
    const ffl_vertex corners[3] = {{{0, 0, 0}, {0, 1}}, {{1, 0, 0}, {1, 1}}, {{0, 1, 0}, {0, 0}}};
    float turn[16];
    ffl_param2_transform(FFL_PARAMTYPE2_4DIR, 2, turn);
    CHECK(turn[0] == -1 && turn[5] == 1);
    OK(ffl_fire_list_add_triangles(list, &(ffl_fire_desc){material, .position = {0, 0, 9}, turn},
                                   &(ffl_mesh_desc){corners, 3}));
    OK(ffl_chunk_update(world, key, list));
    CHECK(ffl_fire_at(world, (double[3]){0, 0, 9}).id != 0);
    ffl_fire_list_destroy(list);
}

static void play_steady_frames(ffl_world *world, ffl_renderer *renderer)
{
    STRUCT(ffl_material_desc, FIELD(baked, const ffl_baked *, clip_alpha));
    ffl_material_desc art = {.image = {.pixels = texels[0][0], .width = ART, .height = ART}};
    ffl_burn_desc desc = {0};
    ffl_baked *baked = NULL;
    ffl_burn *burn = NULL;
    OK(ffl_bake(&art, NULL, &baked));
    art.baked = baked;
    OK(ffl_material_create(world, &art, &desc.fire.material));
    ffl_baked_destroy(baked);
    OK(ffl_burn_create(world, &desc, &burn));
    OK(ffl_burn_queue(burn, &(ffl_spread_event){FFL_SPREAD_CAUGHT, {0, 0, 9}, 1, FFL_FACE_INSIDE}, 1));
    OK(ffl_burn_advance(burn, 0));
    CHECK(ffl_burn_fire_count(burn) == 1);
    ffl_burn_destroy(burn);
    OK(ffl_renderer_warm_up(renderer, &down_z));
}

static bool middle_is_lit(void)
{
    uint8_t middle[4] = {0};
    glReadPixels(SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, middle);
    return middle[0] > 0;
}

static bool shows_fire(ffl_renderer *renderer, float draw_distance)
{
    ffl_view view = down_z;
    view.draw_distance = draw_distance;
    glClear(GL_COLOR_BUFFER_BIT);
    OK(ffl_draw(renderer, &view));
    return middle_is_lit();
}

static const ffl_spread_box chunk = {{0, 0, -16}, {16, 16, 16}};
static const int32_t planks[3] = {0, 0, -4};

/* Ids: air, planks, fire. */
static ffl_game *open_game(ffl_role role)
{
    const ffl_node_def node = {"firelike", 14, {{"fire.png", true}}, 1};
    const ffl_tile_desc tile = {.image = {texels, ART, ART}};
    ffl_block_type types[3] = {{0}, {true, true, false, FFL_PRESET_PLANKS}};
    OK(ffl_block_type_from_node(&node, (ffl_spread_groups){0}, &tile, NULL, &types[2]));
    ffl_game *game = NULL;
    ffl_game_news news;
    OK(ffl_game_create(&(ffl_game_desc){types, 3, NULL, role}, &game));
    OK(ffl_game_load_chunk(game, &(ffl_chunk_desc){chunk}));
    OK(ffl_game_set_block(game, planks, 1, 0));
    OK(ffl_game_set_entity(game, 5, &(ffl_entity){{9, 9, -9}}));
    OK(ffl_game_update(game, 0, &news));
    return game;
}

static void take_light(ffl_game *game)
{
    ffl_block_light light;
    OK(ffl_world_set_full_flicker(ffl_game_get_info(game).world, true));
    OK(ffl_game_get_light(game, (double[3]){1, 0, -4}, 0, &light));
    CHECK(light.level > 8 && light.color[0] > 0);
    const char *const sources[3] = {
        "#version 330\n", ffl_firelight_glsl(),
        "out vec4 color;\n"
        "void main() { color.rgb = ffl_firelight(gl_FragCoord.xyz, vec3(0, 1, 0)); }\n"};
    const GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 3, sources);
    glUseProgram(program);
    OK(ffl_game_bind_light(game, &down_z));
    glUseProgram(0);
    glDeleteProgram(program);
}

static void play_games(const ffl_renderer_desc *desc)
{
    ffl_game *server = open_game(FFL_ROLE_SERVER);
    ffl_game *client = open_game(FFL_ROLE_CLIENT);
    ffl_game_news news;
    ffl_bytes bytes;
    ffl_block_info block;
    OK(ffl_game_set_weather(server, &(ffl_spread_weather){{1, 0}}));
    OK(ffl_game_ignite(server, planks));
    OK(ffl_game_ignite_entity(server, 5, 9));
    OK(ffl_game_add_coals(server, (int32_t[3]){0, 1, -4}, 0));
    for (int second = 1; second <= 4; second++)
        OK(ffl_game_update(server, second, &news));
    CHECK(news.event_count > 0 && ffl_game_get_entity(server, 5).seconds_left == 5);
    OK(ffl_game_save(server, &chunk, &bytes));
    OK(ffl_game_douse(server, &chunk));
    OK(ffl_game_restore(server, bytes.data, bytes.size));
    OK(ffl_game_snapshot(server, NULL, &bytes));
    OK(ffl_game_receive(client, bytes.data, bytes.size));
    OK(ffl_game_update(client, 4, &news));
    OK(ffl_game_update(client, 5, &news));
    OK(ffl_game_get_block(client, planks, &block));
    CHECK(block.solid && block.intensity > 0.5f && ffl_game_get_info(client).coals == 1);
    CHECK(ffl_game_tile_parts(client, 2, 0) && !ffl_game_tile_parts(client, 1, 0));

    OK(ffl_game_make_renderer(client, desc));
    glClear(GL_COLOR_BUFFER_BIT);
    OK(ffl_game_capture_opaque(client, &down_z));
    OK(ffl_game_draw(client, &down_z));
    CHECK(middle_is_lit());
    take_light(client);
    OK(ffl_game_unload_chunk(client, &chunk));
    CHECK(ffl_game_get_info(client).coals == 0);
    ffl_game_destroy(client);
    ffl_game_destroy(server);
}

int main(void)
{
    pin_values_and_fields();
    play_tick_strip();
    pin_games();
    pin_firelight();
    pin_blazes();
    memset(texels, 255, sizeof texels);
    const ffl_renderer_desc desc = {.get_proc_address = headless_open(),
                                    .parts_off = ~(uint32_t)FFL_PART_FLAME & 1023,
                                    .max_level = FFL_LEVEL_GL_3_3};
    const uint64_t key = ffl_chunk_key(0, 0, -1);
    ffl_world *world = NULL;
    ffl_renderer *renderer = NULL;
    open_target();
    OK(ffl_world_create(NULL, &world));
    fill_chunk(world, key);
    OK(ffl_renderer_create(world, &desc, &renderer));
    CHECK(ffl_renderer_level(renderer) == FFL_LEVEL_GL_3_3);
    play_steady_frames(world, renderer);
    OK(ffl_renderer_prepare(renderer));
    CHECK(shows_fire(renderer, 8));
    CHECK(!shows_fire(renderer, 2));
    OK(ffl_chunk_set_hidden(world, key, true));
    CHECK(!shows_fire(renderer, 0));
    OK(ffl_chunk_set_hidden(world, key, false));
    CHECK(shows_fire(renderer, 0));
    ffl_renderer_destroy(renderer);
    ffl_world_destroy(world);
    play_games(&desc);
    headless_close();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
