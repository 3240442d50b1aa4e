#include "core/hash.h"
#include "fires/chunk_api.h"
#include "fires/fire.h"
#include "support/fixtures.h"

#include <float.h>

static ffl_fire_list *row_of(ffl_material material, int from, int to, uint32_t neighbours)
{
    const ffl_hooks hooks = test_hooks();
    ffl_fire_list *list = NULL;
    assert_ok(ffl_fire_list_create(&hooks, &list));
    for (int x = from; x < to; x++)
        assert_ok(ffl_fire_list_add(list, &(ffl_fire_desc){.material = material,
                                                           .shape.neighbours = neighbours,
                                                           .position = {x, -3, 0.5}}));
    return list;
}

static void replace(ffl_world *world, uint64_t key, ffl_fire_list *list)
{
    assert_ok(ffl_chunk_replace(world, key, list));
    ffl_fire_list_destroy(list);
}

static ffl_fire fire_at(const ffl_world *world, double x)
{
    return ffl_fire_at(world, (double[3]){x, -3, 0.5});
}

static ffl__fire_state state_of(const ffl_world *world, ffl_fire fire)
{
    ffl__fire_state state;
    ffl__fire_read(world, (uint32_t)fire.id, &state);
    return state;
}

static void a_fire_that_survives_a_remesh_keeps_its_handle_phase_and_state(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    replace(world, 7, row_of(material, -10, 10, 0));
    const ffl_fire kept = fire_at(world, 3);
    const ffl_fire lost = fire_at(world, -8);
    assert_ok(ffl_fire_update(world, kept,
                              &(ffl_fire_desc){.material = material, .position = {3, -3, 0.5}, .phase = 77}));
    assert_ok(ffl_fire_set_intensity(world, kept, 0.25f));
    const uint32_t floor_model = state_of(world, kept).model;

    replace(world, 7, row_of(material, 0, 16, FFL_NEIGHBOUR_POSITIVE_X));
    assert_int_equal(world->fires.live_count, 16);
    assert_true(fire_at(world, 3).id == kept.id && fire_at(world, -8).id == 0 && fire_at(world, 15).id != 0);
    assert_int_equal(state_of(world, kept).phase, 77);
    assert_true(state_of(world, kept).intensity == 0.25f && state_of(world, kept).model != floor_model);
    assert_refused(ffl_fire_remove(world, lost), FFL_ERROR_STALE_HANDLE, "stale");

    replace(world, 7, row_of(flame_material(world), 0, 16, 0));
    assert_true(fire_at(world, 3).id != kept.id);
    assert_ok(ffl_material_destroy(world, material));
}

static void a_key_names_one_chunk(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const uint64_t keys[] = {0,
                             ffl_chunk_key(-1, 0, 0),
                             ffl_chunk_key(0, -1, 0),
                             ffl_chunk_key(0, 0, -1),
                             ffl_chunk_key(1875000, 0, 0),
                             UINT64_MAX};
    for (int i = 0; i < 6; i++)
        replace(world, keys[i], row_of(material, 10 * i, 10 * i + 10, 0));
    assert_int_equal(world->fires.live_count, 60);
    assert_ok(ffl_chunk_drop(world, keys[1]));
    assert_ok(ffl_chunk_drop(world, keys[1]));
    replace(world, keys[2], row_of(material, 0, 0, 0));
    for (int x = 0; x < 60; x++)
        assert_int_equal(fire_at(world, x).id != 0, x < 10 || x >= 30);
}

static void a_list_copies_its_transforms_and_refuses_bad_fires(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_fire_list *list = row_of((ffl_material){0}, 0, 0, 0);
    float transform[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1};
    ffl_fire_desc desc = {
        .material = flame_material(world), .position = {1, -3, 0.5}, .transform = transform};
    assert_ok(ffl_fire_list_add(list, &desc));
    transform[0] = NAN;
    assert_refused(ffl_fire_list_add(list, &desc), FFL_ERROR_INVALID_ARGUMENT, "transform");
    desc.transform = NULL;
    assert_ok(ffl_group_create(world, &desc.group));
    assert_refused(ffl_fire_list_add(list, &desc), FFL_ERROR_INVALID_ARGUMENT, "group");
    assert_refused(ffl_fire_list_add(list, NULL), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    assert_refused(ffl_chunk_replace(world, 1, NULL), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    assert_ok(ffl_chunk_replace(world, 1, list));
    assert_true(state_of(world, fire_at(world, 1)).basis[0].x == 2);

    assert_ok(ffl_fire_list_add(list, &(ffl_fire_desc){.material = {999}}));
    assert_refused(ffl_chunk_replace(world, 1, list), FFL_ERROR_STALE_HANDLE, "material");
    assert_int_equal(world->fires.live_count, 1);
    ffl_fire_list_destroy(list);
}

static void a_replacement_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    replace(world, 1, row_of(material, 0, 4, 0));
    ffl_fire_list *list = row_of(material, 2, 300, FFL_NEIGHBOUR_ABOVE);
    assert_ok(ffl_fire_list_add(list, &(ffl_fire_desc){.material = material, .tint = {1, 0, 0}}));
    const uint64_t revision = world->fire_revision;
    int failures = 0;
    for (;; failures++) {
        allocations.fail_at = allocations.made + 1 + failures;
        const ffl_result result = ffl_chunk_replace(world, 1, list);
        if (result == FFL_OK)
            break;
        assert_int_equal(result, FFL_ERROR_OUT_OF_MEMORY);
        assert_true(world->fire_revision == revision && world->fires.live_count == 4 &&
                    world->models.live_count == 1);
    }
    assert_true(failures >= 4 && world->fires.live_count == 299);
    ffl_fire_list_destroy(list);
}

static bool is_shown(const ffl_world *world, ffl_fire fire, uint8_t layer)
{
    assert_true(fire.id != 0);
    return ffl__fire_is_shown(world, ffl__fire_at(world, (uint32_t)fire.id), layer);
}

static const ffl__brick *brick_of(const ffl_world *world, ffl_fire fire)
{
    return ffl__brick_of(world, (uint32_t)fire.id);
}

static void hiding_a_chunk_keeps_its_fires_and_touches_only_their_bricks(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    replace(world, 1, row_of(material, 0, 4, 0));
    replace(world, 2, row_of(material, 16, 20, 0));
    const ffl_fire plain = fire_at(world, 0);
    const ffl_fire layered = fire_at(world, 1);
    const ffl_fire other = fire_at(world, 16);
    assert_ok(ffl_fire_set_layer(world, layered, 3));
    for (int round = 0; round < 2; round++) {
        const bool hidden = round == 0;
        const uint64_t before = world->fire_revision;
        assert_ok(ffl_chunk_set_hidden(world, 1, hidden));
        assert_true(brick_of(world, plain)->revision > before && brick_of(world, other)->revision <= before);
        assert_true(is_shown(world, plain, 0) == !hidden && is_shown(world, layered, 3) == !hidden);
        assert_true(is_shown(world, other, 0) && !is_shown(world, layered, 0) && !is_shown(world, plain, 3));
        assert_true(state_of(world, plain).intensity == 1 && state_of(world, layered).layer == 3);
        assert_int_equal(world->extras.live_count, 1);

        const uint64_t after = world->fire_revision;
        assert_ok(ffl_chunk_set_hidden(world, 1, hidden));
        assert_true(world->fire_revision == after);
    }
}

static void a_fire_stays_hidden_through_changes_until_it_leaves_the_chunk(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    replace(world, 1, row_of(material, 0, 4, 0));
    const ffl_fire fire = fire_at(world, 0);
    assert_ok(ffl_chunk_set_hidden(world, 1, true));
    assert_ok(ffl_fire_move(world, fire, (double[3]){100.3, 0, 0}, NULL));
    assert_false(is_shown(world, fire, 0));
    ffl_fire_desc desc = {.material = material, .intensity = 0.5f};
    assert_ok(ffl_fire_update(world, fire, &desc));
    assert_true(!is_shown(world, fire, 0) && state_of(world, fire).intensity == 0.5f);
    assert_ok(ffl_group_create(world, &desc.group));
    assert_ok(ffl_fire_update(world, fire, &desc));
    assert_true(is_shown(world, fire, 0));
}

static void a_chunk_stays_hidden_with_or_without_fires_until_it_is_dropped(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    allocations.fail_at = allocations.made + 1;
    assert_int_equal(ffl_chunk_set_hidden(world, 1, true), FFL_ERROR_OUT_OF_MEMORY);
    assert_int_equal(ffl_chunk_set_hidden(NULL, 1, true), FFL_ERROR_INVALID_ARGUMENT);
    assert_ok(ffl_chunk_set_hidden(world, 1, true));
    replace(world, 1, row_of(material, 0, 4, 0));
    replace(world, 1, row_of(material, 2, 6, 0));
    assert_false(is_shown(world, fire_at(world, 2), 0) || is_shown(world, fire_at(world, 5), 0));
    replace(world, 1, row_of(material, 0, 0, 0));
    assert_int_equal(world->fires.live_count, 0);
    replace(world, 1, row_of(material, 0, 4, 0));
    assert_false(is_shown(world, fire_at(world, 0), 0));
    assert_ok(ffl_chunk_drop(world, 1));
    replace(world, 1, row_of(material, 0, 4, 0));
    assert_true(is_shown(world, fire_at(world, 0), 0));

    assert_ok(ffl_chunk_set_hidden(world, 2, true));
    assert_ok(ffl_chunk_set_hidden(world, 2, false));
    assert_ok(ffl_chunk_set_hidden(world, 3, false));
    assert_int_equal(world->groups.live_count, 1);
}

static void bricks_and_regions_know_their_layers_and_the_world_its_largest_reach(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_fire small = place(world, material, ON_FLOOR, 0, 0, 0);
    const ffl_fire large = place(world, material, ON_FLOOR, 16, 0, 0);
    const float scale[16] = {9, 0, 0, 0, 0, 9, 0, 0, 0, 0, 9, 0, 0, 0, 0, 1};
    assert_ok(ffl_fire_move(world, large, (double[3]){16, 0, 0}, scale));
    assert_ok(ffl_fire_set_layer(world, large, 34));
    assert_int_equal(brick_of(world, small)->layers, 1);
    assert_int_equal(brick_of(world, large)->layers, 1 | 4);
    assert_int_equal(ffl__region_at(world, brick_of(world, small)->slot.link)->layers, 1 | 4);
    const float reach = brick_of(world, large)->reach;
    assert_ok(ffl_fire_remove(world, large));
    assert_true(world->largest_reach == reach && reach > brick_of(world, small)->reach);
}

static void count_visit(void *user, uint32_t index)
{
    (void)index;
    ++*(int *)user;
}

static void a_search_of_regions_takes_any_radius(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_fire gone = place(world, material, ON_FLOOR, 0, 500, 0);
    for (int i = -1; i <= 1; i++)
        place(world, material, ON_FLOOR, i * FFL_MAX_POSITION, 0, 0);
    assert_ok(ffl_fire_remove(world, gone));
    const float radii[] = {0, 1000, 2e9f, FLT_MAX};
    for (int i = 0; i < 4; i++) {
        int visits = 0;
        ffl__regions_near(world, (double[3]){0, 0, 0}, radii[i], count_visit, &visits);
        assert_int_equal(visits, i < 2 ? 1 : 3);
    }
}

static void count_fire(void *user, uint32_t index)
{
    *(uint64_t *)user += 1 + ((uint64_t)index << 20);
}

static void a_search_by_place_finds_what_a_scan_finds_as_fires_move_and_go(void **state)
{
    (void)state;
    enum {
        COUNT = 400
    };
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    ffl_fire fires[COUNT] = {{0}};
    double positions[COUNT][3];
    for (uint32_t step = 0; step < 3000; step++) {
        const uint32_t i = ffl__hash_add(0, step) % COUNT;
        for (uint32_t axis = 0; axis < 3; axis++)
            positions[i][axis] = (ffl__hash_add(axis + 1, step) % 400) / (step % 2 ? 2.0 : 2.3) - 100;
        if (!fires[i].id) {
            fires[i] = place(world, material, ON_FLOOR, positions[i][0], positions[i][1], positions[i][2]);
        } else if (step % 3) {
            assert_ok(ffl_fire_move(world, fires[i], positions[i], NULL));
        } else {
            assert_ok(ffl_fire_remove(world, fires[i]));
            fires[i].id = 0;
        }
        const float radius = (float)(step % 90);
        uint64_t found = 0;
        uint64_t scanned = 0;
        ffl__fires_near(world, positions[i], radius, count_fire, &found);
        for (int j = 0; j < COUNT; j++) {
            double squared = 0;
            for (int axis = 0; axis < 3 && fires[j].id; axis++)
                squared +=
                    (positions[j][axis] - positions[i][axis]) * (positions[j][axis] - positions[i][axis]);
            if (fires[j].id && squared <= (double)(radius * radius))
                count_fire(&scanned, (uint32_t)fires[j].id);
        }
        assert_true(found == scanned);
    }
    for (int i = 0; i < COUNT; i++)
        if (fires[i].id)
            assert_ok(ffl_fire_remove(world, fires[i]));
    assert_int_equal(world->bricks.live_count + world->regions.live_count + world->extras.live_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_fire_that_survives_a_remesh_keeps_its_handle_phase_and_state),
        TEST(a_key_names_one_chunk),
        TEST(a_list_copies_its_transforms_and_refuses_bad_fires),
        TEST(a_replacement_that_runs_out_of_memory_changes_nothing),
        TEST(hiding_a_chunk_keeps_its_fires_and_touches_only_their_bricks),
        TEST(a_fire_stays_hidden_through_changes_until_it_leaves_the_chunk),
        TEST(a_chunk_stays_hidden_with_or_without_fires_until_it_is_dropped),
        TEST(bricks_and_regions_know_their_layers_and_the_world_its_largest_reach),
        TEST(a_search_of_regions_takes_any_radius),
        TEST(a_search_by_place_finds_what_a_scan_finds_as_fires_move_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
