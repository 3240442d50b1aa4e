#include "fires/chunk_api.h"
#include "fires/fire.h"
#include "living/whole.h"

typedef ffl_result (*chunk_call)(ffl_world *, uint64_t, const ffl_fire_list *);

static ffl_world *world;
static ffl_fire_desc torch;

static void start(void)
{
    world = world_new();
    torch = (ffl_fire_desc){.material = flame_material(world)};
    assert_ok(ffl_world_advance(world, 0));
}

/* Gives chunk 1 a torch at each x from `from` up to `to`. */
static ffl_result give(chunk_call call, int from, int to)
{
    ffl_fire_list *list = NULL;
    assert_ok(ffl_fire_list_create(NULL, &list));
    for (int x = from; x < to; x++) {
        torch.position[0] = x;
        assert_ok(ffl_fire_list_add(list, &torch));
    }
    const ffl_result result = call(world, 1, list);
    ffl_fire_list_destroy(list);
    return result;
}

static void update(int from, int to)
{
    assert_ok(give(ffl_chunk_update, from, to));
}

static ffl_fire fire_at(double x)
{
    return ffl_fire_at(world, (double[3]){x, 0, 0});
}

static void assert_event(double time, ffl_fire_event_type type, double x)
{
    const ffl_fire_event event = only_event_after(world, time);
    assert_true(event.type == type && event.position[0] == x && event.fire.id == fire_at(x).id);
}

static void fires_kindle_and_retire_after_a_first_load_that_does_neither(void **state)
{
    (void)state;
    start();
    update(0, 2);
    assert_true(info_of(world, fire_at(0)).strength == 1 && events_after(world, 1) == 0);
    update(0, 3);
    assert_true(info_of(world, fire_at(2)).strength == 0);
    assert_event(1.3, FFL_FIRE_CAUGHT, 2);
    assert_near(info_of(world, fire_at(2)).strength, 0.85, 0.01);
    update(1, 3);
    assert_event(1.9, FFL_FIRE_WENT_OUT, 0);
    assert_near(info_of(world, fire_at(0)).strength, 0.5, 0.01);
    update(1, 3); /* a remesh does not start it again */
    assert_int_equal(events_after(world, 6.4), 0);
    assert_true(fire_at(0).id == 0 && world->fires.live_count == 2 && world->extras.live_count == 0);
}

static void a_chunk_with_no_fires_counts_as_loaded_until_it_is_dropped(void **state)
{
    (void)state;
    start();
    update(0, 0);
    assert_ok(ffl_chunk_set_hidden(world, 1, true));
    assert_ok(ffl_chunk_set_hidden(world, 1, false));
    assert_ok(give(ffl_chunk_replace, 0, 0));
    update(0, 1);
    assert_event(1, FFL_FIRE_CAUGHT, 0);
    update(0, 0);
    assert_event(2, FFL_FIRE_WENT_OUT, 0);
    assert_true(events_after(world, 10) == 0 && world->fires.live_count == 0);
    update(1, 2);
    assert_event(11, FFL_FIRE_CAUGHT, 1);

    assert_ok(ffl_chunk_drop(world, 1));
    assert_int_equal(world->groups.live_count, 0);
    assert_ok(ffl_chunk_set_hidden(world, 1, true));
    update(0, 1);
    assert_true(info_of(world, fire_at(0)).strength == 1 && events_after(world, 12) == 0);
}

static void a_fire_that_returns_catches_again_from_where_it_was(void **state)
{
    (void)state;
    const chunk_call calls[2] = {ffl_chunk_update, ffl_chunk_replace};
    for (int i = 0; i < 2; i++) {
        start();
        update(0, 1);
        const ffl_fire fire = fire_at(0);
        update(0, 0);
        assert_event(0.6, FFL_FIRE_WENT_OUT, 0);
        assert_ok(give(calls[i], 0, 1));
        assert_near(info_of(world, fire).strength, 0.5, 0.01);
        assert_event(0.7, FFL_FIRE_CAUGHT, 0);
        assert_true(events_after(world, 20) == 0 && info_of(world, fire).strength == 1);
        assert_int_equal(world->fires.live_count, 1);
    }
}

static void a_remesh_leaves_a_snuffed_fire_out(void **state)
{
    (void)state;
    start();
    update(0, 1);
    assert_ok(ffl_fire_snuff(world, fire_at(0)));
    assert_event(1, FFL_FIRE_WENT_OUT, 0);
    update(0, 1);
    assert_true(events_after(world, 10) == 0 && !info_of(world, fire_at(0)).burning);
}

static void a_fading_fire_is_hidden_and_dropped_with_its_chunk_and_frees_its_mesh(void **state)
{
    (void)state;
    start();
    torch.shape = quad_shape(world);
    update(0, 1);
    update(0, 0);
    assert_ok(ffl_mesh_destroy(world, torch.shape.mesh));
    assert_refused(ffl_material_destroy(world, torch.material), FFL_ERROR_IN_USE, "material");
    const ffl__fire *fire = ffl__fire_at(world, (uint32_t)fire_at(0).id);
    assert_true(ffl__fire_is_shown(world, fire, 0) && ffl__model_at(world, fire->model)->card_count == 1);
    assert_ok(ffl_chunk_set_hidden(world, 1, true));
    assert_false(ffl__fire_is_shown(world, fire, 0));
    assert_ok(ffl_chunk_drop(world, 1));
    assert_true(events_after(world, 1) == 0 && world->fires.live_count + world->geometries.live_count == 0);
    assert_ok(ffl_material_destroy(world, torch.material));
}

static void changes_are_at_once_with_replace_or_with_no_clock(void **state)
{
    (void)state;
    world = world_new();
    torch = (ffl_fire_desc){.material = flame_material(world)};
    update(0, 1);
    update(1, 2);
    assert_true(fire_at(0).id == 0 && info_of(world, fire_at(1)).strength == 1 &&
                events_after(world, 0) == 0);
    assert_ok(give(ffl_chunk_replace, 2, 3));
    assert_true(fire_at(1).id == 0 && info_of(world, fire_at(2)).strength == 1 &&
                events_after(world, 1) == 0);
    assert_refused(ffl_chunk_update(world, 1, NULL), FFL_ERROR_INVALID_ARGUMENT, "NULL");
}

static void an_update_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    ffl_result result = FFL_ERROR_OUT_OF_MEMORY;
    for (long failing = 1; result != FFL_OK; failing++) {
        start();
        update(0, 100);
        const uint64_t revision = world->fire_revision;
        allocations.fail_at = allocations.made + failing;
        result = give(ffl_chunk_update, 60, 300);
        assert_int_equal(result, allocations.made < allocations.fail_at ? FFL_OK : FFL_ERROR_OUT_OF_MEMORY);
        allocations.fail_at = 0;
        assert_true(result == FFL_OK || world->fire_revision == revision);
        assert_int_equal(events_after(world, 1), result == FFL_OK ? 260 : 0);
        assert_int_equal(free_fixtures(NULL), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(fires_kindle_and_retire_after_a_first_load_that_does_neither),
        TEST(a_chunk_with_no_fires_counts_as_loaded_until_it_is_dropped),
        TEST(a_fire_that_returns_catches_again_from_where_it_was),
        TEST(a_remesh_leaves_a_snuffed_fire_out),
        TEST(a_fading_fire_is_hidden_and_dropped_with_its_chunk_and_frees_its_mesh),
        TEST(changes_are_at_once_with_replace_or_with_no_clock),
        TEST(an_update_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
