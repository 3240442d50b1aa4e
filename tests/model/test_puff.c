#include "model/puff_api.h"
#include "support/fixtures.h"

enum {
    SAMPLES = 6000
};

static double size_of_rate(float diameter, int cycles_a_minute)
{
    double parts[2] = {0, 0};
    for (int i = 0; i < SAMPLES; i++) {
        const double angle = 6.283185307179586 * cycles_a_minute * i / SAMPLES;
        const double gain = ffl_puff(60.0 * i / SAMPLES, 5, diameter, 0.2f);
        parts[0] += gain * sin(angle);
        parts[1] += gain * cos(angle);
    }
    return 2 * hypot(parts[0], parts[1]) / SAMPLES;
}

static void the_rate_follows_the_puffing_law(void **state)
{
    (void)state;
    assert_near(ffl_puff_rate(0.34f), 2.572, 0.001);
    assert_near(ffl_puff_rate(3), 0.866, 0.001);
    assert_near(ffl_puff_rate(0), 15, 1e-5);
    assert_near(ffl_puff_rate(NAN), 15, 1e-5);
    /* 154.3 and 262.4 cycles a minute, rounded. */
    assert_near(size_of_rate(0.34f, 154), 0.1, 1e-4);
    assert_near(size_of_rate(0.34f, 262), 0.1, 1e-4);
    assert_near(size_of_rate(0.34f, 155), 0, 1e-4);
}

static void it_stays_below_the_base_and_has_the_stated_mean(void **state)
{
    (void)state;
    /* Asked, and in effect. */
    const float depths[][2] = {{0.15f, 0.15f}, {0.3f, 0.3f}, {9, 0.5f}, {-1, 0}, {NAN, 0.15f}};
    for (size_t k = 0; k < COUNT_OF(depths); k++) {
        double sum = 0;
        double lowest = 1;
        double highest = 0;
        for (int i = 0; i < SAMPLES; i++) {
            const double gain = ffl_puff(60.0 * i / SAMPLES, 9, 0.8f, depths[k][0]);
            sum += gain;
            lowest = fmin(lowest, gain);
            highest = fmax(highest, gain);
        }
        assert_near(sum / SAMPLES, 1 - depths[k][1], 1e-4);
        assert_near(ffl_puff_mean(depths[k][0]), 1 - depths[k][1], 1e-6);
        assert_between(lowest, 1 - 2 * depths[k][1] - 1e-6, 1 - 2 * depths[k][1] + 0.01);
        assert_between(highest, 0.99, 1 + 1e-6);
    }
}

static void it_repeats_each_minute_and_differs_by_phase(void **state)
{
    (void)state;
    assert_near(ffl_puff(30 * 86400 + 1.23, 4, 0.1f, 0.3f), ffl_puff(1.23, 4, 0.1f, 0.3f), 1e-4);
    assert_near(ffl_puff(59.99999, 4, 0.1f, 0.3f), ffl_puff(0, 4, 0.1f, 0.3f), 1e-3);
    assert_true(fabsf(ffl_puff(1, 4, 0.1f, 0.3f) - ffl_puff(1, 5, 0.1f, 0.3f)) > 1e-3f);
    assert_near(ffl_puff(INFINITY, 4, 0.1f, 0.3f), 0.7, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_rate_follows_the_puffing_law),
        TEST(it_stays_below_the_base_and_has_the_stated_mean),
        TEST(it_repeats_each_minute_and_differs_by_phase),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
