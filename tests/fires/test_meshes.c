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

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(listed_triangles_come_and_go_with_their_fires),
        TEST(a_list_refuses_bad_triangles_and_limits_each_fire_alone),
        TEST(listed_triangles_that_run_out_of_memory_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
