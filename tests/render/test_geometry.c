#include "living/living_api.h"
#include "render/art_alone.h"
#include "spread/spread_api.h"

static ffl_shape mesh_shape(const ffl_vertex *vertices, int count, bool one_sided)
{
    ffl_shape shape = {.type = FFL_SHAPE_MESH};
    assert_ok(ffl_mesh_create(rig.world, &(ffl_mesh_desc){vertices, count, NULL, 0, one_sided}, &shape.mesh));
    return shape;
}

static const picture *draw_alone(ffl_fire_desc desc)
{
    ffl_fire fire;
    assert_ok(ffl_fire_place(rig.world, &desc, &fire));
    const picture *shot = draw_on_black();
    assert_ok(ffl_fire_remove(rig.world, fire));
    return shot;
}

static void loose_triangles_draw_as_the_quad_that_they_tile(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    ffl_vertex fan[12];
    const float rim[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (int i = 0; i < 12; i++) {
        const float *uv = i % 3 ? rim[i / 3 + i % 3 - 1] : (float[2]){0.5f, 0.5f};
        fan[i] =
            (ffl_vertex){{uv[0] - 0.5f, 0.5f - uv[1], 0}, {uv[0] + 3, uv[1] - 1}}; /* a whole repeat away */
    }
    rig.view.parts_off = FLAME_ALONE;
    const picture *quad = draw_alone((ffl_fire_desc){.material = material, .shape = quad_shape(rig.world)});
    const picture *triangles =
        draw_alone((ffl_fire_desc){.material = material, .shape = mesh_shape(fan, 12, false)});
    for (int y = 64; y < 192; y++)
        for (int x = 64; x < 192; x++)
            assert_near(triangles->at[y][x][0], quad->at[y][x][0], 0.03);
}

static void uvs_past_the_frame_repeat_it(void **state)
{
    (void)state;
    const ffl_vertex wide[6] = {{{-1, 0.5f, 0}, {0, 0}}, {{1, 0.5f, 0}, {2, 0}},   {{-1, -0.5f, 0}, {0, 1}},
                                {{1, 0.5f, 0}, {2, 0}},  {{-1, -0.5f, 0}, {0, 1}}, {{1, -0.5f, 0}, {2, 1}}};
    rig.view.parts_off = FLAME_ALONE;
    const picture *shot = draw_alone(
        (ffl_fire_desc){.material = flame_material(rig.world), .shape = mesh_shape(wide, 6, false)});
    assert_true(light_in(shot, 0, 0, 128, SIDE, 0) > 1000);
    assert_near(light_in(shot, 0, 0, 128, SIDE, 0) / light_in(shot, 128, 0, 128, SIDE, 0), 1, 0.002);
}

static void a_tall_plant_draws_its_last_row_down_to_the_floor(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    canvas_fill(art, 0, 0, 16, 8, ORANGE);
    canvas_fill(art, 6, 8, 4, 8, ORANGE);
    /* Its frame covers the picture's rows 64 to 128, and what lies below that ends at row 192. */
    ffl_fire_desc desc = {.material = material_new(rig.world, art, STILL),
                          .shape = {.type = FFL_SHAPE_PLANTLIKE,
                                    .visual_scale = 0.5f,
                                    .paramtype2 = FFL_PARAMTYPE2_LEVELED,
                                    .param2 = 32}};
    rig.view.parts_off = FLAME_ALONE;
    const picture *shot = draw_alone(desc);
    const double stem = light_in(shot, 0, 125, SIDE, 1, 0);
    assert_between(light_in(shot, 0, 80, SIDE, 1, 0) / stem, 2, 4); /* four times as wide, but cooler */
    for (int y = 129; y < 192; y++)
        assert_near(light_in(shot, 0, y, SIDE, 1, 0) / stem, 1, 0.05);
    assert_true(light_in(shot, 0, 193, SIDE, 63, 0) == 0);
    desc.shape.tileable_vertical = true;
    shot = draw_alone(desc);
    assert_near(light_in(shot, 0, 144, SIDE, 1, 0) / light_in(shot, 0, 80, SIDE, 1, 0), 1, 0.01);
}

static void faces_that_show_no_art_are_not_drawn(void **state)
{
    (void)state;
    const canvas art = canvas_new(32, 16);
    canvas_flame(art, 16, 0, 16);
    const ffl_vertex log_and_flame[6] = {{{0, 0, 0}, {0, 0}}, {{1, 0, 0}, {0.5f, 0}},
                                         {{0, 1, 0}, {0, 1}}, {{0, 0, 0}, {0.5f, 1}},
                                         {{1, 0, 0}, {1, 1}}, {{0, 1, 0}, {0.5f, 0}}};
    assert_true(total_light(draw_alone((ffl_fire_desc){.material = material_new(rig.world, art, STILL),
                                                       .shape = mesh_shape(log_and_flame, 6, false)})) > 100);
    assert_int_equal(ffl_renderer_stats(rig.renderer).quads, 1);
}

static void a_one_sided_face_shows_from_its_front_even_when_mirrored(void **state)
{
    (void)state;
    const ffl_vertex facing_z[3] = {
        {{-0.5f, -0.5f, 0}, {0, 1}}, {{0.5f, -0.5f, 0}, {1, 1}}, {{0, 0.5f, 0}, {0.5f, 0}}};
    const float mirror_x[16] = {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    ffl_fire_desc desc = {.material = flame_material(rig.world), .shape = mesh_shape(facing_z, 3, true)};
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        desc.transform = mirrored ? mirror_x : NULL;
        look_at(0, 0, 2, 0, 0, 0);
        assert_true(total_light(draw_alone(desc)) > 100);
        look_at(0, 0, -2, 0, 0, 0);
        assert_true(total_light(draw_alone(desc)) == 0);
    }
}

static void a_cubes_face_is_drawn_whole_over_the_hosts_own_even_in_wind(void **state)
{
    (void)state;
    rig.view.parts_off = FLAME_ALONE;
    const ffl_material material = flame_material(rig.world);
    const picture *quad =
        draw_alone((ffl_fire_desc){.material = material, .shape = {.type = FFL_SHAPE_SPRITE}});
    const ffl_shape furnace = {.type = FFL_SHAPE_CUBE,
                               .faces = FFL_FACE_NEGATIVE_Z,
                               .paramtype2 = FFL_PARAMTYPE2_FACEDIR,
                               .param2 = 2};
    place(rig.world, material, furnace, 0, 0, 0);
    assert_ok(ffl_world_set_wind(rig.world, &(ffl_wind){.velocity = {0, -5}}));
    paint_clear(0, 0, 0);
    paint_solid(64, 64, 128, 128, 0.5f, (float[3]){0, 0, 0});
    assert_true(total_light(quad) > 1000 && largest_difference(draw_over(), quad) < 0.02);
}

static void every_shape_takes_a_transform_and_a_tint(void **state)
{
    (void)state;
    const ffl_shape shapes[] = {
        ON_FLOOR, {.type = FFL_SHAPE_PLANTLIKE}, quad_shape(rig.world), {.type = FFL_SHAPE_SPRITE}};
    const float halved_to_top_left[16] = {0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0.5f, 0, -0.5f, 0.5f, 0, 1};
    ffl_fire_desc desc = {.material = flame_material(rig.world)};
    rig.view.parts_off = FFL_PART_FLICKER;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        desc.shape = shapes[i];
        const picture *plain = draw_alone(desc);
        const picture *moved = draw_alone((ffl_fire_desc){.material = desc.material,
                                                          .shape = desc.shape,
                                                          .transform = halved_to_top_left,
                                                          .tint = {0.5f, 2, 0}});
        assert_near(light_in(moved, 0, 0, 128, 128, 0) / light_in(plain, 0, 0, SIDE, SIDE, 0), 0.5 / 4,
                    0.012);
        assert_near(light_in(moved, 0, 0, 128, 128, 1) / light_in(plain, 0, 0, SIDE, SIDE, 1), 2.0 / 4, 0.05);
        assert_true(light_in(moved, 0, 0, SIDE, SIDE, 2) == 0 && light_in(moved, 128, 0, 128, SIDE, 0) == 0);
    }
}

static void a_mobs_flame_is_as_bright_as_a_blocks(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    look_at(0, 0, -2, 0, 0, 0);
    const picture *block = draw_alone((ffl_fire_desc){.material = material, .shape = quad_shape(rig.world)});
    const picture *mob =
        draw_alone((ffl_fire_desc){.material = material, .shape = {.type = FFL_SHAPE_SPRITE}});
    assert_true(total_light(block) > 1000 && largest_difference(block, mob) < 1e-3);
    look_at(0, 0, 2, 0, 0, 0);
    assert_true(largest_difference(
                    draw_alone((ffl_fire_desc){.material = material, .shape = {.type = FFL_SHAPE_SPRITE}}),
                    mob) < 0.02);
}

static void a_sprites_cell_picks_its_frame_and_the_halo_stays_in_it(void **state)
{
    (void)state;
    const canvas sheet = canvas_new(32, 48);
    canvas_fill(sheet, 0, 0, 32, 48, 0x00FF00FFU);
    canvas_fill(sheet, 16, 16, 16, 16, CLEAR);
    canvas_fill(sheet, 22, 26, 4, 4, 0xFF0000FFU);
    const ffl_shape sprite = {.type = FFL_SHAPE_SPRITE, .cell = {0.5f, 1.0f / 3, 1, 2.0f / 3}};
    const picture *shot = draw_alone(
        (ffl_fire_desc){.material = material_new(rig.world, sheet, ffl_sheet_2d(2, 3, 1)), .shape = sprite});
    assert_true(light_in(shot, 112, 144, 32, 32, 0) > 100);
    assert_true(light_in(shot, 0, 0, SIDE, 116, 1) == 0);
    assert_true(light_in(shot, 0, 0, 84, SIDE, 1) == 0);
}

static void moved_and_removed_fires_leave_their_pixels(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    const ffl_fire fire = place(rig.world, material, ON_FLOOR, 500, 0, 0);
    assert_true(total_light(draw_on_black()) == 0);
    assert_ok(ffl_fire_move(rig.world, fire, (double[3]){-0.7, 0, 0}, NULL));
    const picture *shot = draw_on_black();
    assert_true(light_in(shot, 0, 0, 128, SIDE, 0) > 1000 && light_in(shot, 128, 0, 128, SIDE, 0) == 0);
    assert_ok(ffl_fire_remove(rig.world, fire));
    assert_true(total_light(draw_on_black()) == 0);
}

static void culling_drops_only_what_is_out_of_view(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    const ffl_shape quad = quad_shape(rig.world);
    rig.view.parts_off = FFL_PART_SHIMMER;
    place(rig.world, material, quad, 0, 0, 5);
    place(rig.world, material, quad, 0, 2, 0);
    place(rig.world, material, quad, 1.33, 0, 0); /* only its halo reaches in */
    look_at(0, 0, 1.428f, 0, 0, 0);
    assert_true(total_light(draw_on_black()) > 1);
    assert_int_equal(ffl_renderer_stats(rig.renderer).fires, 1);
}

static void a_scene_far_from_the_origin_matches_one_at_it(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    look_at(0.3f, 0.4f, 1.5f, 0, 0, 0);
    const picture *home =
        draw_alone((ffl_fire_desc){.material = material, .position = {0.125, 0, 0}, .phase = 9});
    const double places[] = {31000, -30000000};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        rig.view.origin[0] = rig.view.origin[2] = places[i];
        const picture *away = draw_alone(
            (ffl_fire_desc){.material = material, .position = {places[i] + 0.125, 0, places[i]}, .phase = 9});
        assert_true(total_light(away) > 1000 && largest_difference(home, away) < 0.02);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(loose_triangles_draw_as_the_quad_that_they_tile),
        ART_TEST(uvs_past_the_frame_repeat_it),
        ART_TEST(a_tall_plant_draws_its_last_row_down_to_the_floor),
        ART_TEST(faces_that_show_no_art_are_not_drawn),
        ART_TEST(a_one_sided_face_shows_from_its_front_even_when_mirrored),
        ART_TEST(a_cubes_face_is_drawn_whole_over_the_hosts_own_even_in_wind),
        ART_TEST(every_shape_takes_a_transform_and_a_tint),
        ART_TEST(a_mobs_flame_is_as_bright_as_a_blocks),
        ART_TEST(a_sprites_cell_picks_its_frame_and_the_halo_stays_in_it),
        ART_TEST(moved_and_removed_fires_leave_their_pixels),
        ART_TEST(culling_drops_only_what_is_out_of_view),
        ART_TEST(a_scene_far_from_the_origin_matches_one_at_it),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
