/* A number that is only just past its limit reads differently from the limit. */
#include "lights/lights_api.h"
#include "living/living_api.h"
#include "spread/spread_api.h"
#include "support/fixtures.h"

#define assert_invalid(call, words) assert_refused(call, FFL_ERROR_INVALID_ARGUMENT, words)

static float just_over(float limit)
{
    return nextafterf(limit, 2 * limit);
}

static void a_frame_just_too_short(void **state)
{
    (void)state;
    const ffl_hooks hooks = test_hooks();
    const ffl_frame frames[2] = {{{0, 0, 16, 16}, 0.00099999999}, {{0, 16, 16, 16}, 1}};
    const ffl_animation list = ffl_frame_list(frames, 2);
    ffl_layout layout;
    assert_refused(ffl_layout_fit(&list, 16, 32, &hooks, &layout), FFL_ERROR_BAD_ANIMATION,
                   "0.00099999999 s");
}

static void a_fire_just_out_of_range(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const struct {
        ffl_fire_desc desc;
        const char *words;
    } cases[] = {{{.position = {1e9 + 1}}, "is 1000000001; it must be within 1e+09"},
                 {{.position = {1e300}}, "is 1e+300;"},
                 {{.position = {NAN}}, "nan"},
                 {{.tint = {just_over(FFL_MAX_SIZE)}}, "is 10000.001;"},
                 {{.tint = {-0.1f}}, "is -0.1;"},
                 {{.intensity = just_over(1)}, "is 1.0000001;"},
                 {{.material = material, .shape.visual_scale = just_over(FFL_MAX_SIZE)}, "is 10000.001"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_invalid(ffl_fire_place(world, &cases[i].desc, NULL), cases[i].words);
    assert_invalid(
        ffl_fire_place_whole(world, &(ffl_fire_desc){0}, &(ffl_nature){.motion_gain = just_over(4)}, NULL),
        "is 4.0000005;");
}

static void a_setting_just_out_of_range(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    assert_invalid(ffl_world_advance(world, 1e12 + 1), "is 1000000000001;");
    assert_invalid(ffl_world_set_calm(world, just_over(1)), "is 1.0000001;");
    ffl_light_pool *pool = NULL;
    assert_invalid(ffl_light_pool_create(world, &(ffl_light_pool_desc){.hysteresis = 0.9999999f}, &pool),
                   "is 0.9999999;");
    ffl_spread *spread = NULL;
    assert_ok(ffl_spread_create(&(ffl_spread_desc){.hooks = test_hooks()}, &spread));
    assert_invalid(ffl_spread_set_weather(spread, &(ffl_spread_weather){.rain = just_over(1)}),
                   "is 1.0000001;");
    ffl_spread_destroy(spread);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_frame_just_too_short),
        TEST(a_fire_just_out_of_range),
        TEST(a_setting_just_out_of_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
