/* Sets the distances at which flames lose detail, and parts the bricks into near and far. */
#include "view/card_list.h"

#include "view/impostors.h"

#define FFL__OUTLINE_FROM_PIXELS 24.0f /* of a flame's height */
#define FFL__IMPOSTOR_BELOW_PIXELS 26.0f
#define FFL__MERGE_BELOW_PIXELS 5.0f /* of a node */
/* Of a texel: two at half the resolution, which can hold both its edges. */
#define FFL__COARSE_FROM_PIXELS 4.0f
/* Parallel rays are ordered from this far behind the eye, where distance is all but depth. */
#define FFL__ORTHOGRAPHIC_SETBACK 1024.0f

static ffl__entry_rules ffl__rules_for(const ffl__frame *frame, float setback)
{
    const ffl__camera *camera = &frame->camera;
    const ffl_view *view = frame->view;
    const ffl__device *device = &frame->setup->device;
    const float focal = ffl__frame_focal(frame) * (camera->orthographic ? setback : 1);
    /* In quarter octaves, so that a zoom or a jitter does not make the far bricks over each frame. */
    const float stepped =
        exp2f(floorf(4 * log2f(ffl__max(focal * ffl__mix(0.25f, 1, frame->detail), 1e-3f)) + 0.5f) / 4);
    ffl__entry_rules rules;
    memset(&rules, 0, sizeof rules);
    rules.eye[0] = camera->eye[0] - (double)setback * (double)camera->forward.x;
    rules.eye[1] = camera->eye[1] - (double)setback * (double)camera->forward.y;
    rules.eye[2] = camera->eye[2] - (double)setback * (double)camera->forward.z;
    rules.camera = camera->orthographic ? NULL : camera;
    if (view->quality != FFL_QUALITY_LOWEST)
        rules.outline_within = view->untuned ? FLT_MAX : stepped / FFL__OUTLINE_FROM_PIXELS;
    rules.impostor_beyond = stepped / FFL__IMPOSTOR_BELOW_PIXELS;
    rules.merge_beyond = stepped / FFL__MERGE_BELOW_PIXELS;
    if (!view->untuned && !view->cutout && device->float_targets)
        rules.impostor_slots =
            (uint32_t)ffl__min_int(device->max_image_size / FFL__IMPOSTOR_HEIGHT, FFL__IMPOSTOR_SLOTS);
    rules.coarse_within = focal / FFL__COARSE_FROM_PIXELS;
    rules.screens =
        !view->untuned && !view->cutout && !camera->orthographic && !(frame->parts_off & FFL_PART_FLAME);
    rules.always_posed = view->untuned;
    rules.exact_order = view->untuned || camera->orthographic;
    rules.varies = ffl__frame_varies(frame);
    rules.layer = view->layer;
    return rules;
}

ffl_result ffl__card_list_build(const ffl__frame *frame, const ffl__cull *cull, ffl__card_list *list)
{
    const ffl_world *world = frame->world;
    const uint32_t parts = frame->view->cutout ? FFL_PART_FLAME : FFL_PART_FLAME | FFL_PART_HALO;
    ffl__entries_begin(&list->near_cards);
    list->far_bricks.count = 0;
    list->has_near_crowd = false;
    list->setback = frame->camera.orthographic ? FFL__ORTHOGRAPHIC_SETBACK : 0;
    list->rules = ffl__rules_for(frame, list->setback);
    FFL__TRY(ffl__array_reserve(&world->hooks, &list->far_bricks, cull->flames.count, sizeof(ffl__ranked)));
    /* Along any ray the gap to a brick only grows, so it orders bricks whose fires stay within them. */
    for (size_t i = 0; i < cull->flames.count && (~frame->parts_off & parts); i++) {
        const ffl__seen_brick seen = ffl__seen_at(&cull->flames, i);
        const ffl__brick *brick = ffl__brick_at(world, seen.index);
        const float gap_squared =
            list->setback > 0 ? ffl__gap_squared(ffl__brick_box(brick, FFL__BRICK_SIDE, list->rules.eye))
                              : seen.gap_squared;
        const ffl__ranked ranked = {~ffl__sortable(gap_squared), seen.index};
        if (!frame->view->untuned && gap_squared >= FFL__NEAR_GAP * FFL__NEAR_GAP) {
            ((ffl__ranked *)list->far_bricks.items)[list->far_bricks.count++] = ranked;
            continue;
        }
        FFL__TRY(ffl__entries_add_brick(world, brick, NULL, 0, &list->rules, &list->near_cards));
        list->has_near_crowd = list->has_near_crowd || ffl__is_crowded(brick);
    }
    FFL__TRY(
        ffl__entries_finish(&world->hooks, &list->near_cards, &frame->commands->frame_rows, &list->near_run));
    return ffl__sort_ranked(&world->hooks, &list->far_bricks);
}

void ffl__card_list_release(const ffl_hooks *hooks, ffl__card_list *list)
{
    ffl__entries_release(hooks, &list->near_cards);
    ffl__array_release(hooks, &list->far_bricks);
}
