/* After a warm-up, a driver has seen every program with every state, target and kind of texture that play
   brings. */
#include "core/hash.h"
#include "render/sample.h"
#include "support/draw_rules.h"
#include "support/driver.h"
#include "support/engine.h"

enum {
    MOST_KINDS = 512
};

static uint64_t kinds[MOST_KINDS];
static int kind_count;

static void note_draw(void)
{
    static const GLenum states[] = {GL_CURRENT_PROGRAM,    GL_BLEND,      GL_BLEND_DST_RGB,
                                    GL_BLEND_EQUATION_RGB, GL_DEPTH_TEST, GL_DEPTH_WRITEMASK,
                                    GL_STENCIL_TEST,       GL_SAMPLES};
    uint64_t kind = 1;
    for (size_t i = 0; i < COUNT_OF(states); i++)
        kind = ffl__hash_wide(kind, (uint64_t)gl_integer(states[i]));
    kind = ffl__hash_wide(kind, (uint64_t)attachment_value(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                           GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE));
    kind = ffl__hash_wide(kind, (uint64_t)attachment_value(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                                           GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE));
    for (int i = 0; i < kind_count; i++)
        if (kinds[i] == kind)
            return;
    assert_true(kind_count < MOST_KINDS);
    kinds[kind_count++] = kind;
}

static void GLAD_API_PTR draw_arrays(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    note_draw();
    glDrawArraysInstanced(mode, first, count, instances);
}

static void GLAD_API_PTR draw_elements(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                       GLsizei instances)
{
    note_draw();
    glDrawElementsInstanced(mode, count, type, indices, instances);
}

static ffl_gl_function noting_driver(const char *name)
{
    return strcmp(name, "glDrawArraysInstanced") == 0     ? (ffl_gl_function)draw_arrays
           : strcmp(name, "glDrawElementsInstanced") == 0 ? (ffl_gl_function)draw_elements
                                                          : driver_get_proc_address(name);
}

static void play_after_a_warm_up(ffl_world *world, conventions uses)
{
    engine host = engine_start(world, uses);
    engine_renew(&host, (ffl_renderer_desc){.get_proc_address = noting_driver});
    const picture *cold = engine_frame(&host);
    engine_paint(&host);
    const picture *bare = engine_read(&host);
    kind_count = 0;
    assert_ok(ffl_renderer_warm_up(host.renderer, &host.view));
    assert_same_picture(engine_read(&host), bare, 0);
    const int warmed = kind_count;
    assert_same_picture(engine_frame(&host), cold, 0);
    host.view.fog.absorption[0] = 0.2f;
    (void)engine_frame(&host);
    assert_between(warmed, 20, MOST_KINDS);
    assert_int_equal(kind_count, warmed);
    assert_refused(ffl_renderer_warm_up(host.renderer, NULL), FFL_ERROR_INVALID_ARGUMENT, "view");
    engine_stop(&host);
}

static void it_draws_nothing_and_leaves_nothing_new_for_play(void **state)
{
    (void)state;
    play_after_a_warm_up(scene_world(), (conventions){.lent_stencil_bits = 1});
    play_after_a_warm_up(crowded_world(), (conventions){.target.color = GL_RGBA8, .reversed_depth = true});
}

static void its_sample_has_every_part(void **state)
{
    (void)state;
    const ffl_hooks hooks = test_hooks();
    ffl_game *sample = NULL;
    assert_ok(ffl__sample_create(&hooks, &sample));
    engine host =
        engine_start(ffl_game_get_info(sample).world, (conventions){.eye = {0, 1, 0}, .aim = {3, 1, -12}});
    (void)engine_frame(&host);
    const ffl_draw_stats stats = ffl_renderer_stats(host.renderer);
    assert_true(stats.tongues && stats.billows && stats.charred_blocks && stats.beds &&
                stats.procedural_flames);
    assert_true(stats.embers && stats.smoke_puffs && stats.shimmers > 1);
    engine_stop(&host);
    play_after_a_warm_up(ffl_game_get_info(sample).world,
                         (conventions){.eye = {2, 3, -6}, .aim = {3, 0, -12}});
    ffl_game_destroy(sample);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {ENGINE_TEST(it_draws_nothing_and_leaves_nothing_new_for_play),
                                       ENGINE_TEST(its_sample_has_every_part)};
    return run_on_driver(tests, argc, argv);
}
