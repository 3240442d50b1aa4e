#include "spread/lands.h"

/* Every compiler and processor must reach this. It changes only with the laws, and then old replays break. */
#define GOLDEN_HASH 0xA0E04FCFF74D91D9ULL
enum {
    TICKS = 600
};
static const ffl_spread_desc usual = {.seed = 0x5EED5EED5EEDULL};

static void finish(ffl_spread *spread)
{
    run(spread, TICKS - (int32_t)info_of(spread).tick);
    assert_true(info_of(spread).burning > 300);
    assert_int_equal(hash_of(spread), GOLDEN_HASH);
    ffl_spread_destroy(spread);
}

static void the_jumble_reaches_the_golden_hash(void **state)
{
    (void)state;
    finish(jumble_new(usual));
}

static void so_does_the_scalar_path(void **state)
{
    (void)state;
    finish(jumble_new((ffl_spread_desc){.seed = usual.seed, .scalar = true}));
}

static void another_seed_burns_otherwise(void **state)
{
    (void)state;
    ffl_spread *one = jumble_new(usual), *other = jumble_new((ffl_spread_desc){.seed = 1});
    run(one, TICKS);
    run(other, TICKS);
    assert_true(info_of(one).burning != info_of(other).burning);
    ffl_spread_destroy(one);
    ffl_spread_destroy(other);
}

static void the_order_of_loading_does_not_matter(void **state)
{
    (void)state;
    ffl_spread *spread = spread_new(usual);
    for (int i = 0; i < JUMBLE_CHUNKS + 5; i++)
        assert_ok(jumble_load(spread, (7 * i + 3) % JUMBLE_CHUNKS));
    finish(jumble_light(spread));
}

static void run_backwards(void *user, int32_t count, void (*job)(void *, int32_t), void *context)
{
    ++*(int *)user;
    while (count--)
        job(context, count);
}

static void nor_does_the_order_of_jobs(void **state)
{
    (void)state;
    int calls = 0;
    finish(jumble_new((ffl_spread_desc){.seed = usual.seed, .parallel_for = {run_backwards, &calls}}));
    assert_true(calls > TICKS / 2);
}

static void nor_does_the_frame_rate(void **state)
{
    (void)state;
    const int rates[] = {1, 7, 30, 60, 144, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        ffl_spread *spread = jumble_new(usual);
        for (int frame = 0; frame < rates[i] * TICKS / SECONDS; frame++)
            assert_ok(ffl_spread_update(spread, 1.0 / rates[i]));
        assert_int_equal(info_of(spread).tick, TICKS);
        finish(spread);
    }
}

static void nor_does_stopping_in_mid_tick_to_poll_and_write_damage_back(void **state)
{
    (void)state;
    ffl_spread *spread = jumble_new((ffl_spread_desc){.seed = usual.seed, .chunks_per_update = 3});
    int stops = 0;
    while (info_of(spread).tick < TICKS - 30) {
        assert_ok(ffl_spread_update(spread, 0.02));
        stops += info_of(spread).mid_tick;
        ffl_spread_event events[50];
        ffl_spread_damage damage[50];
        size_t count = 0;
        assert_ok(ffl_spread_poll(spread, events, COUNT_OF(events), &count));
        assert_ok(ffl_spread_take_damage(spread, damage, COUNT_OF(damage), &count));
        for (size_t i = 0; i < count; i++)
            assert_ok(ffl_spread_set_fuel(spread, damage[i].position, damage[i].health,
                                          jumble_palette()[jumble_id(damage[i].position)].flammability));
    }
    assert_true(stops > TICKS);
    finish(spread);
}

static void nor_does_a_save_and_a_load(void **state)
{
    (void)state;
    ffl_spread *before = jumble_new(usual), *after = jumble_unlit((ffl_spread_desc){0});
    run(before, 333);
    const blob save = save_of(before, NULL);
    assert_ok(ffl_spread_restore(after, save.bytes, save.size));
    assert_int_equal(info_of(after).burnt, info_of(before).burnt);
    free(save.bytes);
    finish(before);
    finish(after);
}

static void nor_does_a_restart_from_the_clock_and_a_save_for_each_chunk(void **state)
{
    (void)state;
    ffl_spread *before = jumble_new(usual), *after = spread_new((ffl_spread_desc){0});
    run(before, 222);
    for (int i = -1; i < JUMBLE_CHUNKS; i++) {
        const ffl_spread_box box = i < 0 ? (ffl_spread_box){{0}, {0}} : jumble_chunk(i);
        const blob save = save_of(before, &box);
        if (i >= 0)
            assert_ok(jumble_load(after, i));
        assert_ok(ffl_spread_restore(after, save.bytes, save.size));
        free(save.bytes);
    }
    ffl_spread_destroy(before);
    finish(after);
}

static void nor_does_sending_each_chunk_to_disk_and_back(void **state)
{
    (void)state;
    ffl_spread *spread = jumble_new(usual);
    for (int i = 0; i < JUMBLE_CHUNKS; i++) {
        run(spread, 31);
        const ffl_spread_box box = jumble_chunk(i);
        const blob save = save_of(spread, &box);
        assert_ok(ffl_spread_unload(spread, &box));
        assert_ok(jumble_load(spread, i));
        assert_ok(ffl_spread_restore(spread, save.bytes, save.size));
        free(save.bytes);
    }
    finish(spread);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_jumble_reaches_the_golden_hash),
        TEST(so_does_the_scalar_path),
        TEST(another_seed_burns_otherwise),
        TEST(the_order_of_loading_does_not_matter),
        TEST(nor_does_the_order_of_jobs),
        TEST(nor_does_the_frame_rate),
        TEST(nor_does_stopping_in_mid_tick_to_poll_and_write_damage_back),
        TEST(nor_does_a_save_and_a_load),
        TEST(nor_does_a_restart_from_the_clock_and_a_save_for_each_chunk),
        TEST(nor_does_sending_each_chunk_to_disk_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
