#include "game/hosts.h"

#define CLIENT ((ffl_game_desc){.role = FFL_ROLE_CLIENT})

static void receive(host *client, ffl_bytes bytes)
{
    assert_ok(ffl_game_receive(client->game, bytes.data, bytes.size));
}

static void send_snapshot(host *server, host *client, const ffl_spread_box *box)
{
    ffl_bytes snapshot;
    assert_ok(ffl_game_snapshot(server->game, box, &snapshot));
    receive(client, snapshot);
}

static void send_blocks(const host *server, host *client)
{
    for (int i = 0; i < LAND * LAND * LAND; i++) {
        const int id = ((const uint8_t *)server->blocks)[i];
        if (id != ((const uint8_t *)client->blocks)[i])
            set(client, i % LAND, i / LAND % LAND, i / LAND / LAND, id);
    }
}

/* Returns how many flames there are, but for those that are fading away. */
static int assert_same_flames(const host *a, const host *b)
{
    const ffl_game_info infos[2] = {ffl_game_get_info(a->game), ffl_game_get_info(b->game)};
    int count = 0;
    for (int i = 0; i < LAND * LAND * 8; i++) {
        const int at[3] = {i % LAND, i / LAND / LAND, i / LAND % LAND};
        ffl_fire fires[2];
        for (int side = 0; side < 2; side++) {
            fires[side] = block_at(side ? b : a, at[0], at[1], at[2]).flame;
            if (!fires[side].id) {
                fires[side] = ffl_fire_at(infos[side].world, (double[3]){at[0], at[1], at[2]});
                ffl_fire_info info = {0};
                if (fires[side].id)
                    assert_ok(ffl_fire_get_info(infos[side].world, fires[side], &info));
                fires[side].id = info.burning ? fires[side].id : 0;
            }
        }
        if (!fires[0].id != !fires[1].id)
            fail_msg("only one has a flame at %d, %d, %d in tick %d", at[0], at[1], at[2], a->tick);
        if (!fires[0].id)
            continue;
        const ffl__fire_state shown = state_of(a, fires[0]);
        assert_near(state_of(b, fires[1]).intensity, shown.intensity, 0);
        if (shown.model != FFL__NONE)
            assert_int_equal(clinging_of(a, fires[0]), clinging_of(b, fires[1]));
        count++;
    }
    assert_int_equal(infos[0].coals, infos[1].coals);
    assert_int_equal(ffl_game_get_entity(a->game, 7).burning, ffl_game_get_entity(b->game, 7).burning);
    assert_memory_equal(&infos[0].weather, &infos[1].weather, sizeof infos[0].weather);
    return count;
}

static void do_what_players_do(host *self, int second)
{
    if (second == 0)
        build_shed(self);
    if (second == 20)
        assert_ok(ffl_game_douse(self->game, BOX(2, 0, 2, 3, 3, 3)));
    if (second == 30)
        assert_ok(ffl_game_set_weather(self->game, &(ffl_spread_weather){.wind = {2, 0}}));
    if (second == 39)
        assert_ok(ffl_game_ignite(self->game, AT(20, 2, 15)));
    if (second == 55)
        assert_ok(ffl_game_ignite(self->game, AT(3, 1, 3)));
    if (second == 70)
        set_rain(self, 1);
}

/* The single player's game is the measure: the server has no art, and places no flames. */
static void a_server_and_two_clients_show_the_same_flames_though_one_joins_late(void **state)
{
    (void)state;
    host *alone = host_new((ffl_game_desc){.snuff_torches = true});
    host *server = host_new((ffl_game_desc){.role = FFL_ROLE_SERVER, .snuff_torches = true});
    host *early = host_new(CLIENT);
    host *late = NULL;
    put_mob(early, 7, 25, 0.5, 25);
    int most = 0;
    for (int step = 0; step < 4 * 110; step++) {
        for (int i = 0; i < 2 && step % 4 == 0; i++)
            do_what_players_do(i ? server : alone, step / 4);
        for (size_t i = 0; step == 4 * 50 && hosts[i]; i++)
            put_mob(hosts[i], 7, 28, 0.5, 28);
        if (step == 4 * 45) {
            late = host_unloaded(CLIENT);
            memcpy(late->blocks, server->blocks, sizeof late->blocks);
            put_mob(late, 7, 25, 0.5, 25);
            for (int i = 0; i < 8; i++) {
                const ffl_spread_box box = eighth(i);
                load(late, &box);
                send_snapshot(server, late, &box);
            }
            assert_true(automaton_of(server).burning > 30 && ffl_game_get_info(server->game).coals > 0);
        }
        play(alone, 0.25);
        play(server, 0.25);
        /* One gets its blocks before the message, and the other after. */
        send_blocks(server, early);
        receive(early, server->message);
        play(early, 0.25);
        if (late) {
            receive(late, server->message);
            send_blocks(server, late);
            play(late, 0.25);
        }
        if (step % 5 != 0)
            continue;
        const int count = assert_same_flames(alone, early);
        most = count > most ? count : most;
        if (late)
            assert_int_equal(assert_same_flames(early, late), count);
    }
    assert_true(most > 80);
    assert_int_equal(ffl_game_get_info(server->game).world->fires.live_count, 0);
    assert_int_equal(early->block_events[FFL_GAME_REMOVE_BLOCK] + early->block_events[FFL_GAME_DAMAGE], 0);
    assert_true(early->block_events[FFL_GAME_CAUGHT] > 100 && early->entity_events[FFL_GAME_WENT_OUT] == 1);
}

static void a_quiet_server_sends_nothing(void **state)
{
    (void)state;
    host *server = host_new((ffl_game_desc){.role = FFL_ROLE_SERVER});
    set(server, 3, 1, 3, TORCH);
    put_mob(server, 1, 9, 0.5, 9);
    update(server, 1);
    for (int i = 0; i < 40; i++) {
        update(server, 1);
        assert_int_equal(server->message.size, 0);
    }
}

static void a_client_passes_over_chunks_that_it_lacks_and_forgets_those_that_it_unloads(void **state)
{
    (void)state;
    host *server = host_new((ffl_game_desc){.role = FFL_ROLE_SERVER});
    build_shed(server);
    play(server, 45);
    host *client = host_unloaded(CLIENT);
    memcpy(client->blocks, server->blocks, sizeof client->blocks);
    send_snapshot(server, client, NULL);
    update(client, 1);
    const ffl_game_info info = ffl_game_get_info(client->game);
    assert_int_equal(info.world->fires.live_count, 0);
    load(client, ALL_LAND);
    send_snapshot(server, client, NULL);
    update(client, 1);
    assert_true(ffl_burn_fire_count(info.burn) > 30);
    assert_ok(ffl_game_unload_chunk(client->game, ALL_LAND));
    play(server, 1);
    receive(client, server->message);
    play(client, 30);
    assert_int_equal(info.world->fires.live_count, 0);
}

static void a_client_of_plain_block_changes_shows_them_and_decides_nothing(void **state)
{
    (void)state;
    host *client = host_new(CLIENT);
    set(client, 5, 3, 5, PLANKS);
    set(client, 4, 3, 5, FIRE);
    set(client, 20, 1, 20, FIRE);
    put_mob(client, 1, 20, 0.5, 20);
    assert_ok(ffl_game_set_entity(client->game, 2, &(ffl_entity){{9, 1, 9}, .burning = true}));
    set_rain(client, 1);
    play(client, 60);
    assert_int_equal(clinging_of(client, block_at(client, 4, 3, 5).flame), FFL_NEIGHBOUR_POSITIVE_X);
    assert_int_equal(ffl_game_get_info(client->game).world->fires.live_count, 3);
    assert_true(block_at(client, 5, 3, 5).intensity <= 0 && !ffl_game_get_entity(client->game, 1).burning);
    set(client, 4, 3, 5, AIR);
    play(client, 30);
    assert_int_equal(ffl_game_get_info(client->game).world->fires.live_count, 2);
    assert_true(client->block_events[FFL_GAME_CAUGHT] == 2 && client->block_events[FFL_GAME_WENT_OUT] == 1);
}

static void each_role_refuses_the_calls_of_the_others(void **state)
{
    (void)state;
    host *server = host_new((ffl_game_desc){.role = FFL_ROLE_SERVER});
    ffl_game *client = host_new(CLIENT)->game;
    ffl_bytes bytes = saved_fire(server, NULL);
    assert_refused(ffl_game_receive(client, bytes.data, bytes.size), FFL_ERROR_INVALID_ARGUMENT,
                   "are a save");
    assert_refused(ffl_game_restore(client, bytes.data, bytes.size), FFL_ERROR_ROLE, "ffl_game_restore");
    assert_refused(ffl_game_save(client, NULL, &bytes), FFL_ERROR_ROLE, "ffl_game_save");
    assert_refused(ffl_game_snapshot(client, NULL, &bytes), FFL_ERROR_ROLE, "only a server");
    assert_refused(ffl_game_ignite(client, AT(1, 1, 1)), FFL_ERROR_ROLE, "ffl_game_ignite");
    assert_refused(ffl_game_ignite_entity(client, 1, 1), FFL_ERROR_ROLE, "ffl_game_ignite_entity");
    assert_refused(ffl_game_douse(client, ONE_CHUNK), FFL_ERROR_ROLE, "ffl_game_douse");
    assert_refused(ffl_game_add_coals(client, AT(1, 1, 1), 0), FFL_ERROR_ROLE, "ffl_game_add_coals");
    assert_ok(ffl_game_snapshot(server->game, NULL, &bytes));
    assert_refused(ffl_game_receive(server->game, bytes.data, bytes.size), FFL_ERROR_ROLE, "only a client");
    assert_refused(ffl_game_restore(server->game, bytes.data, bytes.size), FFL_ERROR_INVALID_ARGUMENT,
                   "are a message");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_server_and_two_clients_show_the_same_flames_though_one_joins_late),
        GAME_TEST(a_quiet_server_sends_nothing),
        GAME_TEST(a_client_passes_over_chunks_that_it_lacks_and_forgets_those_that_it_unloads),
        GAME_TEST(a_client_of_plain_block_changes_shows_them_and_decides_nothing),
        GAME_TEST(each_role_refuses_the_calls_of_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
