#include "support/fixtures.h"

static ffl_ramp ramp_of(canvas art, ffl_animation animation)
{
    ffl_world *world = world_new();
    ffl_material_info info;
    assert_ok(ffl_material_get_info(world, material_new(world, art, animation), &info));
    return info.ramp;
}

static double mean_linear(int first_byte, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += linear_of(first_byte + 2 * i);
    return sum / count;
}

static void core_tip_and_range_come_from_all_frames(void **state)
{
    (void)state;
    /* Greys 10, 12 ... 248 over two frames: the darkest in the first, the brightest in the second. */
    const canvas art = canvas_new(8, 16);
    for (int i = 0; i < 120; i++)
        canvas_fill(art, i % 8, i / 8, 1, 1, (uint32_t)(10 + 2 * i) * 0x01010100U | 255);
    canvas_fill(art, 0, 15, 8, 1, 0xFFFFFF7FU); /* not opaque, so not measured */
    const ffl_ramp ramp = ramp_of(art, ffl_vertical_frames(1, 1, 1));
    assert_near(ramp.core[1], mean_linear(210, 20), 1e-5);
    assert_near(ramp.tip[1], mean_linear(10, 30), 1e-5);
    assert_near(ramp.luminance_low, linear_of(10 + 2 * 11), 1e-5);
    assert_near(ramp.luminance_high, linear_of(10 + 2 * 109), 1e-5);
}

static void brightness_is_luminance_so_cyan_art_ramps_in_cyan(void **state)
{
    (void)state;
    const canvas art = canvas_new(4, 3);
    canvas_fill(art, 0, 0, 4, 1, 0x0000FFFFU);
    canvas_fill(art, 0, 1, 4, 1, 0xC00000FFU);
    canvas_fill(art, 0, 2, 4, 1, 0x00A0A0FFU);
    const ffl_ramp ramp = ramp_of(art, STILL);
    assert_near(ramp.core[0], 0, 1e-6);
    assert_near(ramp.core[2], linear_of(0xA0), 1e-5);
    assert_near(ramp.tip[2], 1, 1e-5);
}

static void flat_and_nearly_empty_art_still_get_a_ramp(void **state)
{
    (void)state;
    const canvas art = canvas_new(4, 4);
    canvas_fill(art, 0, 0, 3, 1, GREY);
    const ffl_ramp sparse = ramp_of(art, STILL);
    assert_near(sparse.core[1], 0.85, 1e-6);
    assert_near(sparse.luminance_high, 0.6, 1e-6);
    canvas_fill(art, 0, 0, 4, 1, GREY);
    const ffl_ramp flat = ramp_of(art, STILL);
    assert_near(flat.core[0], linear_of(0xA0), 1e-5);
    assert_near(flat.luminance_high - flat.luminance_low, 0.02, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(core_tip_and_range_come_from_all_frames),
        TEST(brightness_is_luminance_so_cyan_art_ramps_in_cyan),
        TEST(flat_and_nearly_empty_art_still_get_a_ramp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
