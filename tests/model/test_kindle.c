#include "model/kindle_api.h"
#include "support/fixtures.h"

static void a_fire_flares_and_settles_at_one(void **state)
{
    (void)state;
    assert_near(ffl_kindle_gain(-1), 0, 0);
    assert_near(ffl_kindle_gain(0), 0, 0);
    assert_near(ffl_kindle_gain(0.3f), 0.85, 1e-6);
    assert_near(ffl_kindle_gain(0.461f), 1.00903, 1e-5);
    for (int ms = 0; ms < 700; ms++)
        assert_between(ffl_kindle_gain((float)ms / 1000), 0, 1.00904);
    assert_near(ffl_kindle_gain(0.6f), 1, 0);
    assert_near(ffl_kindle_gain(NAN), 1, 0);
}

static void a_snuffed_fire_only_falls_and_ends_at_zero(void **state)
{
    (void)state;
    assert_near(ffl_snuff_gain(0), 1, 0);
    assert_near(ffl_snuff_gain(0.3f), 0.84375, 1e-6);
    assert_near(ffl_snuff_gain(0.6f), 0.5, 1e-6);
    for (int step = 0; step < 130; step++)
        assert_true(ffl_snuff_gain((float)(step + 1) / 100) <= ffl_snuff_gain((float)step / 100));
    assert_near(ffl_snuff_gain(1.2f), 0, 0);
    assert_near(ffl_snuff_gain(NAN), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_fire_flares_and_settles_at_one),
        TEST(a_snuffed_fire_only_falls_and_ends_at_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
