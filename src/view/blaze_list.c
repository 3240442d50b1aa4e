/* Walks the patches, and decides which parts each one shows. */
#include "view/blaze_list.h"

#include "blaze/scorches.h"
#include "core/clock.h"
#include "view/blaze_air.h"
#include "view/blaze_flames.h"
#include "view/effects_bounds.h"

#define FFL__CHAR_RANGE 200.0f /* nodes */

static void ffl__list_scorches(const ffl__patch_view *view)
{
    const ffl__blazes *blazes = view->frame->world->blazes;
    const ffl__patch *patch = view->patch;
    const float range = FFL__CHAR_RANGE * view->granted;
    const float shown = view->distance < range ? ffl__smoothstep(range, 0.7f * range, view->distance) : 0;
    if (shown <= 0 || patch->scorches.count == 0)
        return;
    ffl__prefetch(patch->scorches.items, patch->scorches.count * sizeof(ffl__scorch));
    ffl__staged where;
    ffl__scorch_sprite *sprites = (ffl__scorch_sprite *)ffl__rows_extend(
        view->frame->commands, &view->sprites->items[FFL__SCORCH_SPRITES], patch->scorches.count, &where);
    uint32_t corner = 0;
    for (int axis = 0; axis < 3; axis++)
        corner |= ((uint32_t)patch->place[axis] * FFL__BRICK_SIDE & 31U) << (5 * axis);
    for (size_t i = 0; sprites && i < patch->scorches.count; i++) {
        const ffl__scorch *kept = (const ffl__scorch *)patch->scorches.items + i;
        const ffl__scorch now = ffl__scorch_now(blazes, *kept);
        const float first = (kept->is_off_centre ? 1.0f : 0.5f) - FFL__BRICK_SIDE / 2.0f;
        sprites[i].middle =
            ffl__add(view->middle, ffl__vec(first + (float)kept->cell[0], first + (float)kept->cell[1],
                                            first + (float)kept->cell[2]));
        sprites[i].packed = corner | kept->cell[0] | (uint32_t)kept->cell[1] << 5 |
                            (uint32_t)kept->cell[2] << 10 | (uint32_t)kept->faces << 15 |
                            (uint32_t)(int32_t)(63 * shown * now.charred * ffl__scorch_fade(blazes, kept))
                                << 21 |
                            (uint32_t)(int32_t)(31 * shown * now.warmth) << 27;
    }
}

/* The frame's parts_off, with those that go with another, or that its quality sheds. */
static uint32_t ffl__blaze_parts_off(const ffl__frame *frame)
{
    static const uint32_t by_quality[4] = {0, 0, FFL_PART_GLOW,
                                           FFL_PART_GLOW | FFL_PART_COLUMN | FFL_PART_CHAR};
    static const uint32_t goes_with[4][2] = {{FFL_PART_FLAME, FFL_PART_TONGUES},
                                             {FFL_PART_HALO, FFL_PART_GLOW},
                                             {FFL_PART_SMOKE, FFL_PART_COLUMN},
                                             {FFL_PART_EMBERS, FFL_PART_SPARKS}};
    uint32_t off = frame->parts_off | by_quality[frame->view->quality];
    for (int i = 0; i < 4; i++)
        off |= off & goes_with[i][0] ? goes_with[i][1] : 0;
    return frame->target.depth_format ? off : off | FFL_PART_CHAR;
}

void ffl__list_blazes(const ffl__frame *frame, ffl__sprites *sprites)
{
    static const float by_quality[4] = {1, 0.7f, 0.4f, 0.2f};
    const ffl_world *world = frame->world;
    const uint32_t on = ~ffl__blaze_parts_off(frame);
    if (frame->view->cutout || frame->view->layer != 0 || !(on & FFL_PART_BLAZE))
        return;
    ffl__patch_view view;
    view.frame = frame;
    view.sprites = sprites;
    view.minute = ffl__cycle(frame->view->time, 1);
    view.granted = by_quality[frame->view->quality] * ffl__mix(0.2f, 1, frame->detail);
    for (uint32_t i = 0; i < ffl__pool_end(&world->blazes->patches); i++) {
        if (!ffl__pool_live(&world->blazes->patches, i))
            continue;
        double middle[3];
        view.patch = ffl__patch_in_turn(world, i);
        ffl__patch_middle(view.patch, middle);
        view.middle = ffl__from_eye(&frame->camera, middle);
        ffl__bounds bounds = {view.middle, {5, 5, 5}};
        view.distance = ffl__effect_distance(&frame->camera, bounds);
        if (ffl__camera_sees(&frame->camera, bounds)) {
            ffl__prefetch(view.patch->looks, sizeof(ffl__patch) - offsetof(ffl__patch, looks));
            if (on & FFL_PART_CHAR)
                ffl__list_scorches(&view);
        }
        if (on & FFL_PART_COLUMN)
            ffl__list_column(&view);
        if (on & FFL_PART_GLOW && view.patch->shown_body.leads > 0)
            ffl__list_glow(&view);
        bounds.half_size = ffl__scale(bounds.half_size, 1 + 0.6f * view.patch->shown_body.rise);
        if (on & FFL_PART_TONGUES && ffl__camera_sees(&frame->camera, bounds))
            ffl__list_tongues(&view);
        if (on & FFL_PART_SPARKS)
            ffl__list_sparks(&view);
    }
    if (on & FFL_PART_SPARKS)
        ffl__list_bursts(frame, view.granted, sprites);
}
