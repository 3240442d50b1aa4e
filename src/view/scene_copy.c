/* Copies no more than is asked for, and the depth only once. */
#include "view/scene_copy.h"

static bool ffl__rect_holds(ffl_rect outer, ffl_rect inner)
{
    return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

void ffl__scene_capture(const ffl__frame *frame, ffl_rect region, bool whole_depth, ffl__scene_copy *scene)
{
    const ffl__target *target = &frame->target;
    const bool has_color = !ffl__rect_is_empty(region);
    scene->captured_region = region;
    if (target->depth_format && (has_color || whole_depth))
        scene->captured.depth = ffl__frame_scratch(frame, FFL__CAPTURED_DEPTH, target->depth_format, 0);
    if (has_color) {
        scene->captured.color = ffl__frame_scratch(frame, FFL__SCENE_COLOR, target->color_format, 0);
        ffl__frame_copy(
            frame, FFL__HOST,
            ffl__attach(scene->captured.color, whole_depth ? (uint32_t)FFL__NO_IMAGE : scene->captured.depth),
            region);
    }
    if (whole_depth && scene->captured.depth)
        ffl__frame_copy(frame, FFL__HOST, ffl__attach(FFL__NO_IMAGE, scene->captured.depth),
                        ffl__frame_viewport(frame));
}

bool ffl__scene_is_captured(const ffl__scene_copy *scene, ffl_rect region)
{
    return scene->captured.color && ffl__rect_holds(scene->captured_region, region);
}

ffl__attachments ffl__scene_take(const ffl__frame *frame, ffl_rect region, bool with_color, bool with_depth,
                                 ffl__scene_copy *scene)
{
    const ffl__target *target = &frame->target;
    ffl__attachments images = ffl__attach(FFL__NO_IMAGE, FFL__NO_IMAGE);
    if (with_color)
        images.color = ffl__frame_scratch(frame, FFL__SCENE_COLOR, target->color_format, 0);
    if (with_depth && target->depth_format)
        images.depth = ffl__frame_scratch(frame, FFL__SCENE_DEPTH, target->depth_format, 0);
    ffl__attachments missing = images;
    if (ffl__rect_holds(scene->depth_region, region))
        missing.depth = FFL__NO_IMAGE;
    if (missing.depth)
        scene->depth_region = region;
    if (missing.color || missing.depth)
        ffl__frame_copy(frame, FFL__HOST, missing, region);
    return images;
}
