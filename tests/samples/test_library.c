/* Opens the bytes that each release wrote. The figures are those that the release itself gave. */
#include "game/hosts.h"

#include "release_0_1.inc"
#include "release_0_2.inc"

#define SAMPLE(name) name, sizeof(name)
#define YARD_ENTITY 0x123456789ULL

/* Unlit, and with another seed and weather than it was saved with. It spans two chunks. */
static ffl_spread *fence(void)
{
    ffl_spread *spread = spread_new((ffl_spread_desc){0});
    load_filled(spread, BOX(-16, 0, 0, 32, 16, 16), (ffl_spread_cell){0});
    put(spread, BOX(-6, 1, 2, 5, 1, 1), (ffl_spread_cell){3, 1, 0, FFL_CELL_SOLID});
    put(spread, BOX(-1, 1, 2, 7, 1, 1), (ffl_spread_cell){40, 1, 0, FFL_CELL_SOLID});
    return spread;
}

static void assert_fence_clock(const ffl_spread *spread, uint64_t tick, uint64_t burnt)
{
    const ffl_spread_info info = info_of(spread);
    assert_int_equal(info.tick, tick);
    assert_int_equal(info.burnt, burnt);
    assert_near(info.weather.wind[0], 1.5, 1e-6);
    assert_near(info.weather.wind[1], -2, 1e-6);
    assert_near(info.weather.rain, 0.2, 1e-6);
}

static void an_automatons_world_of_0_1_burns_on_as_it_did(void **state)
{
    (void)state;
    ffl_spread *spread = fence();
    assert_ok(ffl_spread_restore(spread, SAMPLE(fence_world)));
    assert_fence_clock(spread, 260, 2);
    assert_int_equal(info_of(spread).burning, 2);
    assert_near(cell_at(spread, AT(-3, 1, 2)).health, 0, 0);
    assert_near(cell_at(spread, AT(-1, 1, 2)).health, 34.2, 1e-4);
    assert_near(cell_at(spread, AT(5, 1, 2)).wetness, 0.8, 1e-6);
    assert_int_equal(hash_of(spread), 0x281E2288D501DC56ULL);
    run(spread, 200);
    assert_int_equal(hash_of(spread), 0x6DCEB5B1C1950E85ULL);
    ffl_spread_destroy(spread);
}

static void an_automatons_chunk_and_clock_of_0_1_restore_apart(void **state)
{
    (void)state;
    ffl_spread *spread = fence();
    assert_ok(ffl_spread_restore(spread, SAMPLE(fence_chunk)));
    assert_int_equal(info_of(spread).tick, 0);
    assert_ok(ffl_spread_restore(spread, SAMPLE(fence_clock)));
    assert_fence_clock(spread, 260, 2);
    assert_int_equal(info_of(spread).burning, 1);
    assert_near(intensity_at(spread, AT(0, 1, 2)), 1, 1e-6);
    assert_near(cell_at(spread, AT(0, 1, 2)).health, 38.9, 1e-4);
    assert_near(cell_at(spread, AT(-3, 1, 2)).health, 3, 1e-6); /* in the other chunk */
    ffl_spread_destroy(spread);
}

static void an_automatons_message_of_0_1_has_its_events(void **state)
{
    (void)state;
    const uint32_t along =
        FFL_FACE_NEGATIVE_Y | FFL_FACE_POSITIVE_Y | FFL_FACE_NEGATIVE_Z | FFL_FACE_POSITIVE_Z;
    const ffl_spread_event wanted[] = {{FFL_SPREAD_BURNT_AWAY, {-3, 1, 2}, 0, 0},
                                       {FFL_SPREAD_BURNT_AWAY, {-2, 1, 2}, 0, 0},
                                       {FFL_SPREAD_CAUGHT, {-1, 1, 2}, 1, along | FFL_FACE_NEGATIVE_X},
                                       {FFL_SPREAD_CAUGHT, {0, 1, 2}, 1, along}};
    ffl_spread_event events[8];
    size_t count = 0;
    assert_ok(ffl_spread_events_read(SAMPLE(fence_message), NULL, events, COUNT_OF(events), &count));
    assert_int_equal(count, COUNT_OF(wanted));
    assert_memory_equal(events, wanted, sizeof wanted);
}

static void an_automatons_unlit_world_of_0_2_puts_out_all_fire(void **state)
{
    (void)state;
    ffl_spread *spread = fence();
    assert_int_equal(unlit_fence[4], 2);
    assert_ok(ffl_spread_ignite(spread, AT(0, 1, 2)));
    assert_ok(ffl_spread_restore(spread, SAMPLE(unlit_fence)));
    assert_fence_clock(spread, 40, 0);
    assert_int_equal(info_of(spread).burning, 0);
    ffl_spread_destroy(spread);
}

static ffl_fire_info restored_at(const void *bytes, size_t size, double x, double y, double z)
{
    ffl_world *world = world_new();
    ffl_fire fire;
    ffl_fire_info info;
    assert_ok(ffl_world_advance(world, 100));
    assert_ok(ffl_fire_restore(world, bytes, size, NULL, &fire));
    assert_int_equal(ffl_fire_at(world, (double[3]){x, y, z}).id, fire.id);
    assert_ok(ffl_fire_get_info(world, fire, &info));
    return info;
}

static void a_fire_of_0_1_is_still_going_out(void **state)
{
    (void)state;
    const ffl_fire_info info = restored_at(SAMPLE(brazier), -7.25, 64, 1e6);
    assert_true(info.kind == FFL_KIND_BRAZIER && !info.burning && info.nature.without == FFL_WITHOUT_EMBERS);
    assert_true(info.nature.traits.lumens == 900 && info.traits.tongues == 3);
    assert_memory_equal(info.nature.color, ((float[3]){0.25f, 0.5f, 1}), sizeof info.nature.color);
    assert_near(info.strength, 0.5, 1e-5);
    assert_near(info.bed_heat, 0.99005, 1e-5);
    assert_near(info.nature.pixel_art_texels, 0, 0);
}

static void a_fire_of_0_2_keeps_its_texels_and_its_ramp(void **state)
{
    (void)state;
    assert_int_equal(pixel_torch[4], 2);
    const ffl_fire_info info = restored_at(SAMPLE(pixel_torch), 3, 4.5, -5);
    assert_true(info.kind == FFL_KIND_TORCH && info.burning);
    assert_near(info.nature.pixel_art_texels, 32, 0);
    /* The sRGB values 0.5 and 0.25, in this linear world. */
    assert_near(info.nature.ramp.core[1], 0.2140, 1e-3);
    assert_near(info.nature.ramp.tip[0], 0.0509, 1e-3);
}

static host *yard(ffl_role role)
{
    host *self = host_new((ffl_game_desc){.role = role});
    set(self, 2, 1, 2, PLANKS);
    set(self, 9, 1, 9, TORCH);
    return self;
}

static void assert_yard_burns(host *self)
{
    update(self, 0);
    const ffl_game_info info = ffl_game_get_info(self->game);
    assert_true(info.weather.wind[0] == 2 && info.weather.wind[1] == -1);
    assert_near(info.weather.rain, 0.2, 1e-6);
    assert_near(block_at(self, 2, 1, 2).intensity, 0.414, 1.0 / 16); /* a message has sixteenths */
    assert_near(block_at(self, 9, 1, 9).intensity, 0, 0);
    assert_near(block_at(self, 12, 1, 3).intensity, 1, 0);
    assert_true(info.coals == 1 && block_at(self, 5, 1, 5).flame.id);
    assert_true(info.burning_entities == 1 && ffl_game_get_entity(self->game, YARD_ENTITY).burning);
}

static void a_games_saves_of_0_2_bring_back_its_fire(void **state)
{
    (void)state;
    host *self = yard(FFL_ROLE_SINGLE_PLAYER);
    uint64_t hash = 0;
    assert_ok(ffl_game_restore(self->game, SAMPLE(yard_chunk)));
    assert_ok(ffl_game_restore(self->game, SAMPLE(yard_world)));
    assert_yard_burns(self);
    assert_ok(ffl_spread_hash(ffl_game_get_info(self->game).spread, &hash));
    assert_int_equal(hash, 0x352F269877EF7470ULL);
    assert_near(ffl_game_get_entity(self->game, YARD_ENTITY).seconds_left, 20, 0);
    /* The coals were 31 seconds old, and last 120. */
    play(self, 88);
    assert_true(block_at(self, 5, 1, 5).flame.id);
    play(self, 2);
    assert_false(block_at(self, 5, 1, 5).flame.id);
}

static void a_games_message_and_snapshot_of_0_2_each_show_its_fire(void **state)
{
    (void)state;
    host *early = yard(FFL_ROLE_CLIENT), *late = yard(FFL_ROLE_CLIENT);
    assert_ok(ffl_game_receive(early->game, SAMPLE(yard_message)));
    assert_yard_burns(early);
    assert_ok(ffl_game_receive(late->game, SAMPLE(yard_snapshot)));
    assert_yard_burns(late);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_automatons_world_of_0_1_burns_on_as_it_did),
        TEST(an_automatons_chunk_and_clock_of_0_1_restore_apart),
        TEST(an_automatons_message_of_0_1_has_its_events),
        TEST(an_automatons_unlit_world_of_0_2_puts_out_all_fire),
        TEST(a_fire_of_0_1_is_still_going_out),
        TEST(a_fire_of_0_2_keeps_its_texels_and_its_ramp),
        GAME_TEST(a_games_saves_of_0_2_bring_back_its_fire),
        GAME_TEST(a_games_message_and_snapshot_of_0_2_each_show_its_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
