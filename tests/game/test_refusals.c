#include "game/hosts.h"

static host *burning_host(ffl_role role)
{
    host *self = host_new((ffl_game_desc){.role = role});
    build_shed(self);
    play(self, 45);
    return self;
}

static void assert_type_refused(int id, ffl_block_type type, const char *words)
{
    ffl_block_type types[TYPE_COUNT];
    fill_types(types, true);
    types[id] = type;
    ffl_game *game = (ffl_game *)types;
    assert_refused(ffl_game_create(&(ffl_game_desc){types, TYPE_COUNT, .hooks = test_hooks()}, &game),
                   FFL_ERROR_INVALID_ARGUMENT, words);
    assert_null(game);
}

static void a_bad_type_is_named_by_its_id(void **state)
{
    (void)state;
    assert_type_refused(STONE, (ffl_block_type){.own_fuel.health = -1}, "block type 1: ");
    assert_type_refused(TORCH, (ffl_block_type){.flame = FFL_FLAME_TORCH, .foot = {0, 9, 0}},
                        "type 9: the foot");
    assert_type_refused(TORCH, (ffl_block_type){.flame = FFL_FLAME_TORCH, .nature.motion_gain = NAN},
                        "type 9: ");
    assert_type_refused(FIRE, (ffl_block_type){0},
                        "block type 4: it burns, and no type is a fire with a tile");
    ffl_game *game = NULL;
    assert_refused(ffl_game_create(&(ffl_game_desc){.hooks = test_hooks()}, &game),
                   FFL_ERROR_INVALID_ARGUMENT, "there are none");
}

static void a_bad_id_box_or_entity_is_named_and_changes_nothing(void **state)
{
    (void)state;
    host *self = burning_host(FFL_ROLE_SINGLE_PLAYER);
    ffl_game *game = self->game;
    const uint32_t digest = digest_of(self);
    const size_t fires = ffl_game_get_info(game).world->fires.live_count;
    const size_t flame_blocks = ffl_game_get_info(game).flame_blocks;
    const ffl_result invalid = FFL_ERROR_INVALID_ARGUMENT;

    ffl_chunk_desc chunk = chunk_of(self, ALL_LAND);
    self->blocks[1][1][1] = TORCH;
    self->blocks[LAND - 1][LAND - 1][LAND - 1] = TYPE_COUNT;
    assert_refused(ffl_game_load_chunk(game, &chunk), invalid, "past the palette");
    assert_refused(ffl_game_load_chunk(game, &(ffl_chunk_desc){*ALL_LAND, .fill = 99}), invalid,
                   "past the palette");
    assert_refused(ffl_game_set_block(game, AT(13, 1, 15), TYPE_COUNT, 0), invalid, "past the palette");
    chunk.id_size = 3;
    assert_refused(ffl_game_load_chunk(game, &chunk), invalid, "id_size");

    const ffl_spread_box boxes[] = {*BOX(0, 0, 0, 16, 15, 16), *BOX(8, 0, 0, 16, 16, 16),
                                    *BOX(0, 0, 0, -16, 16, 16)};
    ffl_bytes bytes;
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        assert_refused(ffl_game_load_chunk(game, &(ffl_chunk_desc){.box = boxes[i]}), invalid, "box");
        assert_refused(ffl_game_unload_chunk(game, &boxes[i]), invalid, "box");
        assert_refused(ffl_game_save(game, &boxes[i], &bytes), invalid, "box");
    }
    assert_refused(ffl_game_unload_chunk(game, BOX(INT32_MAX - 15, 0, 0, 32, 16, 16)), FFL_ERROR_LIMIT,
                   "box");
    assert_refused(ffl_game_douse(game, &boxes[2]), invalid, "box");
    assert_refused(ffl_game_save(game, BOX(16, 0, 0, 32, 16, 16), &bytes), FFL_ERROR_NOT_LOADED, "16, 0, 0");
    assert_refused(ffl_game_set_block(game, AT(-1, 1, 1), TORCH, 0), FFL_ERROR_NOT_LOADED, "-1, 1, 1");
    assert_refused(ffl_game_ignite(game, AT(INT32_MIN, 1, 1)), FFL_ERROR_NOT_LOADED, "");

    assert_refused(ffl_game_set_entity(game, 7, &(ffl_entity){.position = {NAN}}), invalid, "position");
    assert_refused(ffl_game_set_entity(game, 7, &(ffl_entity){.box = {1, 0, 0, 0, 1, 1}}), invalid, "box");
    assert_refused(ffl_game_set_entity(game, 7, &(ffl_entity){.held = 99, .hand = IN_THE_MIDDLE}), invalid,
                   "palette");
    assert_refused(ffl_game_ignite_entity(game, 7, -1), invalid, "seconds");
    assert_refused(ffl_game_add_coals(game, AT(1, 1, 1), 121), invalid, "age");
    assert_refused(ffl_game_set_weather(game, &(ffl_spread_weather){.rain = 2}), invalid, "rain");
    ffl_game_news news;
    assert_refused(ffl_game_update(game, NAN, &news), invalid, "time");

    update(self, 0);
    assert_int_equal(digest_of(self), digest);
    assert_int_equal(ffl_game_get_info(game).world->fires.live_count, fires);
    assert_int_equal(ffl_game_get_info(game).flame_blocks, flame_blocks);
}

static void assert_all_damage_refused(ffl_result (*take)(ffl_game *, const void *, size_t), ffl_game *game,
                                      ffl_bytes whole)
{
    uint8_t *bytes = (uint8_t *)keep(whole).data;
    for (size_t at = 1; at < whole.size; at++) {
        assert_refused(take(game, bytes, at), FFL_ERROR_CORRUPT, "the ");
        bytes[at] ^= 0x10;
        const ffl_result result = take(game, bytes, whole.size);
        assert_true(result == FFL_ERROR_CORRUPT || result == FFL_ERROR_FORMAT_VERSION);
        bytes[at] ^= 0x10;
    }
}

static void damaged_bytes_are_refused_and_change_nothing(void **state)
{
    (void)state;
    host *server = burning_host(FFL_ROLE_SERVER);
    const ffl_bytes saves[2] = {saved_fire(server, ONE_CHUNK), saved_fire(server, NULL)};
    play(server, 1);
    const uint32_t digest = digest_of(server);
    for (int i = 0; i < 2; i++)
        assert_all_damage_refused(ffl_game_restore, server->game, saves[i]);
    assert_int_equal(digest_of(server), digest);

    host *client = host_new((ffl_game_desc){.role = FFL_ROLE_CLIENT});
    ffl_bytes snapshot;
    assert_ok(ffl_game_snapshot(server->game, NULL, &snapshot));
    assert_all_damage_refused(ffl_game_receive, client->game, snapshot);
    update(client, 1);
    assert_int_equal(ffl_game_get_info(client->game).world->fires.live_count, 0);
}

/* Fails the call's first allocation, then its second, and so on until it succeeds. */
#define UNTIL_IT_FITS(call)                                                                                  \
    for (long tries = 1; (allocations.fail_at = allocations.made + tries, (call)) != FFL_OK ||               \
                         (allocations.fail_at = 0) != 0;                                                     \
         tries++, failures++)                                                                                \
    assert_true(allocations.made >= allocations.fail_at)

static long failures;

static void step_server_and_client(host *server, host *client)
{
    ffl_game_news news;
    server->tick += 5;
    UNTIL_IT_FITS(ffl_game_update(server->game, (double)server->tick / SECONDS, &news));
    obey(server, &news);
    UNTIL_IT_FITS(ffl_game_receive(client->game, server->message.data, server->message.size));
    UNTIL_IT_FITS(ffl_game_update(client->game, (double)server->tick / SECONDS, &news));
    obey(client, &news);
}

static void any_call_that_runs_out_of_memory_can_be_tried_again(void **state)
{
    (void)state;
    ffl_block_type types[TYPE_COUNT];
    fill_types(types, true);
    host *server = host_unloaded((ffl_game_desc){types, .role = FFL_ROLE_SERVER});
    host *client = host_new((ffl_game_desc){.role = FFL_ROLE_CLIENT});
    ffl_game_destroy(server->game);
    const ffl_game_desc desc = {types, TYPE_COUNT, .role = FFL_ROLE_SERVER, .hooks = test_hooks()};
    UNTIL_IT_FITS(ffl_game_create(&desc, &server->game));
    for (int i = 0; i < 48; i++)
        server->blocks[14 + i % 4][1 + i / 24][12 + i / 4 % 6] = i % 5 ? PLANKS : LEAVES;
    server->blocks[3][1][3] = server->blocks[20][1][3] = TORCH;
    const ffl_chunk_desc chunk = chunk_of(server, ALL_LAND);
    UNTIL_IT_FITS(ffl_game_load_chunk(server->game, &chunk));
    UNTIL_IT_FITS(ffl_game_set_block(server->game, AT(11, 1, 15), FIRE, 0));
    UNTIL_IT_FITS(ffl_game_set_block(server->game, AT(1, 20, 1), GLASS, 0));
    UNTIL_IT_FITS(ffl_game_ignite(server->game, AT(18, 1, 17)));
    UNTIL_IT_FITS(ffl_game_set_entity(server->game, 7, &(ffl_entity){{11, 1, 15}, .held = TORCH}));
    for (int step = 0; step < 4 * 33; step++)
        step_server_and_client(server, client);
    ffl_bytes bytes;
    UNTIL_IT_FITS(ffl_game_save(server->game, ALL_LAND, &bytes));
    bytes = keep(bytes);
    UNTIL_IT_FITS(ffl_game_restore(server->game, bytes.data, bytes.size));
    UNTIL_IT_FITS(ffl_game_snapshot(server->game, NULL, &bytes));
    UNTIL_IT_FITS(ffl_game_receive(client->game, bytes.data, bytes.size));
    step_server_and_client(server, client);
    const ffl_game_info shown = ffl_game_get_info(client->game);
    assert_true(ffl_burn_fire_count(shown.burn) > 10 && shown.coals > 0);
    assert_int_equal(shown.coals, ffl_game_get_info(server->game).coals);
    for (int step = 0; step < 4 * 240; step++)
        step_server_and_client(server, client);
    assert_true(failures > 50);
    assert_int_equal(server->block_events[FFL_GAME_REMOVE_BLOCK], 48 + 1);
    assert_int_equal(server->entity_events[FFL_GAME_CAUGHT], 1);
    assert_int_equal(ffl_burn_fire_count(shown.burn) + ffl_game_get_info(client->game).coals, 0);
    assert_int_equal(ffl_game_get_info(server->game).world->fires.live_count, 2); /* the torches */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_bad_type_is_named_by_its_id),
        GAME_TEST(a_bad_id_box_or_entity_is_named_and_changes_nothing),
        GAME_TEST(damaged_bytes_are_refused_and_change_nothing),
        GAME_TEST(any_call_that_runs_out_of_memory_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
