/* Each host's picture against that of the plainest host with the same colour format. */
#include "support/engine.h"

#define STEP (1.001 / 255)

typedef struct row {
    const char *name;
    conventions uses;
} row;

static int posts_pixels(const picture *shot)
{
    int count = 0;
    for (int i = 0; i < PIXELS; i++)
        count += shot->at[i / SIDE][i % SIDE][0] == 0 && shot->at[i / SIDE][i % SIDE][2] == 1;
    return count;
}

/* Checked for flame, shimmer and occlusion, so that two blank pictures cannot agree. A GPU shades in
   squares of four pixels, so an odd offset is compared with another odd one. */
static const picture *reference_for(ffl_world *world, conventions uses)
{
    engine host = engine_start(world, (conventions){.target = {.color = uses.target.color,
                                                               .samples = uses.target.samples,
                                                               .margin = uses.target.margin % 2},
                                                    .encoding = uses.encoding,
                                                    .orthographic = uses.orthographic,
                                                    .water = uses.water});
    engine_paint(&host);
    const picture *bare = context_read(&host.gl);
    const picture *whole = engine_frame(&host);
    host.view.parts_off = FFL_PART_SHIMMER;
    const picture *unbent = engine_frame(&host);
    engine_stop(&host);
    assert_between(pixels_apart(bare, unbent, 0.2), 4000, 50000);
    assert_between(pixels_apart(unbent, whole, 2 * STEP), 500, 30000);
    assert_between(posts_pixels(whole), 0.3 * posts_pixels(bare), posts_pixels(bare) - 50);
    assert_true(light_in(whole, 0, 0, SIDE, SIDE, 3) == light_in(bare, 0, 0, SIDE, SIDE, 3));
    return whole;
}

static void assert_rows_match(ffl_world *world, bool water, const row *rows, size_t count)
{
    const picture *reference = NULL;
    int failures = 0;
    for (const row *host = rows; host < rows + count; host++) {
        conventions own = host->uses;
        own.water = water;
        const conventions *uses = &own;
        const conventions *last = host > rows ? &host[-1].uses : NULL;
        if (!last || last->target.color != uses->target.color ||
            last->target.samples != uses->target.samples ||
            last->target.margin % 2 != uses->target.margin % 2 || last->encoding != uses->encoding ||
            last->orthographic != uses->orthographic)
            reference = reference_for(world, *uses);
        const picture *shot = picture_from(world, *uses);
        /* Blue has five bits of mantissa in the packed float format. */
        const int apart =
            pixels_apart(reference, shot, uses->target.color == GL_R11F_G11F_B10F ? 1.0 / 32 : 2 * STEP);
        /* A window's rows run the other way, and so its samples lie elsewhere along each edge. */
        const bool sampled_otherwise = uses->target.window && uses->target.samples;
        /* Other arithmetic can put a pixel that lies exactly on an edge on its other side. */
        const int ties = 4;
        const int allowed = sampled_otherwise ? PIXELS / 25 : ties;
        if (sampled_otherwise)
            assert_near(total_light(shot) / total_light(reference), 1, 0.002);
        if (apart > allowed)
            print_error("%s: %d pixels differ, by up to %g\n", host->name, apart,
                        largest_difference(reference, shot));
        failures += apart > allowed;
    }
    assert_int_equal(failures, 0);
}

static void windows_and_contexts(void **state)
{
    (void)state;
    static const row rows[] = {
        {"a window", {.target = {.window = true, .color = GL_RGBA8}}},
        {"a window that lends stencil",
         {.target = {.window = true, .color = GL_RGBA8}, .lent_stencil_bits = 0x80}},
        {"a window with no stencil",
         {.target = {.window = true, .color = GL_RGBA8, .depth = GL_DEPTH_COMPONENT24},
          .lent_stencil_bits = 1}},
        {"a compatibility context", {.context = COMPATIBILITY, .target = {.color = GL_RGBA8}}},
        {"a window with no alpha", {.context = COMPATIBILITY, .target = {.window = true, .color = GL_RGB8}}},
        {"a window with 4 samples",
         {.context = COMPATIBILITY, .target = {.window = true, .color = GL_RGBA8, .samples = 4}}}};
    assert_rows_match(scene_world(), false, rows, COUNT_OF(rows));
}

static void colour_and_depth_formats(void **state)
{
    (void)state;
    static const row rows[] = {
        {"Luanti",
         {.context = COMPATIBILITY,
          .target = {.color = GL_RGB10_A2, .depth = GL_DEPTH_COMPONENT24},
          .left_handed = true,
          .node_size = 10}},
        {"RGB10_A2, lending stencil", {.target = {.color = GL_RGB10_A2}, .lent_stencil_bits = 1}},
        {"R11G11B10F", {.target = {.color = GL_R11F_G11F_B10F, .depth = GL_DEPTH_COMPONENT32F}}},
        {"R11G11B10F, lending stencil", {.target = {.color = GL_R11F_G11F_B10F}, .lent_stencil_bits = 1}},
        {"depth 16", {.target = {.depth = GL_DEPTH_COMPONENT16}}},
        {"depth 24", {.target = {.depth = GL_DEPTH_COMPONENT24}}},
        {"depth 32", {.target = {.depth = GL_DEPTH_COMPONENT32}}},
        {"depth 32F", {.target = {.depth = GL_DEPTH_COMPONENT32F}}},
        {"depth 32F with stencil", {.target = {.depth = GL_DEPTH32F_STENCIL8}, .lent_stencil_bits = 2}},
        {"4 samples", {.target = {.depth = GL_DEPTH_COMPONENT32F, .samples = 4}, .reversed_depth = true}},
        {"4 samples, in a larger target", {.target = {.samples = 4, .margin = 38}}},
        {"4 samples of RGB10_A2",
         {.target = {.color = GL_RGB10_A2, .depth = GL_DEPTH_COMPONENT24, .samples = 4}}},
        {"hardware sRGB",
         {.target = {.color = GL_SRGB8_ALPHA8, .depth = GL_DEPTH_COMPONENT24},
          .encoding = FFL_ENCODING_SRGB_HARDWARE}},
        {"linear bytes",
         {.target = {.color = GL_RGBA8}, .encoding = FFL_ENCODING_LINEAR, .lent_stencil_bits = 1}}};
    assert_rows_match(scene_world(), false, rows, COUNT_OF(rows));
}

static void cameras(void **state)
{
    (void)state;
    static const row rows[] = {
        {"depth from 0", {.depth_from_zero = true}},
        {"reversed", {.reversed_depth = true}},
        {"infinite", {.infinite_far = true}},
        {"reversed and infinite, from 0",
         {.target = {.depth = GL_DEPTH_COMPONENT32F},
          .depth_from_zero = true,
          .reversed_depth = true,
          .infinite_far = true}},
        {"origin at the upper left", {.top_down = true, .depth_from_zero = true}},
        {"left handed", {.left_handed = true}},
        {"a viewport in a larger target", {.target = {.margin = 38}}},
        {"one matrix", {.one_matrix = true}},
        {"one matrix, reversed and infinite",
         {.one_matrix = true, .depth_from_zero = true, .reversed_depth = true, .infinite_far = true}},
        {"nodes of 10 units", {.node_size = 10}},
        {"nodes of 1/16 unit, one matrix", {.node_size = 0.0625f, .one_matrix = true}},
        {"orthographic, reversed", {.orthographic = true, .depth_from_zero = true, .reversed_depth = true}},
        {"orthographic, left handed", {.orthographic = true, .left_handed = true}},
        {"orthographic, one matrix", {.orthographic = true, .one_matrix = true, .node_size = 10}},
        {"orthographic, one matrix, reversed",
         {.orthographic = true, .one_matrix = true, .reversed_depth = true}}};
    assert_rows_match(scene_world(), false, rows, COUNT_OF(rows));
}

static void craft_has_a_window_old_habits_and_an_error_pending(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const conventions craft = {.context = COMPATIBILITY, .target = {.window = true, .color = GL_RGBA8}};
    const picture *reference = reference_for(world, craft);
    engine host = engine_start(world, craft);
    ffl_renderer_destroy(host.renderer);
    engine_paint(&host);
    glEnable(0);
    assert_ok(ffl_renderer_create(world, &(ffl_renderer_desc){.get_proc_address = rig_get_proc_address},
                                  &host.renderer));
    assert_ok(ffl_draw(host.renderer, &host.view));
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    assert_same_picture(context_read(&host.gl), reference, 2 * STEP);
    engine_stop(&host);
}

/* Mesa gives 4.5 whatever is asked for; another driver may give just that. */
static void a_host_that_asks_for_less_works_or_is_told_which_hint_to_change(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const picture *reference = reference_for(world, (conventions){0});
    for (context_kind kind = CORE_4_1; kind <= CORE_3_3; kind++) {
        const context gl = context_open(kind, (target_desc){0});
        const bool enough = strtod((const char *)glGetString(GL_VERSION), NULL) >= 4.5;
        ffl_renderer *renderer = NULL;
        if (!enough)
            assert_refused(ffl_renderer_create(world,
                                               &(ffl_renderer_desc){.get_proc_address = rig_get_proc_address},
                                               &renderer),
                           FFL_ERROR_GL_VERSION, "GLFW_CONTEXT_VERSION_MINOR");
        context_close(&gl);
        if (enough)
            assert_same_picture(picture_from(world, (conventions){.context = kind}), reference, 0);
    }
}

static void the_declared_encoding_counts_and_not_the_attachments(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const picture *plain = picture_from(world, (conventions){.target = {.color = GL_RGBA8}});
    assert_same_picture(picture_from(world, (conventions){.target = {.color = GL_SRGB8_ALPHA8}}), plain,
                        STEP);

    const picture *linear =
        picture_from(world, (conventions){.target = {.color = GL_RGBA16}, .encoding = FFL_ENCODING_LINEAR});
    assert_true(pixels_apart(linear, plain, 0.1) > 2000);
    const picture *stored = picture_from(
        world, (conventions){.target = {.color = GL_SRGB8_ALPHA8}, .encoding = FFL_ENCODING_SRGB_HARDWARE});
    static picture decoded;
    decoded = *stored;
    for (int i = 0; i < 3 * PIXELS; i++) {
        float *value = &decoded.at[i / 3 / SIDE][i / 3 % SIDE][i % 3];
        *value = (float)linear_of((int)lroundf(*value * 255));
    }
    /* Near white one stored step is 2.3/255 of light, and each layer rounds. */
    assert_between(pixels_apart(&decoded, linear, 6 * STEP), 0, 8);
}

static void the_references_agree_across_formats(void **state)
{
    (void)state;
    ffl_world *world = scene_world();
    const picture *full = picture_from(world, (conventions){.target = {.color = GL_RGBA32F}});
    assert_same_picture(picture_from(world, (conventions){0}), full, 2 * STEP);
    const picture *packed = picture_from(world, (conventions){.target = {.color = GL_R11F_G11F_B10F}});
    assert_near(total_light(packed) / total_light(full), 1, 0.03);
    assert_near(total_light(picture_from(world, (conventions){.target = {.samples = 4}})) / total_light(full),
                1, 0.01);
    assert_between(pixels_apart(picture_from(world, (conventions){.target = {.color = GL_RGB10_A2}}),
                                picture_from(world, (conventions){.target = {.color = GL_RGBA8}}), 6 * STEP),
                   0, 8); /* each layer of smoke rounds */
}

static void a_far_origin_is_in_the_hosts_units_with_either_form_of_camera(void **state)
{
    (void)state;
    const picture *shots[3];
    for (int i = 0; i < 3; i++) {
        const double away = i ? 30000000 : 0;
        ffl_world *world = world_new();
        assert_ok(ffl_fire_place(
            world,
            &(ffl_fire_desc){.material = flame_material(world), .position = {away, 0, -away}, .phase = 9},
            NULL));
        engine host = engine_start(world, (conventions){.node_size = 10, .one_matrix = i == 2});
        host.view.origin[0] = 10 * away;
        host.view.origin[2] = -10 * away;
        shots[i] = engine_frame(&host);
        assert_int_equal(ffl_renderer_stats(host.renderer).fires, 1);
        engine_stop(&host);
        assert_same_picture(shots[i], shots[0], 2 * STEP);
    }
}

static const row mixed_rows[] = {
    {"an odd viewport offset", {.target = {.margin = 37}}},
    {"reversed and infinite",
     {.target = {.depth = GL_DEPTH_COMPONENT32F},
      .depth_from_zero = true,
      .reversed_depth = true,
      .infinite_far = true}},
    {"origin at the upper left", {.top_down = true, .one_matrix = true, .node_size = 10}},
    {"a window",
     {.context = COMPATIBILITY, .target = {.window = true, .color = GL_RGBA8}, .lent_stencil_bits = 1}},
    {"4 samples",
     {.target = {.color = GL_RGB10_A2, .depth = GL_DEPTH_COMPONENT24, .samples = 4, .margin = 38}}}};

static void half_resolution_flames(void **state)
{
    (void)state;
    ffl_world *world = crowded_world();
    const engine host = engine_start(world, (conventions){0});
    const picture *even = engine_frame(&host);
    assert_true(ffl_renderer_stats(host.renderer).reduced_quads > 0);
    engine_stop(&host);
    assert_between(pixels_apart(even, picture_from(world, (conventions){.target = {.margin = 1}}), 0.1), 1,
                   PIXELS / 25.0);
    assert_rows_match(world, false, mixed_rows, COUNT_OF(mixed_rows));
}

static void recorded_water(void **state)
{
    (void)state;
    assert_rows_match(scene_world(), true, mixed_rows, COUNT_OF(mixed_rows));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(windows_and_contexts),
        ENGINE_TEST(colour_and_depth_formats),
        ENGINE_TEST(cameras),
        ENGINE_TEST(craft_has_a_window_old_habits_and_an_error_pending),
        ENGINE_TEST(a_host_that_asks_for_less_works_or_is_told_which_hint_to_change),
        ENGINE_TEST(the_declared_encoding_counts_and_not_the_attachments),
        ENGINE_TEST(the_references_agree_across_formats),
        ENGINE_TEST(a_far_origin_is_in_the_hosts_units_with_either_form_of_camera),
        ENGINE_TEST(half_resolution_flames),
        ENGINE_TEST(recorded_water),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
