#include "game/hosts.h"

#define BIG_ID 0xFEDCBA9876543210U

static bool burns(const host *self, uint64_t id)
{
    return ffl_game_get_entity(self->game, id).burning;
}

static void an_entity_catches_is_hurt_each_second_and_burns_out(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 1, 5, CAMPFIRE);
    set(self, 9, 1, 5, TORCH);
    put_mob(self, BIG_ID, 5, 0.5, 5);
    put_mob(self, BIG_ID >> 8, 9, 0.5, 5);
    put_mob(self, 0, 6, 0.5, 5);
    play(self, 0.25);
    assert_true(burns(self, BIG_ID) && !burns(self, BIG_ID >> 8) && !burns(self, 0));
    assert_int_equal(self->entity_events[FFL_GAME_CAUGHT], 1);
    put_mob(self, BIG_ID, 20, 0.5, 20);
    assert_near(state_of(self, ffl_game_get_entity(self->game, BIG_ID).flame).position[0], 20, 0.5);
    play(self, 9.75);
    assert_true(burns(self, BIG_ID));
    play(self, 5);
    assert_false(burns(self, BIG_ID));
    assert_int_equal(self->entity_events[FFL_GAME_ENTITY_BURNS], 10);
    assert_int_equal(self->entity_events[FFL_GAME_WENT_OUT], 1);
    assert_int_equal(ffl_game_get_entity(self->game, BIG_ID).flame.id, 0);
}

static void an_entity_carries_fire_from_a_burning_wall_to_grass(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 1, 5, PLANKS);
    set(self, 25, 1, 25, GRASS);
    assert_ok(ffl_game_ignite(self->game, AT(5, 1, 5)));
    put_mob(self, 1, 6, 0.5, 5);
    put_mob(self, 2, 7, 0.5, 5);
    play(self, 4);
    assert_true(burns(self, 1) && !burns(self, 2));
    put_mob(self, 1, 25, 0.5, 25);
    play(self, 1);
    assert_true(block_at(self, 25, 1, 25).intensity > 0);
}

static void water_rain_and_a_bucket_put_entities_out(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    for (int id = 1; id <= 4; id++) {
        assert_ok(ffl_game_ignite_entity(self->game, (uint64_t)id, 30));
        put_mob(self, (uint64_t)id, 6 * id, 0.5, 5);
    }
    set(self, 6, 1, 5, WATER);
    set(self, 24, 5, 5, STONE);
    assert_ok(ffl_game_douse(self->game, BOX(12, 2, 5, 1, 1, 1)));
    play(self, 1);
    assert_true(!burns(self, 1) && !burns(self, 2) && burns(self, 3));
    set_rain(self, 1);
    play(self, 1);
    assert_false(burns(self, 3));
    assert_near(ffl_game_get_entity(self->game, 4).seconds_left, 28, 0);
    assert_ok(ffl_game_ignite_entity(self->game, 4, 0));
    assert_int_equal(ffl_game_get_info(self->game).burning_entities, 0);
}

static void a_host_can_keep_its_own_rules(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 5, 1, 5, EVERLASTING_FIRE);
    set_rain(self, 1);
    set(self, 5, 9, 5, STONE);
    assert_ok(ffl_game_set_entity(self->game, 1, &(ffl_entity){{5, 1, 5}, .fireproof = true}));
    assert_ok(ffl_game_set_entity(self->game, 2, &(ffl_entity){{9, 1, 5}, .burning = true}));
    play(self, 20);
    assert_true(!burns(self, 1) && burns(self, 2));
    const size_t fires = ffl_game_get_info(self->game).world->fires.live_count;
    assert_ok(ffl_game_set_entity(self->game, 2, NULL));
    assert_ok(ffl_game_set_entity(self->game, 99, NULL));
    play(self, 1);
    assert_false(burns(self, 2));
    assert_int_equal(ffl_game_get_info(self->game).world->fires.live_count, fires - 1);
}

static void a_held_torch_follows_the_hand_and_is_out_under_water(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    set(self, 21, 2, 5, WATER);
    const float hand[16] = {0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0.5f, 0, 1, 1.5f, 0, 1};
    ffl_entity player = {{5, 0.5, 5}, .held = TORCH, .hand = hand, .first_person = true, .layer = 2};
    assert_ok(ffl_game_set_entity(self->game, 1, &player));
    update(self, 1);
    player.position[0] = 10;
    assert_ok(ffl_game_set_entity(self->game, 1, &player));
    const ffl__fire_state flame = state_of(self, ffl_game_get_entity(self->game, 1).held_flame);
    assert_near(flame.position[0], 11, 1e-6);
    assert_near(flame.position[1], 2 + 0.5 * 0.125, 1e-6);
    assert_int_equal(flame.layer, 2);
    static const struct {
        double x;
        uint32_t held;
        bool shows;
    } steps[] = {{20, TORCH, false}, {10, TORCH, true}, {10, STONE, false}, {10, FIRE, true}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        player.position[0] = steps[i].x;
        player.held = steps[i].held;
        assert_ok(ffl_game_set_entity(self->game, 1, &player));
        update(self, 1);
        assert_int_equal(ffl_game_get_info(self->game).world->fires.live_count, steps[i].shows);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_entity_catches_is_hurt_each_second_and_burns_out),
        GAME_TEST(an_entity_carries_fire_from_a_burning_wall_to_grass),
        GAME_TEST(water_rain_and_a_bucket_put_entities_out),
        GAME_TEST(a_host_can_keep_its_own_rules),
        GAME_TEST(a_held_torch_follows_the_hand_and_is_out_under_water),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
