#include "core/bytes.h"
#include "spread/lands.h"

/* Written by version 1 from old_hamlet, 150 ticks after it was lit. It must load for good. */
static const uint8_t version_1[] = {
#include "spread/version_1.inc"
};

static ffl_spread *old_hamlet(void)
{
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_filled(spread, BOX(-16, 0, 0, 32, 16, 16), (ffl_spread_cell){0});
    put(spread, BOX(-2, 0, 0, 2, 1, 1), (ffl_spread_cell){2, 1, 0, 0});
    put(spread, BOX(0, 0, 0, 1, 2, 1), (ffl_spread_cell){30, 0.8f, 0.2f, FFL_CELL_SOLID | FFL_CELL_SKY});
    put(spread, BOX(1, 0, 0, 1, 1, 1), (ffl_spread_cell){30, 0.4f, 1, FFL_CELL_SOLID});
    return spread;
}

static void seal(blob save)
{
    ffl__writer end = {save.bytes, save.size, save.size - 4};
    ffl__write_uint(&end, ffl__crc32(save.bytes, save.size - 4), 4);
}

static void the_version_1_fixture_loads(void **state)
{
    (void)state;
    ffl_spread *spread = old_hamlet();
    ffl_spread_save_info info;
    assert_ok(ffl_spread_save_get_info(version_1, sizeof version_1, NULL, &info));
    assert_int_equal(info.seed, 0x0102030405060708ULL);
    assert_int_equal(info.tick, 150);
    assert_memory_equal(&info.box, BOX(-16, 0, 0, 32, 16, 16), sizeof info.box);
    assert_ok(ffl_spread_restore(spread, version_1, sizeof version_1));
    assert_int_equal(info_of(spread).burning, 2);
    assert_int_equal(info_of(spread).burnt, 2);
    assert_near(info_of(spread).weather.wind[1], -0.5, 1e-6);
    assert_near(cell_at(spread, AT(-2, 0, 0)).health, 0, 0);
    assert_near(cell_at(spread, AT(0, 0, 0)).health, 27.5, 1e-4);
    assert_near(cell_at(spread, AT(1, 0, 0)).wetness, 223 / 255.0, 1e-6);
    assert_near(intensity_at(spread, AT(0, 0, 0)), 32767 / 32767.0, 1e-6);
    const blob again = save_of(spread, NULL);
    assert_int_equal(again.size, sizeof version_1);
    assert_memory_equal(again.bytes, version_1, again.size);
    free(again.bytes);
    ffl_spread_destroy(spread);
}

static void the_checksum_is_the_standard_crc_32(void **state)
{
    (void)state;
    assert_int_equal(ffl__crc32((const uint8_t *)"123456789", 9), 0xCBF43926U);
}

static void a_truncated_or_corrupt_save_is_named_and_changes_nothing(void **state)
{
    (void)state;
    ffl_spread *spread = old_hamlet();
    assert_ok(ffl_spread_ignite(spread, AT(0, 1, 0)));
    const uint64_t before = hash_of(spread);
    uint8_t bytes[sizeof version_1];
    for (size_t i = 0; i < 8 * sizeof bytes; i++) {
        memcpy(bytes, version_1, sizeof bytes);
        assert_refused(ffl_spread_restore(spread, bytes, i / 8), FFL_ERROR_CORRUPT, "truncated");
        bytes[i / 8] ^= (uint8_t)(1U << i % 8);
        assert_refused(ffl_spread_restore(spread, bytes, sizeof bytes), FFL_ERROR_CORRUPT, "fire save");
    }
    /* With a right checksum. */
    const struct {
        size_t at;
        uint8_t value;
        ffl_result result;
        const char *words;
    } faults[] = {
        {4, 3, FFL_ERROR_FORMAT_VERSION, "version 3"}, {4, 0, FFL_ERROR_FORMAT_VERSION, "version 0"},
        {35, 0x7F, FFL_ERROR_CORRUPT, "header"},       {42, 16, FFL_ERROR_CORRUPT, "header"},
        {66, 0xF1, FFL_ERROR_CORRUPT, "chunk"},        {78, 200, FFL_ERROR_CORRUPT, "chunk"},
        {81, 0x10, FFL_ERROR_CORRUPT, "chunk"},        {82, 128, FFL_ERROR_CORRUPT, "chunk"},
        {70, 16, FFL_ERROR_NOT_LOADED, "-16, 16, 0"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        memcpy(bytes, version_1, sizeof bytes);
        bytes[faults[i].at] = faults[i].value;
        seal((blob){bytes, sizeof bytes});
        assert_refused(ffl_spread_restore(spread, bytes, sizeof bytes), faults[i].result, faults[i].words);
    }
    size_t size = 0;
    assert_refused(ffl_spread_save(spread, NULL, bytes, 20, &size), FFL_ERROR_BUFFER_TOO_SMALL, "needed");
    assert_int_equal(size, 66 + 14 + 18 + 4);
    assert_int_equal(hash_of(spread), before);
    ffl_spread_destroy(spread);
}

static void a_save_holds_only_fire_so_the_world_is_whole_without_it(void **state)
{
    (void)state;
    ffl_spread *spread = jumble_unlit((ffl_spread_desc){0});
    const uint64_t whole = hash_of(spread);
    const blob none = save_of(spread, NULL);
    assert_int_equal(none.size, 70);
    run(jumble_light(spread), 200);
    assert_ok(ffl_spread_restore(spread, none.bytes, none.size));
    assert_int_equal(info_of(spread).burning, 0);
    for (int i = 0; i < JUMBLE_CHUNKS; i++)
        assert_ok(jumble_load(spread, i));
    assert_int_equal(hash_of(spread), whole);
    free(none.bytes);
    ffl_spread_destroy(spread);
}

/* As a game does it: its own files hold the damage that it took, and lack the nodes that burnt away. */
static void a_host_that_saves_its_own_damage_comes_back_to_the_same_state(void **state)
{
    (void)state;
    enum {
        CELLS = 48 * 32 * 48
    };
    static ffl_spread_cell nodes[CELLS];
    static uint32_t ids[CELLS];
    static ffl_spread_damage damage[2][CELLS];
    for (int i = 0; i < CELLS; i++) {
        nodes[i] = jumble_palette()[jumble_id(AT(i % 48 - 32, i / 48 % 32 - 16, i / (48 * 32) - 16))];
        ids[i] = (uint32_t)i;
    }
    ffl_spread *before = jumble_new((ffl_spread_desc){0}), *after = spread_new((ffl_spread_desc){0});
    run(before, 300);
    size_t counts[2] = {0};
    assert_ok(ffl_spread_take_damage(before, damage[0], CELLS, &counts[0]));
    for (const ffl_spread_damage *hurt = damage[0]; hurt < damage[0] + counts[0]; hurt++) {
        const int32_t *p = hurt->position;
        nodes[p[0] + 32 + 48 * (p[1] + 16 + 32 * (p[2] + 16))] =
            hurt->health > 0 ? cell_at(before, p) : PRESET(AIR);
    }
    run(before, 10);
    const blob save = save_of(before, NULL);
    assert_ok(ffl_spread_load(after, &(ffl_spread_load_desc){*JUMBLE, nodes, CELLS, ids, 4, {0}, NULL}));
    assert_ok(ffl_spread_restore(after, save.bytes, save.size));
    assert_int_equal(hash_of(after), hash_of(before));
    assert_ok(ffl_spread_take_damage(before, damage[0], CELLS, &counts[0]));
    assert_ok(ffl_spread_take_damage(after, damage[1], CELLS, &counts[1]));
    assert_true(counts[0] > 100);
    assert_int_equal(counts[0], counts[1]);
    free(save.bytes);
    ffl_spread_destroy(before);
    ffl_spread_destroy(after);
}

static void a_restore_tells_the_host_what_burnt_and_respects_what_it_has_built_since(void **state)
{
    (void)state;
    ffl_spread *spread = old_hamlet();
    put(spread, BOX(-1, 0, 0, 2, 1, 1), PRESET(STONE));
    assert_ok(ffl_spread_restore(spread, version_1, sizeof version_1));
    assert_int_equal(cell_at(spread, AT(-1, 0, 0)).flags, FFL_CELL_SOLID);
    assert_near(intensity_at(spread, AT(0, 0, 0)), 0, 0);
    ffl_spread_event events[8];
    size_t count = 0;
    assert_ok(ffl_spread_poll(spread, events, COUNT_OF(events), &count));
    assert_int_equal(count, 2);
    assert_int_equal(events[0].type, FFL_SPREAD_BURNT_AWAY);
    assert_int_equal(events[0].position[0], -2);
    assert_int_equal(events[1].type, FFL_SPREAD_CAUGHT);
    ffl_spread_destroy(spread);
}

static int count_events(ffl_spread *spread, ffl_spread_event_type type)
{
    int found = 0;
    for (size_t count = 1; count;) {
        ffl_spread_event event;
        assert_ok(ffl_spread_poll(spread, &event, 1, &count));
        found += count && event.type == type;
    }
    return found;
}

static ffl_spread *plank_floor(bool keeps_blocks)
{
    ffl_spread *spread = spread_new((ffl_spread_desc){.keeps_blocks = keeps_blocks});
    load_meadow(spread, ONE_CHUNK, PRESET(PLANKS));
    return spread;
}

static void rebuilt_planks_outlive_an_older_save_if_the_host_keeps_its_blocks(void **state)
{
    (void)state;
    ffl_spread *burnt = plank_floor(true), *kept = plank_floor(true), *regenerated = plank_floor(false);
    assert_ok(ffl_spread_ignite(burnt, AT(8, 0, 8)));
    burn_out(burnt, 300);
    const blob save = save_of(burnt, ONE_CHUNK);
    const uint64_t whole = hash_of(kept);
    assert_ok(ffl_spread_restore(kept, save.bytes, save.size));
    assert_int_equal(hash_of(kept), whole);
    ffl_spread_event event;
    ffl_spread_damage damage;
    size_t events = 1, damages = 1;
    assert_ok(ffl_spread_poll(kept, &event, 1, &events));
    assert_ok(ffl_spread_take_damage(kept, &damage, 1, &damages));
    assert_int_equal(events + damages, 0);
    assert_ok(ffl_spread_restore(regenerated, save.bytes, save.size));
    assert_int_equal(count_events(regenerated, FFL_SPREAD_BURNT_AWAY), 256);
    free(save.bytes);
    ffl_spread_destroy(burnt);
    ffl_spread_destroy(kept);
    ffl_spread_destroy(regenerated);
}

static void spent_cells_fade_in_a_world_of_the_same_age_and_are_spared_in_a_rebuilt_one(void **state)
{
    (void)state;
    ffl_spread *before = plank_floor(true), *same = plank_floor(true), *rebuilt = plank_floor(true);
    assert_ok(ffl_spread_ignite(before, AT(8, 0, 8)));
    while (info_of(before).burnt < 40)
        run(before, 1);
    const blob save = save_of(before, NULL);
    assert_ok(ffl_spread_restore(rebuilt, save.bytes, save.size));
    uint64_t fading = 0;
    for (int i = 0; i < 256; i++) {
        const int32_t *at = AT(i % 16, 0, i / 16);
        if (cell_at(before, at).health > 0)
            continue;
        if (intensity_at(before, at) > 0)
            fading++;
        else
            put(same, BOX(at[0], 0, at[2], 1, 1, 1), PRESET(AIR));
        assert_near(cell_at(rebuilt, at).health, PRESET(PLANKS).health, 0);
        assert_near(intensity_at(rebuilt, at), 0, 0);
    }
    assert_true(fading > 0);
    assert_int_equal(info_of(rebuilt).burning, info_of(before).burning - fading);
    run(rebuilt, SECONDS);
    assert_int_equal(count_events(rebuilt, FFL_SPREAD_BURNT_AWAY), 0);
    assert_ok(ffl_spread_restore(same, save.bytes, save.size));
    assert_int_equal(hash_of(same), hash_of(before));
    run(before, 100);
    run(same, 100);
    assert_int_equal(hash_of(same), hash_of(before));
    free(save.bytes);
    ffl_spread_destroy(before);
    ffl_spread_destroy(same);
    ffl_spread_destroy(rebuilt);
}

static void restore_and_free(ffl_spread *spread, blob save)
{
    assert_ok(ffl_spread_restore(spread, save.bytes, save.size));
    free(save.bytes);
}

static void the_clock_restores_alike_before_and_after_the_chunks(void **state)
{
    (void)state;
    for (int32_t clock_is_later = 0; clock_is_later < 10; clock_is_later += 7) {
        ffl_spread *before = jumble_new((ffl_spread_desc){.seed = 5});
        ffl_spread *first = jumble_unlit((ffl_spread_desc){0}), *last = jumble_unlit((ffl_spread_desc){0});
        run(before, 120);
        run(last, 3);
        const blob chunks = save_of(before, JUMBLE);
        const uint64_t burning = info_of(before).burning;
        run(before, clock_is_later);
        const blob clock = save_of(before, BOX(0, 0, 0, 0, 0, 0));
        assert_ok(ffl_spread_restore(first, clock.bytes, clock.size));
        assert_ok(ffl_spread_restore(first, chunks.bytes, chunks.size));
        restore_and_free(last, chunks);
        restore_and_free(last, clock);
        assert_int_equal(info_of(last).burning, burning);
        assert_int_equal(info_of(last).burnt, info_of(before).burnt);
        assert_int_equal(hash_of(last) == hash_of(before), !clock_is_later);
        assert_int_equal(hash_of(last), hash_of(first));
        run(first, 50);
        run(last, 50);
        assert_int_equal(hash_of(last), hash_of(first));
        ffl_spread_destroy(before);
        ffl_spread_destroy(first);
        ffl_spread_destroy(last);
    }
}

/* The fixture's header alone is what version 1 wrote for a zeroed box. */
static void a_version_1_clock_leaves_the_fire_burning(void **state)
{
    (void)state;
    ffl_spread *spread = old_hamlet();
    assert_ok(ffl_spread_ignite(spread, AT(0, 1, 0)));
    uint8_t clock[70];
    memcpy(clock, version_1, sizeof clock);
    seal((blob){clock, sizeof clock});
    assert_ok(ffl_spread_restore(spread, clock, sizeof clock));
    assert_int_equal(info_of(spread).tick, 150);
    assert_int_equal(info_of(spread).burning, 1);
    ffl_spread_destroy(spread);
}

static void a_save_in_mid_tick_finishes_that_tick(void **state)
{
    (void)state;
    ffl_spread *sliced = jumble_new((ffl_spread_desc){.chunks_per_update = 1}),
               *whole = jumble_new((ffl_spread_desc){0});
    assert_ok(ffl_spread_update(sliced, 1));
    assert_true(info_of(sliced).mid_tick);
    run(whole, 1);
    const blob saves[2] = {save_of(sliced, NULL), save_of(whole, NULL)};
    assert_int_equal(saves[0].size, saves[1].size);
    assert_memory_equal(saves[0].bytes, saves[1].bytes, saves[0].size);
    free(saves[0].bytes);
    free(saves[1].bytes);
    ffl_spread_destroy(sliced);
    ffl_spread_destroy(whole);
}

static void chunks_saved_in_mid_tick_and_then_the_clock_restore_to_the_same_hash(void **state)
{
    (void)state;
    ffl_spread *before = jumble_new((ffl_spread_desc){.chunks_per_update = 1});
    run(before, 60);
    for (int tick = 0; tick < 11; tick++) {
        ffl_spread *after = jumble_unlit((ffl_spread_desc){0});
        assert_ok(ffl_spread_update(before, 1));
        assert_true(info_of(before).mid_tick);
        for (int i = 0; i < JUMBLE_CHUNKS; i++) {
            const ffl_spread_box box = jumble_chunk(i);
            restore_and_free(after, save_of(before, &box));
        }
        restore_and_free(after, save_of(before, BOX(0, 0, 0, 0, 0, 0)));
        assert_int_equal(hash_of(after), hash_of(before));
        ffl_spread_destroy(after);
    }
    ffl_spread_destroy(before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_version_1_fixture_loads),
        TEST(the_checksum_is_the_standard_crc_32),
        TEST(a_truncated_or_corrupt_save_is_named_and_changes_nothing),
        TEST(a_save_holds_only_fire_so_the_world_is_whole_without_it),
        TEST(a_host_that_saves_its_own_damage_comes_back_to_the_same_state),
        TEST(a_restore_tells_the_host_what_burnt_and_respects_what_it_has_built_since),
        TEST(rebuilt_planks_outlive_an_older_save_if_the_host_keeps_its_blocks),
        TEST(spent_cells_fade_in_a_world_of_the_same_age_and_are_spared_in_a_rebuilt_one),
        TEST(the_clock_restores_alike_before_and_after_the_chunks),
        TEST(a_version_1_clock_leaves_the_fire_burning),
        TEST(a_save_in_mid_tick_finishes_that_tick),
        TEST(chunks_saved_in_mid_tick_and_then_the_clock_restore_to_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
