/* The pool's lights against the pixels that the stage draws. */
#include "../support/correlation.h"
#include "common/headless.h"
#include "common/program.h"
#include "common/report.h"
#include "pack/art_rule.h"
#include "stage/painter.h"
#include "stage/scenes.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <cmocka.h>

enum {
    SIDE = 160,
    SAMPLES = 120
};

static ffl_get_proc_address get_proc_address;
static painter host;
static stage scene;
static ffl_renderer *fire;
static look style;

static void show(stage built)
{
    scene = built;
    style = (look){.camera = scene.camera,
                   .night = true,
                   .samples = 1,
                   .parts_off = FFL_PART_SHIMMER | FFL_PART_EMBERS | FFL_PART_SMOKE};
    painter_resize(&host, &style, SIDE, SIDE);
    require(ffl_renderer_create(scene.arts.world, &(ffl_renderer_desc){.get_proc_address = get_proc_address},
                                &fire));
}

static void close_scene(void)
{
    ffl_renderer_destroy(fire);
    stage_free(&scene);
}

static double luminance(const float *color)
{
    return 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];
}

/* The mean linear luminance of a new frame. */
static double draw_at(double time)
{
    static float pixels[SIDE * SIDE][4];
    style.time = time;
    painter_draw(&host, &scene, fire, &style);
    glGetTextureImage(host.target.color, 0, GL_RGBA, GL_FLOAT, sizeof pixels, pixels);
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += luminance(pixels[i]);
    return sum / (SIDE * SIDE);
}

/* With the light left off the solids, so that only the flame changes the picture. */
static void expect_one_clock(const char *name)
{
    style.parts_off |= FFL_PART_LIGHT;
    pair_sums sums = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double pixels = draw_at(0.173 * i);
        double light = 0;
        for (int k = 0; k < scene.lights.count; k++)
            light += luminance(scene.lights.items[k].color);
        add_pair(&sums, pixels, light);
    }
    const double correlation = correlation_of(&sums);
    print_message("%s: light and pixels correlate at %.3f\n", name, correlation);
    assert_true(correlation > 0.9);
    close_scene();
}

static void expect_one_clock_in(const char *folder, const char *const *nodes)
{
    pack game = pack_open(folder);
    pack_apply_rule(&game, RULE_ART);
    for (; *nodes; nodes++) {
        show(scene_build(&game, &scene_single, *nodes));
        expect_one_clock(*nodes);
    }
    pack_close(&game);
}

static void light_follows_the_built_in_art(void **state)
{
    (void)state;
    expect_one_clock_in(NULL, (const char *[]){"builtin:fire", "builtin:cyan_fire", "builtin:campfire",
                                               "builtin:candle", "builtin:torch", "builtin:burning", NULL});
}

static void light_follows_procedural_flames(void **state)
{
    (void)state;
    pack game = pack_open(NULL);
    for (int kind = FFL_KIND_CANDLE; kind <= FFL_KIND_BONFIRE; kind++) {
        stage built = stage_new(&game);
        const float height = ffl_kind_traits((ffl_kind)kind).height;
        built.has_sky = false;
        built.camera = (pose){{0, height, -6 * height}, {0, 0.6f * height, 0}, 20, 0};
        require(ffl_fire_place_whole(built.arts.world, &(ffl_fire_desc){0},
                                     &(ffl_nature){.kind = (ffl_kind)kind}, NULL));
        show(built);
        expect_one_clock(ffl_kind_name((ffl_kind)kind));
    }
    pack_close(&game);
}

static void light_follows_mineclonias_art(void **state)
{
    (void)state;
    char folder[PACK_PATH_SIZE];
    const char *corpus = getenv("CORPUS");
    (void)snprintf(folder, sizeof folder, "%s/mineclonia", corpus ? corpus : "");
    if (!corpus || access(folder, R_OK) != 0)
        skip();
    expect_one_clock_in(folder, (const char *[]){"mcl_fire:fire", "mcl_campfires:campfire_lit",
                                                 "mcl_candles:candle_lit_1", NULL});
}

/* A patch of floor 4 nodes from a fire, perhaps with a post between them, less the night's own light. */
static double firelight_on_floor(const pack *game, bool post, int shadows, float turn)
{
    show(scene_build(game, &scene_single, NULL));
    const float x = 2 * cosf(turn);
    const float z = 2 * sinf(turn);
    stage_add_box(&scene, "wax.png", (float[6]){-9, -1, -9, 9, -0.5f, 9}, TOP_FACE_ONLY);
    if (post)
        stage_add_block(&scene, "stone.png", x, 0, z);
    scene.light_settings.shadows = shadows;
    style.camera = (pose){{2 * x, 1, 2 * z}, {2 * x, -0.5f, 2 * z}, 20, 0};
    const double lit = draw_at(0);
    style.parts_off |= FFL_PART_LIGHT;
    const double unlit = draw_at(0);
    close_scene();
    return lit - unlit;
}

static void a_post_shades_the_floor_on_every_side(void **state)
{
    (void)state;
    pack game = pack_open(NULL);
    for (int side = 0; side < 5; side++) {
        const float turn = 1.3f * (float)side;
        const double open = firelight_on_floor(&game, true, 0, turn);
        assert_true(open > 0.01);
        assert_true(firelight_on_floor(&game, true, 1, turn) < 0.15 * open);
        assert_true(firelight_on_floor(&game, false, 1, turn) > 0.99 * open);
    }
    pack_close(&game);
}

/* Through a buffer, so that this also shows the C and GLSL structs to be laid out alike. */
static void the_snippet_gives_the_lux_of_the_model(void **state)
{
    (void)state;
    const char *const vertex[] = {"#version 330\n",
                                  "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, "
                                  "gl_VertexID / 2 * 4 - 1, 0, 1); }",
                                  NULL};
    const char *const fragment[] = {
        "#version 330\n", ffl_light_glsl(),
        "layout(std140) uniform Lights { ffl_light lights[2]; }; out vec4 color;\n"
        "void main() { color = vec4(ffl_light_lux(lights[1], vec3(4, 0, 0), vec3(0, 1, 0), 0.0), "
        "lights[1].fire_count); }",
        NULL};
    const ffl_light lights[2] = {[1] = {.position = {0, 3, 0},
                                        .range = 1000,
                                        .color = {100, 0, 0},
                                        .radius = 1e-4f,
                                        .shadow = 0.25f,
                                        .fire_count = 7}};
    const GLuint program = program_new(vertex, fragment);
    framebuffer target = framebuffer_new(1, 1, GL_RGBA32F, 0, 1);
    glNamedBufferSubData(host.lighting.light_buffer, 0, sizeof lights, lights);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, host.lighting.light_buffer);
    framebuffer_bind(&target);
    glUseProgram(program);
    glBindVertexArray(host.empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    float pixel[4];
    glGetTextureImage(target.color, 0, GL_RGBA, GL_FLOAT, sizeof pixel, pixel);
    assert_float_equal(pixel[0], 0.75f * ffl_ground_lux(1256.637f, 3, 4), 1e-3);
    assert_float_equal(pixel[3], 7, 0);
    framebuffer_free(&target);
    glDeleteProgram(program);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(light_follows_the_built_in_art),
                                       cmocka_unit_test(light_follows_procedural_flames),
                                       cmocka_unit_test(light_follows_mineclonias_art),
                                       cmocka_unit_test(a_post_shades_the_floor_on_every_side),
                                       cmocka_unit_test(the_snippet_gives_the_lux_of_the_model)};
    get_proc_address = headless_open();
    host = painter_new();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    painter_free(&host);
    headless_close();
    return failures;
}
