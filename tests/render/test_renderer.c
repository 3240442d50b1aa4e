#include "render/gl.h"
#include "support/rig.h"

static void our_opengl_constants_and_signatures_are_the_registrys(void **state)
{
    (void)state;
#define CHECK_CONSTANT(name, value) assert_int_equal(FFL__GL_##name, GL_##name);
    FFL__GL_CONSTANTS(CHECK_CONSTANT)
    const ffl__gl *table = NULL;
#define CHECK_SIGNATURE(result, name, parameters)                                                            \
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
    assert_int_equal(gl_calls.draws, 2);
    for (int material = 0; material < 3; material++)
        place_field(flame_material(rig.world), 20);
    (void)draw_on_black();
    assert_int_equal(gl_calls.draws, 4);
    assert_int_equal(ffl_renderer_stats(rig.renderer).draw_calls, 2);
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

enum {
    STATE_WORDS = 512
};

static void read_state(GLint words[STATE_WORDS])
{
    static const GLenum plain[] = {GL_CURRENT_PROGRAM,
                                   GL_VERTEX_ARRAY_BINDING,
                                   GL_DRAW_FRAMEBUFFER_BINDING,
                                   GL_READ_FRAMEBUFFER_BINDING,
                                   GL_READ_BUFFER,
                                   GL_VIEWPORT,
                                   GL_SCISSOR_BOX,
                                   GL_SCISSOR_TEST,
                                   GL_BLEND,
                                   GL_BLEND_SRC_RGB,
                                   GL_BLEND_DST_RGB,
                                   GL_BLEND_SRC_ALPHA,
                                   GL_BLEND_DST_ALPHA,
                                   GL_BLEND_EQUATION_RGB,
                                   GL_BLEND_EQUATION_ALPHA,
                                   GL_COLOR_WRITEMASK,
                                   GL_DEPTH_TEST,
                                   GL_DEPTH_FUNC,
                                   GL_DEPTH_WRITEMASK,
                                   GL_STENCIL_TEST,
                                   GL_STENCIL_FUNC,
                                   GL_STENCIL_REF,
                                   GL_STENCIL_VALUE_MASK,
                                   GL_STENCIL_WRITEMASK,
                                   GL_STENCIL_PASS_DEPTH_PASS,
                                   GL_STENCIL_BACK_FUNC,
                                   GL_STENCIL_BACK_WRITEMASK,
                                   GL_STENCIL_BACK_FAIL,
                                   GL_CULL_FACE,
                                   GL_POLYGON_MODE,
                                   GL_POLYGON_OFFSET_FILL,
                                   GL_POLYGON_OFFSET_UNITS,
                                   GL_DITHER,
                                   GL_RASTERIZER_DISCARD,
                                   GL_FRAMEBUFFER_SRGB,
                                   GL_CLIP_DISTANCE0,
                                   GL_UNPACK_ROW_LENGTH,
                                   GL_UNPACK_ALIGNMENT,
                                   GL_PIXEL_UNPACK_BUFFER_BINDING,
                                   GL_ACTIVE_TEXTURE,
                                   GL_TEXTURE_BINDING_2D,
                                   GL_SAMPLER_BINDING,
                                   GL_SHADER_STORAGE_BUFFER_BINDING};
    memset(words, 0, STATE_WORDS * sizeof *words);
    for (size_t i = 0; i < COUNT_OF(plain); i++, words += 4)
        glGetIntegerv(plain[i], words);
    for (GLuint i = 0; i < 8; i++, words += 6) {
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, i, words);
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_SIZE, i, words + 1);
        glGetIntegeri_v(GL_COLOR_WRITEMASK, i, words + 2);
    }
}

static void set_awkward_state(bool on, GLuint buffer, GLuint sampler)
{
    const GLenum switches[] = {GL_SCISSOR_TEST,       GL_BLEND,         GL_STENCIL_TEST, GL_CULL_FACE,
                               GL_RASTERIZER_DISCARD, GL_CLIP_DISTANCE0};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        (on ? glEnable : glDisable)(switches[i]);
    glScissor(1, 2, 3, 4);
    glBlendFunc(GL_DST_COLOR, GL_SRC_ALPHA);
    glBlendEquation(GL_MIN);
    glDepthFunc(GL_NEVER);
    glStencilFuncSeparate(GL_BACK, GL_NEVER, 3, 7);
    glStencilMask(on ? 0x30 : 0xFF);
    glColorMask(!on, GL_TRUE, !on, GL_TRUE);
    glPolygonMode(GL_FRONT_AND_BACK, on ? GL_LINE : GL_FILL);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, on ? 7 : 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, on ? buffer : 0);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 4, buffer, 0, 16);
    glBindSampler(30, on ? sampler : 0);
    glActiveTexture(on ? GL_TEXTURE30 : GL_TEXTURE0);
    glReadBuffer(on ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

static void the_hosts_state_changes_no_pixel_and_is_given_back(void **state)
{
    (void)state;
    GLuint buffer = 0;
    GLuint sampler = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, 64, NULL, GL_STATIC_DRAW);
    glCreateSamplers(1, &sampler);
    place(rig.world, flame_material(rig.world), ON_FLOOR, 0, 0, 0);
    for (int variant = 0; variant < 3; variant++) {
        rig.view.lent_stencil_bits = variant == 1;
        rig.view.cutout = variant == 2;
        paint_pattern();
        set_awkward_state(true, buffer, sampler);
        GLint before[STATE_WORDS];
        GLint after[STATE_WORDS];
        read_state(before);
        assert_ok(ffl_draw(rig.renderer, &rig.view));
        read_state(after);
        set_awkward_state(false, buffer, sampler);
        assert_memory_equal(before, after, sizeof before);
        const picture *awkward = read_target();
        paint_pattern();
        assert_true(largest_difference(awkward, draw_over()) == 0);
        assert_true(light_in(awkward, 0, 0, SIDE, SIDE, 3) == 0.5 * PIXELS); /* the host's alpha */
    }
    glDeleteBuffers(1, &buffer);
    glDeleteSamplers(1, &sampler);
}

static void a_viewport_inside_the_target_draws_only_there(void **state)
{
    (void)state;
    place(rig.world, flame_material(rig.world), ON_FLOOR, 0, 0, 0);
    look_at(0, 0.2f, 0.9f, 0, 0.2f, 0);
    paint_pattern();
    const picture *before = read_target();
    glViewport(128, 128, 128, 128);
    const picture *shot = draw_over();
    assert_true(light_in(shot, 0, 0, 128, SIDE, 0) == light_in(before, 0, 0, 128, SIDE, 0));
    assert_true(light_in(shot, 0, 128, SIDE, 128, 0) == light_in(before, 0, 128, SIDE, 128, 0));
    assert_true(largest_difference(shot, before) > 1);
    glViewport(0, 0, 0, 0);
    rig.view.projection[0] = NAN;
    assert_true(largest_difference(draw_over(), shot) == 0);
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
    return (const GLubyte *)"4.1 Metal";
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
        FFL_ERROR_GL_VERSION, "4.1 Metal");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(our_opengl_constants_and_signatures_are_the_registrys),
        GL_TEST(draw_calls_do_not_grow_with_fires_groups_or_materials),
        GL_TEST(a_steady_frame_allocates_nothing_and_resends_only_what_changed),
        GL_TEST(the_hosts_state_changes_no_pixel_and_is_given_back),
        GL_TEST(a_viewport_inside_the_target_draws_only_there),
        GL_TEST(a_bad_view_or_target_is_named),
        GL_TEST(an_old_context_is_named),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
