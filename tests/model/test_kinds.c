#include "model/kinds_api.h"
#include "support/fixtures.h"

static void each_kind_puts_one_lux_at_its_reach(void **state)
{
    (void)state;
    const double diameters[] = {0.013, 0.04, 0.1, 0.34, 0.8, 3};
    const double reaches[] = {1, 1.5, 2, 4, 5, 9};
    for (int i = 0; i < 6; i++) {
        const ffl_traits traits = ffl_kind_traits((ffl_kind)(FFL_KIND_CANDLE + i));
        assert_near(traits.diameter, diameters[i], 1e-6);
        assert_near(traits.reach, reaches[i], 0);
        assert_near(traits.lumens / (12.56637 * (pow(traits.reach, 2) + pow(traits.height / 2, 2))), 1, 1e-3);
    }
    assert_string_equal(ffl_kind_name(FFL_KIND_BRAZIER), "brazier");
    assert_null(ffl_kind_name((ffl_kind)7));
    assert_near(ffl_kind_traits((ffl_kind)-1).height, 0, 0);
}

static void a_flame_is_taken_for_a_kind_of_its_size(void **state)
{
    (void)state;
    assert_int_equal(ffl_kind_for_size(0.32f, 0.31f), FFL_KIND_CANDLE); /* four on a block */
    assert_int_equal(ffl_kind_for_size(0.2f, 0.35f), FFL_KIND_TORCH);
    assert_int_equal(ffl_kind_for_size(0.4f, 1), FFL_KIND_BRAZIER);
    assert_int_equal(ffl_kind_for_size(1, 1), FFL_KIND_CAMPFIRE);
    assert_int_equal(ffl_kind_for_size(3, 2), FFL_KIND_BONFIRE);
    assert_int_equal(ffl_kind_for_size(NAN, 1), FFL_KIND_CANDLE);
}

static void tongues_make_a_mound_on_their_bed(void **state)
{
    (void)state;
    const ffl_traits traits = ffl_kind_traits(FFL_KIND_BONFIRE);
    for (uint32_t seed = 0; seed < 50; seed++) {
        assert_near(ffl_tongue_at(&traits, 0, seed).height, traits.height, 0);
        double middle[2] = {0, 0};
        for (int32_t i = 1; i < traits.tongues; i++) {
            const ffl_tongue tongue = ffl_tongue_at(&traits, i, seed);
            const double away = hypotf(tongue.x, tongue.z);
            assert_between(away, 0.1, traits.tongue_spread / 2 + 1e-5);
            assert_between(tongue.height, 0.3, fmin(3 * away + 1e-5, 0.9 * traits.height));
            middle[0] += tongue.x / 8;
            middle[1] += tongue.z / 8;
        }
        assert_between(hypot(middle[0], middle[1]), 0, 0.2);
    }
    assert_near(ffl_tongue_at(&traits, 9, 0).height, 0, 0);
    assert_near(ffl_tongue_at(NULL, 0, 0).height, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_kind_puts_one_lux_at_its_reach),
        TEST(a_flame_is_taken_for_a_kind_of_its_size),
        TEST(tongues_make_a_mound_on_their_bed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
