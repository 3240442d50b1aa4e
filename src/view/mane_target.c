/* Carries the host's depth into a target with a stencil, and the manes' colour back out. */
#include "view/mane_target.h"

static ffl_rect ffl__mane_region(const ffl__frame *frame, const ffl__mane_list *list, size_t first,
                                 size_t end)
{
    ffl__screen_box box = ffl__screen_box_empty();
    for (size_t i = first; i < end; i++) {
        const float *edges = ffl__mane_listed(list, i)->instance.screen;
        const ffl__screen_box own = {{edges[0], edges[1]}, {edges[2], edges[3]}};
        ffl__screen_box_add(&box, own);
    }
    return ffl__frame_region(frame, box, -0.25f); /* the edges are on whole pixels, but for rounding */
}

static void ffl__bring_depth(const ffl__frame *frame, const ffl__frame *inner, ffl__format format,
                             ffl__scene_copy *scene)
{
    const ffl__target *host = &frame->target;
    const ffl__attachments to = inner->pipeline.to;
    const ffl_rect region = inner->pipeline.scissor;
    if (host->depth_format == format) {
        ffl__frame_copy(frame, FFL__HOST, ffl__attach(FFL__NO_IMAGE, to.depth), region);
    } else if (inner->target.samples) { /* a copy cannot change the format, so these go by way of an image */
        const uint32_t samples =
            ffl__frame_scratch(frame, FFL__SCENE_DEPTH, host->depth_format, host->samples);
        ffl__frame_copy(frame, FFL__HOST, ffl__attach(FFL__NO_IMAGE, samples), region);
        ffl__frame_draw_image(frame, FFL__PROGRAM_COPY_DEPTH_SAMPLES, samples, to, region);
    } else {
        ffl__frame_draw_image(frame, FFL__PROGRAM_COPY_DEPTH, ffl__scene_depth(frame, region, scene), to,
                              region);
    }
}

static ffl__format ffl__mane_color_format(const ffl__frame *frame)
{
    return frame->setup->device.float_targets ? FFL__RGBA16F
           : frame->target.converts_to_srgb   ? FFL__SRGB8_ALPHA8
                                              : FFL__RGBA8;
}

ffl__frame ffl__mane_target_enter(const ffl__frame *frame, const ffl__mane_list *list, size_t first,
                                  size_t end, ffl__scene_copy *scene)
{
    const ffl__format host_format = frame->target.depth_format;
    ffl__frame inner = *frame;
    ffl__pipeline_scissor(&inner.pipeline, ffl__mane_region(frame, list, first, end));
    inner.pipeline.stencil_bits = ffl__frame_lent_bit(frame);
    if (inner.pipeline.stencil_bits || ffl__rect_is_empty(inner.pipeline.scissor))
        return inner;
    const bool is_wide =
        host_format == FFL__DEPTH32 || host_format == FFL__DEPTH32F || host_format == FFL__DEPTH32F_STENCIL8;
    const ffl__format format = is_wide ? FFL__DEPTH32F_STENCIL8 : FFL__DEPTH24_STENCIL8;
    if (!frame->setup->device.multisampled_images)
        inner.target.samples = 0;
    inner.pipeline.to.color =
        ffl__frame_scratch(frame, FFL__OWN_COLOR, ffl__mane_color_format(frame), inner.target.samples);
    inner.pipeline.to.depth = ffl__frame_scratch(frame, FFL__OWN_STENCIL, format, inner.target.samples);
    ffl__pipeline clearing = inner.pipeline;
    clearing.writes_depth = !host_format;
    ffl__add_clear(frame->commands, &clearing, frame->view->reversed_depth ? 0 : 1.0f);
    if (host_format)
        ffl__bring_depth(frame, &inner, format, scene);
    inner.pipeline.stencil_bits = 1;
    return inner;
}

void ffl__mane_target_leave(const ffl__frame *frame, const ffl__frame *inner)
{
    uint32_t color = inner->pipeline.to.color;
    if (color == FFL__HOST_COLOR)
        return;
    if (inner->target.samples) {
        color = ffl__frame_scratch(frame, FFL__OWN_COLOR, ffl__mane_color_format(frame), 0);
        ffl__frame_copy(frame, inner->pipeline.to, ffl__attach(color, FFL__NO_IMAGE),
                        inner->pipeline.scissor);
    }
    ffl__frame_draw_image(frame, FFL__PROGRAM_COPY_COLOR, color, FFL__HOST, inner->pipeline.scissor);
}
