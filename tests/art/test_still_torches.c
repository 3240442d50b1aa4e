/* Torches and candles that are one still image, and the things that look like them. */
#include "art/tiles.h"
#include "fires/fire.h"

#define RED 0xF01010FFU

static void words_tell_a_torch_from_its_lookalikes(void **state)
{
    (void)state;
    static const char *const torches[] = {"minecraft:soul_torch", "CoreAssets:Torch", "WallTorch2",
                                          "tikitorches",          "torches:floor",    "flowers:cactus_torch",
                                          "a:candle_lit"};
    static const char *const others[] = {"minecraft:redstone_torch",
                                         "redstonetorch",
                                         "mesecons_torch:on_mesecon",
                                         "minecraft:torchflower",
                                         "a:torch_lily",
                                         "a:glowcrystal_torch",
                                         "a:floor_lamp",
                                         "minecraft:end_rod",
                                         "a:led_candle"};
    for (size_t i = 0; i < COUNT_OF(torches); i++)
        assert_int_equal(split_named(torches[i], still_torch(16, WOOD, CYAN), "mesh", 5),
                         FFL_REASON_STILL_TORCH);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        (void)split_named(others[i], still_torch(16, WOOD, YELLOW), "mesh", 14);
        assert_false(parts.verdict.is_flame);
        assert_int_equal(ffl_node_may_burn(&node), 0);
    }
    const ffl_tile_desc desc = tile_of(still_torch(16, WOOD, CYAN), "mesh", 5);
    assert_int_equal(split(desc), FFL_REASON_STILL);
    node.groups = "dig_immediate,torch";
    assert_int_equal(split(desc), FFL_REASON_STILL_TORCH);
    node.groups = "torch redstone_torch";
    assert_int_equal(split(desc), FFL_REASON_NAMED_OTHER);
    node.groups = NULL;
    node.tiles[5].texture = "torch_on.png";
    assert_int_equal(split(desc), FFL_REASON_STILL_TORCH);
    node.tiles[0].animated = true; /* that is the flame, and this its holder */
    assert_int_equal(split(desc), FFL_REASON_STILL);
    assert_int_equal(split_named("a:torch", still_torch(16, WOOD, YELLOW), "mesh", 0), FFL_REASON_NO_LIGHT);
}

static void with_no_name_it_takes_a_warm_tip_on_a_stick_and_strong_light(void **state)
{
    (void)state;
    assert_int_equal(split(tile_of(still_torch(16, WOOD, YELLOW), "plantlike", 14)), FFL_REASON_STILL_TORCH);
    assert_int_equal(split(tile_of(still_torch(16, WOOD, RED), "torchlike", 9)), FFL_REASON_DIM);
    assert_int_equal(split(tile_of(still_torch(16, WOOD, CYAN), "plantlike", 14)), FFL_REASON_COLOR);
    assert_int_equal(split(tile_of(still_torch(16, WOOD, CYAN), "torchlike", 14)), FFL_REASON_STILL_TORCH);
    const canvas mushroom = still_torch(16, WOOD, YELLOW), lamp = still_torch(16, WOOD, YELLOW);
    paint(mushroom, -1, 3, 6, 10, 2, YELLOW);
    assert_int_equal(split(tile_of(mushroom, "plantlike", 14)), FFL_REASON_NO_STICK);
    paint(lamp, -1, 6, 5, 4, 1, IRON);
    assert_int_equal(split(tile_of(lamp, "plantlike", 14)), FFL_REASON_ENCLOSED);
}

static void assert_stands_on(double x, double y)
{
    assert_int_equal(parts.verdict.reason, FFL_REASON_STILL_TORCH);
    assert_near(16 * (double)parts.flame.stands_on[0], x, 0.01);
    assert_near(16 * (double)parts.flame.stands_on[1], y, 0.3);
}

static void the_flame_stands_on_the_tip_in_its_colour_and_the_tile_stays_whole(void **state)
{
    (void)state;
    for (int size = 16; size <= 64; size *= 2) {
        const canvas art = still_torch(size, WOOD, CYAN);
        (void)split_named("a:torch", art, "mesh", 14);
        assert_stands_on(8, 8);
        assert_memory_equal(parts.rest.pixels, art.pixels, 4 * (size_t)size * (size_t)size);
        const uint32_t above = texel(parts.flame, size / 2, size * 5 / 16);
        assert_true((above & 255) == 255 && (above >> 8 & 255) > above >> 24);
    }
    const canvas hanging = canvas_new(16, 16), wick = canvas_new(16, 16), side = canvas_new(16, 16),
                 opaque = canvas_new(16, 16), tiny = canvas_new(2, 8);
    paint(hanging, -1, 7, 0, 2, 8, WOOD);
    paint(hanging, -1, 7, 8, 2, 2, YELLOW);
    (void)split_named("a:torch", hanging, "torchlike", 14);
    assert_stands_on(8, 10);
    paint(wick, -1, 0, 6, 2, 10, RED);
    paint(wick, -1, 0, 5, 1, 1, IRON);
    (void)split_named("a:red_candle", wick, "mesh", 3);
    assert_stands_on(0.5, 5.5);
    paint(side, -1, 0, 0, 16, 16, WOOD);
    paint(side, -1, 0, 0, 16, 5, YELLOW);
    (void)split_named("a:torch", side, "mesh", 14);
    assert_stands_on(8, 2);
    paint(opaque, -1, 0, 0, 16, 16, 0xFFFFFFFFU);
    paint(opaque, -1, 7, 8, 2, 8, WOOD);
    paint(opaque, -1, 7, 6, 2, 2, YELLOW);
    (void)split(tile_of(opaque, "mesh", 14));
    assert_stands_on(8, 8);
    canvas_fill(tiny, 0, 0, 2, 8, WOOD);
    canvas_fill(tiny, 0, 0, 2, 2, YELLOW);
    ffl_tile_desc desc = tile_of(tiny, "mesh", 14);
    node.tiles[5] = (ffl_tile_def){.texture = "torch_side.png"};
    desc.animation = STILL;
    (void)split(desc);
    assert_stands_on(8, 1.5);
    assert_int_equal(parts.flame.width, 16);
}

static void a_boxed_torch_with_one_frame_burns_in_the_middle_of_its_side(void **state)
{
    (void)state;
    /* The middle column is the floor torch. The edges are the wall torch, which stands higher. */
    const canvas art = canvas_new(16, 16);
    paint(art, -1, 7, 9, 2, 7, WOOD);
    paint(art, -1, 7, 7, 2, 2, YELLOW);
    for (int x = 0; x < 16; x += 14) {
        paint(art, -1, x, 5, 2, 7, WOOD);
        paint(art, -1, x, 3, 2, 2, YELLOW);
    }
    ffl_tile_desc desc = tile_of(art, "nodebox", 13);
    node.name = "a:torch";
    node.tiles[5].animated = true;
    node.tiles[0] = node.tiles[5];
    desc.animation = ffl_vertical_frames(1, 1, 1);
    (void)split(desc);
    assert_stands_on(8, 9);
    desc.tile = 0;
    assert_int_equal(split(desc), FFL_REASON_STILL);

    const canvas mossy = canvas_new(16, 16);
    paint(mossy, -1, 0, 0, 16, 16, 0x303030FFU);
    paint(mossy, -1, 0, 12, 16, 4, 0x383838FFU);
    paint(mossy, -1, 0, 6, 16, 6, 0x404040FFU);
    paint(mossy, -1, 7, 3, 2, 2, 0x8C9632FFU);
    assert_int_equal(split_named("a:torch", mossy, "nodebox", 13), FFL_REASON_NO_GLOW);
}

/* The sides and top of a stick, ten texels long, whose foot is at x. It lies along z if `is_lying`. */
static void add_stick(ffl_vertex *vertices, float x, bool is_lying)
{
    static const float around[5][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    static const int quad[6] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < 30; i++) {
        const int side = i / 6 - 1, right = quad[i % 6] & 1, low = quad[i % 6] >> 1;
        const float across = side < 0 ? (float)(2 * right - 1) : around[side + right][0];
        const float deep = side < 0 ? (float)(2 * low - 1) : around[side + right][1];
        const float along = side >= 0 && low ? -8.0f : 2.0f;
        vertices[i] =
            (ffl_vertex){{x + across / 16, (is_lying ? deep : along) / 16, (is_lying ? along : deep) / 16},
                         {(float)(7 + 2 * right) / 16, (float)(!low       ? 6
                                                               : side < 0 ? 8
                                                                          : 16) /
                                                           16}};
    }
}

static const ffl__model *model_on(ffl_world *world, ffl_shape shape)
{
    ffl_material material;
    assert_ok(ffl_material_create(
        world, &(ffl_material_desc){.image = parts.flame, .animation = parts.flame_animation}, &material));
    return ffl__model_at(world,
                         ffl__fire_at(world, (uint32_t)place(world, material, shape, 0, 0, 0).id)->model);
}

static const ffl__model *model_on_sticks(ffl_world *world, int sticks, bool is_lying)
{
    ffl_vertex vertices[60];
    ffl_shape shape = {.type = FFL_SHAPE_MESH};
    for (int i = 0; i < sticks; i++)
        add_stick(vertices + 30 * i, 0.3f * (float)i, is_lying);
    assert_ok(ffl_mesh_create(world, &(ffl_mesh_desc){.vertices = vertices, .vertex_count = 30 * sticks},
                              &shape.mesh));
    return model_on(world, shape);
}

static void a_flame_rises_above_each_stick_of_the_host_s_own_mesh(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    for (int by_point = 0; by_point < 2; by_point++) {
        ffl_tile_desc desc = tile_of(still_torch(16, WOOD, YELLOW), "mesh", by_point ? 0 : 14);
        desc.has_point = by_point;
        desc.point[0] = desc.point[1] = 0.45f;
        (void)split(desc);
        const ffl__model *one = model_on_sticks(world, 1, false), *two = model_on_sticks(world, 2, false);
        assert_near((double)one->flame.centre.x, 0, 0.01);
        assert_near((double)one->flame.centre.z, 0, 0.01);
        assert_near((double)(one->flame.centre.y - one->flame.half_size.y), 0, 0.02);
        assert_between((double)(one->flame.centre.y + one->flame.half_size.y), 0.125 + 0.2, 0.5);
        assert_int_equal(two->card_count, 2 * one->card_count);
        assert_near((double)two->flame.centre.x, 0.15, 0.01);
        /* A wall torch's mesh lies on its side until param2 turns it. */
        assert_near((double)model_on_sticks(world, 1, true)->flame.centre.z, (double)one->flame.centre.y,
                    1e-4);
        assert_near((double)model_on(world, (ffl_shape){.type = FFL_SHAPE_TORCHLIKE})->flame.centre.y,
                    (double)one->flame.centre.y, 1e-4);
    }
    parts.flame.stands_on[0] = NAN;
    ffl_material refused;
    assert_refused(ffl_material_create(world, &(ffl_material_desc){.image = parts.flame}, &refused),
                   FFL_ERROR_INVALID_ARGUMENT, "stands_on");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(words_tell_a_torch_from_its_lookalikes),
        TEST(with_no_name_it_takes_a_warm_tip_on_a_stick_and_strong_light),
        TEST(the_flame_stands_on_the_tip_in_its_colour_and_the_tile_stays_whole),
        TEST(a_boxed_torch_with_one_frame_burns_in_the_middle_of_its_side),
        TEST(a_flame_rises_above_each_stick_of_the_host_s_own_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, release_parts);
}
