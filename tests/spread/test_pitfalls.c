#include "spread/lands.h"

static void fire_never_touches_a_chunk_that_is_not_loaded(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){.rules = {.embers_a_minute = 30}});
    load_filled(spread, ONE_CHUNK, PRESET(HAY));
    load_filled(spread, BOX(32, 0, 0, 16, 16, 16), PRESET(HAY));
    blow(spread, 30, 0, 0);
    for (int i = 0; i < 4096; i++)
        assert_ok(ffl_spread_ignite(spread, AT(i % 16, i / 256, i / 16 % 16)));
    burn_out(spread, 60);
    assert_int_equal(info_of(spread).burnt, 4096);
    assert_int_equal(info_of(spread).chunks, 2);
    assert_refused(ffl_spread_get_cell(spread, AT(16, 0, 0), NULL, NULL), FFL_ERROR_NOT_LOADED, "16, 0, 0");
    assert_refused(ffl_spread_ignite(spread, AT(-1, 0, 0)), FFL_ERROR_NOT_LOADED, "not loaded");
    ffl_spread_destroy(spread);
}

static void fire_goes_on_into_a_chunk_that_loads_beside_it(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_meadow(spread, ONE_CHUNK, PRESET(GRASS));
    assert_ok(ffl_spread_ignite(spread, AT(0, 0, 0)));
    run(spread, 6 * SECONDS);
    load_meadow(spread, BOX(-16, 0, -16, 16, 16, 32), PRESET(GRASS));
    burn_out(spread, 200);
    assert_int_equal(info_of(spread).burnt, 3 * 256);
    ffl_spread_destroy(spread);
}

static void chunks_may_come_and_go_at_any_point_of_a_tick(void **state)
{
    (void)state;
    ffl_spread *spread =
        jumble_new((ffl_spread_desc){.chunks_per_update = 5, .rules = {.nodes_a_minute = 120}});
    int in_mid_tick = 0;
    for (uint32_t frame = 0; frame < 6000; frame++) {
        assert_ok(ffl_spread_update(spread, 0.05));
        const uint32_t luck = ffl__hash_add(1, frame);
        const ffl_spread_box box = jumble_chunk((int)(luck % JUMBLE_CHUNKS));
        if (luck >> 25 == 0) {
            in_mid_tick += info_of(spread).mid_tick;
            assert_ok(ffl_spread_unload(spread, &box));
        } else if (luck >> 27 == 1) {
            assert_ok(jumble_load(spread, (int)(luck % JUMBLE_CHUNKS)));
            put(spread, BOX(box.min[0], box.min[1], box.min[2], 2, 2, 2), PRESET(HAY));
            assert_ok(ffl_spread_ignite(spread, box.min));
        }
    }
    assert_true(in_mid_tick > 20 && info_of(spread).burnt > 100);
    uint64_t burning = 0;
    for (int i = 0; i < 48 * 32 * 48; i++) {
        float intensity = 0;
        (void)ffl_spread_get_cell(spread, AT(i % 48 - 32, i / 48 % 32 - 16, i / (48 * 32) - 16), NULL,
                                  &intensity);
        burning += intensity > 0;
    }
    assert_true(burning > 0);
    assert_int_equal(info_of(spread).burning, burning);
    assert_ok(ffl_spread_unload(spread, JUMBLE));
    assert_int_equal(info_of(spread).burning + info_of(spread).chunks, 0);
    ffl_spread_destroy(spread);
}

/* Five nodes of trunk under 5 x 3 x 5 of leaves, lit at the foot. `pace` speeds everything. */
static double seconds_to_burn_a_tree(uint64_t seed, float pace)
{
    ffl_spread *spread = spread_new(
        (ffl_spread_desc){.seed = seed, .rules = {.nodes_a_minute = 20 * pace, .seconds_to_fade = 2 / pace}});
    ffl_spread_cell leaves = PRESET(LEAVES), wood = PRESET(WOOD);
    leaves.health /= pace;
    wood.health /= pace;
    load_filled(spread, ONE_CHUNK, PRESET(AIR));
    put(spread, BOX(6, 3, 6, 5, 3, 5), leaves);
    put(spread, BOX(8, 0, 8, 1, 5, 1), wood);
    assert_ok(ffl_spread_ignite(spread, AT(8, 0, 8)));
    const double seconds = burn_out(spread, 600);
    assert_int_equal(info_of(spread).burnt, 75 + 3);
    ffl_spread_destroy(spread);
    return seconds;
}

static void a_tree_burns_in_the_stated_time_which_can_be_tuned(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 16; seed++) {
        assert_between(seconds_to_burn_a_tree(seed, 1), 50, 60);
        assert_between(seconds_to_burn_a_tree(seed, 2), 25, 30);
        assert_between(seconds_to_burn_a_tree(seed, 0.25f), 200, 240);
    }
}

static void finite_fuel_burns_out_in_any_weather(void **state)
{
    (void)state;
    for (int rain = 0; rain <= 8; rain++) {
        ffl_spread *spread = jumble_new((ffl_spread_desc){0});
        assert_ok(ffl_spread_unload(spread, BOX(-16, -16, -16, 32, 32, 48)));
        assert_ok(ffl_spread_set_flags(spread, JUMBLE, FFL_CELL_ETERNAL, false));
        blow(spread, 2, 0, (float)rain / 8);
        assert_between(burn_out(spread, 900), 20, 900);
        ffl_spread_destroy(spread);
    }
}

static void an_hours_step_does_bounded_work_and_owes_at_most_a_second(void **state)
{
    (void)state;
    ffl_spread *spread = jumble_new((ffl_spread_desc){.chunks_per_update = 10});
    assert_ok(ffl_spread_update(spread, 3600));
    assert_int_equal(info_of(spread).visits, 10);
    for (int frame = 0; frame < 200; frame++) {
        const uint64_t before = info_of(spread).visits;
        assert_ok(ffl_spread_update(spread, 0));
        assert_true(info_of(spread).visits - before <= 10);
    }
    assert_int_equal(info_of(spread).tick, SECONDS);
    assert_false(info_of(spread).mid_tick);
    ffl_spread_destroy(spread);
}

static void work_follows_the_fire_and_not_the_world(void **state)
{
    (void)state;
    uint64_t visits[2];
    for (int i = 0; i < 2; i++) {
        ffl_spread *spread = spread_new((ffl_spread_desc){0});
        load_meadow(spread, BOX(0, 0, 0, i ? 480 : 48, 16, 48), PRESET(GRASS));
        run(spread, 100);
        assert_int_equal(info_of(spread).visits, 0);
        assert_ok(ffl_spread_ignite(spread, AT(24, 0, 24)));
        run(spread, 10 * SECONDS);
        visits[i] = info_of(spread).visits;
        ffl_spread_destroy(spread);
    }
    assert_true(visits[0] > 0);
    assert_int_equal(visits[0], visits[1]);
}

/* By neighbours, embers, a host's match, and a save from before the land was claimed. */
static void protected_cells_never_catch_or_take_damage_over_a_thousand_seeds(void **state)
{
    (void)state;
    const ffl_spread_cell straw = {2, 1, 0.1f, FFL_CELL_EMBERS};
    const ffl_spread_box claim = {{6, 0, 6}, {4, 1, 4}};
    uint64_t burnt = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        ffl_spread *spread = spread_new((ffl_spread_desc){
            .seed = seed, .rules = {.nodes_a_minute = 150, .embers_a_minute = 60, .certain = seed % 2}});
        load_meadow(spread, ONE_CHUNK, straw);
        blow(spread, (float)(seed % 7), (float)(seed % 5) - 2, 0);
        assert_ok(ffl_spread_ignite(spread, AT(6, 0, 7)));
        assert_ok(ffl_spread_ignite(spread, AT(2, 0, 7)));
        run(spread, (int32_t)(seed % 60));
        const blob earlier = save_of(spread, NULL);
        load_meadow(spread, ONE_CHUNK, straw);
        assert_ok(ffl_spread_set_flags(spread, &claim, FFL_CELL_PROTECTED, true));
        assert_ok(ffl_spread_restore(spread, earlier.bytes, earlier.size));
        free(earlier.bytes);
        assert_ok(ffl_spread_ignite(spread, AT(7, 0, 7)));
        for (int tick = 0; tick < 30; tick++) {
            run(spread, 5);
            for (int i = 0; i < 16; i++)
                assert_true(intensity_at(spread, AT(6 + i % 4, 0, 6 + i / 4)) <= 0);
        }
        for (int i = 0; i < 16; i++)
            assert_near(cell_at(spread, AT(6 + i % 4, 0, 6 + i / 4)).health, 2, 0);
        ffl_spread_damage taken[256];
        size_t count = 0;
        assert_ok(ffl_spread_take_damage(spread, taken, COUNT_OF(taken), &count));
        for (size_t i = 0; i < count; i++)
            assert_false(cell_at(spread, taken[i].position).flags & FFL_CELL_PROTECTED);
        burnt += info_of(spread).burnt;
        ffl_spread_destroy(spread);
    }
    assert_true(burnt > 1000 * 100);
}

static void protecting_a_cell_that_burns_or_is_about_to_keeps_fire_off_it(void **state)
{
    (void)state;
    for (int visits = 0; visits < 60; visits++) {
        ffl_spread *spread =
            spread_new((ffl_spread_desc){.chunks_per_update = 1, .rules = {.certain = true}});
        load_meadow(spread, ONE_CHUNK, PRESET(GRASS));
        assert_ok(ffl_spread_ignite(spread, AT(7, 0, 7)));
        for (int i = 0; i < visits; i++)
            assert_ok(ffl_spread_update(spread, 1));
        assert_ok(ffl_spread_set_flags(spread, ONE_CHUNK, FFL_CELL_PROTECTED, true));
        run(spread, 1);
        assert_int_equal(info_of(spread).burning, 0);
        ffl_spread_destroy(spread);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(fire_never_touches_a_chunk_that_is_not_loaded),
        TEST(fire_goes_on_into_a_chunk_that_loads_beside_it),
        TEST(chunks_may_come_and_go_at_any_point_of_a_tick),
        TEST(a_tree_burns_in_the_stated_time_which_can_be_tuned),
        TEST(finite_fuel_burns_out_in_any_weather),
        TEST(an_hours_step_does_bounded_work_and_owes_at_most_a_second),
        TEST(work_follows_the_fire_and_not_the_world),
        TEST(protected_cells_never_catch_or_take_damage_over_a_thousand_seeds),
        TEST(protecting_a_cell_that_burns_or_is_about_to_keeps_fire_off_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
