#include "fires/shapes.h"
#include "support/fixtures.h"

static ffl__face faces[FFL__MAX_SHAPE_FACES];

static size_t build_at(ffl_shape shape, double x, double y, double z)
{
    ffl__shape_key key;
    assert_ok(ffl__shape_key_make(NULL, &shape, (double[3]){x, y, z}, &key));
    return ffl__shape_faces(&key, faces);
}

static size_t build_plant(ffl_paramtype2 type, int param2)
{
    return build_at((ffl_shape){.type = FFL_SHAPE_PLANTLIKE, .paramtype2 = type, .param2 = (uint8_t)param2},
                    0, 0, 0);
}

#define assert_middle(a, b, at_x, at_y, at_z)                                                                \
    do {                                                                                                     \
        assert_near(((a).x + (b).x) / 2, at_x, 2e-4);                                                        \
        assert_near(((a).y + (b).y) / 2, at_y, 2e-4);                                                        \
        assert_near(((a).z + (b).z) / 2, at_z, 2e-4);                                                        \
    } while (0)
#define assert_top(face, ...) assert_middle(faces[face].corner[0], faces[face].corner[1], __VA_ARGS__)
#define assert_foot(face, ...) assert_middle(faces[face].corner[2], faces[face].corner[3], __VA_ARGS__)

static double yaw_of(int face)
{
    const ffl__vec3 across = ffl__sub(faces[face].corner[1], faces[face].corner[0]);
    return atan2f(across.z, across.x) * 57.29578;
}

static void a_floor_fire_has_four_sides_and_two_diagonals(void **state)
{
    (void)state;
    assert_int_equal(build_at((ffl_shape){.neighbours = FFL_NEIGHBOUR_BELOW | FFL_NEIGHBOUR_ABOVE}, 0, 0, 0),
                     6);
    assert_int_equal(build_at(ON_FLOOR, 0, 0, 0), 6);
    assert_top(0, 0, 0.4924, 0.3132);
    assert_foot(0, 0, -0.4924, 0.4868);
    assert_top(1, -0.3132, 0.4924, 0);
    assert_top(2, 0, 0.4924, -0.3132);
    assert_top(3, 0.3132, 0.4924, 0);
    assert_top(4, 0, 0.5, 0);
    assert_near(yaw_of(4), 45, 1e-3);
    assert_near(yaw_of(5), -45, 1e-3);
    (void)build_at((ffl_shape){.visual_scale = 2}, 0, 0, 0);
    assert_foot(0, 0, -0.4924, 0.4868); /* the offsets do not scale */
    assert_top(4, 0, 1.5, 0);
}

static void off_the_floor_it_clings_to_walls_and_then_the_ceiling(void **state)
{
    (void)state;
    assert_int_equal(
        build_at((ffl_shape){.neighbours = FFL_NEIGHBOUR_NEGATIVE_X | FFL_NEIGHBOUR_NEGATIVE_Z}, 0, 0, 0), 2);
    assert_foot(0, -0.4868, -0.4924, 0);
    assert_foot(1, 0, -0.4924, -0.4868);
    assert_int_equal(
        build_at((ffl_shape){.neighbours = FFL_NEIGHBOUR_ABOVE | FFL_NEIGHBOUR_POSITIVE_X}, 0, 0, 0), 4);
    assert_top(0, 0, 0.6550, 0.9398);
    assert_foot(0, 0, 0.3130, 0.0002);
    assert_foot(3, 0.4868, -0.4924, 0);
}

static void plants_take_their_style_and_turn_from_param2(void **state)
{
    (void)state;
    const size_t counts[8] = {2, 2, 3, 4, 4, 0, 0, 0};
    const double first_yaws[5] = {46, 91, 121, 1, 1};
    for (int style = 0; style < 8; style++) {
        assert_int_equal(build_plant(FFL_PARAMTYPE2_MESHOPTIONS, style), counts[style]);
        if (style < 5)
            assert_near(yaw_of(0), first_yaws[style], 1e-3);
    }
    (void)build_plant(FFL_PARAMTYPE2_MESHOPTIONS, 3);
    assert_foot(0, -0.00436, -0.5, 0.24996);
    (void)build_plant(FFL_PARAMTYPE2_MESHOPTIONS, 4);
    assert_top(0, 0.00873, 0.5, -0.49992);
    assert_foot(0, 0, -0.5, 0);
    (void)build_plant(FFL_PARAMTYPE2_MESHOPTIONS, 16);
    assert_top(0, 0, 0.91421, 0);
    (void)build_plant(FFL_PARAMTYPE2_DEGROTATE, 20);
    assert_near(yaw_of(1), -14, 1e-3);
    assert_int_equal(build_plant(FFL_PARAMTYPE2_NONE, 7), 2);
    assert_int_equal(build_plant(FFL_PARAMTYPE2_FACEDIR, 7), 2);
    assert_near(yaw_of(0), 46, 1e-3);
}

static void plants_scatter_by_their_place_in_the_block(void **state)
{
    (void)state;
    /* At 3, 5, 7 in its block the shift's seed is 328455, and the second quad's is 84084481. They draw 9 and
     * 10, and 3. */
    const ffl_shape plant = {
        .type = FFL_SHAPE_PLANTLIKE, .paramtype2 = FFL_PARAMTYPE2_MESHOPTIONS, .param2 = 8 | 32};
    (void)build_at(plant, -13, 21, 7);
    assert_foot(1, 0.29 * 9 / 16 - 0.145, -0.5 - 3 / 128.0, 0.29 * 10 / 16 - 0.145);
}

static void wallmounted_plants_stand_on_their_wall_and_rooted_ones_on_their_block(void **state)
{
    (void)state;
    /* By wallmounted value. The last two are a ceiling and a floor to other shapes, but upright here. */
    const double walls[8][3] = {{0, 1, 0}, {0, -1, 0}, {1, 0, 0},  {-1, 0, 0},
                                {0, 0, 1}, {0, 0, -1}, {0, -1, 0}, {0, -1, 0}};
    for (int i = 0; i < 16; i++) {
        const double *wall = walls[i % 8];
        const double foot = i < 8 ? 0.5 : -0.5;
        (void)build_at((ffl_shape){.type = i < 8 ? FFL_SHAPE_PLANTLIKE : FFL_SHAPE_PLANTLIKE_ROOTED,
                                   .visual_scale = 2,
                                   .paramtype2 = FFL_PARAMTYPE2_WALLMOUNTED,
                                   .param2 = (uint8_t)i},
                       0, 0, 0);
        assert_foot(0, foot * wall[0], foot * wall[1], foot * wall[2]);
        assert_top(1, (foot - 2) * wall[0], (foot - 2) * wall[1], (foot - 2) * wall[2]);
    }
}

static void a_rooted_plant_scatters_as_the_node_above_it_would(void **state)
{
    (void)state;
    const ffl_shape rooted = {
        .type = FFL_SHAPE_PLANTLIKE_ROOTED, .paramtype2 = FFL_PARAMTYPE2_MESHOPTIONS, .param2 = 8 | 32};
    (void)build_at(rooted, -13, 20, 7);
    assert_foot(1, 0.29 * 9 / 16 - 0.145, 0.5 - 3 / 128.0, 0.29 * 10 / 16 - 0.145);
}

static void leveled_plants_stretch_their_last_row_unless_they_are_tileable(void **state)
{
    (void)state;
    assert_int_equal(build_plant(FFL_PARAMTYPE2_LEVELED, 36), 4);
    assert_top(0, 0, 1.75, 0);
    assert_top(1, 0, 0.75, 0);
    assert_foot(1, 0, -0.5, 0);
    assert_true(faces[0].uv[0][1] == 0 && faces[1].uv[0][1] == 1 && faces[1].uv[3][1] == 1);
    assert_int_equal(build_plant(FFL_PARAMTYPE2_LEVELED, 16), 2);
    assert_int_equal(build_plant(FFL_PARAMTYPE2_LEVELED, 0), 0);

    ffl_shape kelp = {.type = FFL_SHAPE_PLANTLIKE,
                      .paramtype2 = FFL_PARAMTYPE2_LEVELED,
                      .param2 = 24,
                      .tileable_vertical = true};
    assert_int_equal(build_at(kelp, 0, 0, 0), 4);
    assert_top(0, 0, 1, 0);
    assert_foot(0, 0, 0, 0);
    assert_foot(1, 0, -0.5, 0);
    assert_true(faces[1].uv[0][1] == 0 && faces[1].uv[3][1] == 0.5f);
    kelp.param2 = 255;
    assert_int_equal(build_at(kelp, 0, 0, 0), FFL__MAX_SHAPE_FACES);
}

static void a_culled_quad_shows_from_where_its_art_is_not_mirrored(void **state)
{
    (void)state;
    (void)build_at((ffl_shape){.neighbours = FFL_NEIGHBOUR_POSITIVE_Z, .backface_culling = true}, 0, 0, 0);
    assert_near(faces[0].front.z, -0.9848, 1e-3); /* away from its wall */
    (void)build_at((ffl_shape){.type = FFL_SHAPE_PLANTLIKE, .backface_culling = true}, 0, 0, 0);
    assert_near(faces[0].front.x, 0.7193, 1e-3);
    assert_near(faces[0].front.z, -0.6947, 1e-3);
    const ffl_shape both_sides[] = {ON_FLOOR,
                                    {.type = FFL_SHAPE_PLANTLIKE},
                                    {.type = FFL_SHAPE_TORCHLIKE, .backface_culling = true},
                                    {.type = FFL_SHAPE_SIGNLIKE, .backface_culling = true}};
    for (int i = 0; i < 4; i++) {
        (void)build_at(both_sides[i], 0, 0, 0);
        assert_true(ffl__length(faces[0].front) == 0);
    }
}

static void a_signlike_quad_lies_by_its_support_at_any_scale(void **state)
{
    (void)state;
    /* By wallmounted value: the corners where u is 0, at the frame's top and then its foot. */
    const double by = 7.0 / 16;
    const double lefts[8][6] = {{-1, by, 1, 1, by, 1},     {1, -by, 1, -1, -by, 1}, {by, 1, 1, by, -1, 1},
                                {-by, 1, -1, -by, -1, -1}, {-1, 1, by, -1, -1, by}, {1, 1, -by, 1, -1, -by},
                                {-1, by, -1, -1, by, 1},   {1, -by, -1, 1, -by, 1}};
    ffl_shape sign = {
        .type = FFL_SHAPE_SIGNLIKE, .visual_scale = 2, .paramtype2 = FFL_PARAMTYPE2_WALLMOUNTED};
    for (int wall = 0; wall < 8; wall++) {
        const double *left = lefts[wall];
        sign.param2 = (uint8_t)(wall | 0xA8);
        assert_int_equal(build_at(sign, 0, 0, 0), 1);
        assert_middle(faces[0].corner[0], faces[0].corner[0], left[0], left[1], left[2]);
        assert_middle(faces[0].corner[2], faces[0].corner[2], left[3], left[4], left[5]);
    }
    (void)build_at((ffl_shape){.type = FFL_SHAPE_SIGNLIKE, .param2 = 3}, 0, 0, 0);
    assert_top(0, 0.5, -by, 0);
    assert_near(yaw_of(0), -90, 1e-3); /* on the floor, u runs along -z */
}

static void a_sprite_has_a_mirrored_face_for_each_side(void **state)
{
    (void)state;
    assert_int_equal(build_at((ffl_shape){.type = FFL_SHAPE_SPRITE, .width = 2, .height = 3}, 0, 0, 0), 2);
    assert_top(0, 0, 1.5, 0);
    assert_true(faces[0].front.z > 0 && faces[0].corner[0].x == 1);
    assert_true(faces[1].front.z < 0 && faces[1].corner[0].x == -1);
    assert_int_equal(build_at((ffl_shape){.type = FFL_SHAPE_SPRITE, .sides = FFL_SIDES_BACK}, 0, 0, 0), 1);
    assert_true(faces[0].front.z < 0);
}

static void a_torchlike_quad_keeps_to_its_support_at_any_scale(void **state)
{
    (void)state;
    /* By wallmounted value: the top's middle, and the yaw. */
    const double expected[8][4] = {{0, 0.5, 0, -45},      {0, 0, 0, 45},       {0.25, 0.25, 0, 0},
                                   {-0.25, 0.25, 0, 180}, {0, 0.25, 0.25, 90}, {0, 0.25, -0.25, -90},
                                   {0, 0.5, 0, 45},       {0, 0, 0, -45}};
    ffl_shape torch = {
        .type = FFL_SHAPE_TORCHLIKE, .visual_scale = 0.5f, .paramtype2 = FFL_PARAMTYPE2_WALLMOUNTED};
    for (int wall = 0; wall < 8; wall++) {
        torch.param2 = (uint8_t)(wall | 0xA8);
        assert_int_equal(build_at(torch, 0, 0, 0), 1);
        assert_top(0, expected[wall][0], expected[wall][1], expected[wall][2]);
        assert_foot(0, expected[wall][0], expected[wall][1] - 0.5, expected[wall][2]);
        assert_near(remainder(yaw_of(0) - expected[wall][3], 360), 0, 1e-3);
    }
    (void)build_at((ffl_shape){.type = FFL_SHAPE_TORCHLIKE, .visual_scale = 2, .param2 = 3}, 0, 0, 0);
    assert_foot(0, 0, -0.5, 0);
    assert_near(yaw_of(0), 45, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_floor_fire_has_four_sides_and_two_diagonals),
        TEST(off_the_floor_it_clings_to_walls_and_then_the_ceiling),
        TEST(plants_take_their_style_and_turn_from_param2),
        TEST(plants_scatter_by_their_place_in_the_block),
        TEST(wallmounted_plants_stand_on_their_wall_and_rooted_ones_on_their_block),
        TEST(a_rooted_plant_scatters_as_the_node_above_it_would),
        TEST(leveled_plants_stretch_their_last_row_unless_they_are_tileable),
        TEST(a_culled_quad_shows_from_where_its_art_is_not_mirrored),
        TEST(a_signlike_quad_lies_by_its_support_at_any_scale),
        TEST(a_sprite_has_a_mirrored_face_for_each_side),
        TEST(a_torchlike_quad_keeps_to_its_support_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
