#include "model/model_api.h"
#include "render/art_alone.h"

/* The pixel in the middle of a texel, under look_flat. */
static const float *texel_of(const picture *shot, int x, int y)
{
    return shot->at[64 + 8 * y + 4][64 + 8 * x + 4];
}

static double ease(double from, double to, double value)
{
    const double share = fmin(fmax((value - from) / (to - from), 0), 1);
    return share * share * (3 - 2 * share);
}

/* docs/flames.md's recipe for one channel of an inner texel, over a background. */
static double reference(const ffl_ramp *ramp, const uint8_t *art, double height, int channel, double behind)
{
    const double luminance =
        0.2126 * linear_of(art[0]) + 0.7152 * linear_of(art[1]) + 0.0722 * linear_of(art[2]);
    const double brightness =
        fmin(fmax((luminance - ramp->luminance_low) / (ramp->luminance_high - ramp->luminance_low), 0), 1);
    const double heat = fmin(fmax(1.1 * brightness + 0.12 - 0.3 * height, 0), 1);
    double color = linear_of(art[channel]);
    color += (ramp->tip[channel] - color) * 0.5 * (1 - ease(0, 0.35, heat));
    color += (0.65 * ramp->core[channel] + 0.35 - color) * 0.3 * ease(0.6, 1, heat);
    const double opacity = 0.65 + 0.32 * heat;
    return color * (0.75 + 2.05 * heat * heat) * opacity + behind * (1 - opacity);
}

static void inner_texels_are_whole_and_match_the_cpu_reference(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    for (int i = 0; i < 256; i++)
        canvas_fill(art, i % 16, i / 16, 1, 1, 0xFF0010FFU | (uint32_t)(i * 37 % 230) << 16);
    const ffl_material material = material_new(rig.world, art, STILL);
    ffl_material_info info;
    assert_ok(ffl_material_get_info(rig.world, material, &info));
    place(rig.world, material, quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = FFL_PART_SHIMMER | FFL_PART_FLICKER;
    paint_clear(0.1f, 0.2f, 0.9f);
    const picture *shot = draw_over();
    const double behind[3] = {0.1, 0.2, 0.9};
    for (int y = 8; y < 120; y++) {
        for (int x = 8; x < 120; x++) {
            const int row = y / 8;
            for (int channel = 0; channel < 3; channel++) {
                const double expected = reference(&info.ramp, art.pixels + 4 * (row * 16 + x / 8),
                                                  (15.5 - row) / 16, channel, behind[channel]);
                assert_near(shot->at[64 + y][64 + x][channel], expected, 0.006 + 0.015 * expected);
            }
        }
    }
}

static void the_core_is_bright_and_nearly_opaque_and_tips_let_a_third_through(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = FLAME_ALONE;
    const picture *dark = draw_on_black();
    paint_clear(1, 1, 1);
    const picture *light = draw_over();
    assert_near(texel_of(dark, 7, 13)[0], 2.8 * 0.97, 0.04);
    assert_near(texel_of(light, 7, 13)[2] - texel_of(dark, 7, 13)[2], 0.03, 0.01);
    assert_near(texel_of(light, 7, 4)[2] - texel_of(dark, 7, 4)[2], 0.35, 0.01);
    assert_near(texel_of(dark, 7, 4)[0], 0.75 * 0.65 * linear_of(0x90), 0.005);
}

static void an_edge_texel_fades_over_its_outer_half(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = FLAME_ALONE;
    const picture *shot = draw_on_black();
    const int edge = 64 + 8 * 3;
    const float whole = shot->at[164][edge + 12][0];
    for (int pixel = -4; pixel < 8; pixel++) {
        const double mask = fmin(0.5 + (pixel + 0.5) / 8, 1);
        assert_near(shot->at[164][edge + pixel][0] / whole, ease(0.45, 0.95, mask),
                    0.1); /* baked at quarter texels */
    }
}

static void each_flame_in_a_frame_cools_towards_its_own_top(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    canvas_fill(art, 1, 1, 5, 6, ORANGE);
    canvas_fill(art, 10, 9, 5, 6, ORANGE);
    place(rig.world, material_new(rig.world, art, STILL), quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = FLAME_ALONE;
    const picture *shot = draw_on_black();
    assert_true(texel_of(shot, 3, 5)[0] > 1.25 * texel_of(shot, 3, 2)[0]);
    for (int row = 1; row < 5; row++)
        assert_near(texel_of(shot, 3, 1 + row)[0], texel_of(shot, 12, 9 + row)[0], 1e-3);
}

static void the_halo_is_the_cores_colour_beyond_the_edge_and_only_adds(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    ffl_material_info info;
    assert_ok(ffl_material_get_info(rig.world, material, &info));
    const ffl_fire fire = place(rig.world, material, quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = HALO_ALONE;
    const picture *halo = draw_on_black();
    const float *beside = halo->at[164][64 + 8 * 3 - 2];
    assert_between(beside[0], 0.05, 0.3);
    assert_between(beside[1] / beside[0], 0.7 * info.ramp.core[1], info.ramp.core[1]);
    assert_true(texel_of(halo, 7, 13)[0] == 0);
    assert_true(texel_of(halo, 7, 16)[0] > 0.02); /* past the quad's own edge */
    assert_true(texel_of(halo, 7, 19)[0] == 0);

    assert_ok(ffl_fire_update(rig.world, fire, &(ffl_fire_desc){.material = material}));
    look_at(0.7f, 0.4f, 1.3f, 0, 0, 0);
    rig.view.parts_off = FFL_PART_SHIMMER | FFL_PART_HALO;
    paint_clear(0.9f, 0.9f, 0.9f);
    const picture *without = draw_over();
    rig.view.parts_off = FFL_PART_SHIMMER;
    paint_clear(0.9f, 0.9f, 0.9f);
    const picture *with = draw_over();
    for (int i = 0; i < 3 * PIXELS; i++)
        assert_true(with->at[i / 3 / SIDE][i / 3 % SIDE][i % 3] >=
                    without->at[i / 3 / SIDE][i / 3 % SIDE][i % 3]);
    assert_true(largest_difference(with, without) > 0.05);
}

static void the_drawn_flicker_follows_ffl_flicker(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    canvas_fill(art, 0, 0, 16, 16, ORANGE);
    place(rig.world, material_new(rig.world, art, STILL), quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = FLAME_ALONE;
    const picture *calm = draw_on_black();
    rig.view.parts_off = FFL_PART_HALO | FFL_PART_SHIMMER;
    for (int step = 0; step < 12; step++) {
        rig.view.time = 30 * 86400 + 59.5 + 0.09 * step;
        const picture *shot = draw_on_black();
        for (int row = 2; row < 14; row++) {
            const double expected =
                ffl_flicker(rig.view.time, ffl_phase_at((double[3]){0}), (15.5f - (float)row) / 16);
            const double red = texel_of(shot, 8, row)[0] / texel_of(calm, 8, row)[0] - 1;
            assert_near(red, expected, 0.025);
            assert_between((texel_of(shot, 8, row)[1] / texel_of(calm, 8, row)[1] - 1) / red, 1.3,
                           1.7); /* hotter, not only brighter */
        }
    }
}

static void pinning_the_clock_pins_every_pixel(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), ON_FLOOR, 0, 0, 0);
    look_at(0.5f, 0.5f, 1.5f, 0, 0.2f, 0);
    const double times[] = {7.25, 7.5, 7.25, 7.25 + 30 * 86400};
    const picture *shots[4];
    for (int i = 0; i < 4; i++) {
        rig.view.time = times[i];
        paint_pattern();
        shots[i] = draw_over();
    }
    assert_true(largest_difference(shots[0], shots[1]) > 0.05);
    assert_true(largest_difference(shots[0], shots[2]) == 0);
    assert_true(largest_difference(shots[0], shots[3]) == 0);
}

static float depth_at(int x, int y)
{
    float depth = 0;
    glReadPixels(x, SIDE - 1 - y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return depth;
}

static void flames_test_depth_and_only_the_cutout_writes_it(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    paint_solid(0, 0, 120, SIDE, 0.5f, (float[3]){0, 0, 1});
    const picture *shot = draw_over();
    assert_true(light_in(shot, 0, 0, 120, SIDE, 0) == 0 && texel_of(shot, 8, 13)[0] > 2);
    assert_true(depth_at(132, 172) == 1);

    rig.view.cutout = true;
    shot = draw_on_black();
    assert_true(depth_at(132, 172) < 1 && depth_at(70, 70) == 1);
    assert_near(texel_of(shot, 8, 13)[1], linear_of(0xD8), 0.01);
    assert_near(shot->at[164][64 + 8 * 3][0], linear_of(0x90), 0.01);
    assert_true(shot->at[164][64 + 8 * 3 - 1][0] == 0);
    assert_int_equal(ffl_renderer_stats(rig.renderer).shimmers, 0);
}

static void a_flame_wins_over_a_face_in_its_own_plane(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    const picture *alone = draw_on_black();
    paint_solid(0, 0, SIDE, SIDE, 2e-5f, (float[3]){0, 0, 0}); /* as a host's own matrices might round it */
    assert_true(largest_difference(draw_over(), alone) == 0);
}

static void flames_blend_back_to_front_whatever_the_order_of_placing(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    canvas_fill(art, 0, 0, 16, 16, GREY);
    const ffl_material material = material_new(rig.world, art, STILL);
    const ffl_shape quad = quad_shape(rig.world);
    ffl_fire fires[3];
    for (int i = 0; i < 3; i++)
        fires[i] = place(rig.world, material, quad, 0, 0, 0);
    rig.view.parts_off = FLAME_ALONE;
    const int orders[3][3] = {{0, 1, 2}, {2, 1, 0}, {1, 2, 0}};
    for (int order = 0; order < 3; order++) {
        for (int layer = 0; layer < 3; layer++) {
            ffl_fire_desc desc = {.material = material, .shape = quad, .position = {0, 0, -layer}};
            desc.tint[layer] = 1;
            assert_ok(ffl_fire_update(rig.world, fires[orders[order][layer]], &desc));
        }
        const float *pixel = texel_of(draw_on_black(), 8, 8);
        const double through = 1 - (0.65 + 0.32 * (0.55 + 0.12 - 0.3 * 7.5 / 16));
        assert_near(pixel[1] / pixel[0], through, 0.005);
        assert_near(pixel[2] / pixel[0], through * through, 0.005);
    }
}

static void a_dense_field_keeps_its_colours_on_float_and_eight_bit_targets(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    for (int x = 7; x < 16; x++)
        for (int z = 0; z < 9; z++)
            place(rig.world, material, ON_FLOOR, x, 1, z);
    look_at(11, 1.8f, -2.2f, 11, 1, 3);
    for (int eight_bit = 0; eight_bit < 2; eight_bit++) {
        rig_target(eight_bit ? GL_RGBA8 : GL_RGBA16F, GL_DEPTH24_STENCIL8, 1);
        const picture *shot = draw_on_black();
        int red = 0;
        int yellow = 0;
        int all = 0;
        for (int y = 116; y < 190; y++) {
            for (int x = 64; x < 192; x++, all++) {
                const float *pixel = shot->at[y][x];
                const double green_share =
                    eight_bit ? linear_of((int)(255 * pixel[1])) / linear_of((int)(255 * pixel[0]))
                              : pixel[1] / pixel[0];
                red += green_share < 0.35;
                yellow += green_share > 0.62;
                assert_true(pixel[0] < 3.6);
            }
        }
        assert_between((double)red / all, 0.25, 0.9);
        assert_between((double)yellow / all, 0.02, 0.3);
    }
}

static void an_eight_bit_target_rolls_off_and_does_not_clip_to_yellow(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = FLAME_ALONE;
    rig_target(GL_RGBA8, GL_DEPTH24_STENCIL8, 1);
    const picture *encoded = draw_on_black();
    const float *core = texel_of(encoded, 7, 13);
    assert_true(core[0] > 0.92 && core[1] < core[0] - 0.04 && core[2] < core[1]);
    assert_true(texel_of(encoded, 5, 13)[1] < core[1] - 0.2);

    rig_target(GL_SRGB8_ALPHA8, GL_DEPTH24_STENCIL8, 1);
    assert_true(largest_difference(draw_on_black(), encoded) < 0.005); /* the format alone converts nothing */
    rig.view.encoding = FFL_ENCODING_SRGB_HARDWARE;
    assert_near(texel_of(draw_on_black(), 7, 13)[1], core[1], 0.03);
    rig.view.encoding = FFL_ENCODING_LINEAR;
    assert_near(texel_of(draw_on_black(), 7, 13)[1], linear_of((int)(255 * core[1])), 0.05);
}

static void the_lower_tiers_keep_the_flame_and_halo(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), ON_FLOOR, 0, 0, 0);
    look_at(0.5f, 0.5f, 1.5f, 0, 0, 0);
    const picture *high = draw_on_black();
    rig.view.quality = FFL_QUALITY_LOW;
    assert_true(largest_difference(draw_on_black(), high) == 0);
    rig.view.parts_off = FFL_PART_FLICKER;
    const picture *low = draw_on_black();
    rig.view.quality = FFL_QUALITY_LOWEST;
    assert_near(total_light(draw_on_black()) / total_light(low), 1, 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(inner_texels_are_whole_and_match_the_cpu_reference),
        ART_TEST(the_core_is_bright_and_nearly_opaque_and_tips_let_a_third_through),
        ART_TEST(an_edge_texel_fades_over_its_outer_half),
        ART_TEST(each_flame_in_a_frame_cools_towards_its_own_top),
        ART_TEST(the_halo_is_the_cores_colour_beyond_the_edge_and_only_adds),
        ART_TEST(the_drawn_flicker_follows_ffl_flicker),
        ART_TEST(pinning_the_clock_pins_every_pixel),
        ART_TEST(flames_test_depth_and_only_the_cutout_writes_it),
        ART_TEST(a_flame_wins_over_a_face_in_its_own_plane),
        ART_TEST(flames_blend_back_to_front_whatever_the_order_of_placing),
        ART_TEST(a_dense_field_keeps_its_colours_on_float_and_eight_bit_targets),
        ART_TEST(an_eight_bit_target_rolls_off_and_does_not_clip_to_yellow),
        ART_TEST(the_lower_tiers_keep_the_flame_and_halo),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
