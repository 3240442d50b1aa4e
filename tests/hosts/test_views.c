/* One world seen more than once: jitter, exposure, sizes, budgets, views and contexts. */
#include "mane/mane_api.h"
#include "support/engine.h"

#define SLACK (2.0 / 255)

static const picture *fire_alone(const engine *host)
{
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_ok(ffl_draw(host->renderer, &host->view));
    return context_read(&host->gl);
}

static double centre_of_light(const picture *shot, int axis)
{
    double moment = 0;
    for (int i = 0; i < SIDE; i++)
        moment += i * (axis ? light_in(shot, 0, i, SIDE, 1, 0) : light_in(shot, i, 0, 1, SIDE, 0));
    return moment / light_in(shot, 0, 0, SIDE, SIDE, 0);
}

static void a_jittered_projection_moves_the_fire_with_the_scene(void **state)
{
    (void)state;
    engine host = engine_start(scene_world(), (conventions){0});
    const picture *steady = engine_frame(&host);
    /* Their hard edges move by whole pixels. */
    const uint32_t hard_parts = FFL_PART_MANE | FFL_PART_EMBERS | FFL_PART_BED;
    host.view.parts_off = hard_parts;
    const picture *steady_fire = fire_alone(&host);
    for (int one_matrix = 0; one_matrix < 2; one_matrix++) {
        host.uses = (conventions){.jitter = {0.375f, -0.5f}, .one_matrix = one_matrix};
        engine_aim(&host);
        host.view.parts_off = hard_parts;
        const picture *fire = fire_alone(&host);
        assert_near(centre_of_light(fire, 0) - centre_of_light(steady_fire, 0), 0.375, 0.15);
        assert_near(centre_of_light(fire, 1) - centre_of_light(steady_fire, 1), 0.5, 0.15);

        /* By whole pixels, it is the same picture moved: the shimmer too. */
        host.uses.jitter[0] = 2;
        host.uses.jitter[1] = -4;
        engine_aim(&host);
        const picture *moved = engine_frame(&host);
        static picture moved_back;
        moved_back = *steady;
        for (int y = 8; y < SIDE - 8; y++)
            memcpy(moved_back.at[y][8], moved->at[y + 4][10], (SIDE - 16) * sizeof moved->at[0][0]);
        assert_between(pixels_apart(&moved_back, steady, SLACK), 0, 8); /* an edge may round the other way */
    }
    engine_stop(&host);
}

static void nothing_is_drawn_outside_the_viewport(void **state)
{
    (void)state;
    /* Close enough that flame and shimmer reach every edge. */
    engine host = engine_start(crowded_world(), (conventions){0});
    host.view.projection[0] *= 6;
    host.view.projection[5] *= 6;
    for (int variant = 0; variant < 4; variant++) {
        host.view.lent_stencil_bits = variant % 2;
        host.view.untuned = variant / 2;
        glViewport(0, 0, SIDE, SIDE);
        engine_paint(&host);
        static picture expected;
        expected = *context_read(&host.gl);
        glViewport(15, 15, 226, 226);
        assert_ok(ffl_draw(host.renderer, &host.view));
        assert_int_equal(ffl_renderer_stats(host.renderer).reduced_quads > 0, !host.view.untuned);
        const picture *shot = context_read(&host.gl);
        assert_true(pixels_apart(shot, &expected, SLACK) > PIXELS / 4);
        for (int y = 15; y < 241; y++)
            memcpy(expected.at[y][15], shot->at[y][15], 226 * sizeof shot->at[0][0]);
        assert_same_picture(shot, &expected, 0);
    }
    engine_stop(&host);
}

static void a_renderer_follows_its_target_through_sizes_formats_and_nothing(void **state)
{
    (void)state;
    static const target_desc targets[] = {{.margin = 100},
                                          {0},
                                          {.color = GL_RGBA8, .samples = 4},
                                          {.color = GL_RGB10_A2, .depth = GL_DEPTH_COMPONENT16},
                                          {0}};
    ffl_world *world = scene_world();
    engine host = engine_start(world, (conventions){0});
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const picture *fresh = picture_from(world, (conventions){.target = targets[i]});
        context_use(&host.gl);
        glViewport(0, 0, 17, 3);
        assert_ok(ffl_draw(host.renderer, &host.view));

        /* Minimised: the host's attachments are empty, and its aspect ratio is 0/0. */
        context_retarget(&host.gl, (target_desc){.margin = -SIDE / 2});
        glViewport(0, 0, 0, 0);
        ffl_view minimised = host.view;
        minimised.projection[0] = NAN;
        assert_ok(ffl_capture_opaque(host.renderer, &minimised));
        assert_ok(ffl_draw(host.renderer, &minimised));

        context_retarget(&host.gl, targets[i]);
        assert_same_picture(engine_frame(&host), fresh, SLACK);
    }
    engine_stop(&host);
}

static void draw_quarter(engine *host, int quarter)
{
    host->uses = (conventions){
        .orthographic = quarter == 1, .reversed_depth = quarter == 2, .lent_stencil_bits = quarter == 3};
    engine_aim(host);
    host->view.time += 1.3 * quarter; /* another frame of the art too */
    glViewport(quarter % 2 * SIDE / 2, quarter / 2 * SIDE / 2, SIDE / 2, SIDE / 2);
    glScissor(quarter % 2 * SIDE / 2, quarter / 2 * SIDE / 2, SIDE / 2, SIDE / 2);
    glEnable(GL_SCISSOR_TEST);
    engine_paint(host);
    glDisable(GL_SCISSOR_TEST);
    assert_ok(ffl_draw(host->renderer, &host->view));
}

static void four_views_in_a_frame_are_each_as_they_are_alone(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    engine host = engine_start(world, (conventions){0});
    for (int quarter = 0; quarter < 4; quarter++)
        draw_quarter(&host, quarter);
    const picture *together = context_read(&host.gl);
    engine_stop(&host);
    int failures = 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        static picture pieced;
        pieced = *together;
        host = engine_start(world, (conventions){0});
        draw_quarter(&host, quarter);
        const picture *alone = context_read(&host.gl);
        const int left = quarter % 2 * SIDE / 2;
        const int top = quarter < 2 ? SIDE / 2 : 0;
        for (int y = top; y < top + SIDE / 2; y++)
            memcpy(pieced.at[y][left], alone->at[y][left], SIDE / 2 * sizeof alone->at[0][0]);
        assert_true(ffl_renderer_stats(host.renderer).fires >= 3);
        engine_stop(&host);
        const int apart = pixels_apart(together, &pieced, SLACK);
        if (apart)
            print_error("view %d: %d pixels differ, by up to %g\n", quarter, apart,
                        largest_difference(together, &pieced));
        failures += apart > 0;
    }
    assert_int_equal(failures, 0);
}

static void two_contexts_each_see_every_change_to_one_world(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const conventions old = {.context = COMPATIBILITY};
    const engine hosts[2] = {engine_start(world, (conventions){0}),
                             engine_start(world, driver_allows(old) ? old : (conventions){0})};
    const canvas other_art = canvas_new(32, 32);
    canvas_flame(other_art, 0, 16, 16);
    const picture *last = NULL;
    ffl_material material = {0};
    ffl_fire fire = {0};
    for (int change = 0; change < 5; change++) {
        const ffl_material_desc replacement = art_desc(other_art, STILL);
        if (change == 1)
            fire = place(world, material = flame_material(world), ON_FLOOR, -0.8, 1.3, 0);
        else if (change == 2)
            assert_ok(ffl_fire_move(world, fire, (double[3]){0.9, -0.3, 0}, NULL));
        else if (change == 3)
            assert_ok(ffl_material_replace(world, material, &replacement));
        else if (change == 4)
            assert_ok(ffl_fire_remove(world, fire));
        const picture *fresh = picture_from(world, (conventions){0});
        assert_true(!last || pixels_apart(fresh, last, SLACK) > 200);
        last = fresh;
        /* The second sleeps through one change. */
        for (int i = 0; i < (change == 2 ? 1 : 2); i++) {
            context_use(&hosts[i].gl);
            assert_same_picture(engine_frame(&hosts[i]), fresh, REPACKED);
        }
    }
    engine_stop(&hosts[0]);
    engine_stop(&hosts[1]);
}

static double change_in_a_frame(engine *host, double time)
{
    host->view.time = time - 1.0 / 120;
    const picture *before = engine_frame(host);
    host->view.time = time + 1.0 / 120;
    const picture *after = engine_frame(host);
    double sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += fabsf(after->at[i / SIDE][i % SIDE][1] - before->at[i / SIDE][i % SIDE][1]);
    return sum;
}

static void motion_is_as_smooth_across_the_wrap_and_after_a_month(void **state)
{
    (void)state;
    engine host = engine_start(scene_world(), (conventions){0});
    for (int shimmer = 0; shimmer < 2; shimmer++) {
        host.view.parts_off = shimmer ? SHIMMER_ALONE : FFL_PART_SHIMMER;
        double usual = 0;
        for (int i = 0; i < 12; i++)
            usual = fmax(usual, change_in_a_frame(&host, 0.1 + 0.23 * i));
        const double times[] = {60, 30 * 86400.0, 30 * 86400.0 + 17.3};
        for (size_t i = 0; i < COUNT_OF(times); i++)
            assert_between(change_in_a_frame(&host, times[i]) / usual, 0.1, 1.1);
    }
    engine_stop(&host);
}

static void exposure_scales_the_light_of_one_view_and_not_the_next(void **state)
{
    (void)state;
    engine host =
        engine_start(scene_world(), (conventions){.target = {.color = driver->es ? GL_RGBA16F : GL_RGBA32F}});
    const picture *plain = fire_alone(&host);
    host.view.exposure = 0.25f;
    static picture brightened;
    brightened = *fire_alone(&host);
    for (int i = 0; i < 3 * PIXELS; i++)
        brightened.at[i / 3 / SIDE][i / 3 % SIDE][i % 3] *= 4;
    assert_true(total_light(plain) > 5000);
    assert_same_picture(&brightened, plain, SLACK);
    host.view.exposure = 0;
    assert_same_picture(fire_alone(&host), plain, 0);
    engine_stop(&host);
}

/* One budget can never be met and the other always is, so no time is judged. */
static void two_views_with_budgets_each_shed_their_own_detail(void **state)
{
    (void)state;
    if (driver->es)
        skip(); /* it has no timers */
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    place(world, material, ON_FLOOR, 0, 0, 0);
    assert_ok(ffl_fire_set_layer(world, place(world, material, ON_FLOOR, 0, 0, 1), 1));
    engine host = engine_start(world, (conventions){.parts_off = ART_FLAME_ALONE});
    for (int split_screen = 0; split_screen < 2; split_screen++) {
        engine_renew(&host, (ffl_renderer_desc){.parts_off = ART_FLAME_ALONE});
        ffl_view views[2] = {host.view, host.view};
        views[0].gpu_budget_ms = 1e-7f;
        views[1].gpu_budget_ms = 10000;
        views[1].layer = !split_screen;
        float details[2] = {0};
        for (int i = 0; i < 2 * 70; i++) {
            glViewport(split_screen * (i % 2) * 32, 0, 32, 32);
            assert_ok(ffl_draw(host.renderer, &views[i % 2]));
            glFinish();
            details[i % 2] = ffl_renderer_stats(host.renderer).detail;
        }
        assert_near(details[0], 0, 0);
        assert_near(details[1], 1, 0);
    }
    engine_stop(&host);
}

static void the_first_person_mane_is_the_same_with_one_matrix_whichever_way_up(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_fire own;
    assert_ok(ffl_entity_ignite(
        world,
        &(ffl_entity_desc){.box = {-0.3f, -1.5f, -0.3f, 0.3f, 0.3f, 0.3f}, .position = {0.3, 0.7, 2.4}},
        &own));
    engine host = engine_start(world, (conventions){0});
    static const conventions cameras[] = {{0},
                                          {.upside_down = true},
                                          {.top_down = true},
                                          {.upside_down = true, .left_handed = true, .reversed_depth = true}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        const picture *shots[2];
        conventions uses = cameras[i];
        if (!driver_allows(uses))
            continue;
        for (int one_matrix = 0; one_matrix < 2; one_matrix++) {
            uses.one_matrix = one_matrix;
            engine_change(&host, uses);
            host.view.first_person = own;
            shots[one_matrix] = engine_frame(&host);
        }
        assert_true(light_in(shots[0], 0, SIDE - 16, SIDE, 16, 0) >
                    2 * light_in(shots[0], 0, 0, SIDE, 16, 0) + 2000);
        assert_same_picture(shots[1], shots[0], SLACK);
    }
    engine_stop(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_jittered_projection_moves_the_fire_with_the_scene),
        ENGINE_TEST(nothing_is_drawn_outside_the_viewport),
        ENGINE_TEST(a_renderer_follows_its_target_through_sizes_formats_and_nothing),
        ENGINE_TEST(four_views_in_a_frame_are_each_as_they_are_alone),
        ENGINE_TEST(two_contexts_each_see_every_change_to_one_world),
        ENGINE_TEST(motion_is_as_smooth_across_the_wrap_and_after_a_month),
        ENGINE_TEST(exposure_scales_the_light_of_one_view_and_not_the_next),
        ENGINE_TEST(two_views_with_budgets_each_shed_their_own_detail),
        ENGINE_TEST(the_first_person_mane_is_the_same_with_one_matrix_whichever_way_up),
    };
    return run_on_driver(tests, argc, argv);
}
