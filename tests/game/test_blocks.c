#include "game/hosts.h"

static uint32_t draws;

static int random_below(int end)
{
    return (int)(ffl__hash_add(11, draws++) % (uint32_t)end);
}

static int random_block(void)
{
    return random_below(12) ? AIR : random_below(GRASS + 1);
}

/* Against a scan of the host's own blocks, up to the first chunk that is not loaded. */
static void assert_blocks_known(const host *self, const bool loaded[8])
{
    ffl_block_type types[TYPE_COUNT];
    fill_types(types, false);
    for (int column = 0; column < LAND * LAND; column++) {
        const int x = column % LAND;
        const int z = column / LAND;
        bool open = true;
        for (int y = LAND - 1; y >= 0; y--) {
            if (!loaded[x / 16 + y / 16 * 2 + z / 16 * 4])
                continue;
            const ffl_block_type *type = &types[self->blocks[z][y][x]];
            const ffl_block_info info = block_at(self, x, y, z);
            ffl_spread_cell cell;
            assert_ok(ffl_spread_get_cell(ffl_game_get_info(self->game).spread, AT(x, y, z), &cell, NULL));
            assert_true(info.solid == type->solid && info.opaque == type->opaque &&
                        info.water == type->water);
            assert_int_equal(info.open_to_sky, open);
            assert_int_equal((cell.flags & FFL_CELL_SKY) != 0, open && type->fuel);
            open = open && !type->solid && !type->water;
        }
    }
}

static void blocks_and_the_sky_follow_loads_unloads_and_edits_in_any_order(void **state)
{
    (void)state;
    host *self = host_unloaded(SINGLE_PLAYER);
    bool loaded[8] = {false};
    for (int round = 0; round < 48; round++) {
        const int number = random_below(8);
        const ffl_spread_box box = eighth(number);
        loaded[number] = random_below(4) != 0;
        for (int i = 0; i < 4096; i++)
            self->blocks[box.min[2] + i / 256][box.min[1] + i / 16 % 16][box.min[0] + i % 16] =
                (uint8_t)(round % 7 ? random_block() : round % 5);
        if (loaded[number])
            load(self, &box);
        else
            assert_ok(ffl_game_unload_chunk(self->game, &box));
        for (int i = 0; i < 200; i++) {
            const int x = random_below(LAND);
            const int y = random_below(LAND);
            const int z = random_below(LAND);
            if (loaded[x / 16 + y / 16 * 2 + z / 16 * 4])
                set(self, x, y, z, random_below(GRASS + 1));
        }
        assert_blocks_known(self, loaded);
    }
}

/* Every layout below has glass at 1, 2, 3 and a torch on its +x wall at 4, 5, 6. */
static void assert_layout_read(ffl_chunk_desc chunk)
{
    host *self = host_unloaded(SINGLE_PLAYER);
    chunk.box = *BOX(-32, 16, 48, 16, 16, 16);
    assert_ok(ffl_game_load_chunk(self->game, &chunk));
    update(self, 0);
    assert_true(block_at(self, -31, 18, 51).solid && !block_at(self, -31, 18, 51).opaque);
    assert_false(block_at(self, -29, 18, 49).solid);
    assert_int_equal(ffl_game_get_info(self->game).flame_blocks, 1);
    const ffl__fire_state torch = state_of(self, block_at(self, -28, 21, 54).flame);
    assert_between(torch.position[0], -27.9, -27.5);
    assert_near(torch.position[2], 54, 1e-6);
    assert_int_equal(self->block_events[FFL_GAME_CAUGHT], 0);
}

static void a_chunk_is_read_in_its_own_order_and_width(void **state)
{
    (void)state;
    static uint16_t plain[16][16][16] = {[3][2][1] = GLASS, [6][5][4] = TORCH};
    static uint8_t turns[16][16][16] = {[6][5][4] = 2};
    assert_layout_read((ffl_chunk_desc){.ids = plain, .param2 = &turns[0][0][0]});

    static uint32_t padded[18][18][18] = {[2][4][3] = GLASS, [5][7][6] = TORCH}; /* by x, z and y */
    static uint8_t padded_turns[18][18][18] = {[5][7][6] = 2};
    assert_layout_read((ffl_chunk_desc){
        .ids = &padded[1][1][1], .id_size = 4, .stride = {18 * 18, 1, 18}, .param2 = &padded_turns[1][1][1]});

    static uint8_t top_down[16][16][16] = {[13][3][1] = GLASS, [10][6][4] = TORCH}; /* by 15 - y, z and x */
    static uint8_t top_down_turns[16][16][16] = {[10][6][4] = 2};
    assert_layout_read((ffl_chunk_desc){
        .ids = top_down[15], .id_size = 1, .stride = {1, -256, 16}, .param2 = &top_down_turns[15][0][0]});

    static struct {
        uint16_t content;
        uint8_t param1, param2;
    } nodes[16][16][16] = {[3][2][1] = {GLASS, 0, 0}, [6][5][4] = {TORCH, 255, 2}};
    assert_layout_read((ffl_chunk_desc){
        .ids = nodes, .stride = {2, 32, 512}, .param2 = &nodes[0][0][0].param2, .param2_beside_ids = true});
}

static void a_fill_needs_no_ids(void **state)
{
    (void)state;
    host *self = host_unloaded(SINGLE_PLAYER);
    assert_ok(ffl_game_load_chunk(self->game, &(ffl_chunk_desc){*ALL_LAND, .fill = GLASS}));
    memset(self->blocks, GLASS, sizeof self->blocks);
    assert_blocks_known(self, (bool[8]){true, true, true, true, true, true, true, true});
}

/* What a game holds for a box of blocks, less what an automaton alone holds. */
static long bytes_beyond_the_automaton(const uint8_t *ids)
{
    size_t live_bytes = 0;
    const ffl_hooks hooks = {.allocator = weighing_allocator(&live_bytes)};
    ffl_block_type types[TYPE_COUNT];
    fill_types(types, true);
    ffl_game *game = NULL;
    assert_ok(ffl_game_create(&(ffl_game_desc){types, TYPE_COUNT, .hooks = hooks}, &game));
    ffl_spread *spread = NULL;
    assert_ok(ffl_spread_create(&(ffl_spread_desc){.hooks = hooks}, &spread));
    const ffl_spread_cell palette[] = {PRESET(AIR),    PRESET(STONE),  PRESET(STONE), PRESET(WATER),
                                       PRESET(PLANKS), PRESET(LEAVES), PRESET(GRASS)};
    const long before = (long)live_bytes;
    assert_ok(ffl_game_load_chunk(game, &(ffl_chunk_desc){*ALL_LAND, ids, .id_size = 1}));
    const long between = (long)live_bytes;
    assert_ok(ffl_spread_load(
        spread, &(ffl_spread_load_desc){*ALL_LAND, palette, COUNT_OF(palette), ids, .id_size = 1}));
    const long beyond = (between - before) - ((long)live_bytes - between);
    ffl_spread_destroy(spread);
    ffl_game_destroy(game);
    assert_int_equal(live_bytes, 0);
    return beyond;
}

static void knowing_the_blocks_takes_two_bits_each_at_most_and_nothing_in_a_uniform_chunk(void **state)
{
    (void)state;
    static uint8_t ids[LAND * LAND * LAND];
    for (size_t i = 0; i < sizeof ids; i++)
        ids[i] = (uint8_t)random_below(GRASS + 1);
    assert_between((double)bytes_beyond_the_automaton(ids), 1, 2.0 * sizeof ids / 8);
    for (int id = AIR; id <= GRASS; id++)
        assert_int_equal(bytes_beyond_the_automaton(memset(ids, id, sizeof ids)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(blocks_and_the_sky_follow_loads_unloads_and_edits_in_any_order),
        GAME_TEST(a_chunk_is_read_in_its_own_order_and_width),
        GAME_TEST(a_fill_needs_no_ids),
        GAME_TEST(knowing_the_blocks_takes_two_bits_each_at_most_and_nothing_in_a_uniform_chunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
