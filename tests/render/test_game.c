#include "game/hosts.h"
#include "render/game_draw_api.h"
#include "support/rig.h"

static double light_of_game(const host *self, uint8_t layer)
{
    ffl_view view = rig.view;
    view.layer = layer;
    paint_clear(0, 0, 0);
    assert_ok(ffl_game_capture_opaque(self->game, &view));
    assert_ok(ffl_game_draw(self->game, &view));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    const double light = total_light(read_target());
    free_last_picture();
    return light;
}

static void a_game_draws_with_its_own_renderer_at_the_time_of_its_last_update(void **state)
{
    (void)state;
    host *self = host_new((ffl_game_desc){.get_proc_address = rig_get_proc_address});
    look_at(5, 2, 8, 5, 1, 5);
    rig.view.time = 0;
    assert_near(light_of_game(self, 0), 0, 0);
    set(self, 5, 1, 5, EVERLASTING_FIRE);
    play(self, 3);
    const double light = light_of_game(self, 0);
    assert_true(light > 100);
    rig.view.time = 3;
    assert_near(light_of_game(self, 0), light, 0);

    const ffl_renderer_desc older = {.max_level = FFL_LEVEL_GL_3_3}; /* with the game's get_proc_address */
    assert_ok(ffl_game_make_renderer(self->game, &older));
    assert_refused(ffl_game_make_renderer(self->game, &(ffl_renderer_desc){.max_level = 9}),
                   FFL_ERROR_INVALID_ARGUMENT, "max_level");
    assert_refused(ffl_game_make_renderer(host_new(SINGLE_PLAYER)->game, &older), FFL_ERROR_INVALID_ARGUMENT,
                   "get_proc_address");
    assert_int_equal(ffl_renderer_level(ffl_game_get_info(self->game).renderer), FFL_LEVEL_GL_3_3);
    assert_near(light_of_game(self, 0), light, 0.02 * light);
}

static void a_first_person_entitys_fire_is_at_the_screens_edge_in_its_layer(void **state)
{
    (void)state;
    host *self = host_new((ffl_game_desc){.get_proc_address = rig_get_proc_address});
    look_at(5, 2.1f, 8, 5, 2.1f, 5);
    const ffl_entity player = {
        {5, 0.5, 8}, {-0.3f, 0, -0.3f, 0.3f, 1.8f, 0.3f}, .burning = true, .first_person = true, .layer = 1};
    assert_ok(ffl_game_set_entity(self->game, 1, &player));
    play(self, 3);
    rig.view.time = 0;
    assert_near(light_of_game(self, 0), 0, 0);
    assert_true(light_of_game(self, 1) > 100);
    const picture *shot = read_target();
    assert_true(light_in(shot, SIDE / 2 - 16, SIDE / 2 - 32, 32, 32, 0) <
                0.1 * light_in(shot, 0, SIDE - 32, 32, 32, 0));
}

static int end_test(void **state)
{
    end_hosts();
    return rig_end_test(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_game_draws_with_its_own_renderer_at_the_time_of_its_last_update,
                                        rig_start_test, end_test),
        cmocka_unit_test_setup_teardown(a_first_person_entitys_fire_is_at_the_screens_edge_in_its_layer,
                                        rig_start_test, end_test),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
