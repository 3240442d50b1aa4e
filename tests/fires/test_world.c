#include "fires/fire.h"
#include "model/model_api.h"
#include "support/fixtures.h"

static const ffl__fire_state *stored(const ffl_world *world, ffl_fire fire)
{
    static ffl__fire_state state;
    ffl__fire_read(world, (uint32_t)fire.id, &state);
    return &state;
}

static void stale_handles_are_errors_even_when_their_slot_is_reused(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_fire removed = place(world, material, ON_FLOOR, 0, 0, 0);
    assert_ok(ffl_fire_remove(world, removed));
    const ffl_fire successor = place(world, material, ON_FLOOR, 1, 0, 0);
    assert_refused(ffl_fire_remove(world, removed), FFL_ERROR_STALE_HANDLE, "fire handle is stale");
    assert_refused(ffl_fire_move(world, (ffl_fire){12345}, (double[3]){0}, NULL), FFL_ERROR_STALE_HANDLE,
                   "fire");
    assert_refused(ffl_fire_place(world, &(ffl_fire_desc){0}, NULL), FFL_ERROR_STALE_HANDLE,
                   "material handle is zero");
    assert_ok(ffl_fire_remove(world, successor));
}

static void what_fires_use_cannot_be_destroyed(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_shape quad = quad_shape(world);
    const ffl_fire fire = place(world, material, quad, 0, 0, 0);
    assert_refused(ffl_material_destroy(world, material), FFL_ERROR_IN_USE, "material");
    assert_refused(ffl_mesh_destroy(world, quad.mesh), FFL_ERROR_IN_USE, "mesh");
    assert_ok(ffl_fire_remove(world, fire));
    assert_ok(ffl_material_destroy(world, material));
    assert_ok(ffl_mesh_destroy(world, quad.mesh));
    assert_refused(ffl_mesh_destroy(world, quad.mesh), FFL_ERROR_STALE_HANDLE, "mesh");
}

static void a_group_takes_its_fires_with_it_and_no_others(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_fire_desc desc = {.material = flame_material(world)};
    ffl_fire fires[4];
    assert_ok(ffl_group_create(world, &desc.group));
    const ffl_group chunk = desc.group;
    for (int i = 0; i < 4; i++)
        assert_ok(ffl_fire_place(world, &desc, &fires[i]));
    assert_ok(ffl_fire_update(world, fires[1], &(ffl_fire_desc){.material = desc.material}));
    assert_ok(ffl_group_create(world, &desc.group));
    assert_ok(ffl_fire_update(world, fires[2], &desc));
    assert_ok(ffl_group_destroy(world, chunk));
    for (int i = 0; i < 4; i++)
        assert_int_equal(ffl_fire_remove(world, fires[i]), i == 2 ? FFL_OK : FFL_ERROR_STALE_HANDLE);
    desc.group = chunk;
    assert_refused(ffl_fire_place(world, &desc, NULL), FFL_ERROR_STALE_HANDLE, "group");
}

static void a_fire_keeps_its_phase_and_transform_as_it_moves(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const float doubled_and_raised[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0.25f, 0, 1};
    ffl_fire_desc desc = {
        .material = flame_material(world), .position = {4, 5, 6}, .transform = doubled_and_raised};
    ffl_fire fire;
    assert_ok(ffl_fire_place(world, &desc, &fire));
    assert_ok(ffl_fire_move(world, fire, (double[3]){90, 1, 0}, NULL));
    assert_true(stored(world, fire)->position[1] == 1.25 && stored(world, fire)->basis[0].x == 2);
    desc.position[0] = -7;
    assert_ok(ffl_fire_update(world, fire, &desc));
    assert_int_equal(stored(world, fire)->phase, ffl_phase_at((double[3]){4, 5, 6}));
}

static void a_bad_fire_is_named_and_the_old_one_stays(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_fire fire = place(world, material, ON_FLOOR, 1, 2, 3);
    const float not_a_number[16] = {NAN};
    const float row_major[16] = {1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const struct {
        ffl_fire_desc desc;
        const char *words;
    } cases[] = {{{.position = {0, INFINITY, 0}}, "position[1]"},
                 {{.transform = not_a_number}, "not finite"},
                 {{.transform = row_major}, "row major"},
                 {{.tint = {1, 1, -1}}, "tint[2]"},
                 {{.shape = {.visual_scale = NAN}}, "visual_scale"},
                 {{.shape = {.neighbours = 64}}, "neighbours"},
                 {{.shape = {.type = (ffl_shape_type)9}}, "shape type"},
                 {{.shape = {.type = FFL_SHAPE_SPRITE, .cell = {0, 0.5f, 1, 0.125f}}}, "two corners"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ffl_fire_desc desc = cases[i].desc;
        desc.material = material;
        assert_refused(ffl_fire_update(world, fire, &desc), FFL_ERROR_INVALID_ARGUMENT, cases[i].words);
    }
    assert_refused(ffl_fire_move(world, fire, NULL, NULL), FFL_ERROR_INVALID_ARGUMENT, "position");
    assert_true(stored(world, fire)->position[0] == 1 && stored(world, fire)->tint[2] == 1);
    assert_int_equal(ffl_fire_remove(NULL, fire), FFL_ERROR_INVALID_ARGUMENT);
}

static void a_bad_mesh_is_named(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_vertex vertices[3] = {{{0, 0, 0}, {0, 0}}, {{1, 0, 0}, {9000, 0}}, {{0, 1, 0}, {0, 9000}}};
    ffl_mesh mesh;
    assert_refused(ffl_mesh_create(world, &(ffl_mesh_desc){vertices, 2, NULL, 0, false}, &mesh),
                   FFL_ERROR_INVALID_ARGUMENT, "2 corners");
    assert_refused(
        ffl_mesh_create(world, &(ffl_mesh_desc){vertices, 3, (uint32_t[]){0, 1, 3}, 3, false}, &mesh),
        FFL_ERROR_INVALID_ARGUMENT, "index 2 is 3");
    assert_refused(ffl_mesh_create(world, &(ffl_mesh_desc){vertices, 3, NULL, 0, false}, &mesh),
                   FFL_ERROR_LIMIT, "repeat");
    vertices[1].uv[0] = NAN;
    assert_refused(ffl_mesh_create(world, &(ffl_mesh_desc){vertices, 3, NULL, 0, false}, &mesh),
                   FFL_ERROR_INVALID_ARGUMENT, "vertex 1");
}

static ffl_result build_a_world(canvas art, ffl_world **world)
{
    const ffl_frame frame = {{0, 0, 16, 16}, 1};
    const ffl_material_desc desc = art_desc(art, ffl_frame_list(&frame, 1));
    const ffl_vertex triangle[3] = {{{0, 0, 0}, {0, 0}}, {{1, 0, 0}, {2, 0}}, {{0, 1, 0}, {0, 1}}};
    ffl_fire_desc fire = {.shape = {.type = FFL_SHAPE_MESH}};
    FFL__TRY(ffl_world_create(&(ffl_world_desc){.hooks = test_hooks()}, world));
    FFL__TRY(ffl_material_create(*world, &desc, &fire.material));
    FFL__TRY(ffl_mesh_create(*world, &(ffl_mesh_desc){triangle, 3, NULL, 0, false}, &fire.shape.mesh));
    FFL__TRY(ffl_group_create(*world, &fire.group));
    FFL__TRY(ffl_fire_place(*world, &fire, NULL));
    return ffl_material_replace(*world, fire.material, &desc);
}

static void every_allocation_can_fail_without_a_leak(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16);
    canvas_flame(art, 0, 0, 16);
    long fail_at = 0;
    ffl_result result = FFL_OK;
    do {
        allocations = (allocation_counts){.fail_at = ++fail_at};
        ffl_world *world = NULL;
        result = build_a_world(art, &world);
        ffl_world_destroy(world);
        assert_int_equal(result, allocations.made >= fail_at ? FFL_ERROR_OUT_OF_MEMORY : FFL_OK);
        assert_int_equal(allocations.live, 0);
    } while (result != FFL_OK);
    assert_true(fail_at > 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(stale_handles_are_errors_even_when_their_slot_is_reused),
        TEST(what_fires_use_cannot_be_destroyed),
        TEST(a_group_takes_its_fires_with_it_and_no_others),
        TEST(a_fire_keeps_its_phase_and_transform_as_it_moves),
        TEST(a_bad_fire_is_named_and_the_old_one_stays),
        TEST(a_bad_mesh_is_named),
        TEST(every_allocation_can_fail_without_a_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
