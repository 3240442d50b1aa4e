#include "game/hosts.h"

static void a_fire_block_clings_to_its_neighbours_as_they_come_and_go(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 15, 5, 5, EVERLASTING_FIRE);
    set(self, 16, 5, 5, STONE);
    update(self, 0);
    const ffl_fire flame = block_at(self, 15, 5, 5).flame;
    assert_int_equal(clinging_of(self, flame), FFL_NEIGHBOUR_POSITIVE_X);
    set(self, 15, 6, 5, GLASS);
    set(self, 15, 5, 4, WATER);
    update(self, 0);
    assert_int_equal(clinging_of(self, flame), FFL_NEIGHBOUR_POSITIVE_X | FFL_NEIGHBOUR_ABOVE);
    assert_ok(ffl_game_unload_chunk(self->game, BOX(16, 0, 0, 16, 16, 16)));
    update(self, 0);
    assert_int_equal(clinging_of(self, flame), FFL_NEIGHBOUR_ABOVE);
    load(self, BOX(16, 0, 0, 16, 16, 16));
    update(self, 0);
    assert_int_equal(clinging_of(self, flame), FFL_NEIGHBOUR_POSITIVE_X | FFL_NEIGHBOUR_ABOVE);
    set(self, 15, 4, 5, STONE);
    play(self, 5);
    assert_int_equal(clinging_of(self, flame), 0);
    assert_int_equal(self->block_events[FFL_GAME_CAUGHT], 1);
}

static void a_fire_block_burns_its_fuel_away_and_then_goes_itself(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 1, 5, PLANKS);
    set(self, 6, 1, 5, FIRE);
    play(self, 5);
    assert_true(block_at(self, 5, 1, 5).intensity > 0.9f);
    assert_int_equal(ffl_burn_fire_count(ffl_game_get_info(self->game).burn),
                     4); /* none over the fire block */
    assert_int_equal(self->block_events[FFL_GAME_CAUGHT], 2);
    play(self, (double)PRESET(PLANKS).health + 5);
    assert_int_equal(count_blocks(self, PLANKS) + count_blocks(self, FIRE), 0);
    assert_int_equal(self->block_events[FFL_GAME_REMOVE_BLOCK], 2);
    assert_int_equal(self->block_events[FFL_GAME_WENT_OUT], 0);
    assert_near(self->damage, (double)PRESET(PLANKS).health, 0.11);
    assert_int_equal(ffl_game_get_info(self->game).flame_blocks, 0);
}

static void with_no_fuel_a_fire_lasts_two_seconds(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 1, 5, FIRE);
    assert_ok(ffl_game_ignite(self->game, AT(9, 1, 9)));
    play(self, 1.75);
    assert_int_equal(ffl_game_get_info(self->game).flame_blocks, 2);
    const ffl_fire flame = block_at(self, 5, 1, 5).flame;
    play(self, 0.25);
    assert_int_equal(ffl_game_get_info(self->game).flame_blocks, 0);
    assert_int_equal(self->block_events[FFL_GAME_REMOVE_BLOCK], 1);
    assert_int_equal(self->block_events[FFL_GAME_WENT_OUT], 1); /* the one that was no block */
    assert_true(state_of(self, flame).strength > 0.5f);         /* it fades */
    play(self, 30);
    assert_int_equal(ffl_game_get_info(self->game).world->fires.live_count, 0);
}

static void igniting_the_air_by_a_wall_lights_the_wall(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    build(self, BOX(5, 1, 5, 1, 4, 3), PLANKS);
    assert_ok(ffl_game_ignite(self->game, AT(4, 3, 6)));
    play(self, 1);
    assert_int_equal(clinging_of(self, block_at(self, 4, 3, 6).flame), FFL_NEIGHBOUR_POSITIVE_X);
    assert_true(block_at(self, 5, 3, 6).intensity > 0);
    assert_ok(ffl_game_ignite(self->game, AT(20, 0, 20)));
    assert_int_equal(ffl_game_get_info(self->game).flame_blocks, 1);
}

static void digging_a_fire_puts_out_the_fuel_round_it(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 1, 5, PLANKS);
    set(self, 6, 1, 5, FIRE);
    play(self, 2);
    set(self, 6, 1, 5, AIR);
    play(self, 1);
    assert_int_equal(automaton_of(self).burning, 0);
    assert_int_equal(self->block_events[FFL_GAME_WENT_OUT], 2);
    assert_int_equal(count_blocks(self, PLANKS), 1);
}

static void rain_and_water_put_out_fire_but_not_under_a_roof(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    for (int x = 4; x <= 20; x += 8) {
        set(self, x, 1, 5, PLANKS);
        set(self, x, 2, 5, FIRE);
    }
    set(self, 12, 20, 5, GLASS);
    set(self, 21, 2, 5, WATER);
    set(self, 28, 1, 5, EVERLASTING_FIRE);
    play(self, 3);
    assert_true(self->blocks[5][2][4] == FIRE && self->blocks[5][2][20] == AIR);
    set_rain(self, 1);
    play(self, 10);
    assert_true(self->blocks[5][2][4] == AIR && self->blocks[5][2][12] == FIRE);
    assert_true(block_at(self, 4, 1, 5).intensity <= 0 && block_at(self, 12, 1, 5).intensity > 0.9f);
    assert_true(block_at(self, 28, 1, 5).intensity > 0);
}

static void open_torches_are_snuffed_only_by_the_rule_and_can_be_lit_again(void **state)
{
    (void)state;
    for (int rule = 0; rule < 2; rule++) {
        host *self = host_new((ffl_game_desc){.snuff_torches = rule});
        set(self, 2, 1, 2, TORCH);
        set(self, 6, 1, 2, CAMPFIRE);
        set(self, 10, 1, 2, FURNACE);
        set(self, 14, 1, 2, TORCH);
        set(self, 14, 9, 2, STONE);
        set(self, 3, 1, 2, GRASS);
        play(self, 3);
        assert_int_equal(automaton_of(self).burning, 0);
        set_rain(self, 1);
        play(self, 1);
        assert_int_equal(self->block_events[FFL_GAME_WENT_OUT], 2 * rule);
        assert_int_equal(block_at(self, 2, 1, 2).flame.id == 0, rule);
        set(self, 15, 1, 2, WATER);
        set_rain(self, 0);
        assert_ok(ffl_game_ignite(self->game, AT(2, 1, 2)));
        play(self, 1);
        assert_near(block_at(self, 2, 1, 2).intensity, 1, 0);
        assert_near(block_at(self, 6, 1, 2).intensity, !rule, 0);
        assert_near(block_at(self, 10, 1, 2).intensity, 1, 0);
        assert_near(block_at(self, 14, 1, 2).intensity, !rule, 0);
        assert_int_equal(self->block_events[FFL_GAME_REMOVE_BLOCK], 0);
    }
}

static void param2_turns_torches_and_furnaces(void **state)
{
    (void)state;
    static const struct {
        int id, param2, axis, sign;
    } cases[] = {{TORCH, 2, 0, 1},    {TORCH, 3, 0, -1},   {TORCH, 4, 2, 1},   {TORCH, 5, 2, -1},
                 {FURNACE, 0, 2, -1}, {FURNACE, 1, 0, -1}, {FURNACE, 2, 2, 1}, {FURNACE, 3, 0, 1}};
    for (int corners = 0; corners < 2; corners++) {
        host *self = host_new((ffl_game_desc){.corners_on_integers = corners});
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            assert_ok(
                ffl_game_set_block(self->game, AT(8, 8, 8), (uint32_t)cases[i].id, (uint8_t)cases[i].param2));
            update(self, 0);
            const ffl__fire_state flame = state_of(self, block_at(self, 8, 8, 8).flame);
            const double centre = 8 + 0.5 * corners;
            assert_between((flame.position[cases[i].axis] - centre) * cases[i].sign, 0.2, 0.51);
            assert_near(flame.position[2 - cases[i].axis], centre, 1e-6);
        }
        assert_int_equal(ffl_game_get_info(self->game).world->fires.live_count, 1);
    }
}

static void loading_a_chunk_again_keeps_the_flames_that_are_still_there(void **state)
{
    (void)state;
    host *self = host_unloaded(SINGLE_PLAYER);
    self->blocks[2][1][2] = self->blocks[2][1][4] = CAMPFIRE;
    load(self, ALL_LAND);
    update(self, 1);
    const ffl_fire kept = block_at(self, 2, 1, 2).flame;
    assert_near(state_of(self, kept).strength, 1, 0);
    self->blocks[2][1][4] = AIR;
    self->blocks[2][1][6] = CAMPFIRE;
    load(self, ALL_LAND);
    update(self, 1);
    assert_int_equal(block_at(self, 2, 1, 2).flame.id, kept.id);
    assert_true(state_of(self, block_at(self, 6, 1, 2).flame).strength < 0.5f);
    assert_true(self->block_events[FFL_GAME_CAUGHT] == 1 && self->block_events[FFL_GAME_WENT_OUT] == 1);
    assert_ok(ffl_game_unload_chunk(self->game, ALL_LAND));
    play(self, 600);
    assert_int_equal(self->block_events[FFL_GAME_WENT_OUT], 1);
    assert_int_equal(ffl_game_get_info(self->game).world->fires.live_count, 0);
}

static void a_flame_that_the_host_removes_breaks_nothing(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 1, 5, EVERLASTING_FIRE);
    update(self, 1);
    assert_ok(ffl_fire_remove(ffl_game_get_info(self->game).world, block_at(self, 5, 1, 5).flame));
    set(self, 6, 1, 5, STONE);
    update(self, 1);
    set(self, 5, 1, 5, TORCH);
    update(self, 1);
    assert_near(state_of(self, block_at(self, 5, 1, 5).flame).position[0], 5, 1e-6);
}

static float bed_heat_at(const host *self, int x, int y, int z)
{
    ffl_fire_info info;
    assert_ok(ffl_fire_get_info(ffl_game_get_info(self->game).world, block_at(self, x, y, z).flame, &info));
    return info.bed_heat;
}

static void timber_falls_to_coals_that_cool_and_go(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 20, 5, PLANKS);
    set(self, 15, 3, 5, LEAVES);
    set(self, 25, 3, 5, PLANKS);
    set(self, 25, 1, 5, WATER);
    assert_ok(ffl_game_ignite(self->game, AT(5, 20, 5)));
    assert_ok(ffl_game_ignite(self->game, AT(15, 3, 5)));
    assert_ok(ffl_game_ignite(self->game, AT(25, 3, 5)));
    while (automaton_of(self).burning)
        play(self, 0.25);
    assert_int_equal(self->block_events[FFL_GAME_REMOVE_BLOCK], 3);
    assert_int_equal(ffl_game_get_info(self->game).coals, 1);
    play(self, 58);
    assert_between(bed_heat_at(self, 5, 1, 5), 0.9, 1);
    play(self, 58);
    assert_between(bed_heat_at(self, 5, 1, 5), 0, 0.2);
    play(self, 5);
    assert_int_equal(ffl_game_get_info(self->game).coals, 0);
}

static void coals_go_with_their_ground_or_under_a_block_or_water(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    for (int x = 2; x <= 14; x += 4)
        assert_ok(ffl_game_add_coals(self->game, AT(x, 1, 2), x == 14 ? 100 : 0));
    play(self, 1);
    assert_true(bed_heat_at(self, 14, 1, 2) < 0.5f * bed_heat_at(self, 2, 1, 2));
    set(self, 2, 0, 2, AIR);
    set(self, 6, 1, 2, STONE);
    assert_ok(ffl_game_douse(self->game, BOX(9, 0, 0, 3, 3, 3)));
    play(self, 1);
    assert_int_equal(ffl_game_get_info(self->game).coals, 1);
}

static bool catches(host *self, int x, int y, int z)
{
    assert_ok(ffl_game_ignite(self->game, AT(x, y, z)));
    play(self, 1);
    return block_at(self, x, y, z).intensity > 0;
}

static void fuel_dries_after_a_bucket_and_after_water_that_was_taken_away(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 1, 5, PLANKS);
    set(self, 15, 1, 5, PLANKS);
    set(self, 16, 1, 5, WATER);
    assert_true(catches(self, 5, 1, 5));
    assert_ok(ffl_game_douse(self->game, BOX(4, 0, 4, 3, 3, 3)));
    set(self, 16, 1, 5, AIR);
    play(self, 10);
    assert_false(catches(self, 5, 1, 5) || catches(self, 15, 1, 5));
    play(self, 50);
    assert_true(catches(self, 5, 1, 5) && catches(self, 15, 1, 5));
}

static void the_ground_stays_damp_after_rain(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set_rain(self, 1);
    play(self, 20);
    set_rain(self, 0);
    play(self, 10);
    assert_between(automaton_of(self).weather.rain, 0.8, 0.9);
    assert_near(ffl_game_get_info(self->game).weather.rain, 0, 0);
    play(self, 55);
    assert_near(automaton_of(self).weather.rain, 0, 0);
}

static void one_weather_reaches_the_spread_and_the_flames(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    assert_ok(ffl_game_set_weather(self->game, &(ffl_spread_weather){.wind = {0, -6}}));
    play(self, 10);
    float wind[2];
    assert_ok(ffl_world_get_wind(ffl_game_get_info(self->game).world, wind));
    assert_between(wind[1], -9, -3); /* with its gusts */
    assert_near(automaton_of(self).weather.wind[1], -6, 0);
}

static void the_frame_rate_changes_nothing(void **state)
{
    (void)state;
    uint32_t digests[3];
    int removed[3];
    static const int rates[3] = {1, 20, 144};
    for (int i = 0; i < 3; i++) {
        host *self = host_new(SINGLE_PLAYER);
        build_shed(self);
        for (int frame = 1; frame <= 70 * rates[i]; frame++) {
            ffl_game_news news;
            assert_ok(ffl_game_update(self->game, (double)frame / rates[i], &news));
            obey(self, &news);
        }
        digests[i] = digest_of(self);
        removed[i] = self->block_events[FFL_GAME_REMOVE_BLOCK];
        assert_true(removed[i] > 40 && digests[i] == digests[0] && removed[i] == removed[0]);
    }
}

static void a_steady_frame_allocates_nothing(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 3, 1, 3, TORCH);
    set(self, 9, 1, 3, EVERLASTING_FIRE);
    put_mob(self, 1, 9, 0.5, 3);
    play(self, 5);
    const long before = allocations.made;
    for (int i = 0; i < 100; i++) {
        put_mob(self, 1, 9 + 0.001 * i, 0.5, 3);
        update(self, 1);
    }
    assert_int_equal(allocations.made, before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_fire_block_clings_to_its_neighbours_as_they_come_and_go),
        GAME_TEST(a_fire_block_burns_its_fuel_away_and_then_goes_itself),
        GAME_TEST(with_no_fuel_a_fire_lasts_two_seconds),
        GAME_TEST(igniting_the_air_by_a_wall_lights_the_wall),
        GAME_TEST(digging_a_fire_puts_out_the_fuel_round_it),
        GAME_TEST(rain_and_water_put_out_fire_but_not_under_a_roof),
        GAME_TEST(open_torches_are_snuffed_only_by_the_rule_and_can_be_lit_again),
        GAME_TEST(param2_turns_torches_and_furnaces),
        GAME_TEST(loading_a_chunk_again_keeps_the_flames_that_are_still_there),
        GAME_TEST(a_flame_that_the_host_removes_breaks_nothing),
        GAME_TEST(timber_falls_to_coals_that_cool_and_go),
        GAME_TEST(coals_go_with_their_ground_or_under_a_block_or_water),
        GAME_TEST(fuel_dries_after_a_bucket_and_after_water_that_was_taken_away),
        GAME_TEST(the_ground_stays_damp_after_rain),
        GAME_TEST(one_weather_reaches_the_spread_and_the_flames),
        GAME_TEST(the_frame_rate_changes_nothing),
        GAME_TEST(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
