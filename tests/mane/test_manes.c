#include "shapes.h"

#include "fires/fire.h"
#include "mane/manes.h"

static ffl__fire_state state_of(const ffl_world *world, ffl_fire fire)
{
    uint32_t index = 0;
    ffl__fire_state state;
    assert_ok(ffl__fire_open(world, fire, &index, &state));
    return state;
}

static void a_bad_entity_is_refused(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_entity_desc good = {.box = MOB_BOX};
    ffl_entity_desc bad[8] = {good, good, good, good, good, good, good, good};
    const char *const causes[8] = {"box",     "box",      "box", "speed", "texels_per_node",
                                   "colours", "position", "tint"};
    memset(bad[0].box, 0, sizeof bad[0].box);
    bad[1].box[4] = NAN;
    bad[2].box[0] = 1;
    bad[3].look.speed = 17;
    bad[4].look.texels_per_node = -1;
    bad[5].look.ramp.tip[1] = INFINITY;
    bad[6].position[2] = NAN;
    bad[7].tint[0] = -1;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ffl_fire fire = {1};
        assert_refused(ffl_entity_ignite(world, &bad[i], &fire), FFL_ERROR_INVALID_ARGUMENT, causes[i]);
        assert_int_equal(fire.id, 0);
    }
    assert_refused(ffl_entity_ignite(world, NULL, NULL), FFL_ERROR_INVALID_ARGUMENT, "desc");
    assert_refused(ffl_entity_ignite(world, &(ffl_entity_desc){.look.material = {7}, .box = MOB_BOX}, NULL),
                   FFL_ERROR_STALE_HANDLE, "material");
    assert_refused(ffl_mane_inspect(world, (ffl_mane_inspection)4), FFL_ERROR_INVALID_ARGUMENT, "4");
    assert_int_equal(world->fires.live_count, 0);
}

static void a_bad_mesh_is_refused(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_mane_vertex corners[3] = {0};
    ffl_mane_mesh_desc desc = {.vertices = corners, .vertex_count = 2};
    ffl_mane_mesh mesh = {1};
    assert_refused(ffl_mane_mesh_destroy(world, mesh), FFL_ERROR_STALE_HANDLE, "mane mesh");
    assert_refused(ffl_mane_mesh_create(world, &desc, &mesh), FFL_ERROR_INVALID_ARGUMENT, "three corners");
    desc = (ffl_mane_mesh_desc){corners, 3, (uint32_t[3]){0, 1, 3}, 3, GENERATED};
    assert_refused(ffl_mane_mesh_create(world, &desc, &mesh), FFL_ERROR_INVALID_ARGUMENT, "index 2");
    desc.indices = NULL;
    corners[1].weights[3] = -1;
    assert_refused(ffl_mane_mesh_create(world, &desc, &mesh), FFL_ERROR_INVALID_ARGUMENT, "vertex 1");
    corners[1].weights[3] = 0;
    corners[2].uv[0] = NAN;
    assert_refused(ffl_mane_mesh_create(world, &desc, &mesh), FFL_ERROR_INVALID_ARGUMENT, "vertex 2");
    corners[2].uv[0] = 0;
    desc.texture.width = desc.texture.height = 4;
    assert_refused(ffl_mane_mesh_create(world, &desc, &mesh), FFL_ERROR_INVALID_ARGUMENT, "");
    assert_int_equal(mesh.id, 0);
}

static void each_part_needs_one_source(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_mane_desc desc = simple_mane(world, GENERATED);
    desc.parts[FFL_MANE_VOLUME].host_draws = true;
    assert_refused(ffl_mane_place(world, &desc, NULL), FFL_ERROR_INVALID_ARGUMENT, "volume");
    desc.parts[FFL_MANE_VOLUME].mesh.id = desc.parts[FFL_MANE_STRIPS].mesh.id = 0;
    assert_refused(ffl_mane_place(world, &desc, NULL), FFL_ERROR_INVALID_ARGUMENT, "strips");
    desc.parts[FFL_MANE_STRIPS].host_draws = true;
    assert_refused(ffl_mane_place(world, &desc, NULL), FFL_ERROR_INVALID_ARGUMENT, "box");
    desc.box[3] = desc.box[4] = desc.box[5] = 1;
    assert_ok(ffl_mane_place(world, &desc, NULL));
}

static void a_mesh_outlives_its_manes_and_a_group_takes_them_with_it(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_mane_desc desc = simple_mane(world, GENERATED);
    const ffl_mane_mesh strips = desc.parts[FFL_MANE_STRIPS].mesh;
    assert_ok(ffl_group_create(world, &desc.group));
    assert_ok(ffl_fire_remove(world, mane_new(world, desc)));
    const ffl_fire fire = mane_new(world, desc);
    assert_refused(ffl_mane_mesh_destroy(world, strips), FFL_ERROR_IN_USE, "still use");
    assert_ok(ffl_group_destroy(world, desc.group));
    assert_ok(ffl_mane_mesh_destroy(world, strips));
    assert_refused(ffl_mane_pose(world, fire, (float[16])SHIFTED(0, 0, 0), 1), FFL_ERROR_STALE_HANDLE,
                   "fire");
    desc.group.id = 0;
    assert_refused(ffl_mane_place(world, &desc, NULL), FFL_ERROR_STALE_HANDLE, "mane mesh");
}

static void the_flames_box_follows_the_bones_and_a_bad_pose_changes_nothing(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = mane_new(world, simple_mane(world, GENERATED));
    float bones[2][16] = {SHIFTED(0, 0, 0), SHIFTED(0, 2, 0)};
    assert_ok(ffl_mane_pose(world, fire, bones[0], 2));
    assert_near(state_of(world, fire).flame.half_size.y, 1.5, 1e-6);
    assert_refused(ffl_mane_pose(world, fire, bones[0], 1), FFL_ERROR_INVALID_ARGUMENT, "2 to 256 bones");
    assert_refused(ffl_mane_pose(world, fire, bones[0], 257), FFL_ERROR_LIMIT, "257");
    bones[0][13] = -5;
    bones[1][0] = NAN;
    assert_refused(ffl_mane_pose(world, fire, bones[0], 2), FFL_ERROR_INVALID_ARGUMENT, "not finite");
    assert_ok(ffl_fire_move(world, fire, (double[3]){1, 2, 3}, NULL));
    assert_near(state_of(world, fire).flame.half_size.y, 1.5, 1e-6);
    assert_refused(ffl_mane_pose(world, place(world, flame_material(world), ON_FLOOR, 0, 0, 0), bones[0], 2),
                   FFL_ERROR_INVALID_ARGUMENT, "not a mane");
}

static void its_light_takes_the_materials_colours_and_survives_the_material(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    const ffl_fire fire = ignite(world, (ffl_entity_desc){.look.material = material, .box = MOB_BOX});
    assert_near(state_of(world, fire).core[2], linear_of(0x50), 0.02);
    assert_ok(ffl_material_replace(world, material, &(ffl_material_desc){.image = flat_image(0x0000FFFF)}));
    assert_ok(ffl_fire_move(world, fire, (double[3]){0, 0, 0}, NULL));
    assert_near(state_of(world, fire).core[2], 1, 0.02);
    assert_ok(ffl_material_destroy(world, material));
    assert_ok(ffl_fire_move(world, fire, (double[3]){0, 0, 0}, NULL));
    assert_near(state_of(world, fire).core[2], linear_of(0x50), 0.02);
}

static void a_capsules_tongues_sit_on_it_whichever_way_it_lies(void **state)
{
    (void)state;
    for (int axis = 0; axis < 3; axis++) {
        const ffl__vec3 reach = ffl__vec((float)(axis == 0), (float)(axis == 1), (float)(axis == 2));
        const ffl__vec3 half = ffl__add(reach, ffl__vec(0.25f, 0.25f, 0.25f));
        ffl__entity_tongue tongues[FFL__TONGUES];
        ffl__tongues_place((ffl__box){ffl__scale(half, -1), half}, true, 5, tongues);
        for (int i = 0; i < FFL__TONGUES; i++) {
            const ffl__vec3 nearest =
                ffl__scale(reach, ffl__clamp(ffl__dot(tongues[i].anchor, reach), -1, 1));
            assert_near(ffl__length(ffl__sub(tongues[i].anchor, nearest)), 0.25, 1e-5);
        }
    }
}

static ffl_result place_one_of_each(ffl_world *world, ffl_image texture)
{
    const ffl_mane_vertex corners[3] = {{.weights = {1}}, {.position = {1, 0, 0}}, {.position = {0, 1, 0}}};
    ffl_mane_mesh mesh;
    FFL__TRY(ffl_entity_ignite(world, &(ffl_entity_desc){.box = MOB_BOX}, NULL));
    FFL__TRY(ffl_mane_mesh_create(world, &(ffl_mane_mesh_desc){corners, 3, NULL, 0, texture}, &mesh));
    return ffl_mane_place(
        world,
        &(ffl_mane_desc){.parts = {{.mesh = mesh}, {.mesh = mesh}, {.mesh = mesh}}, .position = {99, 0, 0}},
        NULL);
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    ffl_result result = FFL_ERROR_OUT_OF_MEMORY;
    long failing = 0;
    while (result == FFL_ERROR_OUT_OF_MEMORY) {
        ffl_world *world = world_new();
        allocations.fail_at = allocations.made + ++failing;
        result = place_one_of_each(world, flat_image(GREY));
        allocations.fail_at = 0;
        assert_int_equal(ffl__manes_of(world) ? ffl__manes_of(world)->manes.live_count : 0,
                         world->fires.live_count);
        free_fixtures(NULL);
    }
    assert_ok(result);
    assert_between(failing, 8, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_bad_entity_is_refused),
        TEST(a_bad_mesh_is_refused),
        TEST(each_part_needs_one_source),
        TEST(a_mesh_outlives_its_manes_and_a_group_takes_them_with_it),
        TEST(the_flames_box_follows_the_bones_and_a_bad_pose_changes_nothing),
        TEST(its_light_takes_the_materials_colours_and_survives_the_material),
        TEST(a_capsules_tongues_sit_on_it_whichever_way_it_lies),
        TEST(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
