/* What a view leaves out. */
#include "fires/chunk_api.h"
#include "view/plans.h"

/* One every 16 nodes, for 1,600 ahead and to either side. Returns how many are in view and within 100 nodes,
   measured from the eye or from its plane. */
static uint32_t scatter_torches(bool from_the_plane)
{
    const ffl_material material = flame_material(world);
    uint32_t in_range = 0;
    for (int z = 7; z < 1600; z += 16) {
        for (int x = -1597; x < 1600; x += 16) {
            (void)place(world, material, (ffl_shape){.type = FFL_SHAPE_PLANTLIKE, .visual_scale = 0.3f}, x, 0,
                        -z);
            in_range += abs(x) < z && (from_the_plane ? z : hypot(x, z)) < 100;
        }
    }
    return in_range;
}

static void assert_draws_only(uint32_t in_range)
{
    /* A far brick that the side of the view cuts through is drawn whole, and there is one at each end of a
       row. */
    assert_between(plan(&view).fires, in_range, in_range + 12);
    assert_true(in_range > 20 && planner.lists.cull.flames.count + planner.lists.cull.effects.count < 150);
}

static void the_far_plane_culls_under_every_depth_convention(void **state)
{
    (void)state;
    const uint32_t in_range = scatter_torches(true);
    for (int convention = 0; convention < 4; convention++) {
        view = view_from(0, 0, 0, 100);
        view.reversed_depth = convention & 1;
        target.depth_from_zero = convention & 2;
        for (int column = 0; column < 4; column++) {
            float *clip = &view.projection[4 * column];
            clip[2] *= view.reversed_depth ? -1.0f : 1.0f;
            clip[2] = target.depth_from_zero ? (clip[2] + clip[3]) / 2 : clip[2];
        }
        assert_draws_only(in_range);
    }
    target.clamps_depth = true;
    assert_true(plan(&view).fires > 9000);
}

static void the_end_of_the_fog_culls_unless_the_fog_is_the_hosts(void **state)
{
    (void)state;
    view = view_from(0, 0, 0, 2000);
    view.fog = (ffl_fog){.start = 40, .end = 100};
    assert_draws_only(scatter_torches(false));
    planner.setup.has_custom_fog = true;
    assert_true(plan(&view).fires > 9000);
}

static void the_draw_distance_culls_every_kind(void **state)
{
    (void)state;
    view.draw_distance = 100;
    assert_draws_only(scatter_torches(false));
    view = view_from(0, 5000, 0, 1000);
    assert_ok(ffl_fire_place_whole(world, &(ffl_fire_desc){.position = {0, 5000, -20}},
                                   &(ffl_nature){.kind = FFL_KIND_CAMPFIRE}, NULL));
    assert_ok(ffl_entity_ignite(
        world, &(ffl_entity_desc){.box = {0, 0, 0, 1, 1, 1}, .position = {2, 5000, -20}}, NULL));
    const ffl_draw_stats all = plan(&view);
    assert_true(all.smoke_puffs && all.embers && all.beds && all.procedural_flames && all.shimmers &&
                all.tongues);
    view.draw_distance = 15;
    (void)plan(&view);
    assert_int_equal(planner.commands.list.count, 0);
    view.draw_distance = -1;
    assert_refused(ffl__view_check(&world->hooks, &planner.setup, &view), FFL_ERROR_INVALID_ARGUMENT,
                   "draw_distance");
}

static void a_hidden_chunk_draws_nothing_near_or_far_and_comes_back_whole(void **state)
{
    (void)state;
    const ffl_material material = flame_material(world);
    ffl_fire_list *list = NULL;
    assert_ok(ffl_fire_list_create(NULL, &list));
    for (int z = 3; z < 60; z += 7)
        assert_ok(ffl_fire_list_add(list, &(ffl_fire_desc){.material = material, .position = {0, 0, -z}}));
    assert_ok(ffl_chunk_replace(world, 7, list));
    ffl_fire_list_destroy(list);
    const ffl_draw_stats shown = plan(&view);
    assert_true(shown.fires == 9 && shown.smoke_puffs > 0 && shown.shimmers > 0);
    assert_ok(ffl_chunk_set_hidden(world, 7, true));
    assert_int_equal(plan(&view).draw_calls, 0);
    assert_ok(ffl_chunk_set_hidden(world, 7, false));
    const ffl_draw_stats again = plan(&view);
    assert_true(again.quads == shown.quads && again.smoke_puffs == shown.smoke_puffs &&
                again.shimmers == shown.shimmers);
}

static void a_view_of_another_layer_looks_at_no_brick_of_the_world(void **state)
{
    (void)state;
    const ffl_material material = flame_material(world);
    place_field(material, 100);
    assert_ok(ffl_fire_set_layer(world, place(world, material, ON_FLOOR, 0, 0, -1), 1));
    view.layer = 1;
    assert_int_equal(plan(&view).fires, 1);
    assert_int_equal(planner.lists.cull.flames.count, 1);
}

static void the_draw_after_a_capture_culls_again_only_if_something_has_changed(void **state)
{
    (void)state;
    const ffl_material material = flame_material(world);
    (void)place(world, material, ON_FLOOR, 0, 0, -3);
    for (int change = 0; change < 3; change++) {
        assert_ok(ffl__plan_capture(&planner, &view, &target));
        planner.lists.cull.flames.count = 0; /* only a second culling can find the fire now */
        if (change == 1)
            view.quality = FFL_QUALITY_MEDIUM;
        if (change == 2)
            (void)place(world, material, ON_FLOOR, 1, 0, -3);
        assert_int_equal(plan(&view).fires, change);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAN_TEST(the_far_plane_culls_under_every_depth_convention),
        PLAN_TEST(the_end_of_the_fog_culls_unless_the_fog_is_the_hosts),
        PLAN_TEST(the_draw_distance_culls_every_kind),
        PLAN_TEST(a_hidden_chunk_draws_nothing_near_or_far_and_comes_back_whole),
        PLAN_TEST(a_view_of_another_layer_looks_at_no_brick_of_the_world),
        PLAN_TEST(the_draw_after_a_capture_culls_again_only_if_something_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
