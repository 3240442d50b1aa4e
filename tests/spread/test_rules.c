#include "spread/lands.h"

static ffl_spread *lone_cell(ffl_spread_cell cell)
{
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_filled(spread, ONE_CHUNK, PRESET(AIR));
    put(spread, BOX(8, 8, 8, 1, 1, 1), cell);
    assert_ok(ffl_spread_ignite(spread, AT(8, 8, 8)));
    return spread;
}

static float grown(ffl_spread_cell cell, float rain, float snow)
{
    ffl_spread *spread = lone_cell(cell);
    assert_ok(ffl_spread_set_weather(spread, &(ffl_spread_weather){{0}, rain, snow}));
    run(spread, 15);
    const float intensity = intensity_at(spread, AT(8, 8, 8));
    ffl_spread_destroy(spread);
    return intensity;
}

/* Mean seconds for fire to run along ten steps of grass. */
static double seconds_along(int dx, int dy, float wind, ffl_spread_rules rules)
{
    int ticks = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        ffl_spread *spread = spread_new((ffl_spread_desc){.seed = seed, .rules = rules});
        load_filled(spread, BOX(-16, -16, 0, 32, 32, 16), PRESET(AIR));
        for (int i = 0; i <= 10; i++)
            put(spread, BOX(i * dx, i * dy, 0, 1, 1, 1), (ffl_spread_cell){100, 1, 0, 0});
        blow(spread, wind, 0, 0);
        assert_ok(ffl_spread_ignite(spread, AT(0, 0, 0)));
        for (; intensity_at(spread, AT(10 * dx, 10 * dy, 0)) <= 0; ticks++) {
            assert_true(info_of(spread).burning);
            run(spread, 1);
        }
        ffl_spread_destroy(spread);
    }
    return ticks / (20.0 * SECONDS);
}

static void fire_grows_on_fuel_then_fades_and_leaves_air(void **state)
{
    (void)state;
    ffl_spread *spread = lone_cell((ffl_spread_cell){10, 1, 0, FFL_CELL_SOLID});
    assert_near(intensity_at(spread, AT(8, 8, 8)), 0.1, 0.001);
    run(spread, 3 * SECONDS / 2);
    assert_near(intensity_at(spread, AT(8, 8, 8)), 1, 0);
    run(spread, 10 * SECONDS);
    assert_near(cell_at(spread, AT(8, 8, 8)).health, 0, 0);
    assert_between(intensity_at(spread, AT(8, 8, 8)), 0.4, 0.7);
    assert_between(burn_out(spread, 5), 0.8, 1.4);
    assert_int_equal(cell_at(spread, AT(8, 8, 8)).flags, 0);
    assert_int_equal(info_of(spread).burnt, 1);
    ffl_spread_destroy(spread);
}

static void flammability_speeds_growth_and_wetness_rain_and_snow_slow_it(void **state)
{
    (void)state;
    const ffl_spread_cell open = {10, 1, 0, FFL_CELL_SKY}, covered = {10, 1, 0, 0};
    const float dry = grown(open, 0, 0);
    assert_near(dry, 0.6, 0.01);
    assert_between(grown((ffl_spread_cell){10, 0.4f, 0, 0}, 0, 0), 0.3, 0.4);
    assert_between(grown((ffl_spread_cell){10, 1, 0.3f, 0}, 0, 0), 0.25, 0.35);
    assert_between(grown(open, 0.5f, 0), 0.2, 0.3);
    assert_between(grown(open, 0, 0.5f), 0.4, 0.5);
    assert_near(grown(covered, 1, 1), dry, 0);
}

static void a_downpour_ends_a_fire_in_seconds_and_water_at_once(void **state)
{
    (void)state;
    for (int way = 0; way < 4; way++) {
        ffl_spread *spread = lone_cell(with_flags(PRESET(WOOD), FFL_CELL_SKY));
        run(spread, 5 * SECONDS);
        if (way == 0)
            blow(spread, 0, 0, 1);
        else if (way == 1)
            put(spread, BOX(8, 9, 8, 1, 1, 1), PRESET(WATER));
        else if (way == 2)
            assert_ok(ffl_spread_pour(spread, ONE_CHUNK, 1));
        else
            assert_ok(ffl_spread_extinguish(spread, BOX(-1000, 8, 8, 5000, 1, 1)));
        assert_between(burn_out(spread, 20), way ? 0 : 2, way ? 0.3 : 10);
        assert_true(cell_at(spread, AT(8, 8, 8)).health > 25);
        assert_ok(ffl_spread_ignite(spread, AT(8, 8, 8)));
        assert_int_equal(info_of(spread).burning, way == 3);
        ffl_spread_destroy(spread);
    }
}

static void water_in_a_chunk_that_loads_later_puts_fire_out(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_meadow(spread, ONE_CHUNK, PRESET(WOOD));
    assert_ok(ffl_spread_ignite(spread, AT(0, 0, 4)));
    run(spread, 2 * SECONDS);
    load_filled(spread, BOX(-16, 0, 0, 16, 16, 16), PRESET(WATER));
    assert_between(burn_out(spread, 1), 0.05, 0.15);
    ffl_spread_destroy(spread);
}

static void fire_passes_only_from_above_four_tenths_and_only_at_a_try(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new(
        (ffl_spread_desc){.rules = {.certain = true, .seconds_to_grow = 10, .ticks_per_spread = 8}});
    load_meadow(spread, ONE_CHUNK, PRESET(GRASS));
    put(spread, BOX(7, 0, 8, 1, 1, 1), (ffl_spread_cell){10, 0, 0, 0});
    put(spread, BOX(9, 0, 8, 1, 1, 1), (ffl_spread_cell){10, 1, 0.6f, 0});
    put(spread, BOX(8, 0, 9, 1, 1, 1), (ffl_spread_cell){0, 1, 0, 0});
    assert_ok(ffl_spread_ignite(spread, AT(8, 0, 8)));
    while (intensity_at(spread, AT(8, 0, 8)) <= 0.4f || info_of(spread).tick % 8) {
        assert_int_equal(info_of(spread).burning, 1);
        run(spread, 1);
    }
    assert_int_equal(info_of(spread).burning, 1 + 8 - 3);
    ffl_spread_destroy(spread);
}

static void fire_climbs_faster_than_it_creeps_and_runs_uphill_and_with_the_wind(void **state)
{
    (void)state;
    const ffl_spread_rules usual = {0};
    const double level = seconds_along(1, 0, 0, usual);
    assert_near(seconds_along(0, 1, 0, usual) / level, 1 / 3.0, 0.05);
    assert_near(seconds_along(0, -1, 0, usual) / level, 2, 0.2);
    assert_between(seconds_along(1, 1, 0, usual) / level, 0.6, 0.75);
    assert_near(seconds_along(1, 0, 2, usual) / level, 1 / 2.2, 0.05);
    assert_between(seconds_along(-1, 0, 2, usual) / level, 2, 4);
    assert_near(seconds_along(0, 1, 0, (ffl_spread_rules){.climb = 1}) / level, 1, 0.1);
    assert_near(seconds_along(1, 0, 0, (ffl_spread_rules){.nodes_a_minute = 10}) / level, 2, 0.05);
}

static void the_front_moves_at_the_stated_nodes_a_minute(void **state)
{
    (void)state;
    for (int speed = 10; speed <= 80; speed *= 2) {
        ffl_spread *spread = spread_new((ffl_spread_desc){.rules = {.nodes_a_minute = (float)speed}});
        load_meadow(spread, BOX(-48, 0, -48, 96, 16, 96), (ffl_spread_cell){1000, 1, 0, 0});
        assert_ok(ffl_spread_ignite(spread, AT(0, 0, 0)));
        run(spread, 40 * 60 * SECONDS / speed);
        assert_near(sqrt((double)info_of(spread).burning / 3.14159), 40, 3);
        ffl_spread_destroy(spread);
    }
}

static void fire_dries_its_neighbour_until_it_catches(void **state)
{
    (void)state;
    ffl_spread *spread = lone_cell(PRESET(COAL));
    put(spread, BOX(9, 8, 8, 2, 1, 1), (ffl_spread_cell){10, 1, 1, 0});
    run(spread, 14 * SECONDS);
    assert_between(cell_at(spread, AT(9, 8, 8)).wetness, 0.53, 0.6);
    assert_near(cell_at(spread, AT(10, 8, 8)).wetness, 1, 0);
    assert_int_equal(info_of(spread).burning, 1);
    run(spread, 40 * SECONDS);
    assert_true(cell_at(spread, AT(9, 8, 8)).health < 10);
    ffl_spread_destroy(spread);
}

static bool crosses_a_gap(float wind, uint32_t flags, bool wall)
{
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_meadow(spread, BOX(0, 0, 0, 32, 16, 32), with_flags(PRESET(GRASS), flags));
    put(spread, BOX(12, 0, 0, 4, wall ? 6 : 1, 32), PRESET(STONE));
    blow(spread, wind, 0, 0);
    for (int z = 0; z < 32; z++)
        assert_ok(ffl_spread_ignite(spread, AT(0, 0, z)));
    burn_out(spread, 600);
    const bool crossed = info_of(spread).burnt > 12 * 32;
    ffl_spread_destroy(spread);
    return crossed;
}

static void embers_ride_the_wind_over_a_gap_but_not_through_a_wall(void **state)
{
    (void)state;
    assert_true(crosses_a_gap(6, FFL_CELL_EMBERS, false));
    assert_false(crosses_a_gap(6, FFL_CELL_EMBERS, true));
    assert_false(crosses_a_gap(0, FFL_CELL_EMBERS, false));
    assert_false(crosses_a_gap(6, 0, false));
}

static void fire_does_not_leak_through_a_diagonal_wall(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_meadow(spread, ONE_CHUNK, PRESET(GRASS));
    for (int i = 0; i < 16; i++)
        put(spread, BOX(i, 0, i, 1, 1, 1), PRESET(STONE));
    assert_ok(ffl_spread_ignite(spread, AT(9, 0, 3)));
    burn_out(spread, 200);
    assert_int_equal(info_of(spread).burnt, 15 * 16 / 2);
    ffl_spread_destroy(spread);
}

static void an_eternal_fire_outlasts_an_hour_of_rain_but_not_water(void **state)
{
    (void)state;
    ffl_spread *spread = lone_cell(with_flags(PRESET(ETERNAL), FFL_CELL_SKY));
    blow(spread, 0, 0, 1);
    run(spread, 3600 * SECONDS);
    assert_near(intensity_at(spread, AT(8, 8, 8)), 1, 0);
    assert_near(cell_at(spread, AT(8, 8, 8)).health, PRESET(ETERNAL).health, 0);
    put(spread, BOX(9, 8, 8, 1, 1, 1), PRESET(GRASS));
    run(spread, 60 * SECONDS);
    assert_int_equal(info_of(spread).burnt, 1);
    assert_ok(ffl_spread_pour(spread, ONE_CHUNK, 1));
    assert_between(burn_out(spread, 1), 0, 0.3);
    ffl_spread_destroy(spread);
}

static void damage_is_collected_taken_once_and_written_back(void **state)
{
    (void)state;
    ffl_spread *spread = lone_cell(PRESET(WOOD));
    run(spread, 10 * SECONDS);
    ffl_spread_damage taken[2];
    size_t count = 0;
    assert_ok(ffl_spread_take_damage(spread, taken, 2, &count));
    assert_int_equal(count, 1);
    assert_memory_equal(taken[0].position, AT(8, 8, 8), sizeof taken[0].position);
    assert_between(taken[0].damage, 8.5, 9.5);
    assert_near(taken[0].damage + taken[0].health, 40, 1e-4);
    assert_ok(ffl_spread_take_damage(spread, taken, 2, &count));
    assert_int_equal(count, 0);
    /* The host repairs it, a second after it took the damage. */
    run(spread, SECONDS);
    assert_ok(ffl_spread_set_fuel(spread, AT(8, 8, 8), 100, 1));
    assert_near(cell_at(spread, AT(8, 8, 8)).flammability, 1, 0);
    assert_ok(ffl_spread_take_damage(spread, taken, 2, &count));
    assert_near(taken[0].damage, 1, 0.11);
    assert_near(taken[0].health, 99, 0.11);
    ffl_spread_destroy(spread);
}

static void small_batches_reach_every_cell_and_add_up_to_what_burnt(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_meadow(spread, BOX(0, 0, 0, 32, 16, 16), PRESET(WOOD));
    for (int i = 0; i < 512; i++)
        assert_ok(ffl_spread_ignite(spread, AT(i % 32, 0, i / 32)));
    float totals[512] = {0};
    for (size_t count = 1; count || info_of(spread).burning;) {
        run(spread, 1);
        ffl_spread_damage taken[16];
        assert_ok(ffl_spread_take_damage(spread, taken, COUNT_OF(taken), &count));
        for (size_t i = 0; i < count; i++) {
            totals[taken[i].position[2] * 32 + taken[i].position[0]] += taken[i].damage;
            assert_true(taken[i].damage < 3);
        }
    }
    for (int i = 0; i < 512; i++)
        assert_near(totals[i], 40, 1e-3);
    ffl_spread_destroy(spread);
}

static void a_box_gives_its_highest_intensity_and_passes_over_what_is_not_loaded(void **state)
{
    (void)state;
    ffl_spread *spread = lone_cell(PRESET(WOOD));
    run(spread, 5 * SECONDS);
    put(spread, BOX(0, 0, 0, 1, 1, 1), PRESET(WOOD));
    assert_ok(ffl_spread_ignite(spread, AT(0, 0, 0)));
    float highest = -1;
    assert_ok(ffl_spread_get_intensity(spread, BOX(-20, -20, -20, 29, 29, 29), &highest));
    assert_near(highest, 1, 0);
    assert_ok(ffl_spread_get_intensity(spread, BOX(-20, -20, -20, 29, 28, 29), &highest));
    assert_near(highest, 0.1, 0.001);
    assert_ok(ffl_spread_get_intensity(spread, BOX(1, 0, 0, 7, 99, 99), &highest));
    assert_near(highest, 0, 0);
    ffl_spread_destroy(spread);
}

static void luanti_groups_become_cells(void **state)
{
    (void)state;
    const ffl_spread_cell log = ffl_spread_cell_from_groups((ffl_spread_groups){2, 5, 5, 0, true});
    const ffl_spread_cell grass = ffl_spread_cell_from_groups((ffl_spread_groups){3, 60, 100, 0, false});
    assert_near(log.health, PRESET(WOOD).health, 1);
    assert_near(log.flammability, PRESET(WOOD).flammability, 0.05);
    assert_int_equal(log.flags, PRESET(WOOD).flags);
    assert_near(grass.health, PRESET(GRASS).health, 3);
    assert_near(grass.flammability, 1, 0);
    assert_int_equal(grass.flags, 0);
    assert_near(ffl_spread_cell_from_groups((ffl_spread_groups){.flammable = 2}).flammability, 0.6, 1e-6);
    assert_near(ffl_spread_cell_from_groups((ffl_spread_groups){.flammable = INT32_MAX}).health, 12, 0);
    assert_near(ffl_spread_cell_from_groups((ffl_spread_groups){-1, 5, 20, 0, true}).health, 0, 0);
    assert_int_equal(ffl_spread_cell_from_groups((ffl_spread_groups){.puts_out_fire = 1}).flags,
                     FFL_CELL_WATER);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(fire_grows_on_fuel_then_fades_and_leaves_air),
        TEST(flammability_speeds_growth_and_wetness_rain_and_snow_slow_it),
        TEST(a_downpour_ends_a_fire_in_seconds_and_water_at_once),
        TEST(water_in_a_chunk_that_loads_later_puts_fire_out),
        TEST(fire_passes_only_from_above_four_tenths_and_only_at_a_try),
        TEST(fire_climbs_faster_than_it_creeps_and_runs_uphill_and_with_the_wind),
        TEST(the_front_moves_at_the_stated_nodes_a_minute),
        TEST(fire_dries_its_neighbour_until_it_catches),
        TEST(embers_ride_the_wind_over_a_gap_but_not_through_a_wall),
        TEST(fire_does_not_leak_through_a_diagonal_wall),
        TEST(an_eternal_fire_outlasts_an_hour_of_rain_but_not_water),
        TEST(damage_is_collected_taken_once_and_written_back),
        TEST(small_batches_reach_every_cell_and_add_up_to_what_burnt),
        TEST(a_box_gives_its_highest_intensity_and_passes_over_what_is_not_loaded),
        TEST(luanti_groups_become_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
