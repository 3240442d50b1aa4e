#include "../mane/coverage.h"
#include "render/mane_host_api.h"
#include "support/rig.h"

/* The host's own shader: a green disc, given as its centre and radius in the viewport. */
static GLuint disc_program(void)
{
    static const char *const sources[2] = {
        "#version 450 core\n out vec2 place; void main() {"
        "place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; gl_Position = vec4(place, 0, 1); }",
        "#version 450 core\n in vec2 place; layout(location = 0) uniform vec3 disc; out vec4 color; void "
        "main() {"
        "if (distance(place, disc.xy) > disc.z) discard; color = vec4(0, 1, 0, 1); }"};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    return program;
}

static void use_disc_program(void)
{
    static GLuint program;
    static GLuint vertex_array;
    if (!program) {
        program = disc_program();
        glCreateVertexArrays(1, &vertex_array);
    }
    glUseProgram(program);
    glBindVertexArray(vertex_array);
}

static void draw_disc(float x, float radius)
{
    glUniform3f(0, x, 0, radius);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* The library's strips are a node square, and its body is their right half. */
static ffl_fire mane_with_host_parts(unsigned parts, ffl_image strip_texture)
{
    ffl_mane_desc desc = simple_mane(rig.world, strip_texture);
    desc.look.ramp = red_ramp;
    desc.parts[FFL_MANE_BODY] = (ffl_mane_piece){rectangle_mesh(rig.world, 0.25f, 0.5f, GENERATED),
                                                 (float[16])SHIFTED(0.25f, 0, 0), false};
    memcpy(desc.box, (float[6]){-0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f}, sizeof desc.box);
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        if (parts >> part & 1U)
            desc.parts[part] = (ffl_mane_piece){.host_draws = true};
    return mane_new(rig.world, desc);
}

static const picture *draw_with_host(ffl_fire fire, unsigned parts)
{
    static const float radii[FFL_MANE_PARTS] = {0.5f, 0.25f, 2};
    paint_clear(0, 0, 0);
    use_disc_program();
    assert_ok(ffl_mane_begin(rig.renderer, &rig.view, fire));
    for (int part = 0; part < FFL_MANE_PARTS; part++) {
        if (parts >> part & 1U) {
            assert_ok(ffl_mane_select(rig.renderer, (ffl_mane_part)part));
            draw_disc(0, radii[part]);
        }
    }
    assert_ok(ffl_mane_end(rig.renderer));
    return read_target();
}

static void the_host_may_draw_any_of_the_parts_with_or_without_a_stencil(void **state)
{
    (void)state;
    const double square = 128 * 128;
    const double disc = 3.14159265 * 64 * 64;
    const double areas[4] = {square / 2, disc / 2, square - disc / 4, disc - disc / 4};
    for (unsigned i = 2; i < 16; i++) {
        const unsigned parts = i / 2;
        rig_target(GL_RGBA16F, i % 2 ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24, 1);
        const ffl_fire fire = mane_with_host_parts(parts, flat_image(WHITE));
        assert_int_equal(lit_pixels(flame_alone()), 0);
        const picture *shot = draw_with_host(fire, parts);
        assert_near(lit_pixels(shot), areas[parts & 3U], 30);
        assert_near(shot->at[128][80][1], parts >> FFL_MANE_VOLUME, 0.3);
        assert_ok(ffl_fire_remove(rig.world, fire));
    }
}

static void the_flame_covers_the_stencil_mask_and_nothing_else(void **state)
{
    (void)state;
    ffl_mane_desc desc = simple_mane(rig.world, GENERATED);
    desc.look.smooth = false;
    look_at(0.5f, 0.4f, 1, 0, 0, 0);
    mane_new(rig.world, desc);
    const picture *shot = flame_alone();
    desc.parts[FFL_MANE_VOLUME] = (ffl_mane_piece){.host_draws = true};
    paint_clear(0, 0, 0);
    assert_ok(ffl_mane_begin(rig.renderer, &rig.view, mane_new(rig.world, desc)));
    assert_ok(ffl_mane_select(rig.renderer, FFL_MANE_VOLUME));
    static uint8_t stencil[SIDE][SIDE];
    glReadPixels(0, 0, SIDE, SIDE, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, stencil);
    assert_ok(ffl_mane_end(rig.renderer));
    assert_between(lit_pixels(shot), 2000, 20000);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_int_equal(stencil[SIDE - 1 - y][x], is_lit(shot, x, y) ? LENT_BIT : 0);
}

static void strips_that_the_host_draws_still_get_a_halo(void **state)
{
    (void)state;
    const ffl_fire fire = mane_with_host_parts(3, GENERATED);
    rig.view.parts_off = HALO_ALONE;
    const picture *shot = draw_with_host(fire, 3);
    assert_between(shot->at[128][128][0], 0.05, 1); /* where the body has cut the flame */
    assert_near(shot->at[128][60][0], 0, 0);
}

static void read_host_state(GLint values[][4])
{
    static const GLenum names[16] = {
        GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_SCISSOR_TEST,
        GL_SCISSOR_BOX,     GL_STENCIL_TEST,         GL_STENCIL_WRITEMASK,        GL_STENCIL_FUNC,
        GL_DEPTH_TEST,      GL_DEPTH_WRITEMASK,      GL_COLOR_WRITEMASK,          GL_BLEND,
        GL_BLEND_DST_ALPHA, GL_POLYGON_OFFSET_FILL,  GL_CULL_FACE_MODE,           GL_CLIP_DISTANCE1};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        glGetIntegerv(names[i], values[i]);
}

static void the_hosts_state_is_back_after_the_end_even_if_the_mane_has_gone(void **state)
{
    (void)state;
    for (int i = 0; i < 8; i++) {
        rig.view.skip_state_restore = i & 4;
        GLint before[16][4] = {{0}};
        GLint after[16][4] = {{0}};
        const ffl_fire fire = mane_with_host_parts(1U << FFL_MANE_BODY, GENERATED);
        rig.view.lent_stencil_bits = i & 1 ? LENT_BIT : 0;
        glUseProgram(0);
        glBindVertexArray(0);
        read_host_state(before);
        assert_ok(ffl_mane_begin(rig.renderer, &rig.view, fire));
        assert_ok(ffl_mane_select(rig.renderer, FFL_MANE_BODY));
        use_disc_program();
        if (i & 2)
            assert_ok(ffl_fire_remove(rig.world, fire));
        assert_int_equal(ffl_mane_end(rig.renderer), i & 2 ? FFL_ERROR_STALE_HANDLE : FFL_OK);
        read_host_state(after);
        assert_memory_equal(before, after, sizeof before);
    }
}

static void a_mane_out_of_view_or_a_minimised_window_takes_the_hosts_drawing_and_shows_none(void **state)
{
    (void)state;
    const ffl_fire fire = mane_with_host_parts(7, GENERATED);
    glViewport(0, 0, 0, 0);
    assert_int_equal(lit_pixels(draw_with_host(fire, 7)), 0);
    glViewport(0, 0, SIDE, SIDE);
    assert_ok(ffl_fire_move(rig.world, fire, (double[3]){50, 0, 0}, NULL));
    assert_int_equal(lit_pixels(draw_with_host(fire, 7)), 0);
}

static void calls_out_of_order_are_refused(void **state)
{
    (void)state;
    const ffl_fire fire = mane_with_host_parts(5, GENERATED);
    assert_refused(ffl_mane_end(rig.renderer), FFL_ERROR_ORDER, "ffl_mane_begin first");
    assert_refused(ffl_mane_select(rig.renderer, FFL_MANE_STRIPS), FFL_ERROR_ORDER, "ffl_mane_begin first");
    assert_refused(ffl_mane_begin(rig.renderer, NULL, fire), FFL_ERROR_INVALID_ARGUMENT, "view");
    assert_refused(ffl_mane_begin(rig.renderer, &rig.view, mane_with_host_parts(0, GENERATED)),
                   FFL_ERROR_INVALID_ARGUMENT, "host_draws");
    assert_ok(ffl_mane_begin(rig.renderer, &rig.view, fire));
    assert_refused(ffl_mane_begin(rig.renderer, &rig.view, fire), FFL_ERROR_ORDER, "no ffl_mane_end");
    assert_refused(ffl_draw(rig.renderer, &rig.view), FFL_ERROR_ORDER, "no ffl_mane_end");
    assert_refused(ffl_mane_select(rig.renderer, FFL_MANE_BODY), FFL_ERROR_INVALID_ARGUMENT, "no part 1");
    assert_ok(ffl_mane_select(rig.renderer, FFL_MANE_VOLUME));
    assert_refused(ffl_mane_select(rig.renderer, FFL_MANE_STRIPS), FFL_ERROR_ORDER, "in that order");
    assert_ok(ffl_mane_end(rig.renderer));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GL_TEST(the_host_may_draw_any_of_the_parts_with_or_without_a_stencil),
        GL_TEST(the_flame_covers_the_stencil_mask_and_nothing_else),
        GL_TEST(strips_that_the_host_draws_still_get_a_halo),
        GL_TEST(the_hosts_state_is_back_after_the_end_even_if_the_mane_has_gone),
        GL_TEST(a_mane_out_of_view_or_a_minimised_window_takes_the_hosts_drawing_and_shows_none),
        GL_TEST(calls_out_of_order_are_refused),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
