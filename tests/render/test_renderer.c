#include "gl/functions.h"
#include "render/art_alone.h"

static void our_opengl_constants_and_signatures_are_the_registrys(void **state)
{
    (void)state;
#define CHECK_CONSTANT(name, value) assert_int_equal(FFL__GL_##name, GL_##name);
    FFL__GL_CONSTANTS(CHECK_CONSTANT)
    const ffl__gl *table = NULL;
#define CHECK_SIGNATURE(feature, result, name, parameters)                                                   \
    assert_true(__builtin_types_compatible_p(__typeof__(table->name), __typeof__(glad_gl##name)));
    FFL__GL_FUNCTIONS(CHECK_SIGNATURE)
}

static ffl_fire place_field(ffl_material material, int side)
{
    ffl_fire last = {0};
    for (int z = 0; z < side; z++) {
        ffl_fire_desc desc = {.material = material,
                              .shape = {.type = z % 2 ? FFL_SHAPE_PLANTLIKE : FFL_SHAPE_FIRELIKE}};
        assert_ok(ffl_group_create(rig.world, &desc.group));
        for (int x = 0; x < side; x++) {
            desc.position[0] = x - side / 2.0;
            desc.position[2] = -z;
            assert_ok(ffl_fire_place(rig.world, &desc, &last));
        }
    }
    return last;
}

static void draw_calls_do_not_grow_with_fires_groups_or_materials(void **state)
{
    (void)state;
    look_at(0, 3, 6, 0, 0, -5);
    rig.view.lent_stencil_bits = 1;
    place_field(flame_material(rig.world), 1);
    (void)draw_on_black();
    const long draws = gl_calls.draws;
    assert_int_equal(draws, 2);
    for (int material = 0; material < 3; material++)
        place_field(flame_material(rig.world), 20);
    (void)draw_on_black();
    (void)draw_on_black(); /* the impostors have their pictures by now */
    /* The shimmer, the far flames and the near ones. */
    assert_int_equal(ffl_renderer_stats(rig.renderer).draw_calls, 3);
    assert_between(ffl_renderer_stats(rig.renderer).fires, 900, 1200);
}

static void a_steady_frame_allocates_nothing_and_resends_only_what_changed(void **state)
{
    (void)state;
    look_at(0, 3, 6, 0, 0, -5);
    const ffl_fire last = place_field(flame_material(rig.world), 50);
    (void)draw_on_black();
    const long whole_world = gl_calls.buffer_bytes;
    gl_calls = (gl_call_counts){0};
    const long allocated = allocations.made;
    rig.view.time += 1;
    (void)draw_on_black();
    assert_true(gl_calls.buffer_bytes == 0 && gl_calls.texture_uploads == 0 && allocations.made == allocated);
    assert_ok(ffl_fire_move(rig.world, last, (double[3]){0, 0, -40}, NULL));
    (void)draw_on_black();
    assert_between(gl_calls.buffer_bytes, 1, whole_world / 9.0);
}

static void a_bad_view_or_target_is_named(void **state)
{
    (void)state;
    const ffl_view good = rig.view;
    assert_refused(ffl_draw(rig.renderer, &(ffl_view){0}), FFL_ERROR_INVALID_ARGUMENT,
                   "view matrix is singular");
    memset(rig.view.projection, 0, sizeof rig.view.projection);
    assert_refused(ffl_draw(rig.renderer, &rig.view), FFL_ERROR_INVALID_ARGUMENT,
                   "projection matrix is singular");
    rig.view.time = INFINITY;
    assert_refused(ffl_draw(rig.renderer, &rig.view), FFL_ERROR_INVALID_ARGUMENT, "time");
    glDrawBuffer(GL_NONE);
    assert_refused(ffl_draw(rig.renderer, &good), FFL_ERROR_TARGET, "draw buffer");
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    assert_refused(ffl_draw(rig.renderer, &good), FFL_ERROR_TARGET, "not complete");
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static const GLubyte *old_version(GLenum name)
{
    (void)name;
    return (const GLubyte *)"2.1 Metal";
}

static ffl_gl_function old_driver(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (ffl_gl_function)old_version : NULL;
}

static void an_old_context_is_named(void **state)
{
    (void)state;
    ffl_renderer *renderer = NULL;
    assert_refused(
        ffl_renderer_create(rig.world, &(ffl_renderer_desc){.get_proc_address = old_driver}, &renderer),
        FFL_ERROR_GL_VERSION,
        "\"2.1 Metal\". Ask for that version where you create it: GLFW_CONTEXT_VERSION_MAJOR");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(our_opengl_constants_and_signatures_are_the_registrys),
        ART_TEST(draw_calls_do_not_grow_with_fires_groups_or_materials),
        ART_TEST(a_steady_frame_allocates_nothing_and_resends_only_what_changed),

        ART_TEST(a_bad_view_or_target_is_named),
        ART_TEST(an_old_context_is_named),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
