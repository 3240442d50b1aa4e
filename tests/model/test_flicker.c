#include "model/model_api.h"
#include "support/fixtures.h"

#define TURN 6.283185307179586

/* The size and angle of one rate in a minute of flicker. */
static double wave_size(float height, int cycles_a_minute, double *angle)
{
    enum {
        SAMPLES = 3000
    };
    double sine = 0;
    double cosine = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const double value = ffl_flicker(60.0 * i / SAMPLES, 77, height);
        sine += value * sin(TURN * cycles_a_minute * i / SAMPLES);
        cosine += value * cos(TURN * cycles_a_minute * i / SAMPLES);
    }
    *angle = atan2(cosine, sine);
    return 2 * hypot(sine, cosine) / SAMPLES;
}

static void three_waves_climb_and_grow_towards_the_tip(void **state)
{
    (void)state;
    const int rates[3] = {59, 113, 167};
    const double sizes[3] = {0.09, 0.05, 0.03};
    double lower = 0;
    double upper = 0;
    for (int i = 0; i < 3; i++) {
        assert_near(wave_size(1, rates[i], &upper), sizes[i], 1e-4);
        assert_near(wave_size(0, rates[i], &lower), 0.35 * sizes[i], 1e-4);
        (void)wave_size(0.1f, rates[i], &upper);
        assert_between(remainder(lower - upper, TURN), 0.2, 1); /* a crest comes later higher up */
    }
    assert_near(wave_size(1, 60, &upper), 0, 1e-4);
}

static double largest_step(double from)
{
    double largest = 0;
    for (int frame = 0; frame < 3600; frame++)
        largest = fmax(largest, fabsf(ffl_flicker(from + (frame + 1) / 60.0, 5, 1) -
                                      ffl_flicker(from + frame / 60.0, 5, 1)));
    return largest;
}

static void it_is_as_smooth_across_the_wrap_and_after_a_month(void **state)
{
    (void)state;
    assert_between(largest_step(0), 0.01, 0.03);
    assert_near(largest_step(30), largest_step(0), 1e-5);
    assert_near(largest_step(30 * 86400 + 30), largest_step(0), 1e-5);
    assert_near(largest_step(-30), largest_step(0), 1e-5);
}

static double correlation(const double a[3], const double b[3])
{
    double product = 0;
    double power = 0;
    for (int i = 0; i < 400; i++) {
        const double first = ffl_flicker(0.15 * i, ffl_phase_at(a), 1);
        product += first * ffl_flicker(0.15 * i, ffl_phase_at(b), 1);
        power += first * first;
    }
    return product / power;
}

static void neighbours_are_uncorrelated_across_chunk_borders_too(void **state)
{
    (void)state;
    const double starts[] = {3, 15, -1, 30000015};
    for (size_t start = 0; start < COUNT_OF(starts); start++) {
        for (int axis = 0; axis < 6; axis++) {
            double sum = 0;
            for (int pair = 0; pair < 300; pair++) {
                double a[3] = {pair, 2 * pair, -pair};
                double b[3] = {pair, 2 * pair, -pair};
                a[axis % 3] = starts[start];
                b[axis % 3] = starts[start] + (axis < 3 ? 1 : 16);
                sum += correlation(a, b);
            }
            assert_near(sum / 300, 0, 0.11);
        }
    }
    assert_near(correlation((double[3]){1.4, 0, -0.0}, (double[3]){0.6, 0.2, 0}), 1,
                1e-9); /* the same node */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(three_waves_climb_and_grow_towards_the_tip),
        TEST(it_is_as_smooth_across_the_wrap_and_after_a_month),
        TEST(neighbours_are_uncorrelated_across_chunk_borders_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
