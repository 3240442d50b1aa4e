/* Faults of art and animation that users of other engines have reported. */
#include "render/art_alone.h"

static const uint32_t primaries[4] = {0xFF0000FFU, 0x00FF00FFU, CLEAR, 0x0000FFFFU};

static canvas solid_frames(int size)
{
    const canvas art = canvas_new(size, 4 * size);
    for (int frame = 0; frame < 4; frame++)
        canvas_fill(art, 0, frame * size, size, size, primaries[frame]);
    return art;
}

static void every_distance_shows_only_the_current_frame(void **state)
{
    (void)state;
    const ffl_material material = material_new(rig.world, solid_frames(16), ffl_vertical_frames(1, 1, 4));
    const ffl_fire fire = place(rig.world, material, ON_FLOOR, 0, 0, 0);
    const float distances[] = {2, 20, 100, 500};
    const int channels[4] = {0, 1, -1, 2};
    for (int samples = 1; samples <= 4; samples += 3) {
        rig_target(GL_RGBA16F, GL_DEPTH24_STENCIL8, samples);
        for (size_t i = 0; i < COUNT_OF(distances); i++) {
            assert_ok(ffl_fire_move(rig.world, fire, (double[3]){0, 0, -distances[i]}, NULL));
            look_at(0, 0, 0, 0, 0, -1);
            rig.view.projection[0] = rig.view.projection[5] = 6; /* as many pixels a node as at 1080p */
            for (int frame = 0; frame < 4; frame++) {
                rig.view.time = frame + 0.5;
                rig.view.parts_off = 0;
                if (channels[frame] < 0) {
                    assert_true(total_light(draw_on_black()) == 0);
                    continue;
                }
                /* The halo is the green core's in every frame, and green's own heat whitens it. */
                rig.view.parts_off = FLAME_ALONE;
                const picture *shot = draw_on_black();
                assert_true(light_in(shot, 0, 0, SIDE, SIDE, channels[frame]) > 0.6 * total_light(shot));
                if (frame != 1)
                    assert_true(light_in(shot, 0, 0, SIDE, SIDE, 1) == 0);
            }
        }
    }
}

static void colour_under_alpha_zero_changes_no_pixel(void **state)
{
    (void)state;
    const canvas dirty = canvas_new(16, 16);
    canvas_fill(dirty, 0, 0, 16, 16, 0x00FFFF00U);
    canvas_flame(dirty, 0, 0, 16);
    const ffl_material material = flame_material(rig.world);
    place(rig.world, material, ON_FLOOR, 0, 0, 0);
    place(rig.world, material, ON_FLOOR, 12, 0, -30);
    look_at(0.3f, 0.2f, 2, 0, 0, 0);
    const picture *clean = draw_on_black();
    const ffl_material_desc desc = art_desc(dirty, STILL);
    assert_ok(ffl_material_replace(rig.world, material, &desc));
    assert_true(total_light(clean) > 1000 && largest_difference(draw_on_black(), clean) == 0);
}

/* Averaged over shifts of part of a pixel: a flame three pixels wide is sampled coarsely. */
static double light_times_distance_squared(float distance)
{
    double sum = 0;
    for (int shift = 0; shift < 5; shift++) {
        const float nodes = distance * 1.4f / SIDE * (float)shift / 5;
        look_at(nodes, 2 * nodes, distance, nodes, 2 * nodes, 0);
        sum += total_light(draw_on_black());
    }
    return sum * distance * distance;
}

static void far_flames_do_not_dim(void **state)
{
    (void)state;
    const canvas ragged = canvas_new(16, 16);
    canvas_flame(ragged, 0, 0, 16);
    for (int i = 0; i < 256; i += 7)
        canvas_fill(ragged, i % 16, i / 16, 1, 1, i % 2 ? CLEAR : ORANGE);
    const ffl_material materials[] = {flame_material(rig.world), material_new(rig.world, ragged, STILL)};
    const ffl_shape shapes[] = {quad_shape(rig.world), {.type = FFL_SHAPE_PLANTLIKE}};
    rig.view.parts_off = FFL_PART_FLICKER;
    for (int i = 0; i < 4; i++) {
        const ffl_fire fire = place(rig.world, materials[i / 2], shapes[i % 2], 0, 0, 0);
        const double near_light = light_times_distance_squared(4);
        for (int distance = 8; distance <= 64; distance *= 2)
            assert_near(light_times_distance_squared((float)distance) / near_light, 1, 0.15);
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
}

static void a_solid_bottom_row_leaves_no_line_along_the_top(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 32);
    canvas_fill(art, 0, 8, 16, 8, YELLOW);
    canvas_fill(art, 0, 16, 16, 16, YELLOW);
    place(rig.world, material_new(rig.world, art, ffl_vertical_frames(1, 1, 10)), quad_shape(rig.world), 0,
          0.0013, 0);
    for (int samples = 1; samples <= 4; samples += 3) {
        rig_target(GL_RGBA16F, GL_DEPTH24_STENCIL8, samples);
        const picture *shot = draw_on_black();
        assert_true(light_in(shot, 0, 0, SIDE, 100, 0) == 0 && total_light(shot) > 1000);
    }
}

static void any_resolution_keeps_its_timing_and_halo_width(void **state)
{
    (void)state;
    const int sizes[] = {16, 48, 512};
    double first_halo = 0;
    rig.view.parts_off = HALO_ALONE;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const canvas art = canvas_new(sizes[i], 2 * sizes[i]);
        canvas_flame(art, 0, sizes[i], sizes[i]);
        const ffl_fire fire = place(rig.world, material_new(rig.world, art, ffl_vertical_frames(16, 16, 1)),
                                    quad_shape(rig.world), 0, 0, 0);
        rig.view.time = 0.499;
        assert_true(total_light(draw_on_black()) == 0);
        rig.view.time = 0.5;
        const picture *shot = draw_on_black();
        int width = 0;
        for (int x = 0; x < 88; x++)
            width += shot->at[164][x][0] > 0.005;
        assert_between(width, 9, 12);
        first_halo = i ? first_halo : light_in(shot, 0, 0, 87, SIDE, 0);
        assert_near(light_in(shot, 0, 0, 87, SIDE, 0) / first_halo, 1, 0.1);
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
}

static void a_strip_of_256_frames_plays_each(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16 * 256);
    for (int frame = 0; frame < 256; frame++)
        canvas_fill(art, frame % 16, 16 * frame + frame / 16, 1, 1, ORANGE);
    place(rig.world, material_new(rig.world, art, ffl_vertical_frames(1, 1, 25.6f)), quad_shape(rig.world), 0,
          0, 0);
    rig.view.parts_off = FLAME_ALONE;
    for (int frame = 0; frame < 256; frame += 15) {
        rig.view.time = 0.1 * frame + 0.05;
        const picture *shot = draw_on_black();
        assert_near(light_in(shot, 63 + 8 * (frame % 16), 63 + 8 * (frame / 16), 10, 10, 0) /
                        light_in(shot, 0, 0, SIDE, SIDE, 0),
                    1, 1e-3);
    }
}

static void a_texture_pack_can_be_swapped_while_running(void **state)
{
    (void)state;
    const ffl_material swapped = material_new(rig.world, solid_frames(8), ffl_vertical_frames(1, 1, 4));
    const ffl_fire fire = place(rig.world, swapped, ON_FLOOR, 0, 0, 0);
    look_at(0.4f, 0.3f, 1.6f, 0, 0, 0);
    const picture *before = draw_on_black();

    const canvas finer = canvas_new(48, 48);
    canvas_flame(finer, 0, 0, 48);
    ffl_material_desc desc = art_desc(finer, ffl_vertical_frames(0, 0, 1));
    assert_refused(ffl_material_replace(rig.world, swapped, &desc), FFL_ERROR_BAD_ANIMATION, "aspect");
    assert_true(largest_difference(draw_on_black(), before) == 0);

    desc.animation = STILL;
    assert_ok(ffl_material_replace(rig.world, swapped, &desc));
    const picture *after = draw_on_black();
    assert_ok(ffl_fire_update(rig.world, fire,
                              &(ffl_fire_desc){.material = material_new(rig.world, finer, STILL)}));
    assert_ok(ffl_material_destroy(rig.world, swapped));
    assert_true(largest_difference(after, before) > 1 && largest_difference(draw_on_black(), after) < 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(every_distance_shows_only_the_current_frame),
        ART_TEST(colour_under_alpha_zero_changes_no_pixel),
        ART_TEST(far_flames_do_not_dim),
        ART_TEST(a_solid_bottom_row_leaves_no_line_along_the_top),
        ART_TEST(any_resolution_keeps_its_timing_and_halo_width),
        ART_TEST(a_strip_of_256_frames_plays_each),
        ART_TEST(a_texture_pack_can_be_swapped_while_running),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
