/* A game's save or message is refused and changes nothing, or it is taken, plays on, and can be passed on. */
#include "properties.h"
#include "sealed.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const ffl_spread_box chunk = {{0, 0, 0}, {16, 16, 16}};

/* The seeds were saved from this land: a stone floor, a row of planks, a fire block and a torch. */
static ffl_game *game_new(ffl_role role)
{
    static const uint8_t texel[4] = {255, 128, 0, 255};
    static const ffl_block_type types[] = {
        {0},
        {.solid = true},
        {.solid = true, .fuel = FFL_PRESET_PLANKS},
        {.flame = FFL_FLAME_FIRE, .tile.image = {.pixels = texel, .width = 1, .height = 1}},
        {.flame = FFL_FLAME_TORCH}};
    uint8_t ids[16][16][16] = {[5][1][1] = 3, [9][1][9] = 4};
    for (int z = 0; z < 16; z++)
        memset(ids[z][0], 1, 16);
    memset(&ids[5][1][2], 2, 6);
    ffl_game *game = NULL;
    require(ffl_game_create(&(ffl_game_desc){types, 5, .role = role, .snuff_torches = true}, &game));
    require(ffl_game_load_chunk(game, &(ffl_chunk_desc){chunk, ids, .id_size = 1}));
    require(ffl_game_set_entity(game, 1, &(ffl_entity){.position = {12, 1, 12}}));
    return game;
}

static uint64_t digest_of(ffl_game *game)
{
    uint64_t digest = 0;
    for (int i = 0; i < 2; i++) {
        ffl_bytes bytes;
        require(ffl_game_save(game, i ? &chunk : NULL, &bytes));
        for (size_t at = 0; at < bytes.size; at++)
            digest = 31 * digest + ((const uint8_t *)bytes.data)[at];
    }
    return digest;
}

static void play(ffl_game *server, ffl_game *client)
{
    ffl_game_news news;
    ffl_bytes snapshot;
    require(ffl_game_update(client, 0, &news));
    require(ffl_game_snapshot(server, NULL, &snapshot));
    require(ffl_game_receive(client, snapshot.data, snapshot.size));
    for (int second = 0; second < 3; second++) {
        require(ffl_game_update(server, second, &news));
        require(ffl_game_receive(client, news.message.data, news.message.size));
        require(ffl_game_update(client, second, &news));
    }
    HOLDS(ffl_game_get_info(client).coals == ffl_game_get_info(server).coals);
    HOLDS(ffl_game_get_info(client).burning_entities == ffl_game_get_info(server).burning_entities);
    ffl_bytes save;
    require(ffl_game_save(server, &chunk, &save));
    require(ffl_game_restore(server, save.data, save.size));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Making games takes longer than refusing bytes, so they are kept until one takes some. */
    static ffl_game *server;
    static ffl_game *client;
    static uint64_t untouched;
    if (!server) {
        server = game_new(FFL_ROLE_SERVER);
        client = game_new(FFL_ROLE_CLIENT);
        untouched = digest_of(server);
    }
    uint8_t *bytes = with_checksum(data, size);
    const bool is_restored = ffl_game_restore(server, bytes, size + 4) == FFL_OK;
    HOLDS(is_restored || digest_of(server) == untouched);
    if (ffl_game_receive(client, bytes, size + 4) == FFL_OK || is_restored) {
        play(server, client);
        ffl_game_destroy(client);
        ffl_game_destroy(server);
        server = client = NULL;
    }
    free(bytes);
    return 0;
}
