#include "render/renderer.h"

static bool ffl__fog_is_sound(const ffl_fog *fog)
{
    float values[sizeof *fog / sizeof(float)];
    memcpy(values, fog, sizeof values);
    bool sound = ffl__all_within(values, sizeof values / sizeof values[0], (float)FFL_MAX_POSITION) &&
                 fog->density >= 0;
    for (int channel = 0; channel < 3; channel++)
        sound = sound && fog->color[channel] >= 0 && fog->absorption[channel] >= 0 &&
                fog->water_color[channel] >= 0;
    return sound;
}

static ffl_result ffl__view_check(const ffl_hooks *hooks, const ffl_view *view)
{
    if (!view)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view is NULL");
    if (!ffl__within(view->time, DBL_MAX))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's time is not finite");
    if ((uint32_t)view->quality > FFL_QUALITY_LOWEST)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_quality", (int)view->quality);
    if ((uint32_t)view->encoding > FFL_ENCODING_SRGB_HARDWARE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_encoding", (int)view->encoding);
    static const char *const names[5] = {"exposure", "gpu_budget_ms", "ambient", "ambient", "ambient"};
    const float amounts[5] = {view->exposure, view->gpu_budget_ms, view->ambient[0], view->ambient[1],
                              view->ambient[2]};
    for (int i = 0; i < 5; i++)
        if (!ffl__all_within(&amounts[i], 1, FFL_MAX_SIZE) || amounts[i] < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's %s is %g; it must be 0 to %g",
                             names[i], (double)amounts[i], (double)FFL_MAX_SIZE);
    if (!ffl__fog_is_sound(&view->fog))
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the fog has a number that is not finite, or a negative colour, density or absorption");
    return FFL_OK;
}

ffl_result ffl__frame_begin(ffl_renderer *renderer, const ffl_view *view, ffl__frame *frame)
{
    const ffl_hooks *hooks = &renderer->world->hooks;
    FFL__TRY(ffl__view_check(hooks, view));
    memset(frame, 0, sizeof *frame);
    frame->renderer = renderer;
    frame->world = renderer->world;
    frame->gl = &renderer->gl;
    frame->view = view;
    frame->custom_fog = &renderer->custom_fog;
    frame->list = &renderer->list;
    frame->plain_sampler = renderer->plain_sampler;
    frame->stats = &renderer->stats;
    frame->parts_off = view->parts_off | renderer->parts_off;
    frame->detail = view->gpu_budget_ms > 0 ? 1 - renderer->timer.shed : 1;
    if (view->cutout && (renderer->parts_off & FFL_PART_CUTOUT))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the view asks for the cut-out, and the renderer was made without it");
    FFL__TRY(ffl__target_query(hooks, frame->gl, view->encoding, &frame->target));
    if (ffl__frame_is_empty(frame))
        return FFL_OK; /* before the camera, which a host's division by that zero has spoilt */
    const ffl__camera_desc camera = {view->view, view->projection, view->view_projection, view->origin,
                                     view->eye,  view->node_size,  view->reversed_depth};
    return ffl__camera_make(hooks, &camera, &frame->camera);
}

void ffl__frame_reset_state(const ffl__frame *frame)
{
    const ffl__gl *gl = frame->gl;
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, frame->target.framebuffer);
    gl->ViewportIndexedfv(0, frame->target.exact_viewport);
    gl->BindVertexArray(frame->renderer->vertex_array);
    gl->Disablei(FFL__GL_BLEND, 0);
    gl->Disablei(FFL__GL_SCISSOR_TEST, 0);
    gl->Disable(FFL__GL_DEPTH_TEST);
    gl->Disable(FFL__GL_STENCIL_TEST);
    gl->Disable(FFL__GL_CULL_FACE);
    gl->Disable(FFL__GL_POLYGON_OFFSET_FILL);
    gl->Disable(FFL__GL_SAMPLE_ALPHA_TO_COVERAGE);
    gl->DepthMask(0);
    gl->ColorMaski(0, 1, 1, 1, 1);
    ffl__gl_switch(gl, FFL__GL_FRAMEBUFFER_SRGB, frame->target.encoding == FFL_ENCODING_SRGB_HARDWARE);
}

void ffl__frame_take_state(const ffl__frame *frame, ffl__state *host_state)
{
    ffl__state_take(frame->gl, frame->view->skip_state_restore ? NULL : host_state);
    ffl__frame_reset_state(frame);
}

void ffl__frame_give_state(const ffl__frame *frame, const ffl__state *host_state)
{
    ffl__frame_reset_state(frame);
    if (!frame->view->skip_state_restore)
        ffl__state_restore(frame->gl, host_state);
}

unsigned ffl__frame_scene_depth(const ffl__frame *frame)
{
    if (!frame->target.depth_format)
        return 0;
    ffl__frame_reset_state(frame);
    return ffl__scene_copy_whole_depth(frame, &frame->renderer->scene);
}
