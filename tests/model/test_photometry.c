#include "model/photometry_api.h"
#include "support/fixtures.h"

static void black_bodies_match_the_cie_table(void **state)
{
    (void)state;
    /* Kelvin, x, y and cd/m2. */
    static const double table[][4] = {{1000, 0.6528, 0.3445, 2.687},
                                      {1200, 0.6250, 0.3675, 139.3},
                                      {1900, 0.5378, 0.4112, 2.417e5},
                                      {2856, 0.4475, 0.4074, 1.975e7},
                                      {6500, 0.3135, 0.3236, 3.073e9}};
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        float xyz[3];
        ffl_blackbody_xyz((float)table[i][0], xyz);
        const double sum = xyz[0] + xyz[1] + xyz[2];
        assert_near(xyz[0] / sum, table[i][1], 0.0002);
        assert_near(xyz[1] / sum, table[i][2], 0.0002);
        assert_near(ffl_blackbody_luminance((float)table[i][0]) / table[i][3], 1, 0.001);
    }
}

static void daylight_is_white_and_fire_is_orange(void **state)
{
    (void)state;
    float color[3];
    ffl_blackbody_color(6500, 0, color);
    assert_true(color[0] == 1 && color[1] > 0.93f && color[2] > 0.98f);
    ffl_blackbody_color(FFL_FIRE_KELVIN, 0, color);
    assert_true(color[0] == 1 && color[2] < 0.005f);
    assert_near(color[1], 0.233, 0.005);
}

static void white_balance_whitens_its_own_temperature(void **state)
{
    (void)state;
    float color[3];
    ffl_blackbody_color(2856, 2856, color);
    assert_true(color[0] == 1 && color[1] == 1 && color[2] == 1);
    ffl_blackbody_color(8000, 2856, color);
    assert_true(color[2] == 1 && color[0] < 0.2f && color[1] > color[0]);
    ffl_blackbody_color(1000, 2856, color);
    assert_true(color[0] == 1 && color[2] == 0);
}

static void retinting_keeps_the_hue(void **state)
{
    (void)state;
    float rim[3];
    float core[3];
    ffl_retint((float[3]){0.1f, 0.32f, 1}, rim, core);
    assert_true(rim[2] < 1 && rim[1] / rim[2] < 0.32f && rim[0] < rim[1]);
    assert_true(core[2] == 1 && core[1] > 0.32f && core[0] > 0.1f && core[0] < core[1]);
}

static void a_pool_gets_the_lux_that_was_asked_for(void **state)
{
    (void)state;
    assert_near(ffl_lumens_for_pool(1000, 4, 0.9f), 211240.7, 0.1);
    assert_near(ffl_lumens_for_pool(1, 0.2f, 0), 12.566, 0.001);
    /* Level ground meets the light at a slant: 3 up in 5. */
    assert_near(ffl_ground_lux(ffl_lumens_for_pool(100, 4, 3), 3, 4), 60, 0.001);
}

static void the_ground_ramp_passes_through_both_levels(void **state)
{
    (void)state;
    const float dim = ffl_ground_lux(5000, 1.5f, 6);
    const float bright = ffl_ground_lux(5000, 1.5f, 2);
    const ffl_ground_ramp ramp = ffl_ground_ramp_fit(5000, 1.5f, dim, bright);
    assert_near(ramp.peak * (1 - 2 / ramp.radius), bright, 0.001);
    assert_near(ramp.peak * (1 - 6 / ramp.radius), dim, 0.001);
    static const float none[][4] = {{5000, 0, 1, 10}, {5000, 1, 10, 10}, {5000, 1, 1, 400}, {5000, 1, 0, 10}};
    for (size_t i = 0; i < COUNT_OF(none); i++) {
        const ffl_ground_ramp empty = ffl_ground_ramp_fit(none[i][0], none[i][1], none[i][2], none[i][3]);
        assert_true(empty.peak == 0 && empty.radius == 0);
    }
}

static void key_fill_and_stops(void **state)
{
    (void)state;
    assert_near(ffl_fill_for(1000, FFL_MOON_KEY), 250, 0);
    assert_near(ffl_stops(ffl_key_to_fill(1000, 125)), 3, 1e-6);
    assert_near(ffl_stops(0.5f), -1, 1e-6);
}

static void any_input_gives_a_finite_result(void **state)
{
    (void)state;
    const float odd[] = {NAN, INFINITY, -INFINITY, -1, 0, 1e-38f, 1, 150, 3e38f};
    const size_t count = COUNT_OF(odd);
    for (size_t i = 0; i < count * count * count; i++) {
        const float in[3] = {odd[i % count], odd[i / count % count], odd[i / count / count]};
        const ffl_ground_ramp ramp = ffl_ground_ramp_fit(in[0], in[1], 0.5f, in[2]);
        float out[16] = {ramp.peak,
                         ramp.radius,
                         ffl_lumens_for_pool(in[0], in[1], in[2]),
                         ffl_ground_lux(in[0], in[1], in[2]),
                         ffl_key_to_fill(in[0], in[1]),
                         ffl_stops(in[0]),
                         ffl_blackbody_luminance(in[0])};
        ffl_blackbody_color(in[0], in[1], out + 7);
        ffl_retint(in, out + 10, out + 13);
        for (size_t k = 0; k < COUNT_OF(out); k++)
            assert_true(isfinite(out[k]));
    }
    ffl_blackbody_color(1900, 0, NULL);
    ffl_blackbody_xyz(1900, NULL);
    ffl_retint(NULL, NULL, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(black_bodies_match_the_cie_table),
        TEST(daylight_is_white_and_fire_is_orange),
        TEST(white_balance_whitens_its_own_temperature),
        TEST(retinting_keeps_the_hue),
        TEST(a_pool_gets_the_lux_that_was_asked_for),
        TEST(the_ground_ramp_passes_through_both_levels),
        TEST(key_fill_and_stops),
        TEST(any_input_gives_a_finite_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
