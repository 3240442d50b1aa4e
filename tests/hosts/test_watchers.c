/* The checks that the other tests rely on do complain, and the stand-in for WebGL 2 lacks what it should. */
#include "support/engine.h"

#define THROUGH_CHECKS(type, name) ((PFN##type##PROC)driver_get_proc_address(#name))

static GLuint new_texture(GLenum internal_format, GLenum format, int side)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    THROUGH_CHECKS(GLTEXIMAGE2D, glTexImage2D)
    (GL_TEXTURE_2D, 0, (GLint)internal_format, side, side, 0, format, GL_UNSIGNED_BYTE, NULL);
    return texture;
}

static int complaints_of_a_draw(GLsizei vertices)
{
    THROUGH_CHECKS(GLDRAWARRAYSINSTANCED, glDrawArraysInstanced)(GL_TRIANGLES, 0, vertices, 1);
    return take_complaints();
}

/* Three vertices, and a program that samples unit 0. */
static context open_with_a_good_draw(GLuint *buffer)
{
    const context gl = context_open(CORE, (target_desc){0});
    GLuint vertex_array = 0;
    glUseProgram(build_program(
        "layout(location = 0) in vec4 at; void main() { gl_Position = at; }", "",
        "uniform sampler2D art; out vec4 color; void main() { color = texture(art, vec2(0)); }"));
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(1, buffer);
    THROUGH_CHECKS(GLBINDBUFFER, glBindBuffer)(GL_ARRAY_BUFFER, *buffer);
    glBufferData(GL_ARRAY_BUFFER, 3 * sizeof(float), (float[3]){0}, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    assert_int_equal(complaints_of_a_draw(3), 0);
    return gl;
}

static void a_bad_draw_is_heard(void **state)
{
    (void)state;
    GLuint buffer = 0;
    const context gl = open_with_a_good_draw(&buffer);
    assert_int_equal(complaints_of_a_draw(6), 1);

    glDisableVertexAttribArray(0);
    assert_int_equal(complaints_of_a_draw(3), 1);
    glEnableVertexAttribArray(0);

    glVertexAttribIPointer(0, 1, GL_INT, 0, NULL);
    assert_int_equal(complaints_of_a_draw(3), 1);
    glVertexAttribPointer(0, 1, GL_FLOAT, GL_FALSE, 0, NULL);

    glEnable(GL_STENCIL_TEST);
    glStencilMaskSeparate(GL_BACK, 1);
    assert_int_equal(complaints_of_a_draw(3), 1);
    glDisable(GL_STENCIL_TEST);

    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    assert_int_equal(complaints_of_a_draw(3), 1);
    glDrawBuffers(1, (GLenum[]){GL_COLOR_ATTACHMENT0});

    (void)new_texture(GL_R8UI, GL_RED_INTEGER, 1);
    assert_int_equal(complaints_of_a_draw(3), 1);

    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           new_texture(GL_RGBA8, GL_RGBA, SIDE), 0);
    assert_int_equal(complaints_of_a_draw(3), 1);
    context_close(&gl);
}

static void a_bad_call_is_heard_and_newer_things_are_missing(void **state)
{
    (void)state;
    GLuint buffer = 0;
    const context gl = open_with_a_good_draw(&buffer);
    THROUGH_CHECKS(GLBINDBUFFER, glBindBuffer)(GL_ELEMENT_ARRAY_BUFFER, buffer);
    assert_int_equal(take_complaints(), 1);
    THROUGH_CHECKS(GLTEXPARAMETERI, glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_GREEN);
    assert_int_equal(take_complaints(), 1);
    THROUGH_CHECKS(GLDISABLE, glDisable)(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    assert_int_equal(take_complaints(), 1);
    (void)gl_integer(GL_CLIP_ORIGIN);
    assert_int_equal(take_complaints(), 1);
    assert_true(!driver_get_proc_address("glMapBufferRange") && !driver_get_proc_address("glColorMaski"));
    assert_false(
        driver_has("GL_EXT_draw_buffers_indexed GL_OES_draw_buffers_indexed GL_EXT_float_blend "
                   "GL_EXT_disjoint_timer_query GL_OES_texture_float_linear GL_OES_sample_variables"));
    context_close(&gl);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_bad_draw_is_heard),
        ENGINE_TEST(a_bad_call_is_heard_and_newer_things_are_missing),
    };
    driver_choose("es3");
    return cmocka_run_group_tests(tests, driver_open, rig_close);
}
