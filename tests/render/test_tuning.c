/* What makes many fires cheap may not change their picture. */
#include "render/art_alone.h"
#include "view/views.h"

static ffl_draw_stats stats(void)
{
    return ffl_renderer_stats(rig.renderer);
}

static void place_field(ffl_material material, int side, int spacing)
{
    for (int z = 0; z < side; z++)
        for (int x = -side / 2; x < side - side / 2; x++)
            (void)place(rig.world, material, ON_FLOOR, x * spacing, 0, -z * spacing);
}

static const picture *untuned(const picture *(*draw)(void))
{
    rig.view.untuned = true;
    const picture *shot = draw();
    rig.view.untuned = false;
    return shot;
}

static void an_impostor_gives_the_light_of_its_cards_from_every_direction(void **state)
{
    (void)state;
    static const float eyes[][3] = {{0, 0.3f, 12}, {9, 1, 9},     {-11, 0.6f, 5}, {5, -1, -12},
                                    {10, 14, 16},  {0.1f, 26, 0}, {-14, -9, 20},  {40, 2, 17}};
    (void)place(rig.world, flame_material(rig.world), ON_FLOOR, 0, 0, 0);
    rig.view.parts_off = FFL_PART_FLICKER;
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        double light[2] = {0, 0};
        for (int shift = 0; shift < 16; shift++) { /* a flame this small is sampled coarsely */
            look_at(eyes[i][0], eyes[i][1], eyes[i][2], 0.23f * (float)shift, 0.37f * (float)shift,
                    0.1f * (float)shift);
            light[0] += total_light(untuned(draw_on_black));
            light[1] += total_light(draw_on_black());
            assert_int_equal(stats().quads, 1);
        }
        const bool overhead =
            eyes[i][1] > 25; /* the cards are slivers from there, and mostly miss the pixels */
        assert_near(light[1] / light[0], 1, overhead ? 0.25 : 0.15);
    }
}

static void an_impostor_follows_the_animation_and_new_art(void **state)
{
    (void)state;
    const canvas strip = canvas_new(16, 32);
    canvas_fill(strip, 0, 0, 16, 16, 0xFF0000FFU);
    canvas_fill(strip, 0, 16, 16, 16, 0x00FF00FFU);
    const ffl_material material = material_new(rig.world, strip, ffl_vertical_frames(16, 16, 2));
    (void)place(rig.world, material, ON_FLOOR, 0, 0, 0);
    rig.view.parts_off = FFL_PART_HALO;
    look_at(0, 0.5f, 20, 0, 0, 0);
    for (int channel = 0; channel < 3; channel++) {
        rig.view.time = 0.5 + fmin(channel, 1);
        canvas_fill(strip, 0, 0, 16, 32, 0x0000FFFFU);
        const ffl_material_desc blue = art_desc(strip, ffl_vertical_frames(16, 16, 2));
        if (channel == 2)
            assert_ok(ffl_material_replace(rig.world, material, &blue));
        const picture *shot = draw_on_black();
        assert_int_equal(stats().quads, 1);
        assert_true(light_in(shot, 0, 0, SIDE, SIDE, channel) >
                    1.5 * light_in(shot, 0, 0, SIDE, SIDE, (channel + 2) % 3));
    }
}

static void a_picture_does_not_depend_on_where_the_camera_has_been(void **state)
{
    (void)state;
    place_field(flame_material(rig.world), 60, 1);
    look_at(3, 4, 6, 0, 0, -20);
    const picture *first = draw_on_black();
    for (int step = 0; step < 40; step++) { /* enough to fill the far cards' buffer several times */
        look_at((float)(step % 7) * 9 - 30, 3, 10 - (float)step * 2, 0, 0, -30);
        assert_ok(ffl_draw(rig.renderer, &rig.view));
    }
    look_at(3.2f, 4, 6.1f, 0, 0, -20);
    assert_ok(ffl_draw(rig.renderer, &rig.view));
    look_at(3, 4, 6, 0, 0, -20);
    assert_true(largest_difference(draw_on_black(), first) == 0);
    assert_near(total_light(first) / total_light(untuned(draw_on_black)), 1, 0.04);
}

static void a_change_far_away_sends_its_brick_and_a_change_of_intensity_only_its_sizes(void **state)
{
    (void)state;
    place_field(flame_material(rig.world), 120, 1);
    look_at(0, 8, 8, 0, 0, -40);
    const ffl_fire fire = ffl_fire_at(rig.world, (double[3]){0, 0, -20});
    long bytes[4];
    const picture *shots[4];
    for (int frame = 0; frame < 4; frame++) {
        if (frame >= 2)
            assert_ok(ffl_fire_set_intensity(rig.world, fire, frame == 2 ? 0.7f : 0));
        gl_calls.buffer_bytes = 0;
        shots[frame] = draw_on_black();
        bytes[frame] = gl_calls.buffer_bytes;
        assert_true(frame < 2 || largest_difference(shots[frame - 1], shots[frame]) > 0.01);
    }
    assert_true(bytes[0] > 20 * bytes[3] && bytes[1] < 1000); /* the field has over 200 bricks */
    assert_int_equal(bytes[2] - bytes[1], 64 * 2);
    assert_int_equal(bytes[3] - bytes[1], 63 * 16 + 64 * 2);
}

static void fires_beyond_the_reach_of_sixteen_bits_are_where_they_belong(void **state)
{
    (void)state;
    (void)place(rig.world, flame_material(rig.world), (ffl_shape){.visual_scale = 9000}, 0, 0, -40000);
    look_at(0, 0, 0, 0, 0, -1);
    rig.view.projection[10] = -1; /* no far plane */
    const picture *shot = draw_on_black();
    assert_true(total_light(shot) > 100);
    assert_near(total_light(shot) / total_light(untuned(draw_on_black)), 1, 0.05);
}

static const picture *draw_behind_a_post(void)
{
    paint_pattern();
    paint_solid(101, 0, 7, SIDE, 1.2f, (float[3]){1, 0, 1});
    return draw_over();
}

static void heavy_near_flames_are_halved_and_leave_a_post_its_pixels(void **state)
{
    (void)state;
    const ffl_material material = flame_material(rig.world);
    for (int i = 0; i < 40; i++)
        (void)place(rig.world, material, (ffl_shape){.visual_scale = 2}, 0.02 * (i % 7), -0.4, -0.02 * i);
    look_at(0, 0, 2.2f, 0, 0, 0);
    for (int eight_bit = 0; eight_bit < 2; eight_bit++) {
        rig_target(eight_bit ? GL_RGBA8 : GL_RGBA16F, GL_DEPTH24_STENCIL8, 1);
        const picture *exact = untuned(draw_behind_a_post);
        assert_int_equal(stats().reduced_quads, 0);
        const picture *halved = draw_behind_a_post();
        assert_int_equal(stats().reduced_quads, stats().quads);
        double error = 0;
        for (int i = 0; i < PIXELS; i++) {
            const float *pixel = halved->at[i / SIDE][i % SIDE];
            const bool on_post = i % SIDE >= 101 && i % SIDE < 108;
            assert_true(on_post == (pixel[0] == 1 && pixel[1] == 0 && pixel[2] == 1));
            assert_true(pixel[0] >= 0 && pixel[1] >= 0 && pixel[2] >= 0);
            error += fabsf(pixel[1] - exact->at[i / SIDE][i % SIDE][1]);
        }
        assert_between(error / light_in(exact, 0, 0, SIDE, SIDE, 1), 1e-4, 0.04);
        assert_near(light_in(halved, 108, 0, 1, SIDE, 1) / light_in(exact, 108, 0, 1, SIDE, 1), 1, 0.1);
    }
}

static long links;

static void GLAD_API_PTR counted_link(GLuint program)
{
    links++;
    glLinkProgram(program);
}

static ffl_gl_function counting_links(const char *name)
{
    return strcmp(name, "glLinkProgram") == 0 ? (ffl_gl_function)counted_link : rig_get_proc_address(name);
}

static void only_the_parts_asked_for_are_compiled_and_never_while_drawing(void **state)
{
    (void)state;
    place_field(flame_material(rig.world), 30, 1);
    look_at(0, 1, 2, 0, 0, -5);
    long counts[3];
    const uint32_t parts_off[3] = {0, ~(uint32_t)(FFL_PART_FLAME | FFL_PART_HALO), ~0U};
    for (int i = 0; i < 3; i++) {
        ffl_renderer_destroy(rig.renderer);
        links = 0;
        assert_ok(ffl_renderer_create(
            rig.world, &(ffl_renderer_desc){.get_proc_address = counting_links, .parts_off = parts_off[i]},
            &rig.renderer));
        counts[i] = links;
        assert_int_equal(total_light(draw_on_black()) > 0, i < 2);
        assert_int_equal(stats().shimmers > 0, i == 0);
        assert_int_equal(links, counts[i]);
    }
    assert_true(counts[0] > 2 * counts[1] && counts[2] == 0);
    rig.view.cutout = true;
    assert_refused(ffl_draw(rig.renderer, &rig.view), FFL_ERROR_INVALID_ARGUMENT, "cut-out");
}

static void the_budget_settles_without_hunting(void **state)
{
    (void)state;
    float shed = 0;
    for (int frame = 0; frame < 600; frame++) {
        const float next = ffl__shed_after(shed, 8 - 6 * shed, 4); /* all detail costs 8 ms, and none 2 */
        assert_between(next - shed, 0, 0.0201);
        shed = next;
    }
    assert_near(8 - 6 * shed, 4, 0.05);
    for (int frame = 0; frame < 600; frame++)
        shed = ffl__shed_after(shed, 1, 4);
    assert_true(shed == 0);
}

static void a_budget_that_cannot_be_met_sheds_shimmer_smoke_and_far_cards_by_degrees(void **state)
{
    (void)state;
    place_field(flame_material(rig.world), 12, 2);
    look_at(0, 1, 2, 0, 0, -5);
    rig.view.gpu_budget_ms = 1e-7f;
    (void)draw_on_black();
    const ffl_draw_stats full = stats();
    assert_true(full.detail == 1 && full.shimmers > 0 && full.smoke_puffs > 0);
    for (int frame = 0; frame < 70; frame++) {
        const float before = stats().detail;
        assert_ok(ffl_draw(rig.renderer, &rig.view));
        glFinish();
        assert_between(before - stats().detail, 0, 0.0201);
    }
    const ffl_draw_stats least = stats();
    assert_true(least.detail == 0 && least.shimmers == 0 && least.smoke_puffs < full.smoke_puffs &&
                least.quads < full.quads);
    assert_true(least.gpu_ms > 0 && least.fires == full.fires);
    rig.view.gpu_budget_ms = 0;
    (void)draw_on_black();
    assert_int_equal(stats().quads, full.quads);
}

static void light_goes_by_intensity_and_the_foot_stays_put(void **state)
{
    (void)state;
    const ffl_fire fire = place(rig.world, flame_material(rig.world), quad_shape(rig.world), 0, 0, 0);
    rig.view.parts_off = FLAME_ALONE;
    const double full = total_light(draw_on_black());
    assert_ok(ffl_fire_set_intensity(rig.world, fire, 0.25f));
    const picture *small = draw_on_black();
    assert_near(total_light(small) / full, 0.25, 0.01);
    assert_true(light_in(small, 0, 0, SIDE, 126, 0) == 0 && light_in(small, 0, 188, SIDE, 3, 0) > 10);
    assert_refused(ffl_fire_set_intensity(rig.world, fire, NAN), FFL_ERROR_INVALID_ARGUMENT, "intensity");
    assert_refused(ffl_fire_set_intensity(rig.world, fire, 1.5f), FFL_ERROR_INVALID_ARGUMENT, "intensity");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ART_TEST(an_impostor_gives_the_light_of_its_cards_from_every_direction),
        ART_TEST(an_impostor_follows_the_animation_and_new_art),
        ART_TEST(a_picture_does_not_depend_on_where_the_camera_has_been),
        ART_TEST(a_change_far_away_sends_its_brick_and_a_change_of_intensity_only_its_sizes),
        ART_TEST(fires_beyond_the_reach_of_sixteen_bits_are_where_they_belong),
        ART_TEST(heavy_near_flames_are_halved_and_leave_a_post_its_pixels),
        ART_TEST(only_the_parts_asked_for_are_compiled_and_never_while_drawing),
        ART_TEST(the_budget_settles_without_hunting),
        GL_TEST(a_budget_that_cannot_be_met_sheds_shimmer_smoke_and_far_cards_by_degrees),
        ART_TEST(light_goes_by_intensity_and_the_foot_stays_put),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
