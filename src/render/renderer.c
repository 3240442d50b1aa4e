#include "render/renderer.h"

#define FFL__SHIMMER_RANGE 24.0f /* nodes */

static ffl_result ffl__renderer_create_passes(ffl_renderer *renderer, const ffl_renderer_desc *desc)
{
    const ffl_hooks *hooks = &renderer->world->hooks;
    const ffl__setup setup = {hooks, &renderer->gl, desc->custom_fog.glsl, desc->parts_off, desc->surfaces};
    FFL__TRY(ffl__flame_pass_create(&setup, &renderer->flames));
    FFL__TRY(ffl__shimmer_pass_create(&setup, &renderer->shimmer));
    renderer->passes[FFL__PASS_EFFECTS] = ffl__effects_pass_hooks();
    renderer->passes[FFL__PASS_MANE] = ffl__mane_pass_hooks();
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (!renderer->passes[i].create)
            continue;
        renderer->pass_states[i] = ffl__allocate(hooks, 1, renderer->passes[i].state_size);
        if (!renderer->pass_states[i])
            return FFL_ERROR_OUT_OF_MEMORY;
        FFL__TRY(renderer->passes[i].create(&setup, renderer->pass_states[i]));
    }
    return FFL_OK;
}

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
    renderer->parts_off = desc->parts_off;
    gl.CreateVertexArrays(1, &renderer->vertex_array);
    const ffl_result result = ffl__renderer_create_passes(renderer, desc);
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
    const ffl__gl *gl = &renderer->gl;
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (renderer->pass_states[i])
            renderer->passes[i].destroy(hooks, gl, renderer->pass_states[i]);
        ffl__release(hooks, renderer->pass_states[i]);
    }
    gl->DeleteVertexArrays(1, &renderer->vertex_array);
    ffl__flame_pass_destroy(hooks, gl, &renderer->flames);
    ffl__shimmer_pass_destroy(gl, &renderer->shimmer);
    ffl__scene_copy_destroy(gl, &renderer->scene);
    ffl__draw_list_release(hooks, &renderer->list);
    ffl__release(hooks, renderer);
}

static float ffl__shimmer_range(const ffl__frame *frame)
{
    const ffl_view *view = frame->view;
    if (view->cutout || (frame->parts_off & FFL_PART_SHIMMER) || view->quality >= FFL_QUALITY_LOW)
        return 0;
    const float shed = ffl__clamp(2 * frame->detail - 1, 0, 1); /* the first to go */
    return shed * (view->quality == FFL_QUALITY_MEDIUM ? FFL__SHIMMER_RANGE / 2 : FFL__SHIMMER_RANGE);
}

static ffl_result ffl__frame_list(const ffl__frame *frame, bool with_cards)
{
    const ffl_view *view = frame->view;
    const uint32_t card_parts = view->cutout ? FFL_PART_FLAME : FFL_PART_FLAME | FFL_PART_HALO;
    uint32_t first_person = FFL__NONE;
    if (ffl__pool_find(NULL, &frame->world->fires, view->first_person.id, "fire", &first_person) != FFL_OK)
        first_person = FFL__NONE;
    const ffl__draw_request request = {&frame->camera,
                                       (float)frame->target.viewport[3],
                                       frame->detail,
                                       ffl__shimmer_range(frame),
                                       with_cards && (frame->parts_off & card_parts) != card_parts,
                                       view->quality != FFL_QUALITY_LOWEST,
                                       view->untuned,
                                       view->layer,
                                       first_person};
    return ffl__draw_list_build(frame->world, &request, &frame->renderer->list);
}

ffl_result ffl_capture_opaque(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl__frame frame;
    renderer->scene.held = false;
    FFL__TRY(ffl__frame_begin(renderer, view, &frame));
    if (ffl__frame_is_empty(&frame))
        return FFL_OK;
    FFL__TRY(ffl__frame_list(&frame, false));
    if (renderer->list.shimmers.count == 0)
        return FFL_OK;
    ffl__state host_state;
    ffl__frame_take_state(&frame, &host_state);
    ffl__scene_copy_hold(&frame, ffl__shimmer_region(&frame), &renderer->scene);
    ffl__frame_give_state(&frame, &host_state);
    return FFL_OK;
}

static void ffl__draw_stage(const ffl__frame *frame, const uint32_t stages[FFL__PASS_COUNT], ffl__stage stage)
{
    static const char *const labels[FFL__PASS_COUNT] = {"effects", "manes"};
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (!(stages[i] >> stage & 1U))
            continue;
        ffl__gl_label_begin(frame->gl, labels[i]);
        ffl__frame_reset_state(frame);
        frame->renderer->passes[i].draw(frame, frame->renderer->pass_states[i], stage);
        frame->gl->PopDebugGroup();
    }
}

static ffl_result ffl__frame_draw(const ffl__frame *frame)
{
    ffl_renderer *renderer = frame->renderer;
    const ffl__draw_list *list = frame->list;
    FFL__TRY(ffl__frame_list(frame, true));
    uint32_t stages[FFL__PASS_COUNT] = {0};
    size_t work = list->near_cards.ranked.count + list->far_bricks.count + list->shimmers.count;
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (renderer->pass_states[i])
            FFL__TRY(renderer->passes[i].list(frame, renderer->pass_states[i], &stages[i]));
        work += stages[i];
    }
    if (work == 0)
        return FFL_OK;
    ffl__state host_state;
    ffl__frame_take_state(frame, &host_state);
    ffl__gl_label_begin(frame->gl, "fireflame");
    const ffl_result result = ffl__flame_pass_prepare(frame, &renderer->flames);
    if (result == FFL_OK) {
        ffl__shimmer_pass_draw(frame, &renderer->scene, &renderer->shimmer);
        ffl__draw_stage(frame, stages, FFL__STAGE_UNDER);
        ffl__draw_stage(frame, stages, FFL__STAGE_AMONG);
        ffl__frame_draw_flames_beyond(frame, -1);
        ffl__draw_stage(frame, stages, FFL__STAGE_OVER);
        renderer->stats.shimmers = (uint32_t)list->shimmers.count;
    }
    frame->gl->PopDebugGroup();
    ffl__frame_give_state(frame, &host_state);
    return result;
}

ffl_result ffl_draw(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    memset(&renderer->stats, 0, sizeof renderer->stats);
    ffl__frame frame;
    ffl_result result = ffl__frame_begin(renderer, view, &frame);
    if (result == FFL_OK && !ffl__frame_is_empty(&frame))
        result = ffl__frame_draw(&frame);
    renderer->scene.held = renderer->scene.has_whole_depth = false;
    return result;
}

ffl_draw_stats ffl_renderer_stats(const ffl_renderer *renderer)
{
    ffl_draw_stats nothing;
    memset(&nothing, 0, sizeof nothing);
    return renderer ? renderer->stats : nothing;
}
