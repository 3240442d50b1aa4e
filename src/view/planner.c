/* The order of a view's steps: cull, list each kind, upload, shimmer, and then everything by depth. */
#include "view/planner.h"

#include "blaze/upkeep.h"
#include "view/blaze_list.h"
#include "view/entity_flames.h"

#define FFL__FIRES_WORTH_A_TRIM 2048

void ffl__planner_start(const ffl_world *world, const ffl__setup *setup, ffl__planner *planner)
{
    planner->world = world;
    planner->setup = *setup;
    planner->commands.hooks = &world->hooks;
}

void ffl__planner_forget(ffl__planner *planner)
{
    const ffl_hooks *hooks = &planner->world->hooks;
    ffl__commands *commands = &planner->commands;
    for (uint32_t i = 0; i < commands->images.count; i++)
        memset(ffl__image_at(commands, i), 0, sizeof(ffl__image));
    commands->list.count = 0;
    commands->scratch_size[0] = commands->scratch_size[1] = 0;
    ffl__gpu_copy_release(hooks, &planner->gpu_copy);
    ffl__impostors_release(hooks, &planner->impostors);
    ffl__light_atlases_release(hooks, planner->light_atlases);
    ffl__release(hooks, planner->meshes.sent.items);
    memset(&planner->meshes, 0, sizeof planner->meshes);
    for (int i = 0; i < FFL__MOST_VIEWS; i++)
        ffl__far_cache_forget(&planner->views.known[i].far_cache);
    planner->capture.is_held = false;
}

static void ffl__lists_release(const ffl_hooks *hooks, ffl__lists *lists)
{
    ffl__cull_release(hooks, &lists->cull);
    ffl__ranks_release(hooks, &lists->ranks);
    ffl__shimmer_list_release(hooks, &lists->shimmers);
    ffl__card_list_release(hooks, &lists->cards);
    ffl__far_cards_release(hooks, &lists->far_cards);
    ffl__effects_list_release(hooks, &lists->effects);
    ffl__mane_list_release(hooks, &lists->manes);
    ffl__sprites_release(hooks, &lists->sprites);
    ffl__release(hooks, lists->order.spans.items);
    memset(lists, 0, sizeof *lists);
}

void ffl__planner_release(ffl__planner *planner)
{
    const ffl_hooks *hooks = &planner->world->hooks;
    ffl__planner_forget(planner);
    ffl__commands_release(&planner->commands);
    ffl__views_release(hooks, &planner->views);
    ffl__lists_release(hooks, &planner->lists);
}

/* Once most of a large fire has gone, so does the room that it took. */
static void ffl__planner_trim(ffl__planner *planner)
{
    const ffl_hooks *hooks = &planner->world->hooks;
    const uint32_t fires = planner->world->fires.live_count;
    planner->most_fires = fires > planner->most_fires ? fires : planner->most_fires;
    if (planner->most_fires < 4 * fires + FFL__FIRES_WORTH_A_TRIM || planner->capture.is_held)
        return;
    planner->most_fires = fires;
    ffl__lists_release(hooks, &planner->lists);
    ffl__views_release(hooks, &planner->views);
    ffl__array_release(hooks, &planner->commands.frame_rows);
    const ffl__staged none = {0, 0};
    for (uint32_t i = 0; i < FFL__MOST_VIEWS; i++) {
        if (planner->views.known[i].far_cache.capacity > 0)
            ffl__add_new_table(&planner->commands, FFL__FIRST_FAR_TABLE + i, 0, none);
        ffl__far_cache_forget(&planner->views.known[i].far_cache);
    }
}

ffl_result ffl__plan_begin(ffl__planner *planner, const ffl_view *view, const ffl__target *target,
                           ffl_draw_stats *stats, ffl__frame *frame)
{
    ffl__commands_begin(&planner->commands);
    ffl__commands_label(&planner->commands, "uploads", FFL__COPIES_TIMER);
    memset(frame, 0, sizeof *frame);
    frame->world = planner->world;
    frame->view = view;
    frame->setup = &planner->setup;
    frame->commands = &planner->commands;
    frame->stats = stats;
    /* A host's division by an empty target's size has spoilt its camera. */
    return ffl__rect_is_empty(target->pixels) ? FFL_OK : ffl__frame_aim(target, frame);
}

ffl_result ffl__plan_end(ffl__planner *planner, ffl_result result)
{
    if (!ffl__commands_note(&planner->commands, result))
        ffl__planner_forget(planner);
    return planner->commands.result;
}

ffl_result ffl__plan_uploads(ffl__planner *planner)
{
    ffl__commands_begin(&planner->commands);
    ffl__commands_label(&planner->commands, "uploads", FFL__COPIES_TIMER);
    return ffl__plan_end(planner, ffl__gpu_copy_update_art(planner->world, &planner->setup,
                                                           &planner->commands, &planner->gpu_copy));
}

/* For a list that wants only the view's eye, which no target changes. */
static ffl_result ffl__plan_begin_at_eye(ffl__planner *planner, const ffl_view *view, ffl__frame *frame)
{
    ffl__target any;
    memset(&any, 0, sizeof any);
    any.pixels.width = any.pixels.height = 1;
    return ffl__plan_begin(planner, view, &any, &planner->stats, frame);
}

ffl_result ffl__plan_light_backlog(ffl__planner *planner, const ffl_view *view)
{
    ffl__frame frame;
    FFL__TRY(ffl__plan_begin_at_eye(planner, view, &frame));
    return ffl__plan_end(planner, ffl__light_atlas_send_backlog(&frame, planner->light_atlases));
}

ffl_result ffl__plan_host_light(ffl__planner *planner, const ffl_view *view, ffl__light_inputs *light)
{
    ffl__frame frame;
    FFL__TRY(ffl__plan_begin_at_eye(planner, view, &frame));
    FFL__TRY(ffl__plan_end(planner, ffl__light_atlas_update(&frame, planner->light_atlases, light)));
    const double node_size = view->node_size > 0 ? (double)view->node_size : 1;
    light->settings.scale = (float)(1 / node_size);
    for (int axis = 0; axis < 3; axis++)
        light->settings.offset[axis] = (float)((double)light->settings.offset[axis] - frame.camera.eye[axis] +
                                               view->origin[axis] / node_size);
    return FFL_OK;
}

static ffl__known_view *ffl__find_view(ffl__planner *planner, ffl__frame *frame)
{
    ffl__known_view *known = ffl__views_find(frame, &planner->views);
    frame->detail = frame->view->gpu_budget_ms > 0 ? 1 - known->shed : 1;
    return known;
}

static ffl_result ffl__cull_and_list_shimmers(ffl__planner *planner, const ffl__frame *frame)
{
    FFL__TRY(ffl__blazes_settle(planner->world));
    FFL__TRY(ffl__cull_bricks(frame, &planner->lists.cull));
    return ffl__shimmer_list_build(frame, &planner->lists.cull, &planner->lists.shimmers);
}

ffl_result ffl__plan_capture(ffl__planner *planner, const ffl_view *view, const ffl__target *target)
{
    ffl__capture *capture = &planner->capture;
    ffl__frame *frame = &capture->frame;
    memset(capture, 0, sizeof *capture);
    capture->view = *view;
    FFL__TRY(ffl__plan_begin(planner, &capture->view, target, &planner->stats, frame));
    if (ffl__rect_is_empty(target->pixels))
        return FFL_OK;
    ffl__planner_trim(planner);
    (void)ffl__find_view(planner, frame);
    FFL__TRY(ffl__cull_and_list_shimmers(planner, frame));
    const bool records = planner->setup.records_surfaces &&
                         planner->lists.cull.flames.count + planner->lists.cull.effects.count > 0;
    if (records)
        FFL__TRY(ffl__surfaces_check(frame));
    capture->is_lit = ffl__frame_has_light_pass(frame);
    if (capture->is_lit) {
        ffl__light_inputs light;
        ffl__scene_copy unlit;
        memset(&unlit, 0, sizeof unlit);
        ffl__frame_stage_view(frame);
        FFL__TRY(ffl__plan_end(planner, ffl__light_atlas_update(frame, planner->light_atlases, &light)));
        ffl__draw_light_pass(frame, &light, &unlit);
    }
    ffl__commands_label(&planner->commands, "capture", FFL__COPIES_TIMER);
    ffl__scene_capture(frame, ffl__shimmer_region(frame, &planner->lists.shimmers), records, &capture->scene);
    if (records)
        ffl__surfaces_start(frame, &capture->scene, &capture->surfaces);
    capture->is_held = true;
    capture->fire_revision = planner->world->fire_revision;
    return ffl__plan_end(planner, FFL_OK);
}

static bool ffl__shows_same_scene(const ffl__frame *a, const ffl__frame *b)
{
    bool same = a->target.id == b->target.id && a->target.depth_format == b->target.depth_format &&
                a->target.samples == b->target.samples &&
                memcmp(&a->target.pixels, &b->target.pixels, sizeof a->target.pixels) == 0;
    for (int i = 0; i < 16; i++)
        same = same && a->camera.clip_from_eye[i] == b->camera.clip_from_eye[i] &&
               a->camera.eye[i % 3] == b->camera.eye[i % 3];
    return same;
}

/* All else that the culling and the shimmer's list go by. */
static bool ffl__culls_alike(const ffl__frame *a, const ffl__frame *b)
{
    return a->parts_off == b->parts_off && a->camera.range == b->camera.range &&
           a->view->layer == b->view->layer && a->view->quality == b->view->quality &&
           a->view->cutout == b->view->cutout && a->view->untuned == b->view->untuned &&
           a->view->first_person.id == b->view->first_person.id &&
           a->view->draw_distance == b->view->draw_distance;
}

/* Takes over what the capture has for this frame, and drops the rest. */
static ffl_result ffl__continue_capture(ffl__planner *planner, ffl__frame *frame)
{
    ffl__capture *capture = &planner->capture;
    const bool is_same = capture->is_held && ffl__shows_same_scene(frame, &capture->frame);
    capture->is_held = false;
    if (!is_same) {
        memset(&capture->scene, 0, sizeof capture->scene);
        capture->is_lit = false;
        return ffl__cull_and_list_shimmers(planner, frame);
    }
    frame->detail = capture->frame.detail;
    frame->has_surfaces = capture->surfaces.record != FFL__NO_IMAGE;
    if (capture->fire_revision == planner->world->fire_revision && ffl__culls_alike(frame, &capture->frame))
        return FFL_OK;
    return ffl__cull_and_list_shimmers(planner, frame);
}

static uint32_t ffl__far_table(const ffl__planner *planner)
{
    return FFL__FIRST_FAR_TABLE + (uint32_t)(planner->view - planner->views.known);
}

static ffl_result ffl__list_all(ffl__planner *planner, const ffl__frame *frame)
{
    ffl__lists *lists = &planner->lists;
    const ffl__entry_list *near_cards = &lists->cards.near_cards;
    ffl_draw_stats *stats = &planner->stats;
    FFL__TRY(ffl__card_list_build(frame, &lists->cull, &lists->cards));
    FFL__TRY(ffl__far_cards_update(frame, &lists->cards, ffl__far_table(planner), &planner->view->far_cache,
                                   &lists->far_cards));
    stats->fires = near_cards->fire_count + lists->far_cards.fire_count;
    stats->quads = lists->cards.near_run.count + lists->far_cards.card_count;
    stats->shimmers = (uint32_t)lists->shimmers.ranked.count;
    if (lists->far_cards.card_count == 0)
        lists->cards.far_bricks.count = 0;
    FFL__TRY(ffl__effects_list_build(frame, &lists->cull, &lists->ranks, &lists->effects));
    ffl__sprites_begin(&lists->sprites);
    ffl__list_blazes(frame, &lists->sprites);
    ffl__list_screen_flames(frame, &lists->sprites);
    /* Each slab costs many draws, and a wrong order shows less against smoke than against a flame. */
    const int slabs = stats->quads + stats->procedural_flames > 0 ? FFL__MOST_SLABS
                      : stats->smoke_puffs > 0                    ? 2
                                                                  : 1;
    FFL__TRY(ffl__mane_list_build(frame, &lists->cull, &lists->ranks, slabs, &lists->manes, &lists->sprites));
    return ffl__sprites_finish(frame, &lists->sprites);
}

/* What a draw's spans are drawn from. */
typedef struct ffl__span_inputs {
    ffl__card_inputs cards;
    ffl__mane_layer manes;
} ffl__span_inputs;

static ffl_result ffl__upload_all(ffl__planner *planner, const ffl__frame *frame, ffl__span_inputs *inputs)
{
    memset(inputs, 0, sizeof *inputs);
    inputs->manes = ffl__mane_layer_of(frame, &planner->lists.manes, &planner->meshes);
    if (planner->stats.tongues + planner->stats.billows + planner->stats.charred_blocks > 0)
        ffl__noise_update(&planner->commands, &planner->meshes);
    if (planner->lists.manes.order.count > 0)
        FFL__TRY(ffl__mane_meshes_update(planner->world, &planner->commands, &planner->meshes));
    if (planner->stats.quads == 0)
        return FFL_OK;
    ffl__gpu_copy_update_models(frame, &planner->gpu_copy);
    inputs->cards.atlas = &planner->gpu_copy.atlas;
    inputs->cards.first_material = ffl__gpu_copy_list_materials(frame, &planner->gpu_copy);
    ffl__commands_label(&planner->commands, "impostors", FFL__COPIES_TIMER);
    ffl__impostor_use impostors = planner->lists.far_cards.impostors;
    ffl__impostor_use_add(&impostors, planner->lists.cards.near_cards.impostors);
    FFL__TRY(ffl__impostors_update(frame, impostors, &planner->impostors, &inputs->cards));
    ffl__card_inputs_stage(frame, &inputs->cards);
    return FFL_OK;
}

static void ffl__draw_span(ffl__planner *planner, const ffl__frame *frame, const ffl__span_inputs *inputs,
                           ffl__span span)
{
    ffl__entry_run near_run = planner->lists.cards.near_run;
    near_run.first += span.first;
    near_run.count = span.end - span.first;
    ffl__commands_label(&planner->commands, "flames", FFL__FLAMES_TIMER);
    switch (span.kind) {
    case FFL__FAR_BRICKS:
        ffl__draw_cards(frame, &inputs->cards, ffl__far_table(planner),
                        (const ffl__entry_run *)planner->lists.far_cards.runs.items + span.first,
                        span.end - span.first);
        break;
    case FFL__NEAR_CARDS:
        ffl__draw_cards(frame, &inputs->cards, FFL__FRAME_TABLE, &near_run, 1);
        break;
    case FFL__SCORCHES:
    case FFL__BILLOWS:
    case FFL__TONGUES_AND_SPARKS:
        ffl__draw_sprites(frame, &planner->lists.sprites,
                          span.kind == FFL__SCORCHES  ? FFL__SCORCH_SPRITES
                          : span.kind == FFL__BILLOWS ? FFL__BILLOW_SPRITES
                                                      : FFL__TONGUE_SPRITES,
                          ffl__sprites_call(frame, &planner->effect_inputs, planner->meshes.default_pattern),
                          span.first, span.end);
        break;
    case FFL__MANE_SLABS:
        for (uint32_t slab = span.first; slab < span.end; slab++)
            ffl__draw_mane_slab(&inputs->manes, slab, &planner->capture.scene);
        break;
    default:
        ffl__draw_effects(frame, &planner->effect_inputs,
                          span.kind == FFL__BEDS     ? FFL__EFFECT_BED
                          : span.kind == FFL__SMOKE  ? FFL__EFFECT_SMOKE
                          : span.kind == FFL__EMBERS ? FFL__EFFECT_EMBER
                                                     : FFL__EFFECT_FLAME,
                          span.first, span.end);
    }
}

static void ffl__draw_screen_flames(const ffl__planner *planner, const ffl__frame *frame)
{
    const uint32_t count = ffl__sprite_count(&planner->lists.sprites, FFL__SCREEN_SPRITES);
    if (count == 0)
        return;
    const ffl__frame flat = ffl__frame_of_screen(frame);
    ffl__draw_call call = ffl__sprites_call(&flat, &planner->effect_inputs, planner->meshes.default_pattern);
    call.pipeline.depth_test = FFL__TEST_OFF;
    ffl__draw_sprites(&flat, &planner->lists.sprites, FFL__SCREEN_SPRITES, call, 0, count);
}

static ffl_result ffl__draw_all(ffl__planner *planner, const ffl__frame *frame)
{
    ffl__lists *lists = &planner->lists;
    const ffl__sorted_lists sorted = {&lists->cards, &lists->effects, &lists->manes, &lists->sprites};
    const ffl__order *order = &lists->order;
    ffl__scene_copy *scene = &planner->capture.scene;
    ffl__span_inputs inputs;
    ffl__half_res half;
    ffl__half_res_reach(frame, &lists->cards, &lists->shimmers, &half);
    FFL__TRY(ffl__order_build(&planner->world->hooks, &sorted, half.depth, half.far_bricks, &lists->order));
    if (order->spans.count + lists->shimmers.ranked.count + planner->stats.tongues == 0)
        return FFL_OK;
    ffl__half_res_choose(frame, order, (const ffl__entry_run *)lists->far_cards.runs.items, &half);
    FFL__TRY(ffl__upload_all(planner, frame, &inputs));

    if (frame->has_surfaces)
        ffl__surfaces_remove_depth(frame, scene, &planner->capture.surfaces);
    ffl__effects_prepare(frame, &lists->effects, scene, &planner->effect_inputs);
    if (ffl__rect_is_empty(half.region))
        ffl__draw_shimmer(frame, &lists->shimmers, scene);
    else
        ffl__half_res_begin(frame, &lists->shimmers, scene, &half);
    ffl__span_inputs halved = inputs;
    if (half.end > 0)
        ffl__card_inputs_stage(&half.frame, &halved.cards);
    for (size_t i = 0; i < order->spans.count; i++) {
        const bool is_halved = i >= half.first && i < half.end;
        ffl__draw_span(planner, is_halved ? &half.frame : frame, is_halved ? &halved : &inputs,
                       ffl__span_at(order, i));
        if (i + 1 == half.end)
            ffl__half_res_enlarge(frame, &half);
    }
    ffl__draw_screen_flames(planner, frame);
    if (frame->has_surfaces)
        ffl__surfaces_restore_depth(frame, &planner->capture.surfaces);
    return FFL_OK;
}

/* The pass, unless the capture has had it, and what the smoke is lit by. */
static ffl_result ffl__light_all(ffl__planner *planner, const ffl__frame *frame)
{
    ffl__light_inputs *light = &planner->effect_inputs.light;
    const bool has_pass = ffl__frame_has_light_pass(frame) && !planner->capture.is_lit;
    const bool lights_smoke =
        planner->world->firelight && !(frame->parts_off & FFL_PART_LIGHT) && planner->stats.smoke_puffs > 0;
    memset(light, 0, sizeof *light);
    /* With no atlas, every point must be out of reach: an unbound image holds anything. */
    light->settings.eye[0] = light->settings.over_reach_squared = 2;
    if (has_pass || lights_smoke)
        FFL__TRY(ffl__light_atlas_update(frame, planner->light_atlases, light));
    if (has_pass)
        ffl__draw_light_pass(frame, light, &planner->capture.scene);
    return FFL_OK;
}

static ffl_result ffl__plan_frame(ffl__planner *planner, ffl__frame *frame)
{
    ffl__planner_trim(planner);
    planner->view = ffl__find_view(planner, frame);
    FFL__TRY(ffl__continue_capture(planner, frame));
    planner->stats.detail = frame->detail;
    ffl__frame_stage_view(frame);
    FFL__TRY(
        ffl__gpu_copy_update_art(planner->world, &planner->setup, &planner->commands, &planner->gpu_copy));
    FFL__TRY(ffl__list_all(planner, frame));
    FFL__TRY(ffl__light_all(planner, frame));
    return ffl__draw_all(planner, frame);
}

ffl_result ffl__plan_draw(ffl__planner *planner, const ffl_view *view, const ffl__target *target)
{
    ffl__frame frame;
    memset(&planner->stats, 0, sizeof planner->stats);
    FFL__TRY(ffl__plan_begin(planner, view, target, &planner->stats, &frame));
    return ffl__rect_is_empty(target->pixels) ? FFL_OK
                                              : ffl__plan_end(planner, ffl__plan_frame(planner, &frame));
}
