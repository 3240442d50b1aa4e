/* Where an animation's frames lie in its image. */
#include "art/timing.h"
#include "core/maths.h"

#include <string.h>

#define FFL__MOST_TICKS (INT32_MAX / FFL__TICK_MS)

static ffl_animation ffl__animation_of_type(ffl_animation_type type)
{
    ffl_animation animation;
    memset(&animation, 0, sizeof animation);
    animation.type = type;
    return animation;
}

ffl_animation ffl_vertical_frames(int32_t aspect_w, int32_t aspect_h, float length)
{
    ffl_animation animation = ffl__animation_of_type(FFL_ANIMATION_VERTICAL_FRAMES);
    animation.aspect_w = aspect_w;
    animation.aspect_h = aspect_h;
    animation.length = length;
    return animation;
}

ffl_animation ffl_sheet_2d(int32_t frames_w, int32_t frames_h, float frame_length)
{
    ffl_animation animation = ffl__animation_of_type(FFL_ANIMATION_SHEET_2D);
    animation.frames_w = frames_w;
    animation.frames_h = frames_h;
    animation.frame_length = frame_length;
    return animation;
}

ffl_animation ffl_frame_list(const ffl_frame *frames, int32_t frame_count)
{
    ffl_animation animation = ffl__animation_of_type(FFL_ANIMATION_FRAME_LIST);
    animation.frames = frames;
    animation.frame_count = frame_count;
    return animation;
}

ffl_animation ffl_tick_strip(int32_t frame_ticks, const ffl_tick_frame *order, int32_t frame_count)
{
    ffl_animation animation = ffl__animation_of_type(FFL_ANIMATION_TICK_STRIP);
    animation.frame_ticks = frame_ticks;
    animation.order = order;
    animation.frame_count = frame_count;
    return animation;
}

/* Luanti drops the fraction, keeps the low 16 bits, and takes 0 for 1. */
static ffl_result ffl__set_frame_ms(const ffl_hooks *hooks, float milliseconds, ffl_layout *layout)
{
    if (!ffl__within((double)milliseconds, INT32_MAX))
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "a frame would last %.*g ms; the limit is 24 days",
                         FFL__EXACT(milliseconds));
    layout->frame_ms = ffl__max_int((uint16_t)(int32_t)milliseconds, 1);
    return FFL_OK;
}

static ffl_result ffl__fit_strip(const ffl_animation *strip, int32_t width, int32_t height,
                                 const ffl_hooks *hooks, ffl_layout *layout)
{
    if (strip->aspect_w <= 0 || strip->aspect_h <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "the aspect is %d:%d; both must be above 0",
                         (int)strip->aspect_w, (int)strip->aspect_h);
    /* In float, as Luanti does. The aspect gives only the count: the frames then share all the rows. */
    const float texels_per_unit = (float)width / (float)strip->aspect_w;
    const double least_height = (double)floorf(texels_per_unit * (float)strip->aspect_h);
    if (least_height < 1)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                         "aspect %d:%d makes the frames of a %dx%d strip 0 texels high", (int)strip->aspect_w,
                         (int)strip->aspect_h, (int)width, (int)height);
    if (2 * least_height > height)
        return FFL_OK;
    layout->frame_count = height / (int32_t)least_height;
    layout->frame_height = height / layout->frame_count;
    return ffl__set_frame_ms(hooks, 1000 * strip->length / (float)layout->frame_count, layout);
}

static ffl_result ffl__fit_sheet(const ffl_animation *sheet, int32_t width, int32_t height,
                                 const ffl_hooks *hooks, ffl_layout *layout)
{
    if (sheet->frames_w >= 0 && sheet->frames_h >= 0 && (int64_t)sheet->frames_w * sheet->frames_h <= 1)
        return FFL_OK;
    if (sheet->frames_w <= 0 || sheet->frames_h <= 0 || sheet->frames_w > width || sheet->frames_h > height)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                         "a sheet of %d by %d frames does not fit a %dx%d image", (int)sheet->frames_w,
                         (int)sheet->frames_h, (int)width, (int)height);
    if (sheet->frames_w > FFL_MAX_FRAMES / sheet->frames_h)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT, "a sheet of %d by %d has over %d frames",
                         (int)sheet->frames_w, (int)sheet->frames_h, FFL_MAX_FRAMES);
    layout->columns = sheet->frames_w;
    layout->frame_count = sheet->frames_w * sheet->frames_h;
    layout->frame_width = width / sheet->frames_w;
    layout->frame_height = height / sheet->frames_h;
    return ffl__set_frame_ms(hooks, 1000 * sheet->frame_length, layout);
}

static ffl_result ffl__fit_list(const ffl_animation *list, int32_t width, int32_t height,
                                const ffl_hooks *hooks, ffl_layout *layout)
{
    if (!list->frames || list->frame_count <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "the frame list is empty");
    layout->columns = 0;
    layout->frames = list->frames;
    layout->frame_count = list->frame_count;
    layout->frame_width = list->frames[0].rect.width;
    layout->frame_height = list->frames[0].rect.height;
    for (int i = 0; i < list->frame_count && i < FFL_MAX_FRAMES; i++) {
        const ffl_rect rect = list->frames[i].rect;
        const double seconds = list->frames[i].seconds;
        if (rect.x < 0 || rect.y < 0 || rect.width <= 0 || rect.height <= 0 || rect.width > width - rect.x ||
            rect.height > height - rect.y)
            return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                             "frame %d (%dx%d at %d,%d) is not inside the %dx%d image", i, (int)rect.width,
                             (int)rect.height, (int)rect.x, (int)rect.y, (int)width, (int)height);
        if (rect.width != layout->frame_width || rect.height != layout->frame_height)
            return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "frame %d is %dx%d but frame 0 is %dx%d", i,
                             (int)rect.width, (int)rect.height, (int)layout->frame_width,
                             (int)layout->frame_height);
        if (list->frame_count > 1 && (!ffl__within(seconds, INT32_MAX / 1000.0) || seconds < 0.001))
            return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                             "frame %d lasts %.*g s; it needs 1 ms to 24 days", i, FFL__EXACT(seconds));
    }
    return FFL_OK;
}

static ffl_result ffl__fit_order(const ffl_animation *strip, const ffl_hooks *hooks, ffl_layout *layout)
{
    if (!strip->order || strip->frame_count < 0)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "frame_count is %d, but there is no such order",
                         (int)strip->frame_count);
    for (int i = 0; i < strip->frame_count && i < FFL_MAX_FRAMES; i++) {
        const ffl_tick_frame turn = strip->order[i];
        if (turn.index < 0 || turn.index >= layout->frame_count)
            return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                             "order[%d].index is %d; the image has frames 0 to %d", i, (int)turn.index,
                             (int)layout->frame_count - 1);
        if (turn.ticks < 0 || turn.ticks > FFL__MOST_TICKS)
            return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "order[%d].ticks is %d; it must be 0 to %d", i,
                             (int)turn.ticks, (int)FFL__MOST_TICKS);
    }
    layout->order = strip->order;
    layout->frame_count = strip->frame_count;
    return FFL_OK;
}

static ffl_result ffl__fit_tick_strip(const ffl_animation *strip, int32_t width, int32_t height,
                                      const ffl_hooks *hooks, ffl_layout *layout)
{
    if (strip->frame_ticks < 0 || strip->frame_ticks > FFL__MOST_TICKS)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "frame_ticks is %d; it must be 0 to %d",
                         (int)strip->frame_ticks, (int)FFL__MOST_TICKS);
    const int32_t square = ffl__min_int(width, height);
    layout->frame_width = strip->frame_width ? strip->frame_width : strip->frame_height ? width : square;
    layout->frame_height = strip->frame_height ? strip->frame_height : strip->frame_width ? height : square;
    if (layout->frame_width < 0 || layout->frame_height < 0 || width % layout->frame_width != 0 ||
        height % layout->frame_height != 0)
        return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION,
                         "the %dx%d image is not a whole number of %dx%d frames", (int)width, (int)height,
                         (int)layout->frame_width, (int)layout->frame_height);
    layout->columns = width / layout->frame_width;
    const int32_t rows = height / layout->frame_height;
    layout->frame_count = layout->columns > INT32_MAX / rows ? INT32_MAX : layout->columns * rows;
    if (strip->frame_count != 0)
        FFL__TRY(ffl__fit_order(strip, hooks, layout));
    layout->in_ticks = true;
    layout->frame_ms = layout->frame_count > 1 ? FFL__TICK_MS * ffl__max_int(strip->frame_ticks, 1) : 0;
    return FFL_OK;
}

static ffl_result ffl__fit_animation(const ffl_animation *animation, int32_t width, int32_t height,
                                     const ffl_hooks *hooks, ffl_layout *layout)
{
    switch (animation->type) {
    case FFL_ANIMATION_NONE:
        return FFL_OK;
    case FFL_ANIMATION_VERTICAL_FRAMES:
        return ffl__fit_strip(animation, width, height, hooks, layout);
    case FFL_ANIMATION_SHEET_2D:
        return ffl__fit_sheet(animation, width, height, hooks, layout);
    case FFL_ANIMATION_FRAME_LIST:
        return ffl__fit_list(animation, width, height, hooks, layout);
    case FFL_ANIMATION_TICK_STRIP:
        return ffl__fit_tick_strip(animation, width, height, hooks, layout);
    }
    return FFL__FAIL(hooks, FFL_ERROR_BAD_ANIMATION, "%d is not an animation type", (int)animation->type);
}

ffl_result ffl_layout_fit(const ffl_animation *animation, int32_t image_width, int32_t image_height,
                          const ffl_hooks *hooks, ffl_layout *out)
{
    if (!animation || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_layout_fit: animation or out is NULL");
    memset(out, 0, sizeof *out);
    if (image_width <= 0 || image_height <= 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the image is %dx%d texels", (int)image_width,
                         (int)image_height);
    ffl_layout layout = {1, image_width, image_height, 0, 1, NULL, NULL, false, animation->interpolate};
    FFL__TRY(ffl__fit_animation(animation, image_width, image_height, hooks, &layout));
    if (layout.frame_count > FFL_MAX_FRAMES || layout.frame_width > FFL_MAX_FRAME_SIZE ||
        layout.frame_height > FFL_MAX_FRAME_SIZE ||
        (int64_t)layout.frame_width * layout.frame_height * layout.frame_count > FFL_MAX_ART_TEXELS)
        return FFL__FAIL(
            hooks, FFL_ERROR_LIMIT,
            "%d frames of %dx%d are past the limits: %d frames, %d texels a side, %d texels in all",
            (int)layout.frame_count, (int)layout.frame_width, (int)layout.frame_height, FFL_MAX_FRAMES,
            FFL_MAX_FRAME_SIZE, FFL_MAX_ART_TEXELS);
    *out = layout;
    return FFL_OK;
}

ffl_rect ffl_layout_rect(const ffl_layout *layout, int32_t frame)
{
    ffl_rect rect = {0, 0, 0, 0};
    if (!layout || frame < 0 || frame >= layout->frame_count)
        return rect;
    if (layout->frames)
        return layout->frames[frame].rect;
    if (layout->columns > 0) {
        const int32_t index = layout->order ? layout->order[frame].index : frame;
        rect.x = index % layout->columns * layout->frame_width;
        rect.y = index / layout->columns * layout->frame_height;
        rect.width = layout->frame_width;
        rect.height = layout->frame_height;
    }
    return rect;
}
