/* OpenGL state leaks neither out of the library nor into it. */
#include "support/engine.h"
#include "support/webgl_rules.h"

#include <stdio.h>

enum {
    LAST_NAME = 0x9560, /* past all of OpenGL 4.6 */
    MOST_VALUES = 1024, /* of one name: the compressed formats are the longest list */
    UNITS = 48
};

/* Each with the name of its binding. */
static const GLenum texture_targets[][2] = {
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D}};

/* A hash of the values of each name that glGet knows. */
typedef struct snapshot {
    uint64_t of[LAST_NAME];
} snapshot;

static bool changes_by_itself(GLenum name)
{
    const bool free_memory = (name >= 0x9047 && name <= 0x904B) || (name >= 0x87FB && name <= 0x87FD);
    return name == GL_TIMESTAMP || name == GL_DEBUG_LOGGED_MESSAGES ||
           name == GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH || free_memory;
}

/* `index` is negative for the plain query. */
static bool hash_values(GLenum name, int index, uint64_t *hash)
{
    static uint64_t values[MOST_VALUES];
    uint64_t words[16] = {0};
    memset(values, 0, sizeof words);
    if (index < 0 && driver->es)
        glGetFloatv(name, (GLfloat *)values);
    else if (index < 0)
        glGetDoublev(name, (GLdouble *)values);
    else if (driver->major < 4)
        glGetInteger64i_v(name, (GLuint)index, (GLint64 *)values);
    else
        glGetDoublei_v(name, (GLuint)index, (GLdouble *)values);
    if (glGetError() != GL_NO_ERROR)
        return false;
    memcpy(words, values, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        *hash = (*hash ^ words[i] ^ words[i] >> 32) * 0x100000001B3U + 1;
    return true;
}

/* Asks for every name there could be, so that no list here can fall behind the library. */
static void take_snapshot(snapshot *shot)
{
    allow_errors();
    memset(shot, 0, sizeof *shot);
    int known = 0;
    for (GLenum name = 0; name < LAST_NAME; name = name == 0x3FFF ? 0x8000 : name + 1) {
        if (changes_by_itself(name))
            continue;
        known += hash_values(name, -1, &shot->of[name]);
        for (int index = 0; index < 16 && hash_values(name, index, &shot->of[name]);)
            index++;
    }
    assert_true(known > (driver->es ? 150 : 250));
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLenum unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        assert_true(hash_values(GL_SAMPLER_BINDING, -1, &shot->of[GL_SAMPLER_BINDING]));
        for (size_t i = 0; i < COUNT_OF(texture_targets); i++)
            (void)hash_values(texture_targets[i][1], -1, &shot->of[texture_targets[i][1]]);
    }
    glActiveTexture((GLenum)active);
    (void)forbid_errors();
}

static void assert_state_is(const snapshot *before)
{
    static snapshot now;
    take_snapshot(&now);
    int changed = 0;
    for (GLenum name = 0; name < LAST_NAME; name++) {
        if (now.of[name] != before->of[name]) {
            print_error("state 0x%04X has changed\n", name);
            changed++;
        }
    }
    assert_int_equal(changed, 0);
}

static void bind_awkward_textures(void)
{
    GLuint sampler = 0;
    GLuint textures[COUNT_OF(texture_targets)];
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenTextures(COUNT_OF(textures), textures);
    /* Some units have no 2D texture: putting 0 back must not unbind their other targets. */
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindSampler(unit, sampler);
        for (size_t i = 0; i < COUNT_OF(textures) - (unit % 2 == 0); i++)
            glBindTexture(texture_targets[i][0], textures[i]);
    }
    glActiveTexture(GL_TEXTURE5);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 4, 4);
    for (GLuint unit = 0; unit < 8; unit++)
        glBindImageTexture(unit, textures[COUNT_OF(textures) - 1], 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
}

static void bind_awkward_objects(const engine *host)
{
    GLuint buffer = 0;
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, 64, NULL, GL_STATIC_DRAW);
    const GLenum bindings[] = {GL_COPY_READ_BUFFER,    GL_COPY_WRITE_BUFFER, GL_DRAW_INDIRECT_BUFFER,
                               GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_PACK_BUFFER, GL_QUERY_BUFFER};
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        glBindBuffer(bindings[i], buffer);
    for (GLuint i = 0; i < 8; i++) {
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, i, buffer, 0, 16);
        glBindBufferBase(i % 2 ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER, i, buffer);
    }
    bind_awkward_textures();
    glUseProgram(host->program);
    glBindVertexArray(host->vertex_array);
}

/* Below 4.5, the driver refuses what it lacks, and that leaves all that a host could set there. */
static void set_awkward_state(const engine *host)
{
    static const GLenum switches[] = {GL_BLEND,
                                      GL_CLIP_DISTANCE0,
                                      GL_CLIP_DISTANCE7,
                                      GL_COLOR_LOGIC_OP,
                                      GL_CULL_FACE,
                                      GL_DITHER,
                                      GL_POLYGON_OFFSET_FILL,
                                      GL_POLYGON_SMOOTH,
                                      GL_PRIMITIVE_RESTART,
                                      GL_PRIMITIVE_RESTART_FIXED_INDEX,
                                      GL_RASTERIZER_DISCARD,
                                      GL_FRAMEBUFFER_SRGB,
                                      GL_SAMPLE_ALPHA_TO_COVERAGE,
                                      GL_SAMPLE_ALPHA_TO_ONE,
                                      GL_SAMPLE_COVERAGE,
                                      GL_SAMPLE_MASK,
                                      GL_SAMPLE_SHADING,
                                      GL_SCISSOR_TEST,
                                      GL_STENCIL_TEST};
    allow_errors();
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (!driver->webgl || webgl_has_switch(switches[i]))
            glEnable(switches[i]);
    bind_awkward_objects(host);
    glBlendFunc(GL_DST_COLOR, GL_SRC_ALPHA);
    glBlendFunci(1, GL_ZERO, GL_ZERO);
    glBlendEquation(GL_MIN);
    glDisablei(GL_BLEND, 2);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    glColorMaski(3, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDepthFunc(GL_NEVER);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glLogicOp(GL_XOR);
    glMinSampleShading(1);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glPolygonOffset(50, 5000);
    if (driver_has("GL_ARB_polygon_offset_clamp GL_EXT_polygon_offset_clamp"))
        ((void (*)(GLfloat, GLfloat, GLfloat))eglGetProcAddress("glPolygonOffsetClampEXT"))(50, 5000, 0.25f);
    glPrimitiveRestartIndex(2);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glSampleCoverage(0.25f, GL_FALSE);
    glSampleMaski(0, 1);
    glScissor(1, 2, 3, 4);
    glStencilFuncSeparate(GL_FRONT, GL_NEVER, 5, 6);
    glStencilFuncSeparate(GL_BACK, GL_NEVER, 3, 7);
    glStencilOp(GL_INCR, GL_INVERT, GL_DECR);
    glStencilMask(0x30);
    const GLenum unpacking[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                                GL_UNPACK_SKIP_ROWS, GL_UNPACK_SWAP_BYTES};
    for (size_t i = 0; i < COUNT_OF(unpacking); i++)
        glPixelStorei(unpacking[i], 8);
    glReadBuffer(GL_NONE);
    assert_true(!forbid_errors() || driver->level != FFL_LEVEL_GL_4_5);
    if (host->uses.context != COMPATIBILITY)
        return;
    const GLenum old_switches[] = {GL_ALPHA_TEST, GL_FOG, GL_LIGHTING, GL_POLYGON_STIPPLE, GL_TEXTURE_2D};
    for (size_t i = 0; i < COUNT_OF(old_switches); i++)
        glEnable(old_switches[i]);
    glAlphaFunc(GL_GREATER, 0.5f);
    glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
    glPolygonMode(GL_BACK, GL_POINT);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    static const GLubyte holes[1024] = {0};
    glPolygonStipple(holes);
}

/* Only what would stop the test from reading the picture. */
static const picture *read_awkwardly(const engine *host)
{
    glBindFramebuffer(GL_FRAMEBUFFER, host->gl.framebuffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glDisable(GL_RASTERIZER_DISCARD);
    glDisable(GL_SCISSOR_TEST);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    return context_read(&host->gl);
}

static const conventions variants[] = {
    {0},
    {.context = COMPATIBILITY, .lent_stencil_bits = 1},
    {.water = true, .target.textures = true},
    {.target = {.depth = GL_DEPTH_COMPONENT24, .samples = 4}},
    {.target = {.color = GL_SRGB8_ALPHA8, .samples = 4}},
    {.context = COMPATIBILITY, .target = {.color = GL_RGBA8, .depth = GL_DEPTH_COMPONENT24}}};

static void the_hosts_state_changes_no_pixel_and_is_given_back(void **state)
{
    (void)state;
    static snapshot before;
    ffl_world *world = crowded_world();
    for (const conventions *uses = variants; uses < variants + COUNT_TO_RUN(variants, 3); uses++) {
        conventions allowed = *uses;
        allowed.context = driver_allows((conventions){.context = uses->context}) ? uses->context : CORE;
        allowed.encoding = driver_allows(allowed) ? uses->encoding : FFL_ENCODING_SRGB_HARDWARE;
        for (int cutout = 0; cutout < 2; cutout++) {
            engine host = engine_start(world, allowed);
            host.view.cutout = cutout;
            host.view.measure_gpu = true;
            engine_paint(&host);
            assert_ok(ffl_capture_opaque(host.renderer, &host.view));
            assert_ok(ffl_draw(host.renderer, &host.view));
            const picture *plain = engine_read(&host);

            engine_paint(&host);
            set_awkward_state(&host);
            take_snapshot(&before);
            engine_renew(&host, (ffl_renderer_desc){.surfaces = uses->water});
            assert_ok(ffl_renderer_prepare(host.renderer));
            assert_ok(ffl_capture_opaque(host.renderer, &host.view));
            assert_ok(ffl_draw(host.renderer, &host.view));
            assert_state_is(&before);
            assert_same_picture(read_awkwardly(&host), plain, 0);
            engine_stop(&host);
        }
    }
}

/* OpenGL clamps the answer to a query of the reference to the bound target's stencil bits. */
static void the_stencil_reference_survives_a_target_with_no_stencil(void **state)
{
    (void)state;
    engine host = engine_start(scene_world(), (conventions){.target = {.depth = GL_DEPTH_COMPONENT24}});
    glStencilFunc(GL_EQUAL, 77, 255);
    (void)engine_frame(&host);
    context_retarget(&host.gl, (target_desc){0});
    GLint reference = 0;
    glGetIntegerv(GL_STENCIL_REF, &reference);
    engine_stop(&host);
    assert_int_equal(reference, 77);
}

/* Such a program ends when another is made current, and cannot be given back. */
static void a_program_deleted_while_current_leaves_none_current(void **state)
{
    (void)state;
    const engine host = engine_start(scene_world(), (conventions){0});
    engine_paint(&host);
    glUseProgram(host.program);
    glDeleteProgram(host.program);
    assert_ok(ffl_draw(host.renderer, &host.view));
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    engine_stop(&host);
    assert_int_equal(program, 0);
}

static ffl_gl_function without_get_error(const char *name)
{
    assert_string_not_equal(name, "glGetError");
    return driver_get_proc_address(name);
}

static int count_objects(void)
{
    int count = 0;
    for (GLuint name = 1; name < 500; name++)
        count += glIsBuffer(name) + glIsFramebuffer(name) + glIsProgram(name) + glIsRenderbuffer(name) +
                 glIsSampler(name) + glIsShader(name) + glIsTexture(name) + glIsVertexArray(name);
    return count;
}

static void a_renderer_never_asks_for_errors_and_leaves_no_object_behind(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    engine host = engine_start(world, (conventions){0});
    ffl_renderer_destroy(host.renderer);
    engine_paint(&host);
    const int objects = count_objects();
    assert_ok(ffl_renderer_create(world, &(ffl_renderer_desc){.get_proc_address = without_get_error},
                                  &host.renderer));
    assert_ok(ffl_renderer_warm_up(host.renderer, &host.view));
    (void)engine_frame(&host);
    assert_true(count_objects() > objects);
    ffl_renderer_destroy(host.renderer);
    host.renderer = NULL;
    assert_int_equal(count_objects(), objects);
    engine_stop(&host);
}

static int queries;

static void counted_query(GLenum name, GLint *values)
{
    queries++;
    glGetIntegerv(name, values);
}

static ffl_gl_function counting_queries(const char *name)
{
    return strcmp(name, "glGetIntegerv") == 0 ? (ffl_gl_function)counted_query
                                              : driver_get_proc_address(name);
}

static void with_the_restore_off_the_picture_is_the_same_and_little_is_asked(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    engine host = engine_start(world, driver_allows(variants[1]) ? variants[1] : variants[0]);
    const picture *reference = engine_frame(&host);
    engine_renew(&host, (ffl_renderer_desc){.get_proc_address = counting_queries});
    engine_paint(&host);
    set_awkward_state(&host);
    queries = 0;
    host.view.skip_state_restore = true;
    assert_ok(ffl_draw(host.renderer, &host.view));
    assert_between(queries, 1, driver->es ? 15 + 8 : 15); /* on ES it must know every draw buffer */
    assert_false(glIsEnabled(GL_RASTERIZER_DISCARD));
    assert_same_picture(read_awkwardly(&host), reference, 0);
    engine_stop(&host);
}

/* "(name" for a group that opens, ")" for one that closes, and "!" for a fault. */
static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                 const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length;
    char *heard = (char *)user;
    const size_t used = strlen(heard);
    if (type == GL_DEBUG_TYPE_PUSH_GROUP)
        (void)snprintf(heard + used, 1024 - used, "(%s", message);
    else if (type == GL_DEBUG_TYPE_POP_GROUP || type == GL_DEBUG_TYPE_ERROR)
        (void)snprintf(heard + used, 1024 - used, type == GL_DEBUG_TYPE_ERROR ? "!" : ")");
}

static void passes_are_labelled_and_the_driver_has_no_complaint(void **state)
{
    (void)state;
    if (driver->level != FFL_LEVEL_GL_4_5)
        skip();
    const engine host = engine_start(scene_world(), (conventions){0});
    engine_paint(&host);
    char heard[1024] = "";
    glDebugMessageCallback(hear, heard);
    assert_ok(ffl_draw(host.renderer, &host.view));
    glDisable(GL_DEBUG_OUTPUT);
    engine_stop(&host);
    assert_true(strncmp(heard, "(fireflame(", 11) == 0 && strstr(heard, "shimmer") &&
                strstr(heard, "flames"));
    assert_null(strchr(heard, '!'));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_hosts_state_changes_no_pixel_and_is_given_back),
        ENGINE_TEST(the_stencil_reference_survives_a_target_with_no_stencil),
        ENGINE_TEST(a_program_deleted_while_current_leaves_none_current),
        ENGINE_TEST(a_renderer_never_asks_for_errors_and_leaves_no_object_behind),
        ENGINE_TEST(with_the_restore_off_the_picture_is_the_same_and_little_is_asked),
        ENGINE_TEST(passes_are_labelled_and_the_driver_has_no_complaint),
    };
    return run_on_driver(tests, argc, argv);
}
