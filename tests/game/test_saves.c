#include "game/hosts.h"

#include "version_1.inc"

static void restore(host *self, ffl_bytes save)
{
    assert_ok(ffl_game_restore(self->game, save.data, save.size));
}

static host *host_like(const host *other, ffl_game_desc desc)
{
    host *self = host_unloaded(desc);
    memcpy(self->blocks, other->blocks, sizeof self->blocks);
    return self;
}

static void chunks_and_the_world_restore_in_any_order_and_burn_on_alike(void **state)
{
    (void)state;
    const ffl_game_desc desc = {.snuff_torches = true, .seed = 5};
    host *first = host_new(desc);
    build_shed(first);
    set_rain(first, 0.6f);
    set(first, 25, 9, 25, STONE);
    play(first, 2);
    assert_ok(ffl_game_set_weather(first->game, &(ffl_spread_weather){.wind = {3, 1}}));
    assert_ok(ffl_game_ignite(first->game, AT(11, 1, 15)));
    play(first, 36);
    assert_ok(ffl_game_douse(first->game, BOX(19, 0, 14, 1, 5, 4)));
    set(first, 28, 1, 3, FIRE);
    update(first, 13);
    const ffl_game_info had = ffl_game_get_info(first->game);
    assert_true(had.coals > 0 && had.burning_entities == 1 && automaton_of(first).burning > 10);
    ffl_bytes saves[9] = {[8] = saved_fire(first, NULL)};
    for (int i = 0; i < 8; i++) {
        const ffl_spread_box box = eighth(i);
        saves[i] = saved_fire(first, &box);
    }
    host *others[3];
    for (int order = 0; order < 3; order++) {
        host *other = others[order] = host_like(first, (ffl_game_desc){.snuff_torches = true});
        for (int i = 0; i <= 8; i++) {
            if (i == 4 * order)
                restore(other, saves[8]);
            const ffl_spread_box box = eighth(i * (2 * order + 1) % 8);
            if (i < 8) {
                load(other, &box);
                restore(other, saves[i * (2 * order + 1) % 8]);
            }
        }
        put_mob(other, 7, 25, 0.5, 25);
        update(other, 0);
        assert_int_equal(digest_of(other), digest_of(first));
        assert_int_equal(ffl_game_get_info(other->game).coals, had.coals);
        assert_int_equal(block_at(other, 3, 1, 3).flame.id, 0);
        assert_int_equal(other->block_events[FFL_GAME_REMOVE_BLOCK] + other->block_events[FFL_GAME_WENT_OUT],
                         0);
    }
    play(first, 20);
    for (int order = 0; order < 3; order++) {
        play(others[order], 20);
        assert_int_equal(digest_of(others[order]), digest_of(first));
        assert_memory_equal(others[order]->blocks, first->blocks, sizeof first->blocks);
    }
}

static void a_save_at_any_moment_of_a_blaze_suits_the_world_of_that_moment(void **state)
{
    (void)state;
    host *first = host_new(SINGLE_PLAYER);
    host *second = host_new(SINGLE_PLAYER);
    build_shed(first);
    for (int i = 0; i < 100; i++) {
        update(first, 17);
        memcpy(second->blocks, first->blocks, sizeof first->blocks);
        load(second, ALL_LAND);
        for (int of_world = 0; of_world < 2; of_world++) {
            ffl_bytes save;
            assert_ok(ffl_game_save(first->game, of_world ? NULL : ALL_LAND, &save));
            restore(second, save);
        }
        assert_int_equal(digest_of(second), digest_of(first));
    }
    assert_int_equal(count_blocks(first, PLANKS), 0);
}

static void a_save_that_is_older_than_the_world_removes_no_block(void **state)
{
    (void)state;
    const ffl_spread_box *planks = BOX(0, 1, 0, 16, 1, 16);
    for (int seconds = 10; seconds <= 130; seconds += 40) {
        host *first = host_new(SINGLE_PLAYER);
        build(first, planks, PLANKS);
        assert_ok(ffl_game_ignite(first->game, AT(8, 1, 8)));
        play(first, seconds);
        const ffl_bytes old = saved_fire(first, ONE_CHUNK);
        const bool has_lost_some = count_blocks(first, PLANKS) < 256;
        assert_int_equal(has_lost_some, seconds > 10);
        const bool was_burning = automaton_of(first).burning > 0;
        build(first, planks, PLANKS);

        host *second = host_like(first, SINGLE_PLAYER);
        load(second, ALL_LAND);
        assert_refused(ffl_game_restore(second->game, old.data, old.size), FFL_OK,
                       has_lost_some && was_burning ? "has changed since its fire was saved" : "");
        /* With none lost it is the same world, and its fire goes on. */
        assert_int_equal(automaton_of(second).burning > 0, !has_lost_some);
        play(second, has_lost_some ? 60 : 1);
        assert_int_equal(count_blocks(second, PLANKS), 256);
        assert_int_equal(ffl_game_get_info(second->game).coals, 0);
        end_hosts();
    }
}

static void an_automatons_own_save_is_taken_and_removes_no_block(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_filled(spread, ONE_CHUNK, PRESET(AIR));
    host *self = host_new(SINGLE_PLAYER);
    const ffl_spread_cell planks = PRESET(PLANKS);
    for (int x = 2; x <= 8; x += 6) {
        set(self, x, 1, 2, PLANKS);
        assert_ok(ffl_spread_set_cell(spread, AT(x, 1, 2), &planks));
        assert_ok(ffl_spread_ignite(spread, AT(x, 1, 2)));
        assert_ok(ffl_spread_step(spread, (x == 2 ? 60 : 5) * SECONDS));
    }
    uint8_t bytes[1024];
    size_t size = 0;
    assert_ok(ffl_spread_save(spread, NULL, bytes, sizeof bytes, &size));
    ffl_spread_destroy(spread);
    restore(self, (ffl_bytes){bytes, size});
    play(self, 1);
    assert_int_equal(count_blocks(self, PLANKS), 2);
    assert_true(block_at(self, 2, 1, 2).intensity <= 0 && block_at(self, 8, 1, 2).intensity > 0.9f);
}

static void a_burning_entity_waits_until_the_host_adds_it(void **state)
{
    (void)state;
    host *first = host_new(SINGLE_PLAYER);
    assert_ok(ffl_game_ignite_entity(first->game, 42, 8));
    put_mob(first, 42, 5, 0.5, 5);
    play(first, 2);
    host *second = host_new(SINGLE_PLAYER);
    restore(second, (ffl_bytes){NULL, 0});
    restore(second, saved_fire(first, NULL));
    play(second, 30);
    put_mob(second, 42, 5, 0.5, 5);
    play(second, 1);
    assert_near(ffl_game_get_entity(second->game, 42).seconds_left, 5, 0);
}

static void a_chunk_that_is_unloaded_and_comes_back_has_its_fire(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    build_shed(self);
    play(self, 45);
    const uint32_t digest = digest_of(self);
    const size_t flames = ffl_burn_fire_count(ffl_game_get_info(self->game).burn);
    const ffl_bytes save = saved_fire(self, ONE_CHUNK);
    assert_ok(ffl_game_unload_chunk(self->game, ONE_CHUNK));
    update(self, 0);
    assert_true(ffl_burn_fire_count(ffl_game_get_info(self->game).burn) < flames);
    assert_refused(ffl_game_restore(self->game, save.data, save.size), FFL_ERROR_NOT_LOADED, "0, 0, 0");
    load(self, ONE_CHUNK);
    restore(self, save);
    update(self, 0);
    assert_int_equal(digest_of(self), digest);
    assert_int_equal(ffl_burn_fire_count(ffl_game_get_info(self->game).burn), flames);
}

static void version_1_is_taken_whole(void **state)
{
    (void)state;
    for (int is_client = 0; is_client < 2; is_client++) {
        host *self = host_new((ffl_game_desc){.role = is_client ? FFL_ROLE_CLIENT : FFL_ROLE_SINGLE_PLAYER});
        set(self, 2, 1, 2, PLANKS);
        set(self, 9, 1, 9, TORCH);
        if (is_client) {
            assert_ok(ffl_game_receive(self->game, snapshot_1, sizeof snapshot_1));
        } else {
            restore(self, (ffl_bytes){chunk_1, sizeof chunk_1});
            restore(self, (ffl_bytes){world_1, sizeof world_1});
            assert_int_equal(automaton_of(self).tick, 5 * SECONDS);
            assert_near(ffl_game_get_entity(self->game, 7).seconds_left, 9, 0);
        }
        update(self, 0);
        const ffl_game_info info = ffl_game_get_info(self->game);
        assert_true(info.coals == 1 && info.burning_entities == 1 && info.flame_blocks == 2);
        assert_near(info.weather.wind[1], -1, 0);
        assert_true(block_at(self, 2, 1, 2).intensity > 0.9f && block_at(self, 9, 1, 9).intensity <= 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(chunks_and_the_world_restore_in_any_order_and_burn_on_alike),
        GAME_TEST(a_save_at_any_moment_of_a_blaze_suits_the_world_of_that_moment),
        GAME_TEST(a_save_that_is_older_than_the_world_removes_no_block),
        GAME_TEST(an_automatons_own_save_is_taken_and_removes_no_block),
        GAME_TEST(version_1_is_taken_whole),
        GAME_TEST(a_burning_entity_waits_until_the_host_adds_it),
        GAME_TEST(a_chunk_that_is_unloaded_and_comes_back_has_its_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
