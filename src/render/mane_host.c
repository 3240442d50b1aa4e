/* A mane that the host helps to draw: a short list before each of its parts, and one after the last. */
#include "render/mane_host_api.h"
#include "render/renderer.h"

/* Begins a list that goes on with the open mane. */
static ffl__mane_layer ffl__host_mane_layer(ffl_renderer *renderer)
{
    ffl__planner *planner = &renderer->planner;
    ffl__host_mane *open = &renderer->host_mane;
    ffl__commands_begin(&planner->commands);
    ffl__commands_label(&planner->commands, "manes", FFL__MANES_TIMER);
    ffl__frame_stage_view(&open->frame);
    open->inner.view_settings = open->frame.view_settings;
    return ffl__mane_layer_of(&open->inner, &planner->lists.manes, &planner->meshes);
}

static ffl_result ffl__host_mane_plan(ffl_renderer *renderer, uint32_t index)
{
    ffl__planner *planner = &renderer->planner;
    ffl__host_mane *open = &renderer->host_mane;
    ffl__scene_copy scene;
    memset(&scene, 0, sizeof scene);
    ffl__mane_list_empty(&planner->lists.manes);
    if (ffl__rect_is_empty(open->target.plain.pixels))
        open->frame.pipeline.to = FFL__HOST; /* the host will still draw to it */
    else
        FFL__TRY(ffl__mane_list_one(&open->frame, index, &planner->lists.manes));
    ffl__frame_stage_view(&open->frame);
    if (planner->lists.manes.order.count > 0)
        FFL__TRY(ffl__mane_meshes_update(planner->world, &planner->commands, &planner->meshes));
    ffl__commands_label(&planner->commands, "manes", FFL__MANES_TIMER);
    open->inner = ffl__mane_target_enter(&open->frame, &planner->lists.manes, 0,
                                         planner->lists.manes.order.count, &scene);
    const ffl__mane_layer layer = ffl__mane_layer_of(&open->inner, &planner->lists.manes, &planner->meshes);
    ffl__mane_clear(&layer);
    return FFL_OK;
}

ffl_result ffl_mane_begin(ffl_renderer *renderer, const ffl_view *view, ffl_fire mane)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    ffl_world *world = renderer->world;
    ffl__planner *planner = &renderer->planner;
    ffl__host_mane *open = &renderer->host_mane;
    FFL__REQUIRE(world, view);
    if (open->is_open)
        return FFL__FAIL(&world->hooks, FFL_ERROR_ORDER, "the last ffl_mane_begin has had no ffl_mane_end");
    uint32_t index = 0;
    FFL__TRY(ffl__mane_find(world, mane, &index));
    if (!ffl__mane_at(world, index)->host_parts)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "no part of the mane has host_draws, so ffl_draw draws it");
    open->view = *view;
    open->view.skip_state_restore = false; /* the host draws in between, and needs its own state */
    FFL__TRY(ffl__renderer_aim(renderer, &open->view, &open->target));
    FFL__TRY(ffl__plan_begin(planner, &open->view, &open->target.plain, &open->stats, &open->frame));
    FFL__TRY(ffl__backend_enter(&renderer->backend, &open->target, true));
    open->host_state = renderer->backend.host_state;
    FFL__TRY(ffl__renderer_run(renderer, ffl__plan_end(planner, ffl__host_mane_plan(renderer, index)),
                               &open->view, &open->target, 0));
    open->is_open = true;
    open->mane = mane;
    open->next_part = FFL_MANE_STRIPS;
    return FFL_OK;
}

static ffl_result ffl__host_mane_check(const ffl_renderer *renderer, const char *call)
{
    if (!renderer)
        return FFL_ERROR_INVALID_ARGUMENT;
    if (!renderer->host_mane.is_open)
        return FFL__FAIL(&renderer->world->hooks, FFL_ERROR_ORDER, "%s needs ffl_mane_begin first", call);
    return FFL_OK;
}

/* A list that fails takes the mane's images with it, so nothing more of the mane is drawn. */
static ffl_result ffl__host_mane_run(ffl_renderer *renderer)
{
    ffl__host_mane *open = &renderer->host_mane;
    const ffl_result result =
        ffl__renderer_run(renderer, ffl__plan_end(&renderer->planner, FFL_OK), &open->view, &open->target, 0);
    if (result != FFL_OK) {
        ffl__mane_list_empty(&renderer->planner.lists.manes);
        open->inner.pipeline.to = FFL__HOST;
        open->inner.pipeline.scissor.width = 0;
    }
    return result;
}

ffl_result ffl_mane_select(ffl_renderer *renderer, ffl_mane_part part)
{
    FFL__TRY(ffl__host_mane_check(renderer, "ffl_mane_select"));
    const ffl_world *world = renderer->world;
    ffl__host_mane *open = &renderer->host_mane;
    uint32_t index = 0;
    FFL__TRY(ffl__mane_find(world, open->mane, &index));
    const ffl__mane *mane = ffl__mane_at(world, index);
    if ((uint32_t)part >= FFL_MANE_PARTS || !ffl__host_draws(mane, (int)part))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "the mane has no part %d with host_draws",
                         (int)part);
    if ((int)part < open->next_part)
        return FFL__FAIL(&world->hooks, FFL_ERROR_ORDER,
                         "select the strips, the body and the volume in that order, once each");
    const ffl__mane_layer layer = ffl__host_mane_layer(renderer);
    ffl__draw_mane_parts(&layer, mane, open->next_part, (int)part);
    open->next_part = (int)part + 1;
    FFL__TRY(ffl__host_mane_run(renderer));

    /* The host keeps its program, its textures and all else that the part does not need changed. */
    ffl__pipeline pipeline = ffl__mane_part_call(&layer, 0, part).pipeline;
    pipeline.writes_color = pipeline.writes_color && !(open->frame.parts_off & FFL_PART_FLAME);
    ffl__backend_hand_over(&renderer->backend, &open->target, &pipeline);
    return FFL_OK;
}

ffl_result ffl_mane_end(ffl_renderer *renderer)
{
    FFL__TRY(ffl__host_mane_check(renderer, "ffl_mane_end"));
    ffl__host_mane *open = &renderer->host_mane;
    FFL__TRY(ffl__backend_enter(&renderer->backend, &open->target, true));
    renderer->backend.host_state = open->host_state;
    uint32_t index = 0;
    const ffl_result found = ffl__mane_find(renderer->world, open->mane, &index);
    const ffl__mane_layer layer = ffl__host_mane_layer(renderer);
    if (found == FFL_OK)
        ffl__draw_mane_parts(&layer, ffl__mane_at(renderer->world, index), open->next_part, FFL_MANE_PARTS);
    ffl__mane_target_leave(&open->frame, &open->inner);
    open->is_open = false;
    const ffl_result ran = ffl__host_mane_run(renderer);
    return found != FFL_OK ? found : ran;
}
