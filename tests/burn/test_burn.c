#include "burn/burn_api.h"
#include "fires/fire.h"
#include "spread/lands.h"

static ffl_burn *burn_new(ffl_world *world)
{
    ffl_burn *burn = NULL;
    assert_ok(ffl_burn_create(world, &(ffl_burn_desc){.fire.material = flame_material(world)}, &burn));
    return burn;
}

static void tell(ffl_burn *burn, ffl_spread_event_type type, const int32_t p[3], float intensity,
                 uint32_t faces)
{
    assert_ok(ffl_burn_apply(burn, &(ffl_spread_event){type, {p[0], p[1], p[2]}, intensity, faces}, 1));
}

typedef struct flame {
    float intensity; /* 0 = no fire */
    uint32_t clings; /* FFL_NEIGHBOUR_ bits; 0 = it stands on the floor */
} flame;

static flame flame_at(const ffl_world *world, int x, int y, int z)
{
    const ffl_fire fire = ffl_fire_at(world, (double[3]){x, y, z});
    if (!fire.id)
        return (flame){0};
    ffl__fire_state read;
    ffl__fire_read(world, (uint32_t)fire.id, &read);
    return (flame){read.intensity,
                   ffl__model_at(world, ffl__fire_at(world, (uint32_t)fire.id)->model)->key.variant};
}

static void flames_cling_to_each_burning_face(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_burn *burn = burn_new(world);
    tell(burn, FFL_SPREAD_CAUGHT, AT(0, 0, 0), 0.5f, 63);
    assert_int_equal(ffl_burn_fire_count(burn), 6);
    assert_int_equal(flame_at(world, -1, 0, 0).clings, FFL_NEIGHBOUR_POSITIVE_X);
    assert_int_equal(flame_at(world, 1, 0, 0).clings, FFL_NEIGHBOUR_NEGATIVE_X);
    assert_int_equal(flame_at(world, 0, -1, 0).clings, FFL_NEIGHBOUR_ABOVE);
    assert_int_equal(flame_at(world, 0, 0, -1).clings, FFL_NEIGHBOUR_POSITIVE_Z);
    assert_int_equal(flame_at(world, 0, 0, 1).clings, FFL_NEIGHBOUR_NEGATIVE_Z);
    assert_int_equal(flame_at(world, 0, 1, 0).clings, 0);
    assert_near(flame_at(world, 0, 1, 0).intensity, 0.5, 0.005);
    tell(burn, FFL_SPREAD_CHANGED, AT(0, 0, 0), 1, FFL_FACE_INSIDE);
    assert_int_equal(ffl_burn_fire_count(burn), 1);
    assert_near(flame_at(world, 0, 0, 0).intensity, 1, 0.005);
    ffl_burn_destroy(burn);
    assert_near(flame_at(world, 0, 0, 0).intensity, 0, 0);
}

static void a_queue_is_spread_over_a_tick_and_keeps_its_order(void **state)
{
    (void)state;
    enum {
        COUNT = 6000
    };
    static ffl_spread_event events[COUNT];
    ffl_world *world = world_new();
    ffl_burn *burn = burn_new(world);
    for (int i = 0; i < COUNT; i++)
        events[i] = (ffl_spread_event){FFL_SPREAD_CAUGHT, {i % 100 - 50, 0, i / 100}, 1, FFL_FACE_INSIDE};
    assert_ok(ffl_burn_advance(burn, 0));
    assert_ok(ffl_burn_queue(burn, events, COUNT));
    assert_int_equal(ffl_burn_fire_count(burn), 0);
    for (int frame = 1; frame <= 3; frame++) {
        assert_ok(ffl_burn_advance(burn, frame / 60.0));
        assert_between(ffl_burn_fire_count(burn), COUNT * frame / 3.0,
                       fmin(COUNT * frame / 3.0 + 600, COUNT));
    }
    for (int i = 0; i < COUNT; i++)
        events[i].type = FFL_SPREAD_WENT_OUT;
    assert_ok(ffl_burn_queue(burn, events, COUNT));
    tell(burn, FFL_SPREAD_CAUGHT, events[COUNT - 1].position, 1, FFL_FACE_INSIDE);
    assert_int_equal(ffl_burn_fire_count(burn), 1);

    events[0].type = events[1].type = FFL_SPREAD_CAUGHT;
    assert_ok(ffl_burn_queue(burn, events, 2));
    assert_ok(ffl_burn_clear(burn, &(ffl_spread_box){{-50, 0, 0}, {1, 1, 1}}));
    assert_ok(ffl_burn_advance(burn, 3 / 60.0));
    assert_true(flame_at(world, -50, 0, 0).intensity == 0 && flame_at(world, -49, 0, 0).intensity == 1);
    events[0].intensity = NAN;
    assert_refused(ffl_burn_queue(burn, events, 1), FFL_ERROR_INVALID_ARGUMENT, "event");
    assert_refused(ffl_burn_advance(burn, NAN), FFL_ERROR_INVALID_ARGUMENT, "time");
    ffl_burn_destroy(burn);
}

static void two_walls_share_one_fire_as_strong_as_the_stronger(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_burn *burn = burn_new(world);
    tell(burn, FFL_SPREAD_CAUGHT, AT(15, 0, 0), 0.25f, FFL_FACE_POSITIVE_X);
    tell(burn, FFL_SPREAD_CAUGHT, AT(17, 0, 0), 0.75f, FFL_FACE_NEGATIVE_X);
    assert_int_equal(ffl_burn_fire_count(burn), 1);
    assert_int_equal(flame_at(world, 16, 0, 0).clings, FFL_NEIGHBOUR_POSITIVE_X | FFL_NEIGHBOUR_NEGATIVE_X);
    assert_near(flame_at(world, 16, 0, 0).intensity, 0.75, 0.005);
    tell(burn, FFL_SPREAD_CLEARED, AT(16, 0, 0), 0, 0);
    assert_int_equal(flame_at(world, 16, 0, 0).clings, FFL_NEIGHBOUR_NEGATIVE_X);
    tell(burn, FFL_SPREAD_CHANGED, AT(15, 0, 0), 0.125f, FFL_FACE_POSITIVE_X);
    assert_near(flame_at(world, 16, 0, 0).intensity, 0.125, 0.005);
    assert_ok(ffl_burn_clear(burn, BOX(15, 0, 0, 1, 1, 1)));
    assert_int_equal(ffl_burn_fire_count(burn), 0);
    ffl_burn_destroy(burn);
}

static ffl_spread_event events[8192];

/* The server's own burn takes the events, and the client's, if there is one, their bytes. */
static void broadcast(ffl_spread *spread, ffl_burn *server, ffl_burn *client)
{
    static uint8_t bytes[18 * COUNT_OF(events)];
    for (size_t count = COUNT_OF(events), size = 0; count == COUNT_OF(events);) {
        assert_ok(ffl_spread_poll(spread, events, COUNT_OF(events), &count));
        assert_ok(ffl_burn_apply(server, events, count));
        assert_ok(ffl_spread_events_write(events, count, NULL, bytes, sizeof bytes, &size));
        if (client)
            assert_ok(ffl_burn_apply_bytes(client, bytes, size));
    }
}

static void a_client_that_joins_in_mid_burn_places_the_same_fires_until_all_unloads(void **state)
{
    (void)state;
    ffl_world *worlds[2] = {world_new(), world_new()};
    ffl_burn *server = burn_new(worlds[0]), *client = burn_new(worlds[1]);
    ffl_spread *spread = jumble_new((ffl_spread_desc){.rules = {.nodes_a_minute = 60}});
    for (int round = 0; round < 40; round++) {
        run(spread, 7);
        size_t count = 0;
        if (round == 10) {
            assert_ok(ffl_spread_snapshot(spread, JUMBLE, events, COUNT_OF(events), &count));
            assert_ok(ffl_burn_apply(client, events, count));
        }
        broadcast(spread, server, round >= 10 ? client : NULL);
    }
    assert_true(ffl_burn_fire_count(server) > 1000);
    for (int i = 0; i < 48 * 32 * 48; i++) {
        const int x = i % 48 - 32, y = i / 48 % 32 - 16, z = i / (48 * 32) - 16;
        const flame here = flame_at(worlds[0], x, y, z), there = flame_at(worlds[1], x, y, z);
        assert_near(there.intensity, here.intensity, 0);
        assert_int_equal(there.clings, here.clings);
        assert_true(here.intensity <= 0 || !(cell_at(spread, AT(x, y, z)).flags & FFL_CELL_SOLID));
    }
    assert_ok(ffl_spread_unload(spread, JUMBLE));
    broadcast(spread, server, client);
    assert_int_equal(ffl_burn_fire_count(server) + ffl_burn_fire_count(client), 0);
    ffl_spread_destroy(spread);
    ffl_burn_destroy(server);
    ffl_burn_destroy(client);
}

static void clearing_one_chunk_of_a_large_fire_leaves_the_others(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_burn *burn = burn_new(world);
    for (int i = 0; i < 96 * 96; i++)
        tell(burn, FFL_SPREAD_CAUGHT, AT(i % 96 - 48, -1, i / 96 - 48), 1, FFL_FACE_POSITIVE_Y);
    tell(burn, FFL_SPREAD_CLEARED, AT(-16, 0, 0), 0, 0);
    assert_int_equal(ffl_burn_fire_count(burn), 96 * 96);
    tell(burn, FFL_SPREAD_CLEARED, AT(-16, -16, 0), 0, 0);
    assert_int_equal(ffl_burn_fire_count(burn), 96 * 96 - 256);
    ffl_burn_destroy(burn);
}

static void a_flame_that_the_host_removes_stays_out_and_the_rest_burn_out(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_burn *burn = burn_new(world);
    for (int x = 0; x < 300; x++)
        tell(burn, FFL_SPREAD_CAUGHT, AT(x, 0, 0), 0.5f, FFL_FACE_POSITIVE_Y);
    assert_ok(ffl_fire_remove(world, ffl_fire_at(world, (double[3]){7, 1, 0})));
    for (int x = 0; x < 300; x++)
        tell(burn, FFL_SPREAD_CHANGED, AT(x, 0, 0), 1, FFL_FACE_POSITIVE_Y);
    for (int x = 0; x < 300; x++)
        assert_near(flame_at(world, x, 1, 0).intensity, x != 7, 0.005);
    for (int x = 0; x < 300; x++)
        tell(burn, FFL_SPREAD_BURNT_AWAY, AT(x, 0, 0), 0, 0);
    assert_int_equal(ffl_burn_fire_count(burn), 0);
    for (int x = 0; x < 300; x++)
        assert_int_equal(ffl_fire_at(world, (double[3]){x, 1, 0}).id, 0);
    tell(burn, FFL_SPREAD_CAUGHT, AT(7, 0, 0), 0.5f, FFL_FACE_POSITIVE_Y);
    assert_near(flame_at(world, 7, 1, 0).intensity, 0.5, 0.005);
    ffl_burn_destroy(burn);
}

static void an_idle_burn_holds_its_material(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    ffl_burn *burn = NULL;
    assert_ok(ffl_burn_create(world, &(ffl_burn_desc){.fire.material = material}, &burn));
    assert_refused(ffl_material_destroy(world, material), FFL_ERROR_IN_USE, "use");
    tell(burn, FFL_SPREAD_CAUGHT, AT(0, 0, 0), 0.5f, FFL_FACE_POSITIVE_Y);
    assert_int_equal(ffl_burn_fire_count(burn), 1);
    ffl_burn_destroy(burn);
    assert_ok(ffl_material_destroy(world, material));
}

static void bad_input_is_refused_and_a_failed_allocation_can_be_tried_again(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_burn *burn = burn_new(world), *other = burn;
    assert_refused(ffl_burn_create(world, &(ffl_burn_desc){.fire.material = {12345}}, &other),
                   FFL_ERROR_STALE_HANDLE, "material");
    assert_null(other);
    for (int i = 0; i < 40; i++)
        events[i] = (ffl_spread_event){FFL_SPREAD_CAUGHT, {3 * i, 0, 0}, i < 39 ? 1 : NAN, 63};
    assert_refused(ffl_burn_apply(burn, events, 40), FFL_ERROR_INVALID_ARGUMENT, "intensity");
    assert_refused(ffl_burn_apply_bytes(burn, "FFLE and then nonsense", 22), FFL_ERROR_CORRUPT, "checksum");
    assert_int_equal(ffl_burn_fire_count(burn), 0);
    long failures = 0;
    for (ffl_result result = FFL_ERROR_OUT_OF_MEMORY; result == FFL_ERROR_OUT_OF_MEMORY; failures++) {
        allocations.fail_at = allocations.made + 1 + failures % 4;
        result = ffl_burn_apply(burn, events, 39);
        assert_true(failures < 1000);
    }
    allocations.fail_at = 0;
    assert_true(failures > 5);
    assert_int_equal(ffl_burn_fire_count(burn), 6 * 39);
    ffl_burn_destroy(burn);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(flames_cling_to_each_burning_face),
        TEST(a_queue_is_spread_over_a_tick_and_keeps_its_order),
        TEST(two_walls_share_one_fire_as_strong_as_the_stronger),
        TEST(a_client_that_joins_in_mid_burn_places_the_same_fires_until_all_unloads),
        TEST(clearing_one_chunk_of_a_large_fire_leaves_the_others),
        TEST(a_flame_that_the_host_removes_stays_out_and_the_rest_burn_out),
        TEST(an_idle_burn_holds_its_material),
        TEST(bad_input_is_refused_and_a_failed_allocation_can_be_tried_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
