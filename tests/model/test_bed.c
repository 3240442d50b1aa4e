#include "model/bed_api.h"
#include "support/fixtures.h"

static void heat_moves_every_temperature_alike(void **state)
{
    (void)state;
    const double stops[3] = {950, 1020, 1300};
    for (int i = 0; i < 3; i++) {
        assert_near(ffl_bed_kelvin((float)i / 2, 1), stops[i], 1e-3);
        assert_near(ffl_bed_kelvin((float)i / 2, 0.5f), stops[i] - 225, 1e-3);
    }
    assert_near(ffl_bed_kelvin(NAN, -3), 500, 0);
}

static void a_bed_warms_quickly_and_cools_slowly(void **state)
{
    (void)state;
    assert_near(ffl_bed_heat(0, true, 4, 0), 1 - exp(-1), 1e-6);
    assert_near(ffl_bed_heat(1, false, 60, 0), exp(-1), 1e-6);
    assert_near(ffl_bed_heat(1, false, 12, 6), exp(-2), 1e-6);
    assert_near(ffl_bed_heat(ffl_bed_heat(1, false, 20, 0), false, 40, 0), exp(-1), 1e-6);
    assert_near(ffl_bed_heat(1, false, 3e38f, 1e-30f), 0, 0);
    assert_near(ffl_bed_heat(0.5f, false, NAN, 0), 0.5, 0);
}

static void the_field_is_coals_six_centimetres_across_with_ash_between(void **state)
{
    (void)state;
    enum {
        SAMPLES = 20000
    };
    int coals = 0, hot = 0, ash = 0, differing = 0;
    float before = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const float x = (float)i / 1000 - 10;
        const float field = ffl_bed_field(x, 0.013f * x, 5);
        assert_between(field, 0, 1);
        coals += before < 0.01f && field >= 0.01f;
        hot += field > 0.7f;
        ash += field < 0.1f;
        differing += field != ffl_bed_field(x, 0.013f * x, 6);
        before = field;
    }
    assert_between(20.0 / coals, 0.04, 0.08);
    assert_between((double)hot / SAMPLES, 0.05, 0.25);
    assert_between((double)ash / SAMPLES, 0.2, 0.5);
    assert_true(differing > SAMPLES * 9 / 10);
    assert_between(ffl_bed_field(NAN, 3e38f, 0), 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(heat_moves_every_temperature_alike),
        TEST(a_bed_warms_quickly_and_cools_slowly),
        TEST(the_field_is_coals_six_centimetres_across_with_ash_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
