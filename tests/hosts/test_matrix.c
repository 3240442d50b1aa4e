/* Each host's picture against that of the plainest host with the same colour format. */
#include "support/matrix.h"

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
    assert_rows_match(scene_world(), false, rows, COUNT_TO_RUN(rows, 2));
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
   So do ties at an ember's edge, unless the clip origin is turned too, and among samples even then on NVIDIA.
   The second picture is without them. */
static void draw_for_row_order(engine *host, conventions uses, const picture *shots[2])
{
    shots[0] = picture_with(host, uses);
    host->view.parts_off = FFL_PART_SHIMMER | FFL_PART_MANE |
                           (driver->clip_control && !uses.target.samples ? 0 : FFL_PART_EMBERS);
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

/* Mesa and NVIDIA store a window's rows the other way, which mirrors the samples within each pixel. So the
   reference is drawn both ways up, and the window is held to the nearer. See context_read too. */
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
    {"origin at the upper left", {.top_down = true, .one_matrix = true, .node_size = 10}},
    {"reversed and infinite",
     {.target = {.depth = GL_DEPTH_COMPONENT32F},
      .depth_from_zero = true,
      .reversed_depth = true,
      .infinite_far = true}},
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
    /* A margin moves the grid of half pixels, and the sharpened edges of texels move with it. */
    assert_between(pixels_apart(even, picture_with(&host, (conventions){.target = {.margin = 1}}), 0.1), 1,
                   PIXELS / 20.0);
    engine_stop(&host);
    assert_rows_match(world, false, mixed_rows, COUNT_TO_RUN(mixed_rows, 2));
}

static void recorded_water(void **state)
{
    (void)state;
    assert_rows_match(scene_world(), true, mixed_rows, COUNT_TO_RUN(mixed_rows, 2));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(windows_and_contexts),
        ENGINE_TEST(cameras),
        ENGINE_TEST(craft_has_a_window_old_habits_and_an_error_pending),
        ENGINE_TEST(a_projection_that_flips_y),
        ENGINE_TEST(a_window_with_4_samples),
        ENGINE_TEST(a_far_origin_is_in_the_hosts_units_with_either_form_of_camera),
        ENGINE_TEST(half_resolution_flames),
        ENGINE_TEST(recorded_water),
    };
    return run_on_driver(tests, argc, argv);
}
