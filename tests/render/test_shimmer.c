#include "render/art_alone.h"

typedef struct change {
    double most_darker, most_brighter, lowest_value;
    int pixels, top_row;
} change;

static change change_between(const picture *before, const picture *after)
{
    change found = {.lowest_value = INFINITY, .top_row = SIDE};
    for (int y = SIDE - 1; y >= 0; y--) {
        for (int x = 0; x < SIDE; x++) {
            for (int channel = 0; channel < 3; channel++) {
                const double difference = after->at[y][x][channel] - before->at[y][x][channel];
                found.most_darker = fmax(found.most_darker, -difference);
                found.most_brighter = fmax(found.most_brighter, difference);
                found.lowest_value = fmin(found.lowest_value, after->at[y][x][channel]);
            }
            found.pixels += after->at[y][x][1] != before->at[y][x][1];
            found.top_row = after->at[y][x][1] != before->at[y][x][1] ? y : found.top_row;
        }
    }
    return found;
}

static change shimmer_on_pattern(void)
{
    paint_pattern();
    const picture *before = read_target();
    return change_between(before, draw_over());
}

static ffl_material place_near_fire(void)
{
    const ffl_material material = flame_material(rig.world);
    place(rig.world, material, ON_FLOOR, 0, 0, 0);
    look_at(0, 0.4f, 1.4f, 0, 0.4f, 0);
    rig.view.parts_off = SHIMMER_ALONE;
    return material;
}

static void it_darkens_and_brightens_within_its_bound_on_every_target(void **state)
{
    (void)state;
    const GLenum colors[] = {GL_RGBA8, GL_RGB10_A2, GL_R11F_G11F_B10F, GL_RGBA16F};
    const GLenum depths[] = {GL_DEPTH24_STENCIL8,  GL_DEPTH32F_STENCIL8,  GL_DEPTH_COMPONENT16,
                             GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F, 0};
    (void)place_near_fire();
    for (size_t i = 0; i < COUNT_OF(colors) * COUNT_OF(depths); i++) {
        rig_target(colors[i / COUNT_OF(depths)], depths[i % COUNT_OF(depths)], 1);
        for (int lent = 0; lent < 2; lent++) {
            rig.view.lent_stencil_bits = lent ? 0x10 : 0;
            const change found = shimmer_on_pattern();
            const double rounding = colors[i / COUNT_OF(depths)] == GL_R11F_G11F_B10F ? 0.016 : 0.003;
            assert_near(found.most_darker, 0.08, rounding);
            assert_near(found.most_brighter, 0.08, rounding);
        }
    }
}

static void fifty_layers_obey_the_same_bound_and_the_nearest_wins(void **state)
{
    (void)state;
    const ffl_material material = place_near_fire();
    paint_pattern();
    const picture *nearest_alone = draw_over();
    for (int layer = 1; layer < 50; layer++)
        place(rig.world, material, ON_FLOOR, 0, 0.1, -0.4 * (layer * 13 % 50));
    for (int variant = 0; variant < 4; variant++) {
        rig_target(variant < 2 ? GL_RGBA32F : GL_RGBA8, GL_DEPTH24_STENCIL8, 1);
        rig.view.lent_stencil_bits = variant % 2 ? 0x01 : 0;
        const change found = shimmer_on_pattern();
        assert_int_equal(ffl_renderer_stats(rig.renderer).shimmers, 50);
        assert_true(found.most_darker < 0.083 && found.most_brighter < 0.083 && found.lowest_value >= 0);
        assert_between(largest_difference(read_target(), nearest_alone), 0, variant < 2 ? 0.001 : 0.008);
    }
}

static void it_reaches_six_tenths_of_a_node_above_the_flame(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    rig.view.view[13] = -0.3f; /* the eye is level with the hot air, and 0.7 nodes from it */
    rig.view.view[14] = -0.7f;
    rig.view.origin[1] = 0.13;
    rig.view.parts_off = SHIMMER_ALONE;
    const double flame_top = 0.5 - 2.0 / 16;
    assert_near(0.43 + 1 - shimmer_on_pattern().top_row / 128.0, flame_top + 0.6, 0.02);
}

static void it_shows_from_straight_above(void **state)
{
    (void)state;
    (void)place_near_fire();
    look_at(0, 2, 0, 0, 0, 0);
    assert_true(shimmer_on_pattern().pixels > 2000);
}

static void no_copy_is_made_without_shimmer_in_view(void **state)
{
    (void)state;
    (void)place_near_fire();
    rig.view.parts_off = 0;
    const struct {
        float distance, looking_at_z;
        ffl_quality quality;
        int copies;
    } cases[] = {{23, 0, FFL_QUALITY_HIGH, 1},      {24.1f, 0, FFL_QUALITY_HIGH, 0},
                 {3, 9, FFL_QUALITY_HIGH, 0},       {11, 0, FFL_QUALITY_MEDIUM, 1},
                 {12.1f, 0, FFL_QUALITY_MEDIUM, 0}, {2, 0, FFL_QUALITY_LOW, 0},
                 {2, 0, FFL_QUALITY_LOWEST, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        look_at(0, 0, cases[i].distance, 0, 0, cases[i].looking_at_z);
        rig.view.quality = cases[i].quality;
        gl_calls.blits = 0;
        assert_ok(ffl_capture_opaque(rig.renderer, &rig.view));
        (void)draw_over();
        assert_int_equal(gl_calls.blits, cases[i].copies);
        assert_between(ffl_renderer_stats(rig.renderer).copied_pixels, cases[i].copies,
                       cases[i].copies * PIXELS / 20.0);
    }
}

static void it_fades_out_before_its_range_ends(void **state)
{
    (void)state;
    (void)place_near_fire();
    look_at(0, 0.4f, 10, 0, 0.4f, 0);
    assert_true(shimmer_on_pattern().most_darker > 0.03);
    look_at(0, 0.4f, 23.5f, 0, 0.4f, 0);
    assert_true(shimmer_on_pattern().most_darker < 0.002);
}

static void a_post_in_front_keeps_its_pixels_and_leaks_none(void **state)
{
    (void)state;
    const float magenta[3] = {1, 0, 1};
    (void)place_near_fire();
    for (int variant = 0; variant < 8; variant++) {
        rig_target(variant & 1 ? GL_RGBA8 : GL_RGBA16F, GL_DEPTH24_STENCIL8, variant & 2 ? 4 : 1);
        rig.view.lent_stencil_bits = variant & 4 ? 0x80 : 0;
        rig.view.time = 0.21 * variant;
        paint_pattern();
        paint_solid(120, 0, 9, SIDE, 0.6f, magenta);
        const picture *before = read_target();
        const picture *shot = draw_over();
        assert_true(change_between(before, shot).pixels > 5000);
        for (int i = 0; i < PIXELS; i++) {
            const float *pixel = shot->at[i / SIDE][i % SIDE];
            if (i % SIDE >= 120 && i % SIDE < 129)
                assert_memory_equal(pixel, magenta, sizeof magenta);
            else
                assert_near(pixel[0], pixel[1], 1e-4);
        }
    }
    /* Behind the fire, the same post does bend. */
    paint_pattern();
    paint_solid(120, 0, 9, SIDE, -2, magenta);
    assert_true(light_in(draw_over(), 120, 0, 9, SIDE, 1) > 1);
}

static void water_drawn_after_the_capture_keeps_its_colour(void **state)
{
    (void)state;
    (void)place_near_fire();
    for (int lent = 0; lent < 2; lent++) {
        rig.view.lent_stencil_bits = (uint8_t)lent;
        paint_pattern();
        assert_ok(ffl_capture_opaque(rig.renderer, &rig.view));
        glClearColor(0.02f, 0.2f, 0.6f, 0.5f);
        glClear(GL_COLOR_BUFFER_BIT);
        const picture *water = read_target();
        const picture *shot = draw_over();
        const change found = change_between(water, shot);
        assert_true(found.pixels > 5000 && found.most_darker < 0.081 && found.lowest_value == 0);
        for (int i = 0; i < PIXELS; i++)
            assert_near(shot->at[i / SIDE][i % SIDE][2] - shot->at[i / SIDE][i % SIDE][1], 0.4, 1e-3);
    }
    /* A capture serves one draw. */
    paint_clear(0.3f, 0.3f, 0.3f);
    const picture *flat = read_target();
    assert_true(largest_difference(flat, draw_over()) == 0);
}

static void only_a_lent_stencil_bit_is_touched_and_its_old_value_does_not_matter(void **state)
{
    (void)state;
    static uint8_t stencil[PIXELS];
    (void)place_near_fire();
    paint_pattern();
    const picture *expected = draw_over();
    for (int lent = 0; lent <= 0x0C; lent += 0x0C) {
        rig.view.lent_stencil_bits = (uint8_t)lent;
        paint_pattern();
        glClearStencil(0xA7);
        glClear(GL_STENCIL_BUFFER_BIT);
        assert_true(largest_difference(draw_over(), expected) < 1e-3);
        glReadPixels(0, 0, SIDE, SIDE, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil);
        for (int i = 0; i < PIXELS; i++)
            assert_int_equal(stencil[i] | lent, 0xA7 | lent);
    }
}

static void reversed_depth_gives_the_same_picture(void **state)
{
    (void)state;
    (void)place_near_fire();
    rig.view.parts_off = 0;
    const picture *shots[2];
    for (int reversed = 0; reversed < 2; reversed++) {
        rig.view.reversed_depth = reversed;
        rig.view.projection[10] *= reversed ? -1 : 1;
        rig.view.projection[14] *= reversed ? -1 : 1;
        paint_pattern();
        paint_solid(120, 0, 9, SIDE, 0.6f, (float[3]){1, 0, 1});
        shots[reversed] = draw_over();
    }
    assert_true(largest_difference(shots[0], shots[1]) < 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(it_darkens_and_brightens_within_its_bound_on_every_target),
        ART_TEST(fifty_layers_obey_the_same_bound_and_the_nearest_wins),
        ART_TEST(it_reaches_six_tenths_of_a_node_above_the_flame),
        ART_TEST(it_shows_from_straight_above),
        ART_TEST(no_copy_is_made_without_shimmer_in_view),
        ART_TEST(it_fades_out_before_its_range_ends),
        ART_TEST(a_post_in_front_keeps_its_pixels_and_leaks_none),
        ART_TEST(water_drawn_after_the_capture_keeps_its_colour),
        ART_TEST(only_a_lent_stencil_bit_is_touched_and_its_old_value_does_not_matter),
        ART_TEST(reversed_depth_gives_the_same_picture),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
