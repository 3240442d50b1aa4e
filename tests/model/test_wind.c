#include "model/wind_api.h"
#include "support/fixtures.h"

static double degrees(float speed, float diameter)
{
    return ffl_flame_tilt(speed, diameter) * 57.29577951;
}

static void the_tilt_has_the_published_values(void **state)
{
    (void)state;
    assert_near(degrees(3, 0.34f), 59.77, 0.01);
    assert_near(degrees(1, 0.2f), 47.52, 0.01);
    assert_near(degrees(0.1f, 0.34f), 13.03, 0.01);
    assert_near(degrees(1.4f, 0.1f), 55, 1); /* a torch at a walk */
    assert_near(degrees(0.5f, 0.1f), 40, 1);
    assert_near(degrees(30, 0.1f), 70, 1e-3);
    assert_near(degrees(3e38f, 3e38f), 70, 1e-3);
}

static void no_air_or_no_size_is_upright(void **state)
{
    (void)state;
    const float nothing[] = {0, -1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(nothing); i++) {
        assert_near(degrees(nothing[i], 1), 0, 0);
        assert_near(degrees(1, nothing[i]), 0, 0);
    }
}

static void gusts_are_gaussian_about_the_mean_and_last_their_time(void **state)
{
    (void)state;
    enum {
        SAMPLES = 40000
    };
    const ffl_wind wind = {{0, 2}, 0.25f, 3, 7};
    double mean = 0, along = 0, across = 0, fourth = 0, lagged = 0;
    for (int i = 0; i < SAMPLES; i++) {
        float now[2], later[2];
        ffl_wind_at(&wind, 1.37 * i, now);
        ffl_wind_at(&wind, 1.37 * i + 3, later);
        const double gust = now[1] - 2;
        mean += gust / SAMPLES;
        along += gust * gust / SAMPLES;
        across += now[0] * now[0] / SAMPLES;
        fourth += pow(gust, 4) / SAMPLES;
        lagged += gust * (later[1] - 2) / SAMPLES;
    }
    assert_near(mean, 0, 0.02);
    assert_near(sqrt(along), 0.5, 0.02);
    assert_near(sqrt(across), 0.5, 0.02);
    assert_near(fourth / (along * along), 3, 0.2);
    assert_near(lagged / along, exp(-1), 0.03);
}

static void gusts_follow_the_seed_and_stay_smooth_for_a_month(void **state)
{
    (void)state;
    ffl_wind wind = {{1, 0}, 0.25f, 0, 1};
    float first[2], second[2];
    for (int frame = 0; frame < 600; frame++) {
        ffl_wind_at(&wind, 2592000 + frame / 60.0, first);
        ffl_wind_at(&wind, 2592000 + (frame + 1) / 60.0, second);
        assert_near(first[0], second[0], 0.02);
    }
    ffl_wind_at(&wind, 5, first);
    wind.seed = 2;
    ffl_wind_at(&wind, 5, second);
    assert_true(first[0] != second[0]);
    wind.gustiness = 0;
    ffl_wind_at(&wind, 5, first);
    assert_true(first[0] == 1 && first[1] == 0);
    ffl_wind_at(&wind, NAN, first);
    assert_true(first[0] == 0);
}

static float felt_after(float seconds, int frames, float speed, float velocity)
{
    float felt[2] = {velocity, 0};
    for (int i = 0; i < frames; i++)
        ffl_velocity_smooth(felt, (float[2]){speed * seconds / (float)frames, 0}, seconds / (float)frames, 0);
    return felt[0];
}

static void a_carried_fire_feels_the_same_at_any_frame_rate(void **state)
{
    (void)state;
    assert_near(felt_after(0.15f, 3, 1.4f, 0), 1.4 * (1 - exp(-1)), 1e-4);
    assert_near(felt_after(0.15f, 36, 1.4f, 0), 1.4 * (1 - exp(-1)), 1e-4);
    /* It stands up again in about half a second. */
    assert_between(degrees(felt_after(1 / 3.0f, 20, 0, 1.4f), 0.1f), 15, 25);
    assert_between(degrees(felt_after(0.55f, 33, 0, 1.4f), 0.1f), 0, 10);
}

static void a_jump_makes_no_wind(void **state)
{
    (void)state;
    assert_between(felt_after(0.02f, 1, 39, 0), 4, 6);
    assert_near(felt_after(0.02f, 1, 41, 0), 0, 0);
    assert_near(felt_after(0, 1, 1, 2), 2, 0);
    assert_near(felt_after(0.02f, 1, NAN, 2), 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_tilt_has_the_published_values),
        TEST(no_air_or_no_size_is_upright),
        TEST(gusts_are_gaussian_about_the_mean_and_last_their_time),
        TEST(gusts_follow_the_seed_and_stay_smooth_for_a_month),
        TEST(a_carried_fire_feels_the_same_at_any_frame_rate),
        TEST(a_jump_makes_no_wind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
