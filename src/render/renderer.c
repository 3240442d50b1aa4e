/* The public calls: each has a list planned, and then run. */
#include "render/renderer.h"

#include "render/dry_run.h"

static ffl_result ffl__renderer_build(ffl_renderer *renderer, const ffl_renderer_desc *desc)
{
    ffl__backend *backend = &renderer->backend;
    ffl__setup setup;
    setup.device = backend->device;
    setup.parts_off = desc->parts_off;
    setup.has_custom_fog = desc->custom_fog.glsl != NULL;
    setup.has_blocks = renderer->world->blocks != NULL;
    setup.records_surfaces = desc->surfaces && setup.device.shared_images;
    if (desc->surfaces && !setup.records_surfaces)
        ffl__log(backend->hooks, FFL_OK,
                 "recording surfaces needs OpenGL 4.5, so water and glass are ordered with fire by the order "
                 "of your calls");
    ffl__planner_start(renderer->world, &setup, &renderer->planner);
    backend->set_host_uniforms = desc->custom_fog.set_uniforms;
    backend->host_user = desc->custom_fog.user;
    ffl__program_source sources[FFL__PROGRAM_COUNT];
    ffl__program_sources(&setup, desc->custom_fog.glsl, sources);
    return ffl__backend_build(backend, sources, FFL__PROGRAM_COUNT, "custom_fog.glsl");
}

ffl_result ffl_renderer_create(ffl_world *world, const ffl_renderer_desc *desc, ffl_renderer **out)
{
    if (out)
        *out = NULL;
    FFL__REQUIRE(world, desc && desc->get_proc_address && out);
    const ffl_hooks *hooks = &world->hooks;
    if ((uint32_t)desc->max_level > FFL_LEVEL_GL_4_5)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "max_level is %d, which is not an ffl_gl_level",
                         (int)desc->max_level);
    ffl_renderer *renderer = (ffl_renderer *)ffl__allocate(hooks, 1, sizeof *renderer);
    if (!renderer)
        return FFL_ERROR_OUT_OF_MEMORY;
    renderer->world = world;
    ffl_result result = ffl__backend_open(hooks, desc->get_proc_address, desc->max_level, &renderer->backend);
    if (result != FFL_OK) {
        ffl__release(hooks, renderer);
        return result;
    }
    result = ffl__renderer_build(renderer, desc);
    if (result == FFL_OK)
        *out = renderer;
    else
        ffl_renderer_destroy(renderer);
    return result;
}

void ffl_renderer_destroy(ffl_renderer *renderer)
{
    if (!renderer)
        return;
    ffl__backend_destroy(&renderer->backend);
    ffl__planner_release(&renderer->planner);
    ffl__release(&renderer->world->hooks, renderer);
}

ffl_gl_level ffl_renderer_level(const ffl_renderer *renderer)
{
    return renderer ? renderer->backend.gl.level : FFL_LEVEL_BEST;
}

ffl_result ffl__renderer_aim(const ffl_renderer *renderer, const ffl_view *view, ffl__gl_target *target)
{
    const ffl_hooks *hooks = &renderer->world->hooks;
    FFL__TRY(ffl__view_check(hooks, &renderer->planner.setup, view));
    return ffl__gl_target_query(hooks, &renderer->backend.gl, view->encoding == FFL_ENCODING_SRGB_HARDWARE,
                                target);
}

ffl_result ffl__renderer_run(ffl_renderer *renderer, ffl_result planned, const ffl_view *view,
                             const ffl__gl_target *target, uint64_t timing_tag)
{
    ffl__backend *backend = &renderer->backend;
    ffl_result result = planned;
    if (planned == FFL_OK && renderer->warms_up)
        result = ffl__make_dry_run(backend, &renderer->planner.commands);
    if (result == FFL_OK && renderer->planner.commands.list.count > 0) {
        result = ffl__backend_enter(backend, target, !view || !view->skip_state_restore);
        if (result == FFL_OK)
            result = ffl__backend_run(backend, target, &renderer->planner.commands, timing_tag);
        if (result != FFL_OK)
            ffl__planner_forget(&renderer->planner);
    }
    ffl__backend_leave(backend, target);
    return result;
}

ffl_result ffl_renderer_prepare(ffl_renderer *renderer)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    return ffl__renderer_run(renderer, ffl__plan_uploads(&renderer->planner), NULL, NULL, 0);
}

ffl_result ffl__renderer_send_light(ffl_renderer *renderer, const ffl_view *view)
{
    do
        FFL__TRY(
            ffl__renderer_run(renderer, ffl__plan_light_backlog(&renderer->planner, view), NULL, NULL, 0));
    while (renderer->planner.commands.list.count > 0);
    return FFL_OK;
}

static ffl_result ffl__renderer_aim_and_light(ffl_renderer *renderer, const ffl_view *view,
                                              ffl__gl_target *target)
{
    FFL__TRY(ffl__renderer_aim(renderer, view, target));
    const bool is_lit = renderer->world->firelight && view->layer == 0 &&
                        !ffl__rect_is_empty(target->plain.pixels) &&
                        !((view->parts_off | renderer->planner.setup.parts_off) & FFL_PART_LIGHT);
    return is_lit ? ffl__renderer_send_light(renderer, view) : FFL_OK;
}

ffl_result ffl_capture_opaque(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl__gl_target target;
    renderer->planner.capture.is_held = false;
    ffl__backend_stop_sharing(&renderer->backend);
    FFL__TRY(ffl__renderer_aim_and_light(renderer, view, &target));
    return ffl__renderer_run(renderer, ffl__plan_capture(&renderer->planner, view, &target.plain), view,
                             &target, 0);
}

/* Tells the planner what the GPU has reported since the last draw. */
static ffl_result ffl__renderer_poll(ffl_renderer *renderer, const ffl_view *view,
                                     const ffl__gl_target *target)
{
    ffl__backend *backend = &renderer->backend;
    if (!ffl__gl_queries_are_waiting(&backend->queries))
        return FFL_OK;
    FFL__TRY(ffl__backend_enter(backend, target, !view->skip_state_restore));
    uint64_t serial = 0;
    float ms[FFL__TIMERS];
    while (ffl__gl_timing_read(&backend->gl, &backend->queries, &serial, ms))
        ffl__views_take_times(&renderer->planner.views, serial, ms);
    if (ffl__gl_draws_were_lost(&backend->gl, &backend->queries))
        renderer->planner.impostors.is_cleared = false;
    return FFL_OK;
}

static ffl_result ffl__renderer_draw(ffl_renderer *renderer, const ffl_view *view)
{
    static const float no_time[FFL__TIMERS] = {0};
    ffl__planner *planner = &renderer->planner;
    ffl__gl_target target;
    FFL__TRY(ffl__renderer_aim_and_light(renderer, view, &target));
    if (renderer->host_mane.is_open)
        return FFL__FAIL(&renderer->world->hooks, FFL_ERROR_ORDER, "ffl_mane_begin has had no ffl_mane_end");
    FFL__TRY(ffl__renderer_poll(renderer, view, &target));
    const ffl_result planned = ffl__plan_draw(planner, view, &target.plain);
    const uint64_t serial = planner->view ? planner->view->serial : 0;
    if (serial && planner->commands.list.count == 0)
        ffl__views_take_times(&planner->views, serial, no_time);
    return ffl__renderer_run(renderer, planned, view, &target,
                             view->measure_gpu || view->gpu_budget_ms > 0 ? serial : 0);
}

ffl_result ffl_draw(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    renderer->planner.view = NULL;
    const ffl_result result = ffl__renderer_draw(renderer, view);
    renderer->planner.capture.is_held = false;
    ffl__backend_stop_sharing(&renderer->backend);
    return result;
}

ffl_draw_stats ffl_renderer_stats(const ffl_renderer *renderer)
{
    ffl_draw_stats stats;
    memset(&stats, 0, sizeof stats);
    if (!renderer || !renderer->planner.view)
        return stats;
    const float *ms = renderer->planner.view->ms;
    stats = renderer->planner.stats;
    stats.flames_ms = ms[FFL__FLAMES_TIMER];
    stats.shimmer_ms = ms[FFL__SHIMMER_TIMER];
    stats.copies_ms = ms[FFL__COPIES_TIMER];
    stats.effects_ms = ms[FFL__EFFECTS_TIMER];
    stats.manes_ms = ms[FFL__MANES_TIMER];
    stats.light_ms = ms[FFL__LIGHT_TIMER];
    for (int i = 0; i < FFL__TIMERS; i++)
        stats.gpu_ms += ms[i];
    return stats;
}
