#include "living/light.h"
#include "living/record.h"
#include "living/whole.h"

static void a_kind_brings_its_parts_and_each_can_be_changed_or_left_out(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = whole_at(world, KIND(CAMPFIRE), 0, 0, 0);
    const ffl_traits campfire = ffl_kind_traits(FFL_KIND_CAMPFIRE);
    ffl_fire_info info = info_of(world, fire);
    assert_memory_equal(&info.traits, &campfire, sizeof campfire);
    assert_true(info.burning && info.strength == 1 && info.bed_heat == 1);

    ffl_nature nature = {FFL_KIND_CAMPFIRE,
                         {.ember_rate = 20, .lumens = 50},
                         .color = {0, 1, 0},
                         .without = FFL_WITHOUT_SMOKE | FFL_WITHOUT_BED | FFL_WITHOUT_TONGUES};
    assert_ok(ffl_fire_set_nature(world, fire, &nature));
    info = info_of(world, fire);
    assert_true(info.traits.ember_rate == 20 && info.traits.height == campfire.height);
    assert_true(info.traits.smoke_density == 0 && info.traits.bed_diameter == 0 && info.traits.tongues == 1);
    const ffl__fire_state *stored = ffl__fire_extra_of(world, ffl__fire_at(world, (uint32_t)fire.id));
    const ffl__living_light light = ffl__living_light_of(world, stored);
    assert_true(!light.off && light.lumens == 50 && light.color[0] == 0 && light.color[1] == 1);

    nature = (ffl_nature){.kind = FFL_KIND_LANTERN, .without = FFL_WITHOUT_LIGHT};
    assert_ok(ffl_fire_set_nature(world, fire, &nature));
    assert_true(info_of(world, fire).traits.ember_rate == 0);
    assert_true(ffl__living_light_of(world, stored).off);
}

static void it_goes_out_and_catches_on_the_published_curves(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = whole_at(world, KIND(CAMPFIRE), 1, 2, 3);
    assert_int_equal(events_after(world, 100), 0);
    assert_ok(ffl_fire_snuff(world, fire));
    const ffl_fire_event event = only_event_after(world, 100.6);
    assert_true(event.type == FFL_FIRE_WENT_OUT && event.fire.id == fire.id && event.position[2] == 3);
    assert_int_equal(event.kind, FFL_KIND_CAMPFIRE);
    assert_near(info_of(world, fire).strength, 0.5, 1e-5);
    assert_ok(ffl_fire_snuff(world, fire));
    assert_int_equal(events_after(world, 160), 0);
    assert_near(info_of(world, fire).strength, 0, 0);
    assert_near(info_of(world, fire).bed_heat, exp(-1), 1e-5);

    assert_ok(ffl_fire_kindle(world, fire));
    assert_int_equal(only_event_after(world, 160.3).type, FFL_FIRE_CAUGHT);
    assert_near(info_of(world, fire).strength, 0.85, 1e-5);
    assert_int_equal(events_after(world, 164), 0);
    assert_near(info_of(world, fire).strength, 1, 0);
    assert_near(info_of(world, fire).bed_heat, 1 - (1 - exp(-1)) * exp(-1), 1e-5);
}

static void a_poll_takes_each_event_once_until_the_next_advance(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_fire_event events[2];
    size_t count = 9;
    assert_ok(ffl_world_poll(world, events, 2, &count));
    assert_int_equal(count, 0);
    assert_ok(ffl_world_advance(world, 0));
    for (int x = 0; x < 5; x++)
        assert_ok(ffl_fire_snuff(world, whole_at(world, KIND(TORCH), x, 0, 0)));
    assert_ok(ffl_world_advance(world, 0.1));
    for (int x = 0; x < 4; x += 2) {
        assert_ok(ffl_world_poll(world, events, 2, &count));
        assert_true(count == 2 && events[0].position[0] == x && events[1].position[0] == x + 1);
    }
    assert_int_equal(events_after(world, 0.2), 0);
}

static void a_change_of_mind_makes_no_jump(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = whole_at(world, KIND(TORCH), 0, 0, 0);
    float before = 1;
    for (int frame = 0; frame < 400; frame++) {
        assert_ok(ffl_world_advance(world, fmod(59 + frame / 100.0, 60))); /* across a clock that wraps */
        if (frame % 37 == 0)
            assert_ok((frame % 2 ? ffl_fire_kindle : ffl_fire_snuff)(world, fire));
        assert_near(info_of(world, fire).strength, before, 0.04);
        before = info_of(world, fire).strength;
    }
    assert_between(before, 0.1, 0.95);
}

static void a_plain_fire_has_a_record_only_while_it_needs_one(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = place(world, flame_material(world), ON_FLOOR, 0, 0, 0);
    const ffl_fire_info info = info_of(world, fire);
    assert_true(info.burning && info.kind == FFL_KIND_CAMPFIRE && info.traits.bed_diameter == 0);
    assert_null(ffl__living_of(world));
    assert_ok(ffl_fire_snuff(world, fire));
    assert_near(info_of(world, fire).strength, 0, 0); /* at once, with no clock */
    assert_int_equal(events_after(world, 0), 1);
    assert_ok(ffl_fire_kindle(world, fire));
    assert_int_equal(events_after(world, 0.3), 1);
    assert_near(info_of(world, fire).strength, 0.85, 1e-5);
    assert_int_equal(events_after(world, 6), 0);
    assert_int_equal(ffl__living_of(world)->records.live_count, 0);
    assert_int_equal(world->extras.live_count, 0);
}

static void a_retired_fire_goes_when_nothing_of_it_shows(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    assert_ok(ffl_fire_retire(world, whole_at(world, KIND(TORCH), 0, 0, 0))); /* at once, with no clock */
    assert_ok(ffl_world_advance(world, 0));
    const ffl_fire spared = whole_at(world, KIND(TORCH), 0, 0, 0);
    assert_ok(ffl_fire_retire(world, spared));
    assert_ok(ffl_fire_retire(world, place(world, flame_material(world), ON_FLOOR, 1, 0, 0)));
    assert_ok(ffl_fire_retire(world, whole_at(world, KIND(CAMPFIRE), 2, 0, 0)));
    assert_int_equal(events_after(world, 4.9), 3);
    assert_int_equal(world->fires.live_count, 3);
    assert_ok(ffl_fire_kindle(world, spared));
    assert_ok(ffl_world_advance(world, 5.1));
    assert_int_equal(world->fires.live_count, 2);
    assert_ok(ffl_world_advance(world, 120));
    assert_int_equal(world->fires.live_count, 1);
    assert_true(info_of(world, spared).burning);
}

static void advancing_visits_only_what_changes(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_fire fires[200];
    for (int i = 0; i < 200; i++)
        fires[i] = whole_at(world, (ffl_nature){.starts_out = i % 2}, i, 0, 0);
    assert_ok(ffl_world_set_wind(world, &(ffl_wind){{2, 0}, 0.25f, 0, 0}));
    assert_int_equal(events_after(world, 0), 0);
    assert_int_equal(ffl__living_of(world)->changing.count, 0);
    const uint64_t revision = world->fire_revision;
    const long made = allocations.made;
    assert_ok(ffl_world_advance(world, 1));
    assert_true(world->fire_revision == revision && allocations.made == made);
    for (int i = 0; i < 10; i++)
        assert_ok(ffl_fire_kindle(world, fires[i]));
    assert_ok(ffl_fire_remove(world, fires[3]));
    assert_int_equal(events_after(world, 1.1), 4);
    assert_int_equal(ffl__living_of(world)->changing.count, 4);
    assert_ok(ffl_world_advance(world, 3));
    assert_int_equal(ffl__living_of(world)->changing.count, 0);
}

static double lean_after_a_walk(ffl_nature nature, float wind)
{
    ffl_world *world = world_new();
    assert_ok(ffl_world_set_wind(world, &(ffl_wind){.velocity = {wind, 0}}));
    const ffl_fire fire = whole_at(world, nature, 3e7, 0, 0);
    for (int frame = 0; frame < 90; frame++) {
        assert_ok(ffl_fire_move(world, fire, (double[3]){3e7 + 1.4 * frame / 60, 0, 0}, NULL));
        assert_ok(ffl_world_advance(world, frame / 60.0));
    }
    const double degrees = asinf(info_of(world, fire).axis[0]) * 57.29578;
    for (int frame = 90; frame < 700; frame++)
        assert_ok(ffl_world_advance(world, frame / 60.0));
    assert_near(info_of(world, fire).velocity[0], 0, 0);
    assert_int_equal(ffl__living_of(world)->changing.count, 0);
    assert_ok(ffl_fire_move(world, fire, (double[3]){0, 0, 0}, NULL));
    assert_ok(ffl_world_advance(world, 700 / 60.0));
    assert_near(info_of(world, fire).velocity[0], 0, 0);
    return degrees;
}

static void a_carried_torch_streams_behind_and_a_teleported_one_does_not(void **state)
{
    (void)state;
    assert_near(lean_after_a_walk(KIND(TORCH), 0), -55, 1);
    assert_near(lean_after_a_walk(KIND(TORCH), 1.9f), 40, 1);
    assert_near(lean_after_a_walk((ffl_nature){.motion_gain = 0.5f / 1.4f}, 0), -40, 1);
    assert_near(lean_after_a_walk((ffl_nature){.without = FFL_WITHOUT_MOTION}, 0), 0, 0);
}

static void a_new_wind_eases_in_and_then_is_the_pure_function(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_wind wind = {{3, 1}, 0.25f, 0, 4};
    float felt[2], pure[2];
    assert_ok(ffl_world_advance(world, 0));
    assert_ok(ffl_world_set_wind(world, &wind));
    assert_ok(ffl_world_advance(world, 0.02));
    assert_ok(ffl_world_get_wind(world, felt));
    assert_between(felt[0], 0.01, 0.5);
    assert_ok(ffl_world_advance(world, 8));
    assert_ok(ffl_world_get_wind(world, felt));
    ffl_wind_at(&wind, 8, pure);
    assert_memory_equal(felt, pure, sizeof pure);
}

static void a_colour_outlasts_an_update_and_gives_the_tint_back(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_fire_desc desc = {.material = flame_material(world), .tint = {1, 0.5f, 0.5f}};
    ffl_fire fire;
    ffl__fire_state read;
    assert_ok(ffl_fire_place_whole(world, &desc, &(ffl_nature){.color = {0, 0, 1}}, &fire));
    desc.tint[1] = 0.25f;
    assert_ok(ffl_fire_update(world, fire, &desc));
    assert_ok(ffl_fire_move(world, fire, (double[3]){1, 0, 0}, NULL));
    ffl__fire_read(world, (uint32_t)fire.id, &read);
    assert_true(read.recoloured && read.tint[0] == 0 && read.tint[2] == 1);
    assert_ok(ffl_fire_set_nature(world, fire, &KIND(TORCH)));
    ffl__fire_read(world, (uint32_t)fire.id, &read);
    assert_true(!read.recoloured && read.tint[1] == 0.25f);
}

static void bad_input_is_named_and_changes_nothing(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = whole_at(world, KIND(TORCH), 0, 0, 0);
    const struct {
        ffl_nature nature;
        const char *words;
    } bad[] = {{{.traits.height = NAN}, "height"},
               {{.traits.tongues = 10}, "tongues"},
               {{.traits.flicker_depth = 0.6f}, "flicker_depth"},
               {{.color = {0, -1, 0}}, "color[1]"},
               {{.traits.lumens = INFINITY}, "lumens"},
               {{.kind = (ffl_kind)7}, "ffl_kind"},
               {{.without = 256}, "without"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(ffl_fire_set_nature(world, fire, &bad[i].nature), FFL_ERROR_INVALID_ARGUMENT,
                       bad[i].words);
        assert_refused(ffl_fire_place_whole(world, &(ffl_fire_desc){0}, &bad[i].nature, NULL),
                       FFL_ERROR_INVALID_ARGUMENT, bad[i].words);
    }
    assert_int_equal(world->fires.live_count, 1);
    assert_int_equal(info_of(world, fire).kind, FFL_KIND_TORCH);
    assert_refused(ffl_world_advance(world, NAN), FFL_ERROR_INVALID_ARGUMENT, "time");
    assert_refused(ffl_world_set_wind(world, &(ffl_wind){.gustiness = 2}), FFL_ERROR_INVALID_ARGUMENT,
                   "gustiness");
    assert_refused(ffl_fire_get_info(world, fire, NULL), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    assert_ok(ffl_fire_remove(world, fire));
    assert_refused(ffl_fire_snuff(world, fire), FFL_ERROR_STALE_HANDLE, "stale");
    assert_int_equal(ffl_fire_kindle(NULL, fire), FFL_ERROR_INVALID_ARGUMENT);
    size_t count = 0;
    assert_int_equal(ffl_world_poll(NULL, NULL, 0, &count), FFL_ERROR_INVALID_ARGUMENT);
    assert_refused(ffl_world_poll(world, NULL, 1, &count), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    assert_refused(ffl_world_poll(world, NULL, 0, NULL), FFL_ERROR_INVALID_ARGUMENT, "NULL");
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    bool failed = true;
    for (long failing = 1; failed; failing++) {
        ffl_world *world = NULL;
        assert_ok(ffl_world_create(&(ffl_world_desc){.hooks = test_hooks()}, &world));
        const ffl_material material = flame_material(world);
        const ffl_fire plain = place(world, material, ON_FLOOR, 0, 0, 0);
        allocations.fail_at = allocations.made + failing;
        const ffl_fire_desc desc = {material, {.visual_scale = 2}, .position = {99, 0, 0}};
        const bool snuffed = ffl_fire_snuff(world, plain) == FFL_OK;
        const bool created = ffl_fire_place_whole(world, &desc, NULL, NULL) == FFL_OK;
        const bool advanced = ffl_world_advance(world, 0) == FFL_OK;
        allocations.fail_at = 0;
        assert_int_equal(info_of(world, plain).burning, !snuffed);
        assert_int_equal(world->fires.live_count, 1 + created);
        assert_int_equal(world->models.live_count, 1 + created);
        assert_int_equal(ffl__living_of(world)->records.live_count, snuffed + created);
        assert_int_equal(events_after(world, 1), !advanced);
        failed = !(snuffed && created && advanced);
        ffl_world_destroy(world);
        (void)free_fixtures(NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_kind_brings_its_parts_and_each_can_be_changed_or_left_out),
        TEST(it_goes_out_and_catches_on_the_published_curves),
        TEST(a_poll_takes_each_event_once_until_the_next_advance),
        TEST(a_change_of_mind_makes_no_jump),
        TEST(a_plain_fire_has_a_record_only_while_it_needs_one),
        TEST(a_retired_fire_goes_when_nothing_of_it_shows),
        TEST(advancing_visits_only_what_changes),
        TEST(a_carried_torch_streams_behind_and_a_teleported_one_does_not),
        TEST(a_new_wind_eases_in_and_then_is_the_pure_function),
        TEST(a_colour_outlasts_an_update_and_gives_the_tint_back),
        TEST(bad_input_is_named_and_changes_nothing),
        TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
