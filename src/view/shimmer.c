/* The ways to let one quad alone reach each pixel, and to take light away from a target that holds none
   below zero. */
#include "view/shimmer.h"

#include "core/clock.h"

/* One draw's share of the difference, and how it meets the target. */
typedef struct ffl__shimmer_step {
    float brightening, darkening;
    ffl__blend blend;
} ffl__shimmer_step;

static const ffl__shimmer_step ffl__stored_step = {1, 1, FFL__BLEND_NONE};
static const ffl__shimmer_step ffl__signed_step = {1, 1, FFL__BLEND_ADD};
static const ffl__shimmer_step ffl__brightening_step = {1, 0, FFL__BLEND_ADD};
static const ffl__shimmer_step ffl__darkening_step = {0, -1, FFL__BLEND_SUBTRACT};
static const ffl__shimmer_step ffl__floor_at_zero_step = {0, 0, FFL__BLEND_MAX};

/* Laid out as shaders/shimmer_settings.glsl reads it. */
typedef struct ffl__shimmer_settings {
    float brightening, darkening, depth_sign, screen_height;
    float readable_low[2], readable_high[2];
    float wave_cycles[3], as_a_layer;
    float color_scale, padding[3];
} ffl__shimmer_settings;

typedef struct ffl__shimmer_draw {
    ffl__draw_call call;
    ffl__shimmer_settings settings;
} ffl__shimmer_draw;

static ffl__shimmer_draw ffl__bends_of(const ffl__frame *frame, const ffl__shimmer_list *list,
                                       const ffl__shimmer_source *source)
{
    const ffl_rect region = source->region;
    ffl__shimmer_draw bends;
    bends.call = ffl__frame_blended_call(frame, frame->target.samples ? FFL__PROGRAM_MULTISAMPLED_SHIMMER
                                                                      : FFL__PROGRAM_SHIMMER);
    ffl__pipeline_scissor(&bends.call.pipeline, region);
    ffl__staged where;
    ffl__shimmer_quad *quads = (ffl__shimmer_quad *)ffl__rows_extend(
        frame->commands, &frame->commands->frame_rows,
        list->ranked.count * (sizeof *quads / sizeof(ffl__row)), &where);
    for (size_t i = 0; quads && i < list->ranked.count; i++)
        quads[i] = ((const ffl__shimmer_quad *)
                        list->quads.items)[((const ffl__ranked *)list->ranked.items)[i].index];
    bends.call.draw.integers[0] = (int32_t)where.first;
    bends.call.draw.instances = (int32_t)list->ranked.count;
    bends.call.draw.images[0] = source->scene.color;
    bends.call.draw.images[1] = source->scene.depth;

    ffl__shimmer_settings *settings = &bends.settings;
    memset(settings, 0, sizeof *settings);
    if (source->scene.depth)
        settings->depth_sign = frame->view->reversed_depth ? -1.0f : 1.0f;
    settings->screen_height = frame->target.viewport[3] / frame->pixel_size;
    settings->readable_low[0] = (float)region.x + 0.5f;
    settings->readable_low[1] = (float)region.y + 0.5f;
    settings->readable_high[0] = (float)(region.x + region.width) - 0.5f;
    settings->readable_high[1] = (float)(region.y + region.height) - 0.5f;
    settings->wave_cycles[0] = ffl__cycle(frame->view->time, 127);
    settings->wave_cycles[1] = ffl__cycle(frame->view->time, 181);
    settings->wave_cycles[2] = ffl__cycle(frame->view->time, 43);
    settings->color_scale = source->color_scale;
    return bends;
}

static void ffl__shimmer_step_draw(const ffl__frame *frame, ffl__shimmer_draw draw, ffl__shimmer_step step)
{
    draw.settings.brightening = step.brightening;
    draw.settings.darkening = step.darkening;
    draw.call.pipeline.blend = step.blend;
    draw.call.draw.settings = ffl__stage(frame->commands, &draw.settings, sizeof draw.settings);
    ffl__frame_draw(frame, &draw.call);
}

/* A target that holds no negatives clamps them before blending, so there darkening is a draw of its own. It
   finds the stencil bit set wherever the first drew. */
static void ffl__add_differences(const ffl__frame *frame, ffl__shimmer_draw draw)
{
    ffl__shimmer_step_draw(frame, draw,
                           frame->target.holds_negatives ? ffl__signed_step : ffl__brightening_step);
    if (frame->target.holds_negatives)
        return;
    if (draw.call.pipeline.stencil_bits) {
        draw.call.pipeline.stencil_test = FFL__TEST_EQUAL;
        draw.call.pipeline.stencil_write = FFL__STENCIL_CLEAR;
    }
    ffl__shimmer_step_draw(frame, draw, ffl__darkening_step);
}

/* The quads come nearest first, and the first to reach a pixel sets its bit and keeps the rest out. */
static void ffl__gate_by_stencil(const ffl__frame *frame, uint8_t bits, ffl__pipeline *pipeline)
{
    ffl__pipeline clearing = *pipeline;
    clearing.writes_color = false;
    clearing.stencil_bits = pipeline->stencil_bits = bits;
    ffl__add_clear(frame->commands, &clearing, 0);
    pipeline->stencil_test = FFL__TEST_NOT_EQUAL;
    pipeline->stencil_write = FFL__STENCIL_SET;
}

/* The shader tests the depth too, so the target needs none. */
static void ffl__store_bends(const ffl__frame *frame, ffl__shimmer_draw bends, ffl__attachments to)
{
    bends.call.pipeline.to = to;
    bends.call.pipeline.depth_test = FFL__TEST_OFF;
    ffl__gate_by_stencil(frame, 255, &bends.call.pipeline);
    ffl__shimmer_step_draw(frame, bends, ffl__stored_step);
}

void ffl__draw_shimmer_layer(const ffl__frame *frame, const ffl__shimmer_list *list,
                             const ffl__shimmer_source *source, ffl__attachments to)
{
    ffl__shimmer_draw bends = ffl__bends_of(frame, list, source);
    bends.settings.as_a_layer = 1;
    ffl__store_bends(frame, bends, to);
}

static ffl__shimmer_draw ffl__composite_of(const ffl__frame *frame, uint32_t differences, ffl_rect region)
{
    ffl__shimmer_draw composite;
    memset(&composite, 0, sizeof composite);
    composite.call = ffl__frame_call(frame, FFL__PROGRAM_SHIMMER_COMPOSITE);
    composite.call.draw.images[0] = differences;
    ffl__pipeline_scissor(&composite.call.pipeline, region);
    return composite;
}

static void ffl__shimmer_in_own_target(const ffl__frame *frame, const ffl__shimmer_list *list,
                                       const ffl__shimmer_source *source)
{
    const bool holds_differences = frame->setup->device.float_targets;
    ffl__pipeline own = frame->pipeline;
    own.to.color =
        ffl__frame_scratch(frame, FFL__OWN_COLOR, holds_differences ? FFL__RGBA16F : FFL__RGBA8, 0);
    own.to.depth = ffl__frame_scratch(frame, FFL__OWN_STENCIL, FFL__DEPTH24_STENCIL8, 0);
    ffl__add_clear(frame->commands, &own,
                   0); /* all of it: with multisampling, a draw can pass its scissor by a pixel */
    if (holds_differences) {
        ffl__store_bends(frame, ffl__bends_of(frame, list, source), own.to);
        ffl__add_differences(frame, ffl__composite_of(frame, own.to.color, source->region));
    } else {
        ffl__draw_shimmer_layer(frame, list, source, own.to);
        ffl__frame_draw_image(frame, FFL__PROGRAM_COPY_COLOR, own.to.color, FFL__HOST, source->region);
    }
}

void ffl__draw_shimmer(const ffl__frame *frame, const ffl__shimmer_list *list, ffl__scene_copy *scene)
{
    ffl__shimmer_source source = {scene->captured, ffl__shimmer_region(frame, list), 1};
    if (ffl__rect_is_empty(source.region))
        return;
    ffl__commands_label(frame->commands, "shimmer", FFL__SHIMMER_TIMER);
    const bool overlaps = list->ranked.count > 1; /* one quad needs no gate */
    const uint8_t lent_bit = overlaps ? ffl__frame_lent_bit(frame) : 0;
    const bool is_captured = ffl__scene_is_captured(scene, source.region);
    const bool has_own_target = overlaps && !lent_bit;
    /* Bends that go to a target of our own can read the host's in place, which is quicker than a copy. */
    const bool reads_host = has_own_target && !is_captured && frame->target.can_be_read;
    if (is_captured)
        source.region = scene->captured_region;
    else
        source.scene = reads_host ? FFL__HOST : ffl__scene_take(frame, source.region, true, true, scene);
    frame->stats->copied_pixels = (uint32_t)(source.region.width * source.region.height);

    if (has_own_target) {
        ffl__shimmer_in_own_target(frame, list, &source);
    } else {
        ffl__shimmer_draw bends = ffl__bends_of(frame, list, &source);
        if (lent_bit)
            ffl__gate_by_stencil(frame, lent_bit, &bends.call.pipeline);
        ffl__add_differences(frame, bends);
    }
    /* Under water, or in one sample of an edge, a pixel can hold less than the copy lets it lose. */
    if (frame->target.holds_negatives && (is_captured || frame->target.samples))
        ffl__shimmer_step_draw(frame, ffl__composite_of(frame, source.scene.color, source.region),
                               ffl__floor_at_zero_step);
}
