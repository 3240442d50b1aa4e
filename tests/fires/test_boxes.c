#include "fires/chunk_api.h"
#include "fires/fire.h"
#include "spread/spread_api.h"
#include "support/fixtures.h"

static const float slab[6] = {-0.5f, -0.5f, -0.25f, 0.25f, 0, 0.5f};

static ffl_material solid_material(ffl_world *world)
{
    const canvas art = canvas_new(16, 16);
    canvas_fill(art, 0, 0, 16, 16, ORANGE);
    return material_new(world, art, STILL);
}

static const ffl__model *model_of(const ffl_world *world, ffl_fire fire)
{
    return ffl__model_at(world, ffl__fire_at(world, (uint32_t)fire.id)->model);
}

/* Cards are cut where their halos cross, so this counts each one's first piece. */
static int faces_of(const ffl_world *world, ffl_fire fire)
{
    int count = 0;
    for (uint32_t i = 0; i < model_of(world, fire)->card_count; i++)
        count += model_of(world, fire)->cards[i].from == 0;
    return count;
}

static ffl_shape nodebox(const float *boxes, int32_t count, uint32_t faces)
{
    return (ffl_shape){.type = FFL_SHAPE_NODEBOX, .faces = faces, .boxes = boxes, .box_count = count};
}

static bool is_at(ffl__vec3 point, ffl__vec3 expected)
{
    return ffl__length(ffl__sub(point, expected)) < 1e-5f;
}

/* Where a card shows a point of the tile. */
static ffl__vec3 point_on(const ffl__card *card, float u, float v)
{
    const ffl__face *face = &card->face;
    const float across = (u - face->uv[0][0]) / (face->uv[1][0] - face->uv[0][0]);
    const float down = (v - face->uv[0][1]) / (face->uv[2][1] - face->uv[0][1]);
    return ffl__add(face->corner[0], ffl__add(ffl__scale(ffl__sub(face->corner[1], face->corner[0]), across),
                                              ffl__scale(ffl__sub(face->corner[2], face->corner[0]), down)));
}

static ffl__vec3 turned(ffl_paramtype2 type, int param2, ffl__vec3 point)
{
    float matrix[16];
    ffl_param2_transform(type, (uint8_t)param2, matrix);
    assert_true(matrix[15] == 1 && is_at(ffl__vec_from(matrix + 12), ffl__vec(0, 0, 0)));
    const ffl__vec3 basis[3] = {ffl__vec_from(matrix), ffl__vec_from(matrix + 4), ffl__vec_from(matrix + 8)};
    assert_true(is_at(ffl__cross(basis[0], basis[1]), basis[2]));
    return ffl__apply(basis, point);
}

static void each_side_of_a_cube_has_the_tile_the_way_round_that_luanti_does(void **state)
{
    (void)state;
    /* By FFL_FACE_ bit, in half nodes: the tile's top left and top right. */
    const ffl__vec3 tops[6][2] = {{{-1, 1, 1}, {-1, 1, -1}},   {{1, 1, -1}, {1, 1, 1}},
                                  {{-1, -1, -1}, {1, -1, -1}}, {{-1, 1, 1}, {1, 1, 1}},
                                  {{-1, 1, -1}, {1, 1, -1}},   {{1, 1, 1}, {-1, 1, 1}}};
    ffl_world *world = world_new();
    const ffl_material material = solid_material(world);
    ffl_shape cube = {.type = FFL_SHAPE_CUBE, .visual_scale = 3};
    assert_int_equal(faces_of(world, place(world, material, cube, 0, 0, 0)), 6);
    for (uint32_t side = 0; side < 6; side++) {
        cube.faces = 1U << side;
        const ffl__model *model = model_of(world, place(world, material, cube, 0, 0, 0));
        assert_int_equal(model->card_count, 1);
        assert_true(is_at(point_on(model->cards, 0, 0), ffl__scale(tops[side][0], 0.5f)));
        assert_true(is_at(point_on(model->cards, 1, 0), ffl__scale(tops[side][1], 0.5f)));
        assert_true(is_at(point_on(model->cards, 0.5f, 0.5f), ffl__scale(model->cards->face.front, 0.5f)));
    }
}

static void a_boxs_corners_may_come_in_any_order(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = solid_material(world);
    const ffl__model *in_order = model_of(world, place(world, material, nodebox(slab, 1, 0), 0, 0, 0));
    for (int swapped = 1; swapped < 8; swapped++) {
        float box[6];
        for (int i = 0; i < 6; i++)
            box[i] = slab[swapped >> i % 3 & 1 ? (i + 3) % 6 : i];
        assert_ptr_equal(model_of(world, place(world, material, nodebox(box, 1, 0), 0, 0, 0)), in_order);
    }
}

static void param2_turns_a_node_as_luanti_does(void **state)
{
    (void)state;
    const ffl__vec3 up = {0, 1, 0}, back = {0, 0, 1};
    const ffl__vec3 tops[6] = {{0, 1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, -1, 0}};
    /* Where +z goes, a letter for each facedir: capitals are positive. */
    const char *backs = "ZXzxyXYxYXyxZyzYZYzyZxzX";
    for (int facedir = 0; facedir < 24; facedir++) {
        float axis[3] = {0, 0, 0};
        axis[(backs[facedir] | 32) - 'x'] = backs[facedir] < 'a' ? 1 : -1;
        assert_true(is_at(turned(FFL_PARAMTYPE2_FACEDIR, facedir | 0xE0, up), tops[facedir / 4]));
        assert_true(is_at(turned(FFL_PARAMTYPE2_FACEDIR, facedir, back), ffl__vec_from(axis)));
    }
    assert_true(is_at(turned(FFL_PARAMTYPE2_FACEDIR, 25, back), ffl__vec(1, 0, 0)));
    assert_true(is_at(turned(FFL_PARAMTYPE2_4DIR, 7, back), ffl__vec(-1, 0, 0)));
    const ffl__vec3 walls[8] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0},
                                {0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}};
    for (int wall = 0; wall < 8; wall++)
        assert_true(is_at(turned(FFL_PARAMTYPE2_WALLMOUNTED, wall | 0xF8, ffl__vec(0, -1, 0)), walls[wall]));
    for (int wall = 2; wall < 6; wall++)
        assert_true(is_at(turned(FFL_PARAMTYPE2_WALLMOUNTED, wall, back), up));
    assert_true(is_at(turned(FFL_PARAMTYPE2_DEGROTATE, 60, back), ffl__vec(-1, 0, 0)));
    assert_true(is_at(turned(FFL_PARAMTYPE2_DEGROTATE, 240, back), back));
    assert_true(is_at(turned(FFL_PARAMTYPE2_LEVELED, 1, back), back));
}

static void a_box_shows_its_part_of_the_tile_when_scaled_and_turned(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = solid_material(world);
    ffl_shape shape = nodebox(slab, 1, FFL_FACE_NEGATIVE_Z);
    shape.visual_scale = 2;
    shape.paramtype2 = FFL_PARAMTYPE2_FACEDIR;
    for (shape.param2 = 0; shape.param2 < 24; shape.param2++) {
        const ffl__model *model = model_of(world, place(world, material, shape, 0, 0, 0));
        assert_int_equal(model->card_count, 1);
        assert_near(model->cards->visible.high[0], 0.75, 1e-3);
        assert_near(model->cards->visible.low[1], 0.5, 1e-3);
        assert_true(is_at(point_on(model->cards, 0.75f, 1),
                          turned(shape.paramtype2, shape.param2, ffl__vec(0.5f, -1, -0.5f))));
        assert_true(
            is_at(model->cards->face.front, turned(shape.paramtype2, shape.param2, ffl__vec(0, 0, -1))));
    }
    assert_int_equal(world->geometries.live_count, 1);
}

static void boxes_may_be_flat_inside_out_or_larger_than_the_node(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = solid_material(world);
    const float swapped[6] = {0.25f, -0.5f, 0.5f, -0.5f, 0, -0.25f};
    const ffl_fire plain = place(world, material, nodebox(slab, 1, 0), 0, 0, 0);
    const ffl_fire inside_out = place(world, material, nodebox(swapped, 1, 0), 1, 0, 0);
    assert_true(model_of(world, plain) == model_of(world, inside_out) && faces_of(world, plain) == 6);
    const float flat[6] = {-0.5f, -0.5f, 0, 0.5f, 0.5f, 0};
    assert_int_equal(model_of(world, place(world, material, nodebox(flat, 1, 0), 0, 0, 0))->card_count, 2);
    assert_int_equal(
        model_of(world, place(world, material, nodebox(flat, 1, FFL_FACE_POSITIVE_Y), 0, 0, 0))->card_count,
        0);
    const float tall[6] = {-0.5f, -0.5f, -0.5f, 0.5f, 0.75f, 0.5f};
    const ffl__model *model =
        model_of(world, place(world, material, nodebox(tall, 1, FFL_FACE_NEGATIVE_Z), 0, 0, 0));
    assert_int_equal(model->card_count, 2);
    assert_near(model->cards->visible.low[1], 0.75, 1e-3);
    assert_true(is_at(point_on(model->cards, 0, 1), ffl__vec(-0.5f, 0.5f, -0.5f)));
}

static void bad_boxes_are_named_and_other_shapes_do_not_read_them(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const float broken[12] = {0, 0, 0, 1, 1, 1, 0, NAN};
    const struct {
        ffl_shape shape;
        const char *words;
    } cases[] = {{nodebox(NULL, 1, 0), "NULL"},
                 {nodebox(slab, -1, 0), "box_count is -1"},
                 {nodebox(broken, 2, 0), "box 1"},
                 {nodebox(slab, 1, FFL_FACE_INSIDE), "faces"},
                 {{.type = FFL_SHAPE_CUBE, .paramtype2 = (ffl_paramtype2)7}, "paramtype2"}};
    ffl_fire_desc desc = {.material = solid_material(world)};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        desc.shape = cases[i].shape;
        assert_refused(ffl_fire_place(world, &desc, NULL), FFL_ERROR_INVALID_ARGUMENT, cases[i].words);
    }
    desc.shape = nodebox((float[6]){-1e4f, -1e4f, -1e4f, 1e4f, 1e4f, 1e4f}, 1, 0);
    assert_refused(ffl_fire_place(world, &desc, NULL), FFL_ERROR_LIMIT, "triangles");
    assert_int_equal(world->geometries.live_count + world->models.live_count, 0);
    desc.shape = (ffl_shape){.type = FFL_SHAPE_PLANTLIKE, .faces = 999, .box_count = -1};
    assert_ok(ffl_fire_place(world, &desc, NULL));
}

static void a_list_keeps_no_pointer_to_boxes_and_they_go_with_their_last_fire(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    float box[6];
    memcpy(box, slab, sizeof box);
    ffl_fire_desc desc = {.material = solid_material(world), .shape = nodebox(box, 1, 0)};
    const ffl_hooks hooks = test_hooks();
    ffl_fire_list *list = NULL;
    assert_ok(ffl_fire_list_create(&hooks, &list));
    assert_ok(ffl_fire_list_add(list, &desc));
    box[0] = NAN;
    assert_refused(ffl_fire_list_add(list, &desc), FFL_ERROR_INVALID_ARGUMENT, "box 0");
    assert_ok(ffl_chunk_replace(world, 1, list));
    ffl_fire_list_destroy(list);
    const ffl_fire listed = ffl_fire_at(world, desc.position);
    const ffl_fire placed = place(world, desc.material, nodebox(slab, 1, 0), 5, 0, 0);
    assert_true(model_of(world, listed) == model_of(world, placed));

    desc.shape.boxes = slab;
    const long made = allocations.made;
    assert_ok(ffl_fire_update(world, listed, &desc));
    assert_int_equal(allocations.made, made);
    assert_ok(ffl_chunk_drop(world, 1));
    assert_ok(ffl_fire_remove(world, placed));
    assert_int_equal(world->geometries.live_count, 0);
}

static void a_node_box_that_runs_out_of_memory_leaves_nothing(void **state)
{
    (void)state;
    ffl_result result = FFL_ERROR_OUT_OF_MEMORY;
    for (long failing = 1; result != FFL_OK; failing++) {
        ffl_world *world = world_new();
        const ffl_fire_desc desc = {.material = solid_material(world), .shape = nodebox(slab, 1, 0)};
        allocations.fail_at = allocations.made + failing;
        result = ffl_fire_place(world, &desc, NULL);
        assert_true(result == FFL_OK ? failing > 5 : result == FFL_ERROR_OUT_OF_MEMORY);
        assert_int_equal(world->geometries.live_count + world->models.live_count, result == FFL_OK ? 2 : 0);
        (void)free_fixtures(NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_side_of_a_cube_has_the_tile_the_way_round_that_luanti_does),
        TEST(a_boxs_corners_may_come_in_any_order),
        TEST(param2_turns_a_node_as_luanti_does),
        TEST(a_box_shows_its_part_of_the_tile_when_scaled_and_turned),
        TEST(boxes_may_be_flat_inside_out_or_larger_than_the_node),
        TEST(bad_boxes_are_named_and_other_shapes_do_not_read_them),
        TEST(a_list_keeps_no_pointer_to_boxes_and_they_go_with_their_last_fire),
        TEST(a_node_box_that_runs_out_of_memory_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
