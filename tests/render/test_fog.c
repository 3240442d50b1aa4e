#include "render/art_alone.h"

/* Flame, halo and shimmer each in turn, two nodes from the eye. */
static void assert_fog_acts(ffl_renderer *fogged, ffl_fog fog, const double transmittance[3],
                            const double inscatter[3])
{
    const uint32_t parts[3] = {FLAME_ALONE, HALO_ALONE, SHIMMER_ALONE};
    const float quarter_size[16] = {0.25f, 0, 0, 0, 0, 0.25f, 0, 0, 0, 0, 0.25f, 0, 0, 0, 0, 1};
    const ffl_fire_desc desc = {
        .material = flame_material(rig.world), .shape = quad_shape(rig.world), .transform = quarter_size};
    assert_ok(ffl_fire_place(rig.world, &desc, NULL));
    for (int part = 0; part < 3; part++) {
        rig.view.parts_off = parts[part];
        rig.view.fog = (ffl_fog){0};
        paint_clear(1, 1, 1);
        const picture *on_white = draw_over();
        const picture *on_black = draw_on_black();
        paint_pattern();
        const picture *pattern = read_target();
        const picture *clear_air = draw_over();
        assert_true(largest_difference(pattern, clear_air) > 0.05);
        rig.view.fog = fog;
        paint_pattern();
        assert_ok(ffl_draw(fogged, &rig.view));
        const picture *shot = read_target();
        for (int i = 0; i < 3 * PIXELS; i++) {
            const int y = i / 3 / SIDE;
            const int x = i / 3 % SIDE;
            const int channel = i % 3;
            const double through = on_white->at[y][x][channel] - on_black->at[y][x][channel];
            const double behind = through * pattern->at[y][x][channel];
            const double added = clear_air->at[y][x][channel] - behind;
            const double expected =
                behind + added * transmittance[channel] + (1 - through) * inscatter[channel];
            assert_near(shot->at[y][x][channel], expected, 0.002 + 0.04 * fabs(added));
        }
    }
}

static void linear_and_exponential_fog_reach_all_three_parts(void **state)
{
    (void)state;
    const double through = 0.75 * exp(-0.2 * 2);
    assert_fog_acts(rig.renderer,
                    (ffl_fog){.color = {0.1f, 0.2f, 0.3f}, .start = 1, .end = 5, .density = 0.2f},
                    (double[3]){through, through, through},
                    (double[3]){0.1 * (1 - through), 0.2 * (1 - through), 0.3 * (1 - through)});
}

static void water_absorbs_each_channel_of_all_three_parts(void **state)
{
    (void)state;
    assert_fog_acts(rig.renderer, (ffl_fog){.absorption = {0.8f, 0.3f, 0.1f}, .water_color = {0, 0.1f, 0.4f}},
                    (double[3]){exp(-1.6), exp(-0.6), exp(-0.2)},
                    (double[3]){0, 0.1 * (1 - exp(-0.6)), 0.4 * (1 - exp(-0.2))});
}

static void on_eight_bits_fog_takes_the_flames_own_colour_to_its_own(void **state)
{
    (void)state;
    const ffl_fire_desc desc = {.material = flame_material(rig.world), .shape = quad_shape(rig.world)};
    assert_ok(ffl_fire_place(rig.world, &desc, NULL));
    rig_target(GL_RGBA8, GL_DEPTH24_STENCIL8, 0);
    paint_clear(1, 1, 1);
    const picture *white = read_target();
    const picture *clear_air = draw_over();
    assert_true(largest_difference(white, clear_air) > 0.3);

    /* Past the end of a linear fog, and in one so dense that only the shader can tell. */
    const ffl_fog thick[] = {{.color = {1, 1, 1}, .start = 0.5f, .end = 1},
                             {.color = {1, 1, 1}, .density = 8}};
    for (size_t i = 0; i < COUNT_OF(thick); i++) {
        rig.view.fog = thick[i];
        paint_clear(1, 1, 1);
        assert_true(largest_difference(white, draw_over()) == 0);
    }

    /* Half way, an orange flame is a paler orange, with no more blue than green. */
    rig.view.fog = (ffl_fog){.color = {1, 1, 1}, .density = 0.35f};
    paint_clear(1, 1, 1);
    const picture *hazy = draw_over();
    assert_true(largest_difference(white, hazy) > 0.1);
    for (int i = 0; i < PIXELS; i++) {
        const float *clear = clear_air->at[i / SIDE][i % SIDE];
        const float *fogged = hazy->at[i / SIDE][i % SIDE];
        for (int channel = 0; channel < 3; channel++)
            assert_true(fogged[channel] >= clear[channel] - 1.01 / 255);
        assert_true(fogged[2] <= fogged[1] + 1.01 / 255);
    }
}

static void set_haze(void *user, uint32_t program)
{
    glUniform3fv(glGetUniformLocation(program, "haze"), 1, user);
}

static void the_hosts_own_fog_gets_its_uniforms_and_textures(void **state)
{
    (void)state;
    static const char glsl[] = "uniform vec3 haze;\n"
                               "layout(binding = 0) uniform sampler2D murk;\n"
                               "void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter) {\n"
                               "    transmittance = texelFetch(murk, ivec2(0), 0).rgb;\n"
                               "    inscatter = haze * -from_eye.z;\n"
                               "}\n";
    float haze[3] = {0, 0.05f, 0.1f};
    GLuint murk = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &murk);
    glTextureStorage2D(murk, 1, GL_RGBA32F, 1, 1);
    glTextureSubImage2D(murk, 0, 0, 0, 1, 1, GL_RGBA, GL_FLOAT, (float[4]){0.2f, 0.5f, 0.7f, 1});
    glBindTextureUnit(0, murk);
    ffl_renderer *fogged = NULL;
    assert_ok(ffl_renderer_create(rig.world,
                                  &(ffl_renderer_desc){.get_proc_address = rig_get_proc_address,
                                                       .custom_fog = {glsl, set_haze, haze},
                                                       .parts_off = BEYOND_THE_ART},
                                  &fogged));
    assert_fog_acts(fogged, (ffl_fog){.density = 9}, (double[3]){0.2, 0.5, 0.7}, (double[3]){0, 0.1, 0.2});
    ffl_renderer_destroy(fogged);
    glDeleteTextures(1, &murk);
}

static void broken_fog_is_named(void **state)
{
    (void)state;
    ffl_renderer *renderer = rig.renderer;
    ffl_renderer_desc desc = {.get_proc_address = rig_get_proc_address,
                              .custom_fog = {"not glsl;", NULL, NULL}};
    assert_refused(ffl_renderer_create(rig.world, &desc, &renderer), FFL_ERROR_SHADER,
                   "custom_fog.glsl does not compile");
    assert_null(renderer);
    desc.custom_fog.glsl = "void misnamed() {}";
    assert_refused(ffl_renderer_create(rig.world, &desc, &renderer), FFL_ERROR_SHADER, "ffl_fog");
    rig.view.fog.density = -1;
    assert_refused(ffl_draw(rig.renderer, &rig.view), FFL_ERROR_INVALID_ARGUMENT, "fog");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(linear_and_exponential_fog_reach_all_three_parts),
        ART_TEST(water_absorbs_each_channel_of_all_three_parts),
        ART_TEST(on_eight_bits_fog_takes_the_flames_own_colour_to_its_own),
        ART_TEST(the_hosts_own_fog_gets_its_uniforms_and_textures),
        ART_TEST(broken_fog_is_named),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
