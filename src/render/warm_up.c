/* A driver finishes compiling a shader at its first draw, and again for each state and target that it is
   drawn with. So this draws a sample as the host's frames will be drawn, with every pixel cut away. */
#include "game/state.h"
#include "render/renderer.h"
#include "render/sample.h"

#include <string.h>

/* The host's, but for all that chooses what is in view. */
static ffl_view ffl__sample_view(const ffl_renderer *renderer, const ffl_view *hosts)
{
    ffl_view view;
    memset(&view, 0, sizeof view);
    view.view[0] = view.view[5] = view.view[10] = view.view[15] = view.projection[0] = view.projection[5] = 1;
    view.projection[10] = hosts->reversed_depth ? 0 : -1.0f;
    view.projection[11] = -1;
    view.projection[14] = hosts->reversed_depth ? 0.1f : -0.2f;
    view.origin[1] = view.time = 1;
    view.cutout = hosts->cutout;
    view.encoding = hosts->encoding;
    view.reversed_depth = hosts->reversed_depth;
    view.lent_stencil_bits = hosts->lent_stencil_bits;
    view.lighting = hosts->lighting;
    view.parts_off = renderer->planner.setup.has_blocks ? 0 : (uint32_t)FFL_PART_LIGHT;
    return view;
}

static ffl_result ffl__draw_both_ways(ffl_renderer *stand_in, const ffl_view *view)
{
    FFL__TRY(ffl_draw(stand_in, view));
    FFL__TRY(ffl_capture_opaque(stand_in, view));
    return ffl_draw(stand_in, view);
}

static ffl_result ffl__draw_sample(ffl_renderer *stand_in, ffl_game *sample, ffl_view view)
{
    view.layer = FFL__SAMPLE_LONE_LAYER;
    FFL__TRY(ffl__draw_both_ways(stand_in, &view));
    view.layer = 0;
    FFL__TRY(ffl__draw_both_ways(stand_in, &view));
    FFL__TRY(ffl__sample_crowd(sample));
    return ffl__draw_both_ways(stand_in, &view);
}

ffl_result ffl_renderer_warm_up(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    const ffl_hooks *hooks = &renderer->world->hooks;
    ffl__gl_target target;
    FFL__TRY(ffl__renderer_aim(renderer, view, &target));
    if (renderer->host_mane.is_open || renderer->planner.capture.is_held)
        return FFL__FAIL(hooks, FFL_ERROR_ORDER,
                         "a warm-up cannot come within a mane, or between a capture and its draw");
    ffl_game *sample = NULL;
    FFL__TRY(ffl__sample_create(hooks, &sample));
    ffl_renderer *stand_in = (ffl_renderer *)ffl__allocate(hooks, 1, sizeof *stand_in);
    ffl_result result = FFL_ERROR_OUT_OF_MEMORY;
    if (stand_in) {
        /* It borrows the back end, whose images and tables it then replaces with its own. */
        stand_in->world = sample->world;
        stand_in->backend = renderer->backend;
        stand_in->warms_up = true;
        ffl__planner_start(sample->world, &renderer->planner.setup, &stand_in->planner);
        stand_in->planner.commands.image_serial = renderer->planner.commands.image_serial;
        result = ffl__draw_sample(stand_in, sample, ffl__sample_view(renderer, view));
        renderer->backend = stand_in->backend;
        renderer->planner.commands.image_serial = stand_in->planner.commands.image_serial;
        ffl__planner_forget(&renderer->planner);
        ffl__planner_release(&stand_in->planner);
    }
    ffl__release(hooks, stand_in);
    ffl_game_destroy(sample);
    return result;
}
