/* Each host's picture against that of the plainest host with the same colour format. */
#include "support/engine.h"

#define STEP (1.001 / 255)
/* Other arithmetic can put a pixel that lies exactly on an edge on its other side. */
#define TIES 4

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

/* A GPU shades in squares of four pixels, so an odd offset is compared with another odd one. */
static conventions plainest_like(conventions uses)
{
    return (conventions){.target = {.color = uses.target.color,
                                    .samples = uses.target.samples,
                                    .margin = uses.target.margin % 2},
                         .encoding = uses.encoding,
                         .orthographic = uses.orthographic,
                         .water = uses.water};
}

static bool share_a_reference(conventions a, conventions b)
{
    return a.target.color == b.target.color && a.target.samples == b.target.samples &&
           a.target.margin % 2 == b.target.margin % 2 && a.encoding == b.encoding &&
           a.orthographic == b.orthographic;
}

/* Checked for flame, shimmer and occlusion, so that two blank pictures cannot agree. */
static const picture *reference_for(engine *plain, conventions uses)
{
    engine_change(plain, plainest_like(uses));
    engine_paint(plain);
    const picture *bare = engine_read(plain);
    const picture *whole = engine_frame(plain);
    plain->view.parts_off = FFL_PART_SHIMMER;
    const picture *unbent = engine_frame(plain);
    assert_between(pixels_apart(bare, unbent, 0.2), 4000, 50000);
    assert_between(pixels_apart(unbent, whole, 2 * STEP), 500, 30000);
    assert_between(posts_pixels(whole), 0.3 * posts_pixels(bare), posts_pixels(bare) - 50);
    assert_true(light_in(whole, 0, 0, SIDE, SIDE, 3) == light_in(bare, 0, 0, SIDE, SIDE, 3));
    return whole;
}

static void assert_rows_match(ffl_world *world, bool water, const row *rows, size_t count)
{
    engine plain = engine_start(world, (conventions){.water = water});
    const picture *reference = NULL;
    conventions last = {0};
    int failures = 0;
    for (const row *host = rows; host < rows + count; host++) {
        conventions uses = host->uses;
        uses.water = water;
        /* Where there is no compatibility profile, the row's other conventions are still worth trying. */
        uses.context = driver_allows((conventions){.context = uses.context}) ? uses.context : CORE;
        if (!driver_allows(uses)) {
            print_message("%s: not on this driver\n", host->name);
            continue;
        }
        if (!reference || !share_a_reference(last, uses))
            reference = reference_for(&plain, uses);
        last = uses;
        const bool needs_own_context = uses.context != CORE || uses.target.window;
        if (!needs_own_context)
            engine_change(&plain, uses);
        const picture *shot = needs_own_context ? picture_from(world, uses) : engine_frame(&plain);
        /* Blue has five bits of mantissa in the packed float format. */
        const int apart =
            pixels_apart(reference, shot, uses.target.color == GL_R11F_G11F_B10F ? 1.0 / 32 : 2 * STEP);
        /* The upper-left origin settles ties the other way. A crowd has hundreds of square embers, so a few
           tie, and at half resolution each changes up to 24 pixels. */
        const int allowed =
            uses.top_down && ffl_renderer_stats(plain.renderer).reduced_quads ? 24 * TIES : TIES;
        if (apart > allowed)
            print_error("%s: %d pixels differ, by up to %g\n", host->name, apart,
                        largest_difference(reference, shot));
        failures += apart > allowed;
    }
    engine_stop(&plain);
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
        {"a window with no alpha", {.context = COMPATIBILITY, .target = {.window = true, .color = GL_RGB8}}}};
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
    const conventions craft = {.context = COMPATIBILITY, .target = {.window = true, .color = GL_RGBA8}};
    if (!driver_allows(craft))
        skip();
    engine host = engine_start(scene_world(), (conventions){0});
    const picture *reference = reference_for(&host, craft);
    engine_change(&host, craft);
    engine_paint(&host);
    glDisable(GL_DEBUG_OUTPUT);
    glEnable(0);
    glEnable(GL_DEBUG_OUTPUT);
    engine_renew(&host, (ffl_renderer_desc){0});
    assert_ok(ffl_draw(host.renderer, &host.view));
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    assert_same_picture(engine_read(&host), reference, 2 * STEP);
    engine_stop(&host);
}

/* Two parts follow the stored rows: the shimmer's direction, and the derivatives that place a mane's texels.
   The second picture is without them. */
static void draw_for_row_order(engine *host, conventions uses, const picture *shots[2])
{
    shots[0] = picture_with(host, uses);
    host->view.parts_off = FFL_PART_SHIMMER | FFL_PART_MANE;
    shots[1] = engine_frame(host);
}

static void assert_same_but_for_row_order(const picture *const a[2], const picture *const b[2])
{
    assert_between(pixels_apart(a[1], b[1], 2 * STEP), 0, TIES);
    assert_between(pixels_apart(a[0], b[0], 2 * STEP), 0, PIXELS / 25.0);
    assert_near(total_light(a[0]) / total_light(b[0]), 1, 0.002);
}

static void a_projection_that_flips_y(void **state)
{
    (void)state;
    const picture *shots[2][2];
    engine host = engine_start(scene_world(), (conventions){0});
    for (int flipped = 0; flipped < 2; flipped++)
        draw_for_row_order(&host, (conventions){.upside_down = flipped}, shots[flipped]);
    engine_stop(&host);
    assert_same_but_for_row_order(shots[0], shots[1]);
}

/* A driver may store a window's rows the other way, which mirrors the samples within each pixel. So the
   reference is drawn both ways up, and the window is held to the nearer. */
static void a_window_with_4_samples(void **state)
{
    (void)state;
    const picture *shots[3][2];
    conventions uses = {.target = {.color = GL_RGBA8, .samples = 4}};
    engine host = engine_start(scene_world(), uses);
    (void)reference_for(&host, uses);
    draw_for_row_order(&host, uses, shots[0]);
    draw_for_row_order(
        &host, (conventions){.target = uses.target, .upside_down = true, .top_down = driver->clip_control},
        shots[1]);
    uses.context = driver_allows((conventions){.context = COMPATIBILITY}) ? COMPATIBILITY : CORE;
    uses.target.window = true;
    draw_for_row_order(&host, uses, shots[2]);
    engine_stop(&host);
    const int upright = pixels_apart(shots[0][1], shots[2][1], 2 * STEP);
    const int mirrored = pixels_apart(shots[1][1], shots[2][1], 2 * STEP);
    print_message("%d pixels differ from the upright reference, and %d from the mirrored\n", upright,
                  mirrored);
    assert_same_but_for_row_order(shots[mirrored < upright], shots[2]);
}

static void the_declared_encoding_counts_and_not_the_attachments(void **state)
{
    (void)state;
    engine host = engine_start(scene_world(), (conventions){.target = {.color = GL_RGBA8}});
    const picture *plain = engine_frame(&host);
    const conventions unconverted = {.target = {.color = GL_SRGB8_ALPHA8}};
    if (driver_allows(unconverted))
        assert_same_picture(picture_with(&host, unconverted), plain, STEP);

    const picture *linear =
        picture_with(&host, (conventions){.target = {.color = driver->es ? GL_RGB10_A2 : GL_RGBA16},
                                          .encoding = FFL_ENCODING_LINEAR});
    assert_true(pixels_apart(linear, plain, 0.1) > 2000);
    const picture *stored = picture_with(
        &host, (conventions){.target = {.color = GL_SRGB8_ALPHA8}, .encoding = FFL_ENCODING_SRGB_HARDWARE});
    engine_stop(&host);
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
    engine host = engine_start(scene_world(), (conventions){0});
    const picture *half = engine_frame(&host);
    const conventions exact = {.target = {.color = GL_RGBA32F}};
    const picture *full = driver_allows(exact) ? picture_with(&host, exact) : half;
    assert_same_picture(half, full, 2 * STEP);
    const picture *packed = picture_with(&host, (conventions){.target = {.color = GL_R11F_G11F_B10F}});
    assert_near(total_light(packed) / total_light(full), 1, 0.03);
    assert_near(total_light(picture_with(&host, (conventions){.target = {.samples = 4}})) / total_light(full),
                1, 0.01);
    assert_between(pixels_apart(picture_with(&host, (conventions){.target = {.color = GL_RGB10_A2}}),
                                picture_with(&host, (conventions){.target = {.color = GL_RGBA8}}), 6 * STEP),
                   0, 8); /* each layer of smoke rounds */
    engine_stop(&host);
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
    engine host = engine_start(world, (conventions){0});
    const picture *even = engine_frame(&host);
    assert_true(ffl_renderer_stats(host.renderer).reduced_quads > 0);
    assert_between(pixels_apart(even, picture_with(&host, (conventions){.target = {.margin = 1}}), 0.1), 1,
                   PIXELS / 25.0);
    engine_stop(&host);
    assert_rows_match(world, false, mixed_rows, COUNT_OF(mixed_rows));
}

static void recorded_water(void **state)
{
    (void)state;
    assert_rows_match(scene_world(), true, mixed_rows, COUNT_OF(mixed_rows));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(windows_and_contexts),
        ENGINE_TEST(colour_and_depth_formats),
        ENGINE_TEST(cameras),
        ENGINE_TEST(craft_has_a_window_old_habits_and_an_error_pending),
        ENGINE_TEST(a_projection_that_flips_y),
        ENGINE_TEST(a_window_with_4_samples),
        ENGINE_TEST(the_declared_encoding_counts_and_not_the_attachments),
        ENGINE_TEST(the_references_agree_across_formats),
        ENGINE_TEST(a_far_origin_is_in_the_hosts_units_with_either_form_of_camera),
        ENGINE_TEST(half_resolution_flames),
        ENGINE_TEST(recorded_water),
    };
    return run_on_driver(tests, argc, argv);
}
