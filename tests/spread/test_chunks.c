#include "spread/lands.h"

static void memory_follows_the_loaded_fuel(void **state)
{
    (void)state;
    size_t bytes = 0;
    ffl_spread_desc desc = {.hooks = test_hooks(), .rules = {.certain = true}};
    desc.hooks.allocator = weighing_allocator(&bytes);
    ffl_spread *spread = spread_new(desc);
    const size_t empty = bytes;
    const ffl_spread_box box = {{-64, 0, 0}, {128, 16, 64}};
    load_filled(spread, &box, PRESET(AIR));
    assert_between((double)(bytes - empty) / 32, 1, 128);
    load_filled(spread, &box, PRESET(STONE));
    assert_between((double)(bytes - empty) / 32, 1, 128);
    load_meadow(spread, &box, PRESET(GRASS));
    assert_between((double)(bytes - empty) / (32 * 4096), 0.1, 1);
    load_filled(spread, &box, (ffl_spread_cell){1, 1, 0, 0});
    const size_t loaded = bytes;
    assert_between((double)(bytes - empty) / (32 * 4096), 1, 8);
    assert_ok(ffl_spread_ignite(spread, AT(0, 0, 0)));
    burn_out(spread, 100);
    assert_int_equal(info_of(spread).burnt, 32 * 4096);
    assert_int_equal(bytes, loaded);
    assert_ok(ffl_spread_unload(spread, &box));
    assert_between((double)(bytes - empty), 0, 6000);
    ffl_spread_destroy(spread);
}

static void a_steady_fire_allocates_nothing(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_meadow(spread, ONE_CHUNK, PRESET(COAL));
    for (int i = 0; i < 256; i++)
        assert_ok(ffl_spread_ignite(spread, AT(i % 16, 0, i / 16)));
    const long before = allocations.made;
    for (int frame = 0; frame < 600; frame++) {
        ffl_spread_event events[64];
        ffl_spread_damage damage[64];
        size_t count = 0;
        assert_ok(ffl_spread_update(spread, 1 / 60.0));
        assert_ok(ffl_spread_poll(spread, events, 64, &count));
        assert_ok(ffl_spread_take_damage(spread, damage, 64, &count));
    }
    assert_int_equal(allocations.made, before);
    ffl_spread_destroy(spread);
}

static void a_hosts_chunk_loads_in_any_order_and_width_of_id(void **state)
{
    (void)state;
    ffl_spread *wanted = jumble_unlit((ffl_spread_desc){0});
    static uint16_t halves[48 * 32 * 48];
    static uint32_t words[48 * 32 * 48];
    for (int x = 0; x < 48; x++) {
        for (int y = 0; y < 32; y++) {
            for (int z = 0; z < 48; z++) {
                const uint8_t id = jumble_id(AT(x - 32, y - 16, z - 16));
                halves[(x * 48 + z) * 32 + y] = id;
                words[((31 - y) * 48 + z) * 48 + x] = id;
            }
        }
    }
    const ffl_spread_load_desc columns = {*JUMBLE, jumble_palette(), JUMBLE_KINDS, halves,
                                          0,       {48 * 32, 1, 32}, NULL};
    const ffl_spread_load_desc top_down = {*JUMBLE, jumble_palette(),  JUMBLE_KINDS, words + 31 * 48 * 48,
                                           4,       {1, -48 * 48, 48}, NULL};
    for (int i = 0; i < 2; i++) {
        ffl_spread *spread = spread_new((ffl_spread_desc){0});
        assert_ok(ffl_spread_load(spread, i ? &columns : &top_down));
        assert_int_equal(hash_of(spread), hash_of(wanted));
        ffl_spread_destroy(spread);
    }
    ffl_spread_destroy(wanted);
}

static void sky_heights_mark_what_rain_reaches(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    int32_t heights[32 * 16];
    for (int i = 0; i < 32 * 16; i++)
        heights[i] = i % 32 < 20 && i / 32 == 3 ? -5 : 100;
    const ffl_spread_cell hay = PRESET(HAY);
    assert_ok(ffl_spread_load(spread, &(ffl_spread_load_desc){.box = *BOX(0, -16, 0, 32, 16, 16),
                                                              .palette = &hay,
                                                              .palette_count = 1,
                                                              .sky_heights = heights}));
    assert_true(cell_at(spread, AT(19, -5, 3)).flags & FFL_CELL_SKY);
    assert_false(cell_at(spread, AT(19, -6, 3)).flags & FFL_CELL_SKY);
    assert_false(cell_at(spread, AT(20, -5, 3)).flags & FFL_CELL_SKY);
    assert_false(cell_at(spread, AT(19, -5, 4)).flags & FFL_CELL_SKY);
    ffl_spread_destroy(spread);
}

static void a_new_roof_moves_the_sky(void **state)
{
    (void)state;
    static const int32_t heights[] = {5, INT32_MIN, 15, 16, 0, INT32_MAX};
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_filled(spread, ONE_CHUNK, PRESET(WOOD));
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        assert_ok(ffl_spread_set_sky(spread, BOX(3, 0, 4, 1, 16, 1), heights[i]));
        for (int32_t at = 0; at < 32; at++) {
            ffl_spread_cell cell;
            assert_ok(ffl_spread_get_cell(spread, AT(3 + at / 16, at % 16, 4), &cell, NULL));
            assert_int_equal((cell.flags & FFL_CELL_SKY) != 0, at < 16 && at >= heights[i]);
        }
    }
    assert_refused(ffl_spread_set_sky(spread, NULL, 0), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    ffl_spread_destroy(spread);
}

static void fire_burns_at_both_ends_of_the_world(void **state)
{
    (void)state;
    const int32_t corners[2] = {-FFL_MAX_SPREAD_POSITION, FFL_MAX_SPREAD_POSITION - 16};
    ffl_spread *spread = spread_new((ffl_spread_desc){.rules = {.embers_a_minute = 60}});
    for (int i = 0; i < 2; i++) {
        load_meadow(spread, BOX(corners[i], corners[i], corners[i], 16, 16, 16), PRESET(HAY));
        assert_ok(ffl_spread_ignite(spread, AT(corners[i], corners[i], corners[i])));
    }
    blow(spread, 1.5f, 1.5f, 0);
    run(spread, 10 * SECONDS);
    const blob save = save_of(spread, NULL);
    assert_ok(ffl_spread_restore(spread, save.bytes, save.size));
    free(save.bytes);
    burn_out(spread, 200);
    assert_int_equal(info_of(spread).burnt, 512);
    ffl_spread_destroy(spread);
}

static void the_extremes_of_the_rules_and_weather_still_burn_out(void **state)
{
    (void)state;
    for (int i = 0; i < 8; i++) {
        const float a = i & 1 ? 1e4f : 0.01f, b = i & 2 ? 1e4f : 0.01f;
        ffl_spread *spread =
            spread_new((ffl_spread_desc){.rules = {a, b, b, 0.01f, a, b, a, i & 4 ? 200 : 1, false, false}});
        load_meadow(spread, ONE_CHUNK, PRESET(HAY));
        assert_ok(ffl_spread_ignite(spread, AT(8, 0, 8)));
        blow(spread, i & 4 ? 100 : 0.01f, i & 4 ? -100 : 0, 0);
        burn_out(spread, 2000);
        assert_true(info_of(spread).burnt > 0);
        ffl_spread_destroy(spread);
    }
}

static void bad_input_is_named_and_changes_nothing(void **state)
{
    (void)state;
    const ffl_result bad = FFL_ERROR_INVALID_ARGUMENT;
    ffl_spread *spread = jumble_new((ffl_spread_desc){0}), *other = spread;
    const uint64_t before = hash_of(spread);
    assert_refused(ffl_spread_create(&(ffl_spread_desc){test_hooks(), .rules = {.climb = NAN}}, &other), bad,
                   "climb");
    assert_null(other);
    assert_refused(ffl_spread_create(&(ffl_spread_desc){test_hooks(), .chunks_per_update = -1}, &other), bad,
                   "chunks");
    assert_refused(ffl_spread_set_rules(spread, &(ffl_spread_rules){.nodes_a_minute = -1}), bad,
                   "nodes_a_minute");
    assert_refused(ffl_spread_set_rules(spread, &(ffl_spread_rules){.ticks_per_spread = 201}), bad, "ticks");
    assert_refused(ffl_spread_set_weather(spread, &(ffl_spread_weather){.wind = {INFINITY}}), bad, "wind");
    assert_refused(ffl_spread_set_weather(spread, &(ffl_spread_weather){.rain = -0.5f}), bad, "rain");
    assert_refused(ffl_spread_set_cell(spread, AT(0, 0, 0), &(ffl_spread_cell){.health = 1e9f}), bad,
                   "health");
    assert_refused(ffl_spread_set_cell(spread, AT(0, 0, 0), &(ffl_spread_cell){.flags = 64}), bad, "flags");
    assert_refused(ffl_spread_set_fuel(spread, AT(0, 0, 0), 1, NAN), bad, "flammability");
    assert_refused(ffl_spread_pour(spread, JUMBLE, 2), bad, "wetness");
    assert_refused(ffl_spread_set_flags(spread, JUMBLE, FFL_CELL_SOLID, true), bad, "flags");
    assert_refused(ffl_spread_extinguish(spread, BOX(0, 0, 0, 1, 0, 1)), bad, "along y");
    assert_refused(ffl_spread_unload(spread, BOX(0, 0, -8, 16, 16, 16)), bad, "multiples of 16");
    assert_refused(ffl_spread_unload(spread, BOX(INT32_MAX - 15, 0, 0, 32, 16, 16)), FFL_ERROR_LIMIT,
                   "POSITION");
    assert_refused(ffl_spread_ignite(spread, AT(INT32_MIN, INT32_MAX, 0)), FFL_ERROR_NOT_LOADED,
                   "not loaded");
    assert_refused(ffl_spread_update(spread, NAN), bad, "seconds");
    assert_refused(ffl_spread_update(spread, -1), bad, "seconds");
    assert_refused(ffl_spread_step(spread, -1), bad, "ticks");
    assert_refused(ffl_spread_poll(spread, NULL, 1, &(size_t){0}), bad, "NULL");
    assert_refused(ffl_spread_ignite(spread, NULL), bad, "NULL");
    assert_int_equal(ffl_spread_step(NULL, 1), bad);
    static uint16_t ids[2 * 4096] = {[2 * 4096 - 1] = JUMBLE_KINDS};
    ffl_spread_load_desc load = {
        *BOX(-16, 0, 0, 32, 16, 16), jumble_palette(), JUMBLE_KINDS, ids, 0, {0}, NULL};
    assert_refused(ffl_spread_load(spread, &load), bad, "at 15, 15, 15");
    load.box = *BOX(0, 0, 0, 1 << 29, 1 << 29, 1 << 29);
    assert_refused(ffl_spread_load(spread, &load), FFL_ERROR_LIMIT, "at most");
    assert_int_equal(hash_of(spread), before);
    ffl_spread_destroy(spread);
}

/* Fails the call's first allocation, then its second, and so on until it succeeds. */
#define PERSIST(call, same)                                                                                  \
    for (long nth = 1;; nth++) {                                                                             \
        const uint64_t before = hash_of(spread);                                                             \
        allocations.fail_at = failing ? allocations.made + nth : 0;                                          \
        const ffl_result result = (call);                                                                    \
        allocations.fail_at = 0;                                                                             \
        if (result == FFL_OK)                                                                                \
            break;                                                                                           \
        failures++;                                                                                          \
        assert_refused(result, FFL_ERROR_OUT_OF_MEMORY, "allocate");                                         \
        assert_true(!(same) || hash_of(spread) == before);                                                   \
    }

static uint64_t live_through(bool failing, int *count)
{
    ffl_spread *spread = spread_new((ffl_spread_desc){.rules = {.certain = true}});
    int failures = 0;
    const ffl_spread_cell hay = PRESET(HAY);
    const ffl_spread_box box = jumble_chunk(0);
    uint8_t *bytes = malloc(1 << 20);
    size_t size = 0;
    PERSIST(jumble_load(spread, 0), true);
    load_filled(spread, BOX(-16, -16, -16, 16, 16, 16), PRESET(AIR));
    for (int i = 0; i < 6; i++) {
        PERSIST(ffl_spread_set_cell(spread, AT(-19 + i, -8, -8), &hay), true);
        PERSIST(ffl_spread_ignite(spread, AT(-19 + i, -8, -8)), true);
    }
    for (int tick = 0; tick < 150; tick++)
        PERSIST(ffl_spread_step(spread, 1), false);
    PERSIST(ffl_spread_save(spread, NULL, bytes, 1 << 20, &size), true);
    assert_ok(ffl_spread_poll(spread, (ffl_spread_event[8]){{0}}, 8, &(size_t){0}));
    PERSIST(ffl_spread_unload(spread, &box), true);
    PERSIST(jumble_load(spread, 0), true);
    PERSIST(ffl_spread_restore(spread, bytes, size), true);
    run(spread, 20);
    const uint64_t hash = hash_of(spread);
    free(bytes);
    ffl_spread_destroy(spread);
    *count = failures;
    return hash;
}

static void each_failed_allocation_changes_nothing_and_can_be_tried_again(void **state)
{
    (void)state;
    int failures = 0;
    const uint64_t wanted = live_through(false, &failures);
    assert_int_equal(live_through(true, &failures), wanted);
    assert_true(failures > 45);
    ffl_spread *spread = NULL;
    allocations.fail_at = allocations.made + 1;
    assert_refused(ffl_spread_create(&(ffl_spread_desc){.hooks = test_hooks()}, &spread),
                   FFL_ERROR_OUT_OF_MEMORY, "allocate");
    assert_null(spread);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(memory_follows_the_loaded_fuel),
        TEST(a_steady_fire_allocates_nothing),
        TEST(a_hosts_chunk_loads_in_any_order_and_width_of_id),
        TEST(sky_heights_mark_what_rain_reaches),
        TEST(a_new_roof_moves_the_sky),
        TEST(fire_burns_at_both_ends_of_the_world),
        TEST(the_extremes_of_the_rules_and_weather_still_burn_out),
        TEST(bad_input_is_named_and_changes_nothing),
        TEST(each_failed_allocation_changes_nothing_and_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
