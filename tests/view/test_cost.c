/* What fires cost in memory and uploads, as they come, change and go. */
#include "lights/lights_api.h"
#include "view/plans.h"

static size_t held;

static int start_weighing(void **state)
{
    (void)start_planning(state);
    const ffl__setup setup = planner.setup;
    ffl_world_desc desc = {.hooks = test_hooks()};
    desc.hooks.allocator = weighing_allocator(&held);
    assert_ok(ffl_world_create(&desc, &world));
    ffl__planner_start(world, &setup, &planner);
    return 0;
}

static int stop_weighing(void **state)
{
    ffl__planner_release(&planner);
    ffl_world_destroy(world);
    assert_int_equal(held, 0);
    return free_fixtures(state);
}
#define WEIGHED_TEST(name) cmocka_unit_test_setup_teardown(name, start_weighing, stop_weighing)

static void a_fire_of_its_own_size_takes_under_250_bytes_and_sends_only_its_own_cards(void **state)
{
    (void)state;
    enum {
        COUNT = 40000
    };
    const ffl_material material = flame_material(world);
    const size_t before = held;
    for (int i = 0; i < COUNT; i++) {
        const int row = i / 200;
        (void)place(world, material, (ffl_shape){.visual_scale = 0.5f + 1.5f * (float)i / COUNT},
                    i % 200 - 100, -2, -row);
    }
    for (int frame = 0; frame < 3; frame++)
        (void)plan(&view);
    assert_between((double)(held - before) / COUNT, 36, 250);
    (void)place(world, material, (ffl_shape){.visual_scale = 2.1f}, 0, 0, 50);
    (void)plan(&view);
    assert_between(uploaded_bytes(), 1, 3000);
}

static void sizes_that_people_write_are_kept_exactly(void **state)
{
    (void)state;
    for (int hundredths = 1; hundredths < 800; hundredths++) {
        const float written = (float)hundredths / 100, odd = written * 1.00371f;
        ffl__shape_key key;
        assert_ok(ffl__shape_key_make(NULL, &(ffl_shape){.visual_scale = written}, (double[3]){0}, &key));
        assert_true(key.width == written);
        assert_ok(ffl__shape_key_make(NULL, &(ffl_shape){.visual_scale = odd}, (double[3]){0}, &key));
        assert_near((double)(key.width / odd), 1, 0.00126);
    }
}

static void memory_comes_back_and_old_handles_stay_stale(void **state)
{
    (void)state;
    enum {
        COUNT = 60000
    };
    static ffl_fire fires[COUNT];
    const ffl_material material = flame_material(world);
    ffl_light_pool *pool = NULL;
    ffl_lights lights;
    assert_ok(ffl_light_pool_create(world, &(ffl_light_pool_desc){0}, &pool));
    const size_t before = held;
    for (int round = 0; round < 2; round++) {
        const ffl_fire stale = fires[COUNT / 2];
        for (int i = 0; i < COUNT; i++) {
            const int row = i / 250;
            assert_ok(ffl_fire_place_whole(
                world, &(ffl_fire_desc){.material = material, .position = {i % 250 - 125, -2, -row}}, NULL,
                &fires[i]));
        }
        assert_refused(ffl_fire_remove(world, stale), FFL_ERROR_STALE_HANDLE, "fire");
        assert_ok(ffl_light_pool_update(pool, &(ffl_light_frame){0}, &lights));
        assert_true(plan(&view).fires > COUNT / 2 && held - before > 300 * (size_t)COUNT);
        for (int i = 1; i < COUNT - 1; i++)
            assert_ok(ffl_fire_remove(world, fires[i]));
        for (int frame = 0; frame < 60; frame++) {
            assert_ok(ffl_light_pool_update(pool, &(ffl_light_frame){0}, &lights));
            (void)plan(&view);
        }
        assert_between((double)(held - before), 0, 1e6);
        assert_refused(ffl_fire_remove(world, fires[5]), FFL_ERROR_STALE_HANDLE, "fire");
        assert_ok(ffl_fire_remove(world, fires[0]));
        assert_ok(ffl_fire_remove(world, fires[COUNT - 1]));
    }
    ffl_light_pool_destroy(pool);
}

/* Each step lights a dense brick and many lone torches ahead, and drops those behind. */
static void a_long_flight_with_a_light_pool_does_not_creep(void **state)
{
    (void)state;
    enum {
        ALIVE = 12
    };
    ffl_fire_desc desc = {.material = flame_material(world)};
    ffl_group groups[ALIVE] = {{0}};
    ffl_light_pool *pool = NULL;
    ffl_lights lights;
    assert_ok(ffl_light_pool_create(world, &(ffl_light_pool_desc){0}, &pool));
    size_t early = 0;
    for (int step = 0; step < 400; step++) {
        ffl_group *group = &groups[step % ALIVE];
        if (group->id)
            assert_ok(ffl_group_destroy(world, *group));
        assert_ok(ffl_group_create(world, group));
        desc.group = *group;
        for (int i = 0; i < 230; i++) {
            const int turn = (i + 7 * step) % 230, row = turn / 8;
            desc.position[0] = turn < 200 ? turn % 8 : 8 * (turn % 5 - 2);
            desc.position[1] = turn < 200 ? row / 8 : 8 * (turn % 6 - 3);
            desc.position[2] = 8 * step + row % 8;
            assert_ok(ffl_fire_place(world, &desc, NULL));
        }
        assert_ok(ffl_light_pool_update(pool, &(ffl_light_frame){.time = step, .origin = {0, 0, 8 * step}},
                                        &lights));
        early = step == 3 * ALIVE ? held : early;
    }
    assert_between((double)held / (double)early, 0.5, 1.3);
    ffl_light_pool_destroy(pool);
}

static void eight_frames_of_16_texels_take_under_400_kb_with_the_gpu_s_copy(void **state)
{
    (void)state;
    const canvas strip = canvas_new(16, 128);
    for (int frame = 0; frame < 8; frame++)
        canvas_flame(strip, 0, 16 * frame, 16);
    const size_t before = held;
    for (int count = 1; count <= 100; count++) {
        canvas_fill(strip, 7, 14, 1, 1, 0xFFD800FFU | (uint32_t)count << 8);
        (void)material_new(world, strip, ffl_vertical_frames(16, 16, 1));
        assert_ok(ffl__plan_uploads(&planner));
        const ffl__shelves *atlas = &planner.gpu_copy.atlas.shelves;
        if (count >= 20)
            assert_between(((double)(held - before) + 4.0 * atlas->width * atlas->height * 4 / 3) / count,
                           100e3, 400e3);
    }
}

static void no_frame_sends_a_whole_field_that_keeps_changing(void **state)
{
    (void)state;
    const ffl_material material = flame_material(world);
    place_field(material, 120);
    view.parts_off = ART_ALONE;
    (void)plan(&view);
    const double whole = uploaded_bytes();
    double sum = 0;
    for (int frame = 0; frame < 600; frame++) {
        for (int i = 4 * frame; i < 4 * frame + 4; i++) {
            const double position[3] = {i * 7 % 40 - 20, -2, -60 - i * 13 % 50};
            assert_ok(ffl_fire_remove(world, ffl_fire_at(world, position)));
            (void)place(world, material, ON_FLOOR, position[0], position[1], position[2]);
        }
        (void)plan(&view);
        assert_between(uploaded_bytes(), 1, whole / 3);
        sum += uploaded_bytes();
    }
    assert_true(sum > 8 * whole); /* so the ring has gone round */
}

static void a_thousand_burning_entities_take_at_most_16_draws(void **state)
{
    (void)state;
    const ffl_material material = flame_material(world);
    for (int i = 0; i < 1000; i++) {
        const int row = i / 40;
        assert_ok(ffl_entity_ignite(world,
                                    &(ffl_entity_desc){.look.material = material,
                                                       .box = {-0.3f, 0, -0.3f, 0.3f, 1.8f, 0.3f},
                                                       .position = {1.5 * (i % 40 - 20), -3, -8 - 2 * row}},
                                    NULL));
        if (i == 99 || i == 999)
            assert_between(plan(&view).draw_calls, 1, 16);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WEIGHED_TEST(a_fire_of_its_own_size_takes_under_250_bytes_and_sends_only_its_own_cards),
        TEST(sizes_that_people_write_are_kept_exactly),
        WEIGHED_TEST(memory_comes_back_and_old_handles_stay_stale),
        WEIGHED_TEST(a_long_flight_with_a_light_pool_does_not_creep),
        WEIGHED_TEST(eight_frames_of_16_texels_take_under_400_kb_with_the_gpu_s_copy),
        PLAN_TEST(no_frame_sends_a_whole_field_that_keeps_changing),
        PLAN_TEST(a_thousand_burning_entities_take_at_most_16_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
