#include "spread/lands.h"
#include "spread/reference.h"

static size_t compare_cells(const ffl_spread *spread, const grid *plain)
{
    size_t burning = 0;
    for (size_t i = 0; i < plain->count; i++) {
        int32_t p[3];
        grid_position(plain, i, p);
        const grid_cell got = grid_cell_of(cell_at(spread, p)), *wanted = &plain->cells[i];
        assert_int_equal(ffl__quantise(intensity_at(spread, p), FFL__FULL_INTENSITY), plain->intensity[i]);
        assert_int_equal(got.health, wanted->health);
        assert_int_equal(got.wetness >> 8, wanted->wetness >> 8);
        assert_int_equal(got.flags, wanted->flags);
        burning += plain->intensity[i] != 0;
    }
    assert_int_equal(info_of(spread).burning, burning);
    return burning;
}

static void follow_the_plain_scan(ffl_spread_desc desc)
{
    ffl_spread *spread = jumble_new(desc);
    grid plain = grid_new(*JUMBLE, desc.seed, &desc.rules);
    for (size_t i = 0; i < plain.count; i++) {
        int32_t p[3];
        grid_position(&plain, i, p);
        plain.cells[i] = grid_cell_of(jumble_palette()[jumble_id(p)]);
        if (intensity_at(spread, p) > 0)
            grid_light(&plain, i);
    }
    const ffl__packed_weather weathers[] = {{300, -150, 64, 0},  {300, -150, 64, 0}, {0, 0, 0, 0},
                                            {-200, 700, 0, 128}, {0, -900, 255, 0},  {50, 0, 0, 0}};
    size_t most = 0;
    for (size_t i = 0; i < COUNT_OF(weathers); i++) {
        const ffl__packed_weather c = weathers[i];
        ffl__laws_set_weather(&plain.laws, c);
        assert_ok(ffl_spread_set_weather(spread,
                                         &(ffl_spread_weather){{(float)c.wind_x / 100, (float)c.wind_z / 100},
                                                               (float)c.rain / 255,
                                                               (float)c.snow / 255}));
        run(spread, 131);
        while (plain.tick < info_of(spread).tick)
            grid_tick(&plain, true);
        const size_t burning = compare_cells(spread, &plain);
        most = burning > most ? burning : most;
    }
    assert_true(most > 300 && info_of(spread).burnt > 300);
    grid_free(&plain);
    ffl_spread_destroy(spread);
}

static void the_default_rules_match_a_plain_scan(void **state)
{
    (void)state;
    follow_the_plain_scan((ffl_spread_desc){.seed = 1});
}

static void the_scalar_path_matches_it(void **state)
{
    (void)state;
    follow_the_plain_scan((ffl_spread_desc){.seed = 2, .scalar = true});
}

static void a_fast_fire_with_many_embers_matches_it(void **state)
{
    (void)state;
    follow_the_plain_scan((ffl_spread_desc){
        .seed = 3ULL << 40,
        .rules = {.nodes_a_minute = 45, .embers_a_minute = 20, .seconds_to_dry = 4, .ticks_per_spread = 3}});
}

static void certain_ignition_through_faces_matches_it(void **state)
{
    (void)state;
    follow_the_plain_scan(
        (ffl_spread_desc){.rules = {.faces_only = true, .certain = true, .embers_a_minute = 5}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_default_rules_match_a_plain_scan),
        TEST(the_scalar_path_matches_it),
        TEST(a_fast_fire_with_many_embers_matches_it),
        TEST(certain_ignition_through_faces_matches_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
