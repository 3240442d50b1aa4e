/* What a host gets wrong is refused by name, and the picture is as if the call had not been made. */
#include "support/engine.h"

static const double bad_numbers[] = {NAN, INFINITY, -INFINITY};

static void a_number_that_is_not_finite_spoils_no_fire(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const ffl_fire_desc good = {
        .material = flame_material(world), .shape = {.type = FFL_SHAPE_SPRITE}, .position = {-0.8, 1.2, 0}};
    ffl_fire fire;
    assert_ok(ffl_fire_place(world, &good, &fire));
    const engine host = engine_start(world, (conventions){0});
    const picture *before = engine_frame(&host);
    for (size_t bad = 0; bad < COUNT_OF(bad_numbers); bad++) {
        for (int field = 0; field < 16 + 3 + 3 + 4; field++) {
            float transform[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
            ffl_fire_desc desc = good;
            desc.transform = transform;
            float *const others[] = {&desc.tint[0],         &desc.tint[1],      &desc.tint[2],
                                     &desc.shape.width,     &desc.shape.height, &desc.shape.cell.min_u,
                                     &desc.shape.cell.max_v};
            if (field < 16)
                transform[field] = (float)bad_numbers[bad];
            else if (field < 19)
                desc.position[field - 16] = bad_numbers[bad];
            else
                *others[field - 19] = (float)bad_numbers[bad];
            assert_refused(ffl_fire_place(world, &desc, NULL), FFL_ERROR_INVALID_ARGUMENT, " ");
            assert_refused(ffl_fire_update(world, fire, &desc), FFL_ERROR_INVALID_ARGUMENT, " ");
            if (field < 19)
                assert_refused(ffl_fire_move(world, fire, desc.position, transform),
                               FFL_ERROR_INVALID_ARGUMENT, " ");
        }
    }
    assert_same_picture(engine_frame(&host), before, 0);
    engine_stop(&host);
}

/* An entity that shrinks to nothing is no mistake, but it divides by zero in careless code. */
static void a_flattened_transform_or_an_eye_within_a_fire_gives_only_finite_pixels(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    engine host = engine_start(world, (conventions){0});
    const picture *before = engine_frame(&host);
    ffl_fire_desc desc = {.material = flame_material(world), .position = {-0.8, 1.2, 0}};
    const float scales[][3] = {{0, 0, 0}, {1e-30f, 1e-30f, 1e-30f}, {1, 0, 1}, {0, 1, 0},
                               {1, 1, 0}, {9e3f, 9e3f, 9e3f}};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        const float transform[16] = {[0] = scales[i][0], [5] = scales[i][1], [10] = scales[i][2], [15] = 1};
        desc.transform = transform;
        ffl_fire fire;
        assert_ok(ffl_fire_place(world, &desc, &fire));
        const picture *shot = engine_frame(&host);
        assert_between(total_light(shot), 1, 1e7);
        if (i < 2)
            assert_same_picture(shot, before, 2.0 / 255);
        assert_ok(ffl_fire_remove(world, fire));
    }
    memset(&host.view.view[12], 0, 3 * sizeof(float));
    assert_between(total_light(engine_frame(&host)), 1, 1e7);
    engine_stop(&host);
}

static void assert_view_refused(const engine *host, const ffl_view *view, const char *words)
{
    assert_refused(ffl_capture_opaque(host->renderer, view), FFL_ERROR_INVALID_ARGUMENT, words);
    assert_refused(ffl_draw(host->renderer, view), FFL_ERROR_INVALID_ARGUMENT, words);
}

static void a_bad_view_draws_nothing_and_the_next_good_one_is_whole(void **state)
{
    (void)state;
    const engine host = engine_start(scene_world(), (conventions){0});
    const picture *whole = engine_frame(&host);
    engine_paint(&host);
    const picture *bare = context_read(&host.gl);
    for (size_t i = 0; i < 16 * COUNT_OF(bad_numbers); i++) {
        const double bad = bad_numbers[i / 16];
        ffl_view views[5] = {host.view, host.view, host.view, host.view, host.view};
        views[0].view[i % 16] = views[1].projection[i % 16] = views[2].fog.density = (float)bad;
        views[3].time = views[4].origin[i % 3] = bad;
        const char *const causes[] = {"not finite", "not finite", "fog", "time", "origin"};
        for (size_t view = 0; view < COUNT_OF(views); view++)
            assert_view_refused(&host, &views[view], causes[view]);
    }
    for (int row = 0; row < 4; row++) {
        ffl_view views[2] = {host.view, host.view};
        for (int column = 0; column < 4; column++)
            views[0].view[4 * column + row % 3] = views[1].projection[4 * column + (row == 2 ? 3 : row)] = 0;
        assert_view_refused(&host, &views[0], "singular");
        assert_view_refused(&host, &views[1], "singular");
    }
    assert_same_picture(context_read(&host.gl), bare, 0);
    assert_same_picture(engine_frame(&host), whole, 0);
    engine_stop(&host);
}

static void a_matrix_in_the_wrong_order_or_place_is_named(void **state)
{
    (void)state;
    const engine host = engine_start(scene_world(), (conventions){0});
    ffl_view view = host.view;
    for (int i = 0; i < 16; i++)
        view.view[i] = host.view.view[i % 4 * 4 + i / 4];
    assert_view_refused(&host, &view, "row major");
    memcpy(view.view, host.view.projection, sizeof view.view);
    memcpy(view.projection, host.view.view, sizeof view.view);
    assert_view_refused(&host, &view, "swapped");
    engine_stop(&host);
}

static void null_pointers_and_stale_handles_spoil_no_fire(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const engine host = engine_start(world, (conventions){0});
    const ffl_material material = flame_material(world);
    const ffl_fire stale = place(world, material, ON_FLOOR, 1, 0, 0);
    (void)engine_frame(&host);
    assert_ok(ffl_fire_remove(world, stale));
    assert_ok(ffl_material_destroy(world, material));
    /* These take the slots that were just freed. */
    const ffl_fire_desc good = {.material = flame_material(world), .position = {-0.8, 1.2, 0}};
    ffl_fire fire;
    assert_ok(ffl_fire_place(world, &good, &fire));
    const picture *before = engine_frame(&host);

    const ffl_material_desc art = art_desc(canvas_new(16, 16), STILL);
    const double elsewhere[3] = {0, 1, 0};
    const ffl_result stale_results[] = {ffl_fire_move(world, stale, elsewhere, NULL),
                                        ffl_fire_update(world, stale, &good),
                                        ffl_fire_remove(world, stale),
                                        ffl_fire_remove(world, (ffl_fire){UINT64_MAX}),
                                        ffl_material_replace(world, material, &art),
                                        ffl_material_destroy(world, material),
                                        ffl_fire_update(world, fire, &(ffl_fire_desc){.material = material})};
    for (size_t i = 0; i < COUNT_OF(stale_results); i++)
        assert_int_equal(stale_results[i], FFL_ERROR_STALE_HANDLE);

    ffl_renderer *renderer = NULL;
    const ffl_renderer_desc loader = {.get_proc_address = driver_get_proc_address};
    const ffl_result null_results[] = {ffl_world_create(NULL, NULL),
                                       ffl_material_create(NULL, &art, &(ffl_material){0}),
                                       ffl_material_create(world, NULL, &(ffl_material){0}),
                                       ffl_material_create(world, &art, NULL),
                                       ffl_material_replace(world, good.material, NULL),
                                       ffl_material_get_info(world, good.material, NULL),
                                       ffl_mesh_create(world, NULL, &(ffl_mesh){0}),
                                       ffl_fire_place(NULL, &good, NULL),
                                       ffl_fire_place(world, NULL, NULL),
                                       ffl_fire_update(world, fire, NULL),
                                       ffl_fire_move(world, fire, NULL, NULL),
                                       ffl_fire_remove(NULL, fire),
                                       ffl_renderer_create(NULL, &loader, &renderer),
                                       ffl_renderer_create(world, NULL, &renderer),
                                       ffl_renderer_create(world, &loader, NULL),
                                       ffl_renderer_create(world, &(ffl_renderer_desc){0}, &renderer),
                                       ffl_draw(NULL, &host.view),
                                       ffl_draw(host.renderer, NULL),
                                       ffl_capture_opaque(NULL, &host.view),
                                       ffl_capture_opaque(host.renderer, NULL)};
    for (size_t i = 0; i < COUNT_OF(null_results); i++)
        assert_int_equal(null_results[i], FFL_ERROR_INVALID_ARGUMENT);
    ffl_renderer_destroy(NULL);
    ffl_world_destroy(NULL);
    assert_int_equal(ffl_renderer_stats(NULL).fires, 0);
    assert_same_picture(engine_frame(&host), before, 0);
    engine_stop(&host);
}

static void a_bad_single_matrix_eye_or_node_size_is_named(void **state)
{
    (void)state;
    const engine host = engine_start(scene_world(), (conventions){.one_matrix = true});
    for (size_t i = 0; i < COUNT_OF(bad_numbers); i++) {
        ffl_view views[4] = {host.view, host.view, host.view, host.view};
        views[0].view_projection[5] = views[1].node_size = views[2].exposure = (float)bad_numbers[i];
        views[3].eye[i] = bad_numbers[i];
        const char *const causes[] = {"view_projection", "node_size", "exposure", "eye"};
        for (size_t view = 0; view < COUNT_OF(views); view++)
            assert_view_refused(&host, &views[view], causes[view]);
    }
    ffl_view view = host.view;
    view.eye[0] = 100;
    assert_view_refused(&host, &view, "looks from 0.3 0.7 2.4,");
    view = (ffl_view){.view_projection = {1}};
    assert_view_refused(&host, &view, "view_projection matrix is singular");
    engine_stop(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_number_that_is_not_finite_spoils_no_fire),
        ENGINE_TEST(a_flattened_transform_or_an_eye_within_a_fire_gives_only_finite_pixels),
        ENGINE_TEST(a_bad_view_draws_nothing_and_the_next_good_one_is_whole),
        ENGINE_TEST(a_matrix_in_the_wrong_order_or_place_is_named),
        ENGINE_TEST(null_pointers_and_stale_handles_spoil_no_fire),
        ENGINE_TEST(a_bad_single_matrix_eye_or_node_size_is_named),
    };
    return run_on_driver(tests, argc, argv);
}
