#include "game/hosts.h"

#define WOOD 0x6B5238FFU

static ffl_tile_desc tile_of(canvas art)
{
    return (ffl_tile_desc){.image = {.pixels = art.pixels, .width = art.width, .height = art.height},
                           .animation = ffl_vertical_frames(16, 16, 1)};
}

/* Its stick starts at that column. */
static ffl_tile_desc torch_tile(int x)
{
    const canvas art = canvas_new(16, 16 * 3);
    for (int frame = 0; frame < 3; frame++) {
        canvas_fill(art, x, 16 * frame + 8, 2, 8, WOOD);
        canvas_fill(art, x, 16 * frame + 5 - frame, 2, 3 + frame, YELLOW);
    }
    return tile_of(art);
}

static ffl_tile_desc furnace_tile(void)
{
    const canvas art = canvas_new(16, 16 * 3);
    canvas_fill(art, 0, 0, 16, 16 * 3, GREY);
    for (int frame = 0; frame < 3; frame++) {
        canvas_fill(art, 4, 16 * frame + 9, 8, 5, 0x303030FFU);
        canvas_fill(art, 5, 16 * frame + 10, 6, 4, 0xE04010FFU);
        canvas_fill(art, 5 + frame, 16 * frame + 11, 3, 3, 0xFFD830FFU);
    }
    return tile_of(art);
}

/* A game in which TORCH is of that type, with one at 8, 8, 8. */
static host *host_with(ffl_block_type type, uint8_t param2)
{
    ffl_block_type types[TYPE_COUNT];
    fill_types(types, true);
    types[TORCH] = type;
    host *self = host_new((ffl_game_desc){.types = types});
    assert_ok(ffl_game_set_block(self->game, AT(8, 8, 8), TORCH, param2));
    update(self, 0);
    return self;
}

/* From the block's centre. */
static double middle_of_flame(const host *self, int axis)
{
    const ffl__fire_state flame = state_of(self, block_at(self, 8, 8, 8).flame);
    assert_int_not_equal(flame.model, FFL__NONE);
    const ffl__vec3 middle = flame.flame.centre;
    const float along[3] = {middle.x, middle.y, middle.z};
    double sum = flame.position[axis] - 8;
    for (int i = 0; i < 3; i++)
        sum += (double)(along[i] * (float[3]){flame.basis[i].x, flame.basis[i].y, flame.basis[i].z}[axis]);
    return sum;
}

static void a_torchs_tile_comes_apart_with_no_definition(void **state)
{
    (void)state;
    const host *self = host_with((ffl_block_type){.flame = FFL_FLAME_TORCH, .tile = torch_tile(7)}, 0);
    const ffl_tile_parts *parts = ffl_game_tile_parts(self->game, TORCH, 0);
    assert_int_equal(((const uint8_t *)parts->rest.pixels)[4 * (16 * 6 + 7) + 3], 0);
    assert_int_equal(((const uint8_t *)parts->rest.pixels)[4 * (16 * 9 + 7)], WOOD >> 24);
    assert_between(middle_of_flame(self, 1), 0.1, 0.3);
    assert_null(ffl_game_tile_parts(self->game, STONE, 0));
    assert_null(ffl_game_tile_parts(self->game, CAMPFIRE, 0));
    assert_null(ffl_game_tile_parts(self->game, TYPE_COUNT, 0));
}

static void a_tile_with_no_flame_in_it_gets_a_procedural_one_at_its_foot(void **state)
{
    (void)state;
    const canvas stick = canvas_new(16, 16);
    canvas_fill(stick, 7, 6, 2, 10, WOOD);
    const host *self = host_with(
        (ffl_block_type){.flame = FFL_FLAME_TORCH, .tile = tile_of(stick), .foot = {0, 0.25f, 0}}, 0);
    const ffl__fire_state flame = state_of(self, block_at(self, 8, 8, 8).flame);
    assert_int_equal(flame.model, FFL__NONE);
    assert_near(flame.position[1], 8.25, 1e-6);
    assert_null(ffl_game_tile_parts(self->game, TORCH, 0));
}

static void a_still_torch_gets_a_flame_on_its_tip_with_no_definition(void **state)
{
    (void)state;
    const canvas still = canvas_new(16, 16);
    canvas_fill(still, 7, 8, 2, 8, WOOD);
    canvas_fill(still, 7, 6, 2, 2, YELLOW);
    const host *self = host_with((ffl_block_type){.flame = FFL_FLAME_TORCH, .tile = tile_of(still)}, 0);
    assert_between(middle_of_flame(self, 1), 0.15, 0.25);
    assert_memory_equal(ffl_game_tile_parts(self->game, TORCH, 0)->rest.pixels, still.pixels, 4 * 16 * 16);
}

static void a_still_furnace_front_comes_apart_with_no_definition(void **state)
{
    (void)state;
    ffl_tile_desc still = furnace_tile();
    still.image.height = 16;
    const host *self = host_with((ffl_block_type){.flame = FFL_FLAME_FURNACE, .tile = still}, 0);
    assert_near(middle_of_flame(self, 2), -0.5, 0.02);
    assert_near(ffl_game_tile_parts(self->game, TORCH, 0)->mask_fraction, 24.0 / 256, 1e-6);
}

static void a_mesh_is_turned_by_param2(void **state)
{
    (void)state;
    static const ffl_vertex corners[3] = {
        {{0.3f, 0.5f, 0}, {0.5f, 0}}, {{0.3f, -0.5f, -0.5f}, {0, 1}}, {{0.3f, -0.5f, 0.5f}, {1, 1}}};
    const ffl_block_type type = {.flame = FFL_FLAME_TORCH,
                                 .tile = torch_tile(7),
                                 .shape.paramtype2 = FFL_PARAMTYPE2_FACEDIR,
                                 .mesh = {.vertices = corners, .vertex_count = 3}};
    assert_near(middle_of_flame(host_with(type, 0), 0), 0.3, 0.01);
    assert_near(middle_of_flame(host_with(type, 1), 2), -0.3, 0.01);
}

static ffl_block_type type_of(const ffl_node_def *node, ffl_spread_groups groups, const ffl_tile_desc *tiles)
{
    ffl_block_type type;
    const ffl_hooks hooks = test_hooks();
    assert_ok(ffl_block_type_from_node(node, groups, tiles, &hooks, &type));
    return type;
}

static void groups_give_fuel_water_and_walls(void **state)
{
    (void)state;
    const ffl_block_type wood =
        type_of(&(ffl_node_def){0}, (ffl_spread_groups){.flammable = 2, .walkable = true}, NULL);
    assert_true(wood.solid && wood.opaque && wood.leaves_coals && wood.own_fuel.health > 0 && !wood.flame);
    const ffl_block_type glass =
        type_of(&(ffl_node_def){.drawtype = "glasslike"}, (ffl_spread_groups){.walkable = true}, NULL);
    assert_true(glass.solid && !glass.opaque && glass.own_fuel.health <= 0);
    const ffl_block_type water =
        type_of(&(ffl_node_def){.drawtype = "liquid"}, (ffl_spread_groups){.puts_out_fire = 1}, NULL);
    assert_true(water.water && !water.solid && !water.opaque);
    const ffl_node_def fire = {
        "firelike", 13, {{.texture = "fire_basic.png", .animated = true}}, .tile_count = 1};
    assert_int_equal(type_of(&fire, (ffl_spread_groups){0}, NULL).flame, FFL_FLAME_FIRE);
    const ffl_node_def campfire = {
        "mesh", 10, {{.texture = "soul_campfire_flame.png", .animated = true}}, .tile_count = 1};
    assert_int_equal(type_of(&campfire, (ffl_spread_groups){0}, NULL).flame, FFL_FLAME_CAMPFIRE);
}

static void a_furnaces_definition_puts_its_flame_on_its_front(void **state)
{
    (void)state;
    ffl_node_def node = {.light_source = 8, .tile_count = 6};
    node.tiles[5] = (ffl_tile_def){.texture = "front_active.png", .animated = true};
    const ffl_tile_desc tiles[6] = {[5] = furnace_tile()};
    ffl_block_type type = type_of(&node, (ffl_spread_groups){.walkable = true}, tiles);
    assert_true(type.flame == FFL_FLAME_FURNACE && type.shape.faces == FFL_FACE_NEGATIVE_Z);
    type.shape.paramtype2 = FFL_PARAMTYPE2_FACEDIR;
    assert_near(middle_of_flame(host_with(type, 0), 2), -0.5, 0.02);
    assert_near(middle_of_flame(host_with(type, 3), 0), 0.5, 0.02);
}

static void a_torchlike_definition_has_a_tile_for_each_mounting(void **state)
{
    (void)state;
    const ffl_tile_def tile = {.texture = "torch.png", .animated = true};
    const ffl_node_def node = {"torchlike", 12, {tile, tile, tile}, .tile_count = 3};
    const ffl_tile_desc tiles[3] = {torch_tile(7), torch_tile(7), torch_tile(12)};
    ffl_block_type type = type_of(&node, (ffl_spread_groups){0}, tiles);
    assert_int_equal(type.flame, FFL_FLAME_TORCH);
    type.shape.paramtype2 = FFL_PARAMTYPE2_WALLMOUNTED;
    assert_near(middle_of_flame(host_with(type, 1), 0), 0, 0.02);
    const host *on_wall = host_with(type, 2);
    assert_near(fabs(middle_of_flame(on_wall, 0)), 5.0 / 16, 0.02);
    assert_int_equal(
        ((const uint8_t *)ffl_game_tile_parts(on_wall->game, TORCH, 2)->rest.pixels)[4 * (16 * 9 + 12)],
        WOOD >> 24);
}

static void a_torchlike_definitions_last_tile_repeats_and_its_first_is_the_floors(void **state)
{
    (void)state;
    const ffl_tile_def tile = {.texture = "torch.png", .animated = true};
    ffl_node_def node = {.drawtype = "torchlike", .light_source = 12, .tiles = {tile, tile}, .tile_count = 2};
    const ffl_tile_desc tiles[2] = {torch_tile(7), torch_tile(12)};
    node.tiles[0].host_override = FFL_OVERRIDE_VETO;
    ffl_block_type type = type_of(&node, (ffl_spread_groups){0}, tiles);
    type.shape.paramtype2 = FFL_PARAMTYPE2_WALLMOUNTED;
    const host *on_wall = host_with(type, 2);
    assert_near(middle_of_flame(on_wall, 0), 5.0 / 16, 0.02);
    assert_null(ffl_game_tile_parts(on_wall->game, TORCH, 0));
}

static void a_tile_that_luanti_never_draws_makes_no_flame(void **state)
{
    (void)state;
    const char *const drawtypes[] = {"firelike",  "plantlike", "signlike",
                                     "glasslike", "torchlike", "nodebox"};
    const int drawn[] = {1, 1, 1, 1, 3, 6};
    for (int i = 0; i < 6 * FFL_MAX_TILES; i++) {
        ffl_node_def node = {.drawtype = drawtypes[i / FFL_MAX_TILES], .tile_count = FFL_MAX_TILES};
        node.tiles[i % FFL_MAX_TILES].host_override = FFL_OVERRIDE_FORCE;
        assert_int_equal(type_of(&node, (ffl_spread_groups){0}, NULL).flame != FFL_FLAME_NONE,
                         i % FFL_MAX_TILES < drawn[i / FFL_MAX_TILES]);
    }
}

static void a_tile_burns_on_each_face_that_shows_it(void **state)
{
    (void)state;
    const ffl_tile_def fire = {.texture = "fire.png", .animated = true, .host_override = FFL_OVERRIDE_FORCE};
    const ffl_tile_def stone = {.texture = "stone.png"};
    ffl_node_def node = {.light_source = 9, .tiles = {fire, stone, fire, stone, fire}, .tile_count = 5};
    assert_int_equal(type_of(&node, (ffl_spread_groups){0}, NULL).shape.faces,
                     63 - FFL_FACE_NEGATIVE_Y - FFL_FACE_NEGATIVE_X);
    node.drawtype = "glasslike";
    assert_int_equal(type_of(&node, (ffl_spread_groups){0}, NULL).shape.faces, 63);
}

/* Of a node whose top tile is a torch's. */
static double flame_height_as(const char *drawtype, float visual_scale)
{
    const ffl_tile_def tile = {.texture = "torch.png", .animated = true, .host_override = FFL_OVERRIDE_FORCE};
    const ffl_node_def node = {.drawtype = drawtype, .light_source = 12, .tiles = {tile}, .tile_count = 2};
    const ffl_tile_desc tiles[2] = {torch_tile(7)};
    ffl_block_type type = type_of(&node, (ffl_spread_groups){0}, tiles);
    type.shape.visual_scale = visual_scale;
    return middle_of_flame(host_with(type, 0), 1);
}

static void a_sign_lies_on_the_floor_and_of_cubes_only_allfaces_is_scaled(void **state)
{
    (void)state;
    assert_near(flame_height_as("signlike", 2), -7.0 / 16, 1e-3);
    assert_near(flame_height_as("normal", 2), 0.5, 1e-3);
    assert_near(flame_height_as("allfaces_optional", 2), 0.5, 1e-3);
    assert_near(flame_height_as("allfaces", 2), 1, 1e-3);
}

static void a_rooted_plant_burns_and_gives_light_above_its_block(void **state)
{
    (void)state;
    const ffl_node_def root = {.drawtype = "plantlike_rooted"};
    assert_true(type_of(&root, (ffl_spread_groups){.walkable = true}, NULL).opaque);
    const ffl_node_def plant = {.drawtype = "plantlike",
                                .light_source = 12,
                                .tiles = {{.texture = "torch.png", .animated = true}},
                                .tile_count = 1};
    const ffl_tile_desc tile = torch_tile(7);
    ffl_block_type type = type_of(&plant, (ffl_spread_groups){.walkable = true}, &tile);
    type.shape.type = FFL_SHAPE_PLANTLIKE_ROOTED;
    type.opaque = true;
    host *self = host_with(type, 0);
    assert_between(middle_of_flame(self, 1), 1.1, 1.3);
    update(self, 2);
    ffl_block_light light;
    assert_ok(ffl_game_get_light(self->game, (double[3]){9, 9, 8}, 0, &light));
    assert_true(light.color[0] > 0.05f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_torchs_tile_comes_apart_with_no_definition),
        GAME_TEST(a_tile_with_no_flame_in_it_gets_a_procedural_one_at_its_foot),
        GAME_TEST(a_still_torch_gets_a_flame_on_its_tip_with_no_definition),
        GAME_TEST(a_still_furnace_front_comes_apart_with_no_definition),
        GAME_TEST(a_mesh_is_turned_by_param2),
        GAME_TEST(groups_give_fuel_water_and_walls),
        GAME_TEST(a_furnaces_definition_puts_its_flame_on_its_front),
        GAME_TEST(a_torchlike_definition_has_a_tile_for_each_mounting),
        GAME_TEST(a_torchlike_definitions_last_tile_repeats_and_its_first_is_the_floors),
        GAME_TEST(a_tile_that_luanti_never_draws_makes_no_flame),
        GAME_TEST(a_tile_burns_on_each_face_that_shows_it),
        GAME_TEST(a_sign_lies_on_the_floor_and_of_cubes_only_allfaces_is_scaled),
        GAME_TEST(a_rooted_plant_burns_and_gives_light_above_its_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
