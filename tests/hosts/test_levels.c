/* The level that a renderer runs at: picked from the context, asked for, capped, or refused. */
#include "messages.h"

static ffl_result try_to_create(ffl_world *world, ffl_renderer_desc desc)
{
    ffl_renderer *renderer = NULL;
    desc.get_proc_address = desc.get_proc_address ? desc.get_proc_address : driver_get_proc_address;
    desc.parts_off = ART_FLAME_ALONE;
    const ffl_result result = ffl_renderer_create(world, &desc, &renderer);
    assert_true((result == FFL_OK) == (renderer != NULL));
    ffl_renderer_destroy(renderer);
    return result;
}

static void the_best_level_is_picked_and_a_cap_only_lowers_it(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    engine host = engine_start(world, (conventions){.parts_off = ART_FLAME_ALONE});
    assert_int_equal(ffl_renderer_level(host.renderer), driver->level);
    const picture *best = engine_frame(&host);
    for (ffl_gl_level cap = FFL_LEVEL_ES_3_0; cap <= FFL_LEVEL_GL_4_5; cap++) {
        engine_renew(&host, (ffl_renderer_desc){.max_level = cap, .parts_off = ART_FLAME_ALONE});
        assert_int_equal(ffl_renderer_level(host.renderer), cap < driver->level ? cap : driver->level);
        assert_same_picture(engine_frame(&host), best, 2.0 / 255);
    }
    assert_refused(try_to_create(world, (ffl_renderer_desc){.max_level = FFL_LEVEL_GL_4_5 + 1}),
                   FFL_ERROR_INVALID_ARGUMENT, "max_level");
    engine_stop(&host);
}

/* Mesa gives 4.5 whatever is asked for; another driver may give just that. */
static void a_host_that_asks_for_less_gets_the_level_of_what_it_was_given(void **state)
{
    (void)state;
    if (driver->level != FFL_LEVEL_GL_4_5)
        skip();
    engine host = engine_start(scene_world(), (conventions){.parts_off = ART_FLAME_ALONE});
    const picture *reference = engine_frame(&host);
    for (context_kind kind = ASKS_FOR_4_1; kind <= ASKS_FOR_3_3; kind++) {
        const picture *shot =
            picture_with(&host, (conventions){.context = kind, .parts_off = ART_FLAME_ALONE});
        const bool newest = strtod((const char *)glGetString(GL_VERSION), NULL) >= 4.5;
        assert_int_equal(ffl_renderer_level(host.renderer), newest ? FFL_LEVEL_GL_4_5 : FFL_LEVEL_GL_3_3);
        assert_same_picture(shot, reference, newest ? 0 : 2.0 / 255);
    }
    engine_stop(&host);
}

static const char *claimed_version;

static const GLubyte *claim_version(GLenum name)
{
    return name == GL_VERSION ? (const GLubyte *)claimed_version : glGetString(name);
}

static ffl_gl_function old_driver(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (ffl_gl_function)claim_version : driver_get_proc_address(name);
}

static void a_context_below_every_level_is_named(void **state)
{
    (void)state;
    static const char *const versions[] = {"3.2 (Core Profile) Mesa", "2.1 Metal", "OpenGL ES 2.0 Mesa",
                                           "OpenGL ES-CM 1.1"};
    const context gl = context_open(CORE, (target_desc){0});
    ffl_world *world = world_new();
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        claimed_version = versions[i];
        assert_refused(try_to_create(world, (ffl_renderer_desc){.get_proc_address = old_driver}),
                       FFL_ERROR_GL_VERSION, versions[i]);
    }
    context_close(&gl);
}

static void below_4_5_water_goes_by_the_order_of_calls_with_one_warning(void **state)
{
    (void)state;
    ffl_world *world = counting_world();
    place(world, flame_material(world), ON_FLOOR, -0.3, 0, 0);
    engine host = engine_start(world, (conventions){.water = true, .parts_off = ART_FLAME_ALONE});
    const bool records = driver->level == FFL_LEVEL_GL_4_5;
    assert_int_equal(messages, !records);
    const picture *best = engine_frame(&host);
    engine_renew(&host, (ffl_renderer_desc){.parts_off = ART_FLAME_ALONE});
    const picture *by_calls = engine_frame(&host);
    assert_int_equal(pixels_apart(best, by_calls, 2.0 / 255) > 0, records);

    messages = 0;
    engine_renew(&host, (ffl_renderer_desc){
                            .max_level = FFL_LEVEL_GL_3_3, .parts_off = ART_FLAME_ALONE, .surfaces = true});
    assert_int_equal(messages, 1);
    assert_non_null(strstr(last_message, "4.5"));
    for (int frame = 0; frame < 2; frame++)
        assert_same_picture(engine_frame(&host), by_calls, 2.0 / 255);
    assert_int_equal(messages, 1);
    engine_stop(&host);
    ffl_world_destroy(world);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_best_level_is_picked_and_a_cap_only_lowers_it),
        ENGINE_TEST(a_host_that_asks_for_less_gets_the_level_of_what_it_was_given),
        ENGINE_TEST(a_context_below_every_level_is_named),
        ENGINE_TEST(below_4_5_water_goes_by_the_order_of_calls_with_one_warning),
    };
    return run_on_driver(tests, argc, argv);
}
