#include "fires/chunk_api.h"
#include "fires/fire.h"
#include "support/fixtures.h"

enum {
    CORNERS = 300
};

/* Loose triangles that all show art. Each `tag` gives other ones. It lasts until the next call. */
static const ffl_mesh_desc *triangles(int tag)
{
    static ffl_vertex vertices[CORNERS];
    static const ffl_mesh_desc mesh = {.vertices = vertices, .vertex_count = CORNERS};
    for (int i = 0; i < CORNERS; i++) {
        const float u = (float)(i % 3) / 2, v = i % 3 == 1 ? 0 : 1;
        vertices[i] = (ffl_vertex){{u, 1 - v, (float)(i - i % 3 + tag) / CORNERS}, {u, v}};
    }
    return &mesh;
}

static ffl_fire_list *list_new(void)
{
    const ffl_hooks hooks = test_hooks();
    ffl_fire_list *list = NULL;
    assert_ok(ffl_fire_list_create(&hooks, &list));
    return list;
}

static ffl_result add(ffl_fire_list *list, ffl_material material, double x, const ffl_mesh_desc *mesh)
{
    return ffl_fire_list_add_triangles(list, &(ffl_fire_desc){.material = material, .position = {x}}, mesh);
}

static const ffl__model *model_at(const ffl_world *world, double x)
{
    const ffl_fire fire = ffl_fire_at(world, (double[3]){x, 0, 0});
    assert_true(fire.id != 0);
    return ffl__model_at(world, ffl__fire_at(world, (uint32_t)fire.id)->model);
}

static ffl_shape mesh_new(ffl_world *world, int tag)
{
    ffl_shape shape = {.type = FFL_SHAPE_MESH};
    assert_ok(ffl_mesh_create(world, triangles(tag), &shape.mesh));
    return shape;
}

static void listed_triangles_come_and_go_with_their_fires(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_shape unused = mesh_new(world, 9);
    ffl_fire_list *list = list_new();
    long live = 0;
    for (int round = 0; round < 4; round++) {
        ffl_fire_list_clear(list);
        const ffl_fire_desc doubled = {.material = material, .shape = {.visual_scale = 2}, .position = {1}};
        assert_ok(add(list, material, 0, triangles(round)));
        assert_ok(ffl_fire_list_add_triangles(list, &doubled, triangles(round + 30)));
        assert_ok(ffl_chunk_replace(world, 1, list));
        assert_int_equal(model_at(world, 0)->card_count, CORNERS / 3);
        assert_near(model_at(world, 0)->cards->centre.z, (double)round / CORNERS, 1e-6);
        assert_near(model_at(world, 1)->cards->centre.z, 2.0 * (round + 30) / CORNERS, 1e-6);
        assert_true(round == 0 || allocations.live == live);
        live = allocations.live;
    }
    ffl_fire_list_destroy(list);
    assert_ok(ffl_mesh_destroy(world, unused.mesh));
    assert_ok(ffl_chunk_drop(world, 1));
    assert_int_equal(world->geometries.live_count + world->models.live_count, 0);
}

static void a_list_refuses_bad_triangles_and_limits_each_fire_alone(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    ffl_fire_list *list = list_new();
    /* The UVs repeat the frame 40,000 times. */
    ffl_vertex corners[3] = {{{0, 0, 0}, {0, 0}}, {{1, 0, 0}, {200, 0}}, {{0, 1, 0}, {0, 200}}};
    const ffl_mesh_desc mesh = {.vertices = corners, .vertex_count = 3};
    assert_ok(add(list, material, 0, &mesh));
    assert_ok(add(list, material, 1, &mesh));
    ffl_fire_list_clear(list);
    corners[1].uv[0] = 2000;
    assert_refused(add(list, material, 0, &mesh), FFL_ERROR_LIMIT, "triangles");
    corners[1].uv[0] = NAN;
    assert_refused(add(list, material, 0, &mesh), FFL_ERROR_INVALID_ARGUMENT, "vertex 1");
    assert_refused(add(list, material, 0, NULL), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    assert_refused(add(list, material, NAN, triangles(0)), FFL_ERROR_INVALID_ARGUMENT, "position");
    assert_ok(ffl_chunk_replace(world, 1, list));
    assert_int_equal(world->fires.live_count, 0);
    ffl_fire_list_destroy(list);
}

static void listed_triangles_that_run_out_of_memory_change_nothing(void **state)
{
    (void)state;
    bool done = false;
    for (long failing = 1; !done; failing++) {
        ffl_world *world = world_new();
        const ffl_material material = flame_material(world);
        ffl_fire_list *list = list_new();
        allocations.fail_at = allocations.made + failing;
        uint32_t listed = 0;
        for (int i = 0; i < 3; i++)
            listed += add(list, material, i, triangles(i)) == FFL_OK;
        const ffl_result result = ffl_chunk_replace(world, 1, list);
        assert_true(result == FFL_OK || result == FFL_ERROR_OUT_OF_MEMORY);
        const uint32_t expected = result == FFL_OK ? listed : 0;
        assert_true(world->fires.live_count == expected && world->geometries.live_count == expected);
        assert_int_equal(world->cards_in_use, expected * CORNERS / 3);
        done = allocations.made < allocations.fail_at;
        ffl_fire_list_destroy(list);
        assert_int_equal(free_fixtures(NULL), 0);
    }
}

static void equal_triangles_take_one_copy_however_they_come(void **state)
{
    (void)state;
    size_t bytes_held = 0;
    ffl_world *world = NULL;
    assert_ok(
        ffl_world_create(&(ffl_world_desc){.hooks.allocator = weighing_allocator(&bytes_held)}, &world));
    const ffl_material material = flame_material(world);
    const size_t empty = bytes_held;
    place(world, material, mesh_new(world, 0), 0, 0, 0);
    const size_t one = bytes_held - empty;
    const uint64_t revision = world->model_revision;
    ffl_fire_list *list = list_new();
    for (int i = 1; i <= 20; i++) {
        place(world, material, mesh_new(world, 0), i, 0, 0);
        assert_ok(add(list, material, -i, triangles(0)));
    }
    assert_ok(ffl_chunk_replace(world, 1, list));
    ffl_fire_list_destroy(list);
    assert_between((double)(bytes_held - empty - one), 0, (double)one / 3);
    assert_true(model_at(world, 20)->cards == model_at(world, -20)->cards);
    /* These two decide whether cards are uploaded, and how many. */
    assert_true(world->model_revision == revision && world->card_total == CORNERS / 3);

    ffl_mesh_desc one_sided = *triangles(0);
    one_sided.one_sided = true;
    assert_ok(ffl_mesh_create(world, &one_sided, &(ffl_mesh){0}));
    (void)mesh_new(world, 1);
    assert_int_equal(world->geometries.live_count, 3);
    ffl_world_destroy(world);
    assert_int_equal(bytes_held, 0);
}

static void equal_meshes_are_in_use_and_destroyed_each_by_itself(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_shape shapes[3] = {mesh_new(world, 0), mesh_new(world, 0), mesh_new(world, 0)};
    const ffl_fire first = place(world, material, shapes[0], 0, 0, 0);
    const ffl_fire second = place(world, material, shapes[1], 1, 0, 0);
    assert_ok(ffl_mesh_destroy(world, shapes[2].mesh));
    assert_refused(ffl_mesh_destroy(world, shapes[0].mesh), FFL_ERROR_IN_USE, "mesh");
    assert_ok(ffl_fire_remove(world, first));
    assert_ok(ffl_mesh_destroy(world, shapes[0].mesh));
    assert_refused(ffl_mesh_destroy(world, shapes[1].mesh), FFL_ERROR_IN_USE, "mesh");
    assert_int_equal(model_at(world, 1)->card_count, CORNERS / 3);
    assert_ok(ffl_fire_remove(world, second));
    assert_ok(ffl_mesh_destroy(world, shapes[1].mesh));
    assert_int_equal(world->geometries.live_count + world->models.live_count + world->cards_in_use, 0);
}

static void shared_cards_follow_new_numbers_and_new_art(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_fire earlier = place(world, material, mesh_new(world, 1), 5, 0, 0);
    for (int x = 0; x < 2; x++)
        place(world, material, mesh_new(world, 0), x, 0, 0);
    assert_ok(ffl_fire_remove(world, earlier));
    for (int tag = 2; world->card_revision == 0; tag++)
        assert_ok(ffl_fire_remove(world, place(world, material, mesh_new(world, tag), 5, 0, 0)));
    const ffl__model *original = ffl__model_at(world, model_at(world, 0)->original - 1);
    assert_int_equal(world->card_total, 2 * CORNERS / 3);
    assert_true(model_at(world, 0)->first_card == original->first_card &&
                model_at(world, 1)->first_card == original->first_card);

    const ffl_material_desc empty = art_desc(canvas_new(16, 16), STILL);
    assert_ok(ffl_material_replace(world, material, &empty));
    assert_int_equal(model_at(world, 0)->card_count + model_at(world, 1)->card_count + world->cards_in_use,
                     0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(listed_triangles_come_and_go_with_their_fires),
        TEST(a_list_refuses_bad_triangles_and_limits_each_fire_alone),
        TEST(listed_triangles_that_run_out_of_memory_change_nothing),
        TEST(equal_triangles_take_one_copy_however_they_come),
        TEST(equal_meshes_are_in_use_and_destroyed_each_by_itself),
        TEST(shared_cards_follow_new_numbers_and_new_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
