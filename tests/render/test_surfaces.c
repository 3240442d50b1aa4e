/* Fire among a host's water and glass. The camera looks down -z, from z = 2. */
#include "render/art_alone.h"

typedef struct pane {
    float z, z_per_x;
    float color[4];
} pane;

static const pane deep_water = {-1, 0, {0.05f, 0.2f, 0.6f, 0.7f}};
static const pane glass = {1, 0, {0.1f, 0.7f, 0.2f, 0.4f}};
static const pane slanted_water = {0, 0.5f, {0.1f, 0.3f, 0.9f, 0.6f}};
static GLuint program, vertex_array;

static void attach(GLenum stage, const char *snippet, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 3, (const char *[]){"#version 330 core\n", snippet, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void start(void)
{
    assert_ok(renew_renderer((ffl_renderer_desc){.surfaces = true}));
    rig.view.parts_off = FFL_PART_SHIMMER;
    if (program)
        return;
    program = glCreateProgram();
    attach(GL_VERTEX_SHADER, "",
           "uniform mat4 view, projection; uniform vec2 plane;\n"
           "void main() { vec2 at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 3.0 - 1.5;\n"
           "  gl_Position = projection * view * vec4(at, plane.x + plane.y * at.x, 1.0); }");
    attach(GL_FRAGMENT_SHADER, ffl_surface_glsl(),
           "uniform vec4 tint; out vec4 color; void main() { color = tint; ffl_record_surface(color); }");
    glLinkProgram(program);
    glCreateVertexArrays(1, &vertex_array);
}

static void draw_pane(pane surface, bool writes_depth)
{
    glUseProgram(program);
    glBindVertexArray(vertex_array);
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, rig.view.view);
    glUniformMatrix4fv(glGetUniformLocation(program, "projection"), 1, GL_FALSE, rig.view.projection);
    glUniform2f(glGetUniformLocation(program, "plane"), surface.z, surface.z_per_x);
    glUniform4fv(glGetUniformLocation(program, "tint"), 1, surface.color);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(writes_depth);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
}

static void paint_opaque(void)
{
    paint_clear(0.2f, 0.15f, 0.1f);
    paint_solid(100, 0, 8, SIDE, 0.8f, (float[3]){0.6f, 0, 0.6f});
}

static void draw_layer(uint8_t layer)
{
    rig.view.layer = layer;
    assert_ok(ffl_draw(rig.renderer, &rig.view));
    rig.view.layer = 0;
}

/* Flames at z = -1.5, 0 and 1.5, on layers 1 to 3. */
static void place_flames(ffl_fire fires[3])
{
    const ffl_material material = flame_material(rig.world);
    for (int i = 0; i < 3; i++) {
        fires[i] =
            place(rig.world, material, quad_shape(rig.world), 0.2 * (1 - i), 0.1 * (1 - i), 1.5 * (i - 1));
        assert_ok(ffl_fire_set_layer(rig.world, fires[i], (uint8_t)(i + 1)));
    }
}

/* Back to front, by hand. The slanted water is behind the middle flame on the left, and before it on the
 * right. */
static const picture *sorted_by_hand(bool slanted_first)
{
    paint_opaque();
    draw_layer(1);
    draw_pane(deep_water, false);
    if (slanted_first)
        draw_pane(slanted_water, false);
    draw_layer(2);
    if (!slanted_first)
        draw_pane(slanted_water, false);
    draw_pane(glass, false);
    draw_layer(3);
    return read_target();
}

static double worst_error(const picture *shot, const picture *left, const picture *right)
{
    double worst = 0;
    for (int i = 0; i < PIXELS; i++)
        for (int channel = 0; channel < 3 && abs(i % SIDE - SIDE / 2) > 1; channel++)
            worst = fmax(worst, fabsf(shot->at[i / SIDE][i % SIDE][channel] -
                                      (i % SIDE < SIDE / 2 ? left : right)->at[i / SIDE][i % SIDE][channel]));
    return worst;
}

static void flames_behind_between_and_before_surfaces_match_a_sorted_picture(void **state)
{
    (void)state;
    static const struct {
        GLenum color, depth;
        int samples;
    } targets[] = {{GL_RGBA32F, GL_DEPTH24_STENCIL8, 1},
                   {GL_RGBA8, GL_DEPTH_COMPONENT24, 1},
                   {GL_RGBA16F, GL_DEPTH_COMPONENT32F, 4}};
    start();
    ffl_fire fires[3];
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        rig_target(targets[i].color, targets[i].depth, targets[i].samples);
        place_flames(fires);
        const picture *left = sorted_by_hand(true);
        const picture *right = sorted_by_hand(false);
        for (int fire = 0; fire < 3; fire++)
            assert_ok(ffl_fire_set_layer(rig.world, fires[fire], 0));
        for (int records = 0; records < 2; records++) {
            paint_opaque();
            if (records)
                assert_ok(ffl_capture_opaque(rig.renderer, &rig.view));
            draw_pane(deep_water, true);
            draw_pane(slanted_water, true);
            draw_pane(glass, true);
            const double error = worst_error(draw_over(), left, right);
            assert_between(error, records ? 0 : 0.2, records ? 3.0 / 255 : 9);
        }
        for (int fire = 0; fire < 3; fire++)
            assert_ok(ffl_fire_remove(rig.world, fires[fire]));
    }
}

/* A host that draws the nearest first loses the others to its own depth test. The fire does not. */
static void the_order_of_surfaces_changes_nothing_that_the_fire_adds(void **state)
{
    (void)state;
    start();
    const ffl_fire fire = place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, -1.5);
    const pane panes[3] = {deep_water, slanted_water, glass};
    const picture *first = NULL;
    for (int order = 0; order < 3; order++) {
        paint_clear(0, 0, 0);
        assert_ok(ffl_capture_opaque(rig.renderer, &rig.view));
        for (int i = 0; i < 3; i++)
            draw_pane(panes[(i + order) % 3], true);
        glClearBufferfv(GL_COLOR, 0, (float[4]){0, 0, 0, 1});
        const picture *shot = draw_over();
        first = first ? first : shot;
        assert_true(total_light(shot) > 500 && largest_difference(shot, first) == 0);
    }
    assert_ok(ffl_fire_remove(rig.world, fire));
}

static void the_host_gets_back_its_depth_and_its_image_unit(void **state)
{
    (void)state;
    start();
    (void)place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    GLuint own_image = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &own_image);
    glTextureStorage2D(own_image, 1, GL_RGBA8, 4, 4);
    glBindImageTexture(7, own_image, 0, GL_FALSE, 0, GL_READ_ONLY, GL_RGBA8);
    paint_opaque();
    assert_ok(ffl_capture_opaque(rig.renderer, &rig.view));
    draw_pane(glass, true);
    float depths[2] = {0, 1};
    glReadPixels(128, 128, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depths[0]);
    assert_ok(ffl_draw(rig.renderer, &rig.view));
    glReadPixels(128, 128, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depths[1]);
    assert_true(depths[0] < 1 && depths[1] == depths[0]);
    GLint bound[2] = {0, 0};
    glGetIntegeri_v(GL_IMAGE_BINDING_NAME, 7, &bound[0]);
    glGetIntegeri_v(GL_IMAGE_BINDING_ACCESS, 7, &bound[1]);
    assert_true((GLuint)bound[0] == own_image && bound[1] == GL_READ_ONLY);
    glDeleteTextures(1, &own_image);
}

static void surfaces_behind_the_opaque_scene_take_none_of_the_four_places(void **state)
{
    (void)state;
    start();
    (void)place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    const picture *shots[2];
    for (int hidden = 0; hidden < 2; hidden++) {
        paint_clear(0, 0, 0);
        paint_solid(0, 0, SIDE, SIDE, -0.5f, (float[3]){0.1f, 0.1f, 0.1f});
        assert_ok(ffl_capture_opaque(rig.renderer, &rig.view));
        for (int i = 0; i < 6 * hidden; i++)
            draw_pane(deep_water, true);
        draw_pane(glass, true);
        shots[hidden] = draw_over();
    }
    assert_true(largest_difference(shots[0], shots[1]) == 0);
}

static void shimmer_behind_glass_is_dimmed_by_it(void **state)
{
    (void)state;
    start();
    rig.view.parts_off = SHIMMER_ALONE;
    (void)place(rig.world, flame_material(rig.world), ON_FLOOR, 0, -0.3, 0);
    look_at(0, 0, 2.5f, 0, 0, 0);
    double changes[2];
    for (int glazed = 0; glazed < 2; glazed++) {
        paint_pattern();
        assert_ok(ffl_capture_opaque(rig.renderer, &rig.view));
        if (glazed)
            draw_pane(glass, true);
        const picture *before = read_target();
        changes[glazed] = largest_difference(draw_over(), before);
    }
    assert_true(changes[0] > 0.02);
    assert_near(changes[1] / changes[0], 1 - glass.color[3], 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(flames_behind_between_and_before_surfaces_match_a_sorted_picture),
        ART_TEST(the_order_of_surfaces_changes_nothing_that_the_fire_adds),
        ART_TEST(the_host_gets_back_its_depth_and_its_image_unit),
        ART_TEST(surfaces_behind_the_opaque_scene_take_none_of_the_four_places),
        ART_TEST(shimmer_behind_glass_is_dimmed_by_it),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
