#include "render/renderer.h"

#define FFL__SHIMMER_RANGE 24.0f /* nodes */
#define FFL__DRIFT_RANGE                                                                                     \
    48.0f /* nodes: smoke and embers from a fire this near may be in view when it is not */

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
                                       !view->cutout,
                                       view->untuned,
                                       view->layer,
                                       first_person};
    return ffl__draw_list_build(frame->world, &request, &frame->renderer->list);
}

static void ffl__note_brick(void *user, uint32_t brick)
{
    (void)brick;
    *(bool *)user = true;
}

static bool ffl__may_show_fire(const ffl__frame *frame)
{
    bool found = frame->list->bricks_seen > 0;
    if (!found)
        ffl__bricks_near(frame->world, frame->camera.eye, FFL__DRIFT_RANGE, ffl__note_brick, &found);
    return found;
}

ffl_result ffl_capture_opaque(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl__frame frame;
    renderer->scene.held = false;
    ffl__surfaces_stop(&renderer->gl, &renderer->surfaces);
    FFL__TRY(ffl__frame_begin(renderer, view, &frame));
    if (ffl__frame_is_empty(&frame))
        return FFL_OK;
    FFL__TRY(ffl__frame_list(&frame, false));
    const bool records = renderer->surfaces.start.id && ffl__may_show_fire(&frame);
    if (renderer->list.shimmers.count == 0 && !records)
        return FFL_OK;
    ffl__state host_state;
    ffl__frame_take_state(&frame, &host_state);
    ffl__gl_label_begin(frame.gl, "fireflame: capture");
    ffl__scene_copy_hold(&frame, ffl__shimmer_region(&frame), &renderer->scene);
    const ffl_result result = records ? ffl__surfaces_start(&frame, &renderer->surfaces) : FFL_OK;
    frame.gl->PopDebugGroup();
    ffl__frame_give_state(&frame, &host_state);
    renderer->scene.has_whole_depth = false;
    return result;
}

static void ffl__draw_reduced(const ffl__frame *frame, size_t end)
{
    ffl_renderer *renderer = frame->renderer;
    const ffl__frame inner = ffl__reduced_enter(frame, &renderer->reduced);
    renderer->stats.reduced_quads = (uint32_t)(end - renderer->flames.near_cards_drawn);
    ffl__flame_pass_draw_until(&inner, &renderer->flames, 0, end);
    (void)ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_COPIES);
    ffl__reduced_enlarge(frame, &renderer->reduced);
}

void ffl__frame_draw_flames_beyond(const ffl__frame *frame, float distance)
{
    ffl_renderer *renderer = frame->renderer;
    const ffl__draw_list *list = frame->list;
    const size_t all = list->near_cards.ranked.count;
    const size_t end = distance < 0 ? all : ffl__entries_beyond(&list->near_cards, distance + list->setback);
    const size_t bricks = end > 0 || distance < 0 ? list->far_bricks.count
                                                  : ffl__far_bricks_beyond(list, distance + list->setback);
    /* The reduced target is used once: for the first run that takes in most of what it can draw. */
    size_t coarse = ffl__entries_beyond(&list->near_cards, list->near_cards.coarse.within);
    coarse = coarse > renderer->flames.near_cards_drawn ? coarse : renderer->flames.near_cards_drawn;
    const bool reduces = renderer->reduced.is_waiting && end >= coarse && 2 * (end - coarse) >= all - coarse;
    const ffl__timed before = ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_FLAMES);
    ffl__frame_reset_state(frame);
    ffl__flame_pass_draw_until(frame, &renderer->flames, bricks, reduces ? coarse : end);
    if (reduces)
        ffl__draw_reduced(frame, end);
    ffl__frame_reset_state(frame);
    (void)ffl__timer_mark(frame->gl, &renderer->timer, before);
}

static void ffl__draw_stage(const ffl__frame *frame, const uint32_t stages[FFL__PASS_COUNT], ffl__stage stage)
{
    static const char *const labels[FFL__PASS_COUNT] = {"effects", "manes"};
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (!(stages[i] >> stage & 1U))
            continue;
        (void)ffl__timer_mark(frame->gl, &frame->renderer->timer, (ffl__timed)i);
        ffl__gl_label_begin(frame->gl, labels[i]);
        ffl__frame_reset_state(frame);
        frame->renderer->passes[i].draw(frame, frame->renderer->pass_states[i], stage);
        frame->gl->PopDebugGroup();
    }
}

static void ffl__draw_passes(ffl__frame *frame, const uint32_t stages[FFL__PASS_COUNT])
{
    ffl_renderer *renderer = frame->renderer;
    if (renderer->surfaces.recording &&
        ffl__scene_copy_serves(frame, renderer->scene.region, &renderer->scene))
        ffl__surfaces_bring_back_opaque_depth(frame, &renderer->surfaces);
    const bool reduces = ffl__reduced_pays(frame);
    if (reduces)
        ffl__reduced_prepare(frame, &renderer->scene, &renderer->reduced);
    (void)ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_SHIMMER);
    if (reduces)
        ffl__reduced_shimmer(frame, &renderer->scene, &renderer->shimmer, &renderer->reduced);
    else
        ffl__shimmer_pass_draw(frame, &renderer->scene, &renderer->shimmer);

    ffl__draw_stage(frame, stages, FFL__STAGE_UNDER);
    ffl__draw_stage(frame, stages, FFL__STAGE_AMONG);
    ffl__frame_draw_flames_beyond(frame, -1);
    ffl__draw_stage(frame, stages, FFL__STAGE_OVER);
    if (frame->has_surfaces) {
        (void)ffl__timer_mark(frame->gl, &renderer->timer, FFL__TIMED_COPIES);
        ffl__surfaces_bring_back_host_depth(frame, &renderer->surfaces);
    }

    renderer->stats.shimmers = (uint32_t)frame->list->shimmers.count;
}

static ffl_result ffl__frame_draw(ffl__frame *frame)
{
    ffl_renderer *renderer = frame->renderer;
    const ffl__draw_list *list = frame->list;
    renderer->stats.detail = frame->detail;
    FFL__TRY(ffl__frame_list(frame, true));
    uint32_t stages[FFL__PASS_COUNT] = {0};
    size_t work = list->near_cards.ranked.count + list->far_bricks.count + list->shimmers.count;
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (renderer->pass_states[i])
            FFL__TRY(renderer->passes[i].list(frame, renderer->pass_states[i], &stages[i]));
        work += stages[i];
    }
    if (work == 0) {
        ffl__timer_idle(frame->view->gpu_budget_ms, &renderer->timer);
        return FFL_OK;
    }
    ffl__state host_state;
    ffl__frame_take_state(frame, &host_state);
    ffl__gl_label_begin(frame->gl, "fireflame");
    if (frame->view->measure_gpu || frame->view->gpu_budget_ms > 0)
        ffl__timer_begin(frame->gl, frame->view->gpu_budget_ms, &renderer->timer);
    const ffl_result result = ffl__flame_pass_prepare(frame, &renderer->flames);
    if (result == FFL_OK)
        ffl__draw_passes(frame, stages);
    ffl__timer_end(frame->gl, &renderer->timer);
    frame->gl->PopDebugGroup();
    ffl__frame_give_state(frame, &host_state);
    return result;
}

ffl_result ffl_draw(ffl_renderer *renderer, const ffl_view *view)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    memset(&renderer->stats, 0, sizeof renderer->stats);
    ffl__timer_poll(&renderer->gl, &renderer->timer);
    ffl__frame frame;
    ffl_result result = ffl__frame_begin(renderer, view, &frame);
    if (result == FFL_OK && !ffl__frame_is_empty(&frame))
        result = ffl__frame_draw(&frame);
    renderer->scene.held = renderer->scene.has_whole_depth = false;
    ffl__surfaces_stop(&renderer->gl, &renderer->surfaces);
    return result;
}
