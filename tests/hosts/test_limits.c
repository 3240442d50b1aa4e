/* Drivers with the least that the specifications allow, or less. */
#include "messages.h"

#define LARGEST_TEXTURE 1024 /* the least that OpenGL 3.3 promises */

static GLint largest_block;
static int programs_checked;

static void small_integers(GLenum name, GLint *values)
{
    if (name == GL_MAX_TEXTURE_SIZE)
        *values = LARGEST_TEXTURE;
    else if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE)
        *values = largest_block;
    else
        glGetIntegerv(name, values);
}

static void small_long_integers(GLenum name, GLint64 *values)
{
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE)
        *values = largest_block;
    else
        glGetInteger64v(name, values);
}

static void small_image(GLenum target, GLint level, GLint internal_format, GLsizei width, GLsizei height,
                        GLint border, GLenum format, GLenum type, const void *pixels)
{
    if (width > LARGEST_TEXTURE || height > LARGEST_TEXTURE)
        complain("over the driver's limit", "a texture");
    ((PFNGLTEXIMAGE2DPROC)driver_get_proc_address("glTexImage2D"))(target, level, internal_format, width,
                                                                   height, border, format, type, pixels);
}

static void check_storage_blocks(void)
{
    for (GLuint binding = 0; binding < 8 && driver->level == FFL_LEVEL_GL_4_5; binding++) {
        GLint buffer = 0;
        GLint size = 0;
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &buffer);
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_SIZE, binding, &size);
        if (buffer && !size)
            glGetNamedBufferParameteriv((GLuint)buffer, GL_BUFFER_SIZE, &size);
        if (size > largest_block)
            complain("over the driver's limit", "a storage block");
    }
}

/* Nothing is drawn, for speed. */
static void small_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    (void)mode, (void)first, (void)count, (void)instances;
    check_storage_blocks();
}

static void small_indexed_draw(GLenum mode, GLsizei count, GLenum type, const void *offset, GLsizei instances)
{
    (void)mode, (void)count, (void)type, (void)offset, (void)instances;
    check_storage_blocks();
}

static ffl_gl_function small_driver(const char *name)
{
    static const gl_wrapper wrappers[] = {WRAP(glGetIntegerv, small_integers),
                                          WRAP(glGetInteger64v, small_long_integers),
                                          WRAP(glTexImage2D, small_image),
                                          {0}};
    return find_wrapper(wrappers, name) ? find_wrapper(wrappers, name) : driver_get_proc_address(name);
}

static ffl_gl_function small_driver_that_draws_nothing(const char *name)
{
    static const gl_wrapper wrappers[] = {
        WRAP(glDrawArraysInstanced, small_draw), WRAP(glDrawElementsInstanced, small_indexed_draw), {0}};
    return find_wrapper(wrappers, name) ? find_wrapper(wrappers, name) : small_driver(name);
}

static void more_fires_than_a_block_or_texture_holds_are_a_named_error(void **state)
{
    (void)state;
    largest_block = 65536;
    ffl_world *world = world_new();
    ffl_fire_desc fire = {.material = flame_material(world), .tint = {1, 1, 0.5f}};
    assert_ok(ffl_group_create(world, &fire.group));
    engine host = engine_start(world, (conventions){.parts_off = ART_FLAME_ALONE});
    engine_renew(&host, (ffl_renderer_desc){.get_proc_address = small_driver_that_draws_nothing,
                                            .parts_off = ART_FLAME_ALONE});
    ffl_result result = FFL_OK;
    int placed = 0;
    for (int count = 8; count < 2000000 && result == FFL_OK; count *= 4) {
        for (; placed < count; placed++) {
            memcpy(fire.position, (double[3]){placed % 31 - 15, placed % 29 - 14, -25 - placed % 23},
                   sizeof fire.position);
            assert_ok(ffl_fire_place(world, &fire, NULL));
        }
        result = ffl_draw(host.renderer, &host.view);
    }
    assert_true(placed > 8);
    assert_refused(result, FFL_ERROR_LIMIT, "driver");

    assert_ok(ffl_group_destroy(world, fire.group));
    place(world, fire.material, ON_FLOOR, 0, 0, 0);
    assert_ok(ffl_draw(host.renderer, &host.view));
    assert_true(ffl_renderer_stats(host.renderer).quads > 0);
    engine_stop(&host);
}

static void a_material_that_the_largest_texture_has_no_room_for_is_the_only_one_lost(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16 * 16);
    for (int frame = 0; frame < 16; frame++)
        canvas_flame(art, 0, 16 * frame, 16);
    largest_block = INT32_MAX;
    ffl_world *world = counting_world();
    engine host = engine_start(world, (conventions){.parts_off = ART_FLAME_ALONE});
    engine_renew(&host, (ffl_renderer_desc){.get_proc_address = small_driver, .parts_off = ART_FLAME_ALONE});
    const picture *shot = engine_frame(&host);
    const picture *before = NULL;
    int count = 0;
    for (; count < 60 && messages == 0; count++) {
        canvas_fill(art, 7, 14, 1, 1, 0xFFD800FFU | (uint32_t)count << 8); /* equal art would be shared */
        place(world, material_new(world, art, ffl_vertical_frames(16, 16, 1)),
              (ffl_shape){.visual_scale = 0.3f}, 0.3 * (count % 8) - 0.8, 0.3 * floor(count / 8.0) - 0.5, 0);
        before = shot;
        shot = engine_frame(&host);
        assert_true(messages || pixels_apart(shot, before, 0.1) > 20);
    }
    assert_between(count, 3, 59);
    assert_same_picture(shot, before, 0);
    assert_same_picture(engine_frame(&host), before, 0);
    assert_int_equal(messages, 1);
    engine_stop(&host);
    ffl_world_destroy(world);
}

static int components_of(GLenum type)
{
    static const GLenum types[4][3] = {{GL_FLOAT, GL_INT, GL_UNSIGNED_INT},
                                       {GL_FLOAT_VEC2, GL_INT_VEC2, GL_UNSIGNED_INT_VEC2},
                                       {GL_FLOAT_VEC3, GL_INT_VEC3, GL_UNSIGNED_INT_VEC3},
                                       {GL_FLOAT_VEC4, GL_INT_VEC4, GL_UNSIGNED_INT_VEC4}};
    for (int i = 0; i < 12; i++)
        if (types[i / 3][i % 3] == type)
            return i / 3 + 1;
    return 16; /* a matrix, at its largest */
}

/* The vectors that they take, when packed as GLSL ES packs them. That bounds the components too. */
static int vectors_of(GLuint program, GLenum interface)
{
    int with_size[17] = {0};
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        GLint values[2];
        char name[4];
        glGetProgramResourceiv(program, interface, i, 2, (GLenum[]){GL_TYPE, GL_ARRAY_SIZE}, 2, NULL, values);
        glGetProgramResourceName(program, interface, i, sizeof name, NULL, name);
        with_size[components_of((GLenum)values[0])] += strcmp(name, "gl_") != 0 ? values[1] : 0;
    }
    const int whole = 4 * with_size[16] + with_size[4] + with_size[3] + (with_size[2] + 1) / 2;
    const int loose = with_size[1] - with_size[3] - 2 * (with_size[2] % 2);
    return whole + (loose > 0 ? (loose + 3) / 4 : 0);
}

/* Only a program with no fragment stage tells of its vertex shader's outputs. */
static void checked_link(GLuint program)
{
    GLuint shaders[2] = {0};
    glLinkProgram(program);
    glGetAttachedShaders(program, 2, NULL, shaders);
    GLint stage = 0;
    glGetShaderiv(shaders[0], GL_SHADER_TYPE, &stage);
    const GLuint vertex_stage = glCreateProgram();
    glProgramParameteri(vertex_stage, GL_PROGRAM_SEPARABLE, GL_TRUE);
    glAttachShader(vertex_stage, shaders[stage != GL_VERTEX_SHADER]);
    glLinkProgram(vertex_stage);
    const int varyings = vectors_of(vertex_stage, GL_PROGRAM_OUTPUT);
    programs_checked += varyings > 0;
    if (varyings > 15)
        complain("over the specification's least", "15 varying vectors, or 60 components");
    if (vectors_of(program, GL_UNIFORM) > 224)
        complain("over the specification's least", "224 uniform vectors");
    glDeleteProgram(vertex_stage);
}

static ffl_gl_function checking_programs(const char *name)
{
    return strcmp(name, "glLinkProgram") == 0 ? (ffl_gl_function)checked_link : driver_get_proc_address(name);
}

static void every_program_is_within_the_least_varyings_and_uniforms(void **state)
{
    (void)state;
    if (driver->functions)
        skip(); /* it cannot list varyings; its extended twin runs the same shaders */
    engine host = engine_start(world_new(), (conventions){.parts_off = ART_FLAME_ALONE});
    const char *const fogs[] = {
        NULL,
        "void ffl_fog(vec3 from_eye, out vec3 seen, out vec3 added) { seen = added = 0.01 * from_eye; }"};
    for (size_t i = 0; i < COUNT_OF(fogs); i++) {
        programs_checked = 0;
        engine_renew(&host, (ffl_renderer_desc){.get_proc_address = checking_programs,
                                                .custom_fog.glsl = fogs[i],
                                                .surfaces = i});
        assert_true(programs_checked >= 8);
    }
    engine_stop(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(more_fires_than_a_block_or_texture_holds_are_a_named_error),
        ENGINE_TEST(a_material_that_the_largest_texture_has_no_room_for_is_the_only_one_lost),
        ENGINE_TEST(every_program_is_within_the_least_varyings_and_uniforms),
    };
    return run_on_driver(tests, argc, argv);
}
