/* Targets made of textures, and those with more than one colour. zink.sh runs these under Vulkan too. */
#include "support/engine.h"

#define SLACK (2.0 / 255)

/* At each draw, draw_rules.c checks that no attached texture is sampled. */
static void assert_textures_serve_as_renderbuffers_do(ffl_world *world, uint32_t least_shimmers, bool reduces)
{
    static const conventions hosts[] = {{0},
                                        {.lent_stencil_bits = 1},
                                        {.context = COMPATIBILITY},
                                        {.water = true},
                                        {.target = {.color = GL_RGBA8, .depth = GL_DEPTH_COMPONENT32F}},
                                        {.target = {.samples = 4}}};
    engine host = engine_start(world, hosts[0]);
    for (size_t i = 0; i < COUNT_TO_RUN(hosts, 3); i++) {
        conventions with_textures = hosts[i];
        with_textures.target.textures = true;
        if (!driver_allows(with_textures))
            continue;
        const picture *shots[2][2];
        for (int textures = 0; textures < 2; textures++) {
            engine_change(&host, textures ? with_textures : hosts[i]);
            host.view.parts_off = FFL_PART_SHIMMER;
            shots[textures][0] = reduces ? engine_frame(&host) : NULL;
            host.view.parts_off = 0;
            shots[textures][1] = engine_frame(&host);
        }
        /* At half resolution, the shimmer bends the host's own texture or else a halved copy, which is
         * softer. */
        assert_same_picture(shots[1][!reduces], shots[0][!reduces], SLACK);
        assert_near(total_light(shots[1][1]) / total_light(shots[0][1]), 1, 0.002);
        const ffl_draw_stats stats = ffl_renderer_stats(host.renderer);
        assert_between(stats.shimmers, least_shimmers, least_shimmers == 1 ? 1 : 1000);
        assert_true(i > 0 || reduces == (stats.reduced_quads > 0));
    }
    engine_stop(&host);
}

static void a_target_of_textures_is_never_sampled_while_attached(void **state)
{
    (void)state;
    assert_textures_serve_as_renderbuffers_do(scene_world(), 2, false);
}

static void nor_at_half_resolution(void **state)
{
    (void)state;
    assert_textures_serve_as_renderbuffers_do(crowded_world(), 2, true);
}

static void nor_for_a_single_shimmer(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    place(world, flame_material(world), ON_FLOOR, 0, 0, 0);
    assert_textures_serve_as_renderbuffers_do(world, 1, false);
}

/* The second and third colours, and then depth with stencil, which ES cannot read. */
static void read_other_planes(uint32_t planes[3][4 * PIXELS], uint32_t lent_stencil_bits)
{
    glReadBuffer(GL_COLOR_ATTACHMENT2);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA_INTEGER, GL_UNSIGNED_INT, planes[1]);
    glReadBuffer(GL_COLOR_ATTACHMENT1);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, planes[0]);
    if (!driver->es)
        glReadPixels(0, 0, SIDE, SIDE, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, planes[2]);
    for (int i = 0; i < PIXELS; i++)
        planes[2][i] |= lent_stencil_bits;
}

static void a_deferred_hosts_other_attachments_depth_and_stencil_are_untouched(void **state)
{
    (void)state;
    static const GLenum buffers[3] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2};
    static uint32_t before[3][4 * PIXELS];
    static uint32_t after[3][4 * PIXELS];
    engine host = engine_start(scene_world(), (conventions){0});
    const picture *reference = engine_frame(&host);
    context_attach(GL_COLOR_ATTACHMENT1, GL_RGBA8, (target_desc){.textures = true});
    context_attach(GL_COLOR_ATTACHMENT2, GL_R32UI, (target_desc){.textures = true});
    for (int lent = 0; lent < 2; lent++) {
        host.view.lent_stencil_bits = (uint8_t)lent;
        glDrawBuffers(1, buffers);
        glClearStencil(0x5A);
        engine_paint(&host);
        glDrawBuffers(3, buffers);
        glClearBufferfv(GL_COLOR, 1, (float[4]){0.1f, 0.7f, 0.2f, 0.4f});
        glClearBufferuiv(GL_COLOR, 2, (GLuint[4]){9});
        read_other_planes(before, (uint32_t)lent);
        assert_ok(ffl_draw(host.renderer, &host.view));
        assert_int_equal(gl_integer(GL_READ_BUFFER), GL_COLOR_ATTACHMENT1);
        for (GLenum i = 0; i < 3; i++)
            assert_int_equal(gl_integer(GL_DRAW_BUFFER0 + i), buffers[i]);
        read_other_planes(after, (uint32_t)lent);
        assert_true(memcmp(before, after, sizeof before) == 0);
        glReadBuffer(GL_COLOR_ATTACHMENT0);
        assert_same_picture(engine_read(&host), reference, SLACK);
    }
    engine_stop(&host);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_target_of_textures_is_never_sampled_while_attached),
        ENGINE_TEST(nor_at_half_resolution),
        ENGINE_TEST(nor_for_a_single_shimmer),
        ENGINE_TEST(a_deferred_hosts_other_attachments_depth_and_stencil_are_untouched),
    };
    return run_on_driver(tests, argc, argv);
}
