/* Modes that a host leaves on while fire is drawn: a colour mask, transform feedback, a conditional render.
 */
#include "support/engine.h"

static void a_colour_mask_holds(void **state)
{
    (void)state;
    ffl_world *worlds[] = {scene_world(), crowded_world()};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        engine host = engine_start(worlds[i], (conventions){0});
        for (int lent = 0; lent < 2; lent++) {
            host.view.lent_stencil_bits = (uint8_t)lent;
            const picture *whole = engine_frame(&host);
            engine_paint(&host);
            picture *expected = context_read(&host.gl);
            for (int at = 0; at < PIXELS; at++)
                expected->at[at / SIDE][at % SIDE][0] = whole->at[at / SIDE][at % SIDE][0];
            assert_true(pixels_apart(expected, whole, 0.1) > 2000);
            glColorMask(GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
            assert_ok(ffl_draw(host.renderer, &host.view));
            GLboolean mask[4];
            glGetBooleanv(GL_COLOR_WRITEMASK, mask);
            assert_true(mask[0] && !mask[1] && !mask[2] && !mask[3]);
            glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
            assert_same_picture(engine_read(&host), expected, 0);
        }
        engine_stop(&host);
    }
}

static void begin_transform_feedback(void)
{
    const GLuint program = build_program("void main() { gl_Position = vec4(0); }", "",
                                         "out vec4 color; void main() { color = vec4(0); }");
    GLuint buffer = 0;
    glTransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, 1024, NULL, GL_STREAM_COPY);
    glBeginTransformFeedback(GL_TRIANGLES);
}

static void transform_feedback_is_refused_unless_it_is_paused(void **state)
{
    (void)state;
    const engine host = engine_start(scene_world(), (conventions){0});
    if (!driver->es && driver->major < 4 && !driver_has("GL_ARB_transform_feedback2")) {
        engine_stop(&host);
        skip(); /* plain 3.3 cannot be asked whether it is active */
    }
    const picture *whole = engine_frame(&host);
    engine_paint(&host);
    const picture *bare = engine_read(&host);
    begin_transform_feedback();
    assert_refused(ffl_capture_opaque(host.renderer, &host.view), FFL_ERROR_ORDER, "transform feedback");
    assert_refused(ffl_draw(host.renderer, &host.view), FFL_ERROR_ORDER, "transform feedback");
    assert_same_picture(engine_read(&host), bare, 0);
    glPauseTransformFeedback();
    assert_ok(ffl_draw(host.renderer, &host.view));
    glResumeTransformFeedback();
    glEndTransformFeedback();
    assert_same_picture(engine_read(&host), whole, 0);
    engine_stop(&host);
}

/* The far fires' impostors are first needed in the frame that the condition throws away. */
static void a_failed_conditional_render_spoils_no_later_frame(void **state)
{
    (void)state;
    if (driver->es)
        skip(); /* it has none */
    ffl_world *world = scene_world();
    const ffl_material material = flame_material(world);
    for (int x = -8; x < 8; x++)
        place(world, material, ON_FLOOR, 5 * x, 50, -140);
    engine host = engine_start(world, (conventions){.infinite_far = true});
    const picture *whole = engine_frame(&host);
    engine_renew(&host, (ffl_renderer_desc){0});
    engine_paint(&host);
    const picture *bare = engine_read(&host);
    GLuint nothing_passed = 0;
    glGenQueries(1, &nothing_passed);
    glBeginQuery(GL_ANY_SAMPLES_PASSED, nothing_passed);
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    glBeginConditionalRender(nothing_passed, GL_QUERY_WAIT);
    assert_ok(ffl_draw(host.renderer, &host.view));
    glEndConditionalRender();
    assert_same_picture(engine_read(&host), bare, 0);
    assert_same_picture(engine_frame(&host), whole, 0);
    engine_stop(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_colour_mask_holds),
        ENGINE_TEST(transform_feedback_is_refused_unless_it_is_paused),
        ENGINE_TEST(a_failed_conditional_render_spoils_no_later_frame),
    };
    return run_on_driver(tests, argc, argv);
}
