/* A host that records its water, among things of its own that the record must not harm. Needs 4.5. */
#include "support/engine.h"

static engine start_with_a_fire(int samples)
{
    ffl_world *world = world_new();
    place(world, flame_material(world), (ffl_shape){.type = FFL_SHAPE_SPRITE, .width = 2, .height = 2}, 0,
          0.4, 0);
    return engine_start(world, (conventions){.target.samples = samples,
                                             .water = true,
                                             .parts_off = ART_FLAME_ALONE & ~FFL_PART_HALO});
}

static pane water_at(float z, float alpha)
{
    return (pane){.left = -9, .right = 9, .z = z, .color = {0.1f, 0.5f, 0.3f, alpha}, .records = true};
}

static void assert_image_is_untouched(GLuint image)
{
    static const GLuint zeros[9 * PIXELS];
    static GLuint texels[9 * PIXELS];
    GLint bound = 0;
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetTextureImage(image, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, sizeof texels, texels);
    assert_true(memcmp(texels, zeros, sizeof texels) == 0);
    glGetIntegeri_v(GL_IMAGE_BINDING_NAME, 7, &bound);
    assert_int_equal(bound, image);
}

static void assert_hosts_image_survives(engine *host, bool between_the_calls)
{
    GLuint image = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &image);
    glTextureStorage2D(image, 1, GL_R32UI, 3 * SIDE, 3 * SIDE);
    glClearTexImage(image, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    glBindImageTexture(7, image, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    engine_paint(host);
    if (between_the_calls)
        assert_ok(ffl_capture_opaque(host->renderer, &host->view));
    engine_blend(host, water_at(0.5f, 0.5f));
    assert_ok(ffl_draw(host->renderer, &host->view));
    assert_image_is_untouched(image);
}

static void the_hosts_image_on_unit_7_is_untouched_with_a_fire_near_or_none(void **state)
{
    (void)state;
    engine host = start_with_a_fire(0);
    assert_hosts_image_survives(&host, true);
    assert_int_equal(ffl_renderer_stats(host.renderer).fires, 1);
    host.view.origin[0] = 1000;
    assert_hosts_image_survives(&host, true);
    assert_int_equal(ffl_renderer_stats(host.renderer).fires, 0);
    engine_stop(&host);
}

static void nor_does_water_outside_capture_and_draw_touch_it(void **state)
{
    (void)state;
    engine host = start_with_a_fire(0);
    assert_hosts_image_survives(&host, false);
    (void)engine_frame(&host);
    assert_hosts_image_survives(&host, false);
    engine_stop(&host);
}

/* The panes have one colour, so the host's own blending is the same in any order. */
static void assert_order_is_by_depth(const engine *host, const pane *far_to_near, int count,
                                     int behind_the_fire)
{
    engine_paint(host);
    for (int i = 0; i < count; i++) {
        pane unrecorded = far_to_near[i];
        unrecorded.records = false;
        if (i == behind_the_fire)
            assert_ok(ffl_draw(host->renderer, &host->view));
        engine_blend(host, unrecorded);
    }
    const picture *by_hand = engine_read(host);
    /* With 7 or 5 panes, each stride visits them all. The first is back to front, and the last the reverse.
     */
    for (int stride = 1; stride < count; stride++) {
        engine_paint(host);
        assert_ok(ffl_capture_opaque(host->renderer, &host->view));
        for (int i = 0; i < count; i++)
            engine_blend(host, far_to_near[((i + 1) * stride + count - 1 + (stride == count - 1)) % count]);
        assert_ok(ffl_draw(host->renderer, &host->view));
        /* A recorded alpha has 8 bits, and the flame is up to 2.8 bright. */
        assert_same_picture(engine_read(host), by_hand, 0.01);
    }
}

static void the_nearest_four_surfaces_are_kept_in_any_order(void **state)
{
    (void)state;
    const engine host = start_with_a_fire(0);
    const pane leaves_and_two_walls[] = {water_at(-3, 0.4f), water_at(-2.5f, 0.4f), water_at(-2, 0.4f),
                                         water_at(-1.5f, 0.4f), water_at(0.5f, 1)};
    assert_order_is_by_depth(&host, leaves_and_two_walls, 5, 4);
    const pane four_in_front[] = {water_at(-3, 0.6f),   water_at(-2, 0.6f),   water_at(-1, 0.6f),
                                  water_at(0.2f, 0.2f), water_at(0.4f, 0.4f), water_at(0.6f, 0.2f),
                                  water_at(0.8f, 0.4f)};
    assert_order_is_by_depth(&host, four_in_front, 7, 3);
    engine_stop(&host);
}

/* On the left an entity, in the middle the entity before water, and on the right water alone. */
static void what_writes_depth_and_does_not_record_still_hides_fire(void **state)
{
    (void)state;
    const pane entity = {
        .left = -9, .right = 0.05f, .z = 0.6f, .color = {0.5f, 0, 0.5f, 0.88f}, .writes_depth = true};
    pane water = water_at(0.3f, 0.5f);
    water.left = -0.2f;
    water.writes_depth = true;
    for (int samples = 0; samples <= 4; samples += 4) {
        const engine host = start_with_a_fire(samples);
        engine_paint(&host);
        assert_ok(ffl_capture_opaque(host.renderer, &host.view));
        engine_blend(&host, water);
        engine_blend(&host, entity);
        const picture *bare = engine_read(&host);
        assert_ok(ffl_draw(host.renderer, &host.view));
        const picture *shot = engine_read(&host);
        engine_stop(&host);
        const int edge = SIDE / 2 - 4; /* just within the entity */
        assert_near(light_in(shot, 0, 0, edge, SIDE, 0), light_in(bare, 0, 0, edge, SIDE, 0), 0);
        assert_true(pixels_apart(shot, bare, 0.1) > 2000);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(the_hosts_image_on_unit_7_is_untouched_with_a_fire_near_or_none),
        ENGINE_TEST(nor_does_water_outside_capture_and_draw_touch_it),
        ENGINE_TEST(the_nearest_four_surfaces_are_kept_in_any_order),
        ENGINE_TEST(what_writes_depth_and_does_not_record_still_hides_fire),
    };
    return run_on_driver(tests, argc, argv);
}
