#include "render/flame_pass.h"
#include "render/shimmer_pass.h"
#include "render/state.h"

#include <string.h>

#define FFL__SHIMMER_RANGE 24.0f /* nodes */

struct ffl_renderer {
    ffl_world *world;
    ffl__gl gl;
    ffl_custom_fog custom_fog;
    unsigned vertex_array; /* empty: the shaders fetch their own data */
    ffl__mirror mirror;
    ffl__flame_pass flames;
    ffl__shimmer_pass shimmer;
    ffl__draw_list list;
    ffl_draw_stats stats;
};

ffl_result ffl_renderer_create(ffl_world *world, const ffl_renderer_desc *desc, ffl_renderer **out)
{
    if (out)
        *out = NULL;
    FFL__REQUIRE(world, desc && desc->get_proc_address && out);
    const ffl_hooks *hooks = &world->hooks;
    ffl__gl gl;
    FFL__TRY(ffl__gl_load(hooks, desc->get_proc_address, &gl));
    ffl_renderer *renderer = (ffl_renderer *)ffl__allocate(hooks, 1, sizeof *renderer);
    if (!renderer)
        return FFL_ERROR_OUT_OF_MEMORY;
    renderer->world = world;
    renderer->gl = gl;
    renderer->custom_fog.set_uniforms = desc->custom_fog.set_uniforms;
    renderer->custom_fog.user = desc->custom_fog.user;
    gl.CreateVertexArrays(1, &renderer->vertex_array);
    ffl__mirror_create(&gl, &renderer->mirror);
    ffl_result result = ffl__flame_pass_create(hooks, &gl, desc->custom_fog.glsl, &renderer->flames);
    if (result == FFL_OK)
        result = ffl__shimmer_pass_create(hooks, &gl, desc->custom_fog.glsl, &renderer->shimmer);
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
    const ffl_hooks *hooks = &renderer->world->hooks;
    renderer->gl.DeleteVertexArrays(1, &renderer->vertex_array);
    ffl__mirror_destroy(hooks, &renderer->gl, &renderer->mirror);
    ffl__flame_pass_destroy(&renderer->gl, &renderer->flames);
    ffl__shimmer_pass_destroy(&renderer->gl, &renderer->shimmer);
    ffl__draw_list_release(hooks, &renderer->list);
    ffl__release(hooks, renderer);
}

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
    if (!isfinite(view->time))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's time is not finite");
    if ((uint32_t)view->quality > FFL_QUALITY_LOWEST)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_quality", (int)view->quality);
    if ((uint32_t)view->encoding > FFL_ENCODING_SRGB_HARDWARE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_encoding", (int)view->encoding);
    if (!ffl__fog_is_sound(&view->fog))
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the fog has a number that is not finite, or a negative colour, density or absorption");
    return FFL_OK;
}

static float ffl__shimmer_range(const ffl_view *view)
{
    if (view->cutout || (view->parts_off & FFL_PART_SHIMMER) || view->quality >= FFL_QUALITY_LOW)
        return 0;
    return view->quality == FFL_QUALITY_MEDIUM ? FFL__SHIMMER_RANGE / 2 : FFL__SHIMMER_RANGE;
}

static bool ffl__draws_cards(const ffl_view *view)
{
    const uint32_t parts = view->cutout ? FFL_PART_FLAME : FFL_PART_FLAME | FFL_PART_HALO;
    return (view->parts_off & parts) != parts;
}

/* Checks the view and the target, and lists what is in view. Changes no OpenGL state. */
static ffl_result ffl__frame_begin(ffl_renderer *renderer, const ffl_view *view, bool shimmer_only,
                                   ffl__frame *frame)
{
    const ffl_hooks *hooks = &renderer->world->hooks;
    FFL__TRY(ffl__view_check(hooks, view));
    memset(frame, 0, sizeof *frame);
    frame->gl = &renderer->gl;
    frame->view = view;
    frame->custom_fog = &renderer->custom_fog;
    frame->list = &renderer->list;
    frame->stats = &renderer->stats;
    FFL__TRY(ffl__target_query(hooks, frame->gl, view->encoding, &frame->target));
    if (frame->target.viewport[2] <= 0 || frame->target.viewport[3] <= 0) {
        /* Before the camera, which a host's division by that zero has spoilt. */
        renderer->list.cards.count = renderer->list.shimmers.count = 0;
        return FFL_OK;
    }
    FFL__TRY(ffl__camera_make(hooks, view->view, view->projection, view->origin, &frame->camera));
    return ffl__draw_list_build(renderer->world, &frame->camera, !shimmer_only && ffl__draws_cards(view),
                                ffl__shimmer_range(view), &renderer->list);
}

/* Undo it with ffl__state_restore. */
static void ffl__frame_take_state(const ffl_renderer *renderer, const ffl__frame *frame,
                                  ffl__state *host_state)
{
    ffl__state_take(frame->gl, host_state);
    ffl__gl_switch(frame->gl, FFL__GL_FRAMEBUFFER_SRGB, frame->target.encoding == FFL_ENCODING_SRGB_HARDWARE);
    frame->gl->BindVertexArray(renderer->vertex_array);
}

ffl_result ffl_capture_opaque(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl__frame frame;
    renderer->shimmer.scene.held = false;
    FFL__TRY(ffl__frame_begin(renderer, view, true, &frame));
    if (renderer->list.shimmers.count == 0)
        return FFL_OK;
    ffl__state host_state;
    ffl__frame_take_state(renderer, &frame, &host_state);
    ffl__shimmer_pass_capture(&frame, &renderer->shimmer);
    ffl__state_restore(frame.gl, &host_state);
    return FFL_OK;
}

static ffl_result ffl__frame_draw(ffl_renderer *renderer, const ffl__frame *frame)
{
    const ffl__draw_list *list = frame->list;
    if (list->cards.count > 0)
        FFL__TRY(ffl__mirror_update(frame->gl, renderer->world, frame->view->time, &renderer->mirror));
    ffl__shimmer_pass_draw(frame, &renderer->shimmer);
    if (list->cards.count > 0)
        ffl__flame_pass_draw(frame, &renderer->mirror, &renderer->flames);
    renderer->stats.fires = list->fire_count;
    renderer->stats.quads = (uint32_t)list->cards.count;
    renderer->stats.shimmers = (uint32_t)list->shimmers.count;
    return FFL_OK;
}

ffl_result ffl_draw(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    memset(&renderer->stats, 0, sizeof renderer->stats);
    ffl__frame frame;
    ffl_result result = ffl__frame_begin(renderer, view, false, &frame);
    if (result == FFL_OK && renderer->list.cards.count + renderer->list.shimmers.count > 0) {
        ffl__state host_state;
        ffl__frame_take_state(renderer, &frame, &host_state);
        result = ffl__frame_draw(renderer, &frame);
        ffl__state_restore(frame.gl, &host_state);
    }
    renderer->shimmer.scene.held = false;
    return result;
}

ffl_draw_stats ffl_renderer_stats(const ffl_renderer *renderer)
{
    const ffl_draw_stats nothing = {0, 0, 0, 0, 0};
    return renderer ? renderer->stats : nothing;
}
