/* What walls and roofs keep from a pool and from the wind. */
#include "game/hosts.h"
#include "lights/scatter.h"

static int lights_for(ffl_light_pool *pool, const double *viewers, int count)
{
    ffl_lights lights;
    assert_ok(ffl_light_pool_update(
        pool, &(ffl_light_frame){.viewers = viewers, .viewer_count = count, .snap = true}, &lights));
    return lights.count;
}

static void a_pool_passes_over_fires_that_are_walled_off(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    build(self, BOX(10, 1, 10, 12, 3, 12), STONE);
    build(self, BOX(12, 2, 15, 8, 1, 1), TORCH);
    set(self, 3, 1, 3, TORCH);
    play(self, 3);
    ffl_light_pool *pool = pool_new(ffl_game_get_info(self->game).world, (ffl_light_pool_desc){0});
    const double viewers[6] = {16, 5, 16, 15, 2, 15};
    assert_int_equal(lights_for(pool, viewers, 1), 1);
    assert_int_equal(lights_for(pool, viewers + 3, 1), 8);
    assert_int_equal(lights_for(pool, viewers, 2), 9);
    set(self, 15, 3, 16, AIR); /* only a joint */
    assert_int_equal(lights_for(pool, viewers, 1), 1);
    set(self, 15, 3, 15, GLASS);
    assert_int_equal(lights_for(pool, viewers, 1), 9);
    set(self, 15, 3, 15, STONE);
    assert_int_equal(lights_for(pool, viewers, 1), 1);
    ffl_light_pool_destroy(pool);
}

static double lean_of_campfire(host *self)
{
    play(self, 4);
    const ffl_fire fire = block_at(self, 16, 1, 16).flame;
    return light_of(ffl_game_get_info(self->game).world, fire, (double)self->tick / SECONDS).position[0] - 16;
}

static void a_fire_feels_no_wind_while_it_has_a_roof(void **state)
{
    (void)state;
    host *self = host_new(SINGLE_PLAYER);
    assert_ok(ffl_game_set_weather(self->game, &(ffl_spread_weather){.wind = {6, 0}}));
    set(self, 16, 1, 16, CAMPFIRE);
    assert_true(lean_of_campfire(self) > 0.1);
    set(self, 16, 5, 16, STONE);
    assert_true(lean_of_campfire(self) > 0.1);
    build(self, BOX(14, 5, 14, 5, 1, 5), STONE);
    assert_near(lean_of_campfire(self), 0, 1e-6);
    set(self, 16, 5, 16, AIR); /* a chimney */
    assert_near(lean_of_campfire(self), 0, 1e-6);
    build(self, BOX(14, 5, 14, 5, 1, 5), AIR);
    assert_true(lean_of_campfire(self) > 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_pool_passes_over_fires_that_are_walled_off),
        GAME_TEST(a_fire_feels_no_wind_while_it_has_a_roof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
