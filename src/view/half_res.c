/* Decides what is drawn at half resolution, and plans the way there and back. */
#include "view/half_res.h"

#define FFL__HALVE_FROM_PIXELS 1e6f /* shaded; fewer are cheap on any GPU */
#define FFL__HALVE_FROM_LAYERS 2.0f /* over the region; the copies and the blend cost about 1.3 */

static ffl_rect ffl__made_even(ffl_rect rect)
{
    const ffl_rect even = {rect.x & ~1, rect.y & ~1, (rect.width + (rect.x & 1) + 1) & ~1,
                           (rect.height + (rect.y & 1) + 1) & ~1};
    return even;
}

static ffl_rect ffl__halved(ffl_rect even)
{
    const ffl_rect half = {even.x / 2, even.y / 2, even.width / 2, even.height / 2};
    return half;
}

/* A field that the eye is at goes on as far as there are crowded bricks with no break between them. Its far
   flames are seen through so many others that their texels cannot be told apart. Returns how many far bricks
   that takes. */
static uint32_t ffl__bricks_of_field(const ffl_world *world, const ffl__card_list *cards)
{
    const ffl__ranked *bricks = (const ffl__ranked *)cards->far_bricks.items;
    size_t farthest = cards->far_bricks.count;
    for (float reached = FFL__NEAR_GAP; cards->has_near_crowd;) {
        const float gap = reached + 1.5f * FFL__BRICK_SIDE;
        size_t next = ffl__ranked_before(&cards->far_bricks, ~ffl__sortable(gap * gap));
        while (next < farthest && !ffl__is_crowded(ffl__brick_at(world, bricks[next].index)))
            next++;
        if (next >= farthest)
            break;
        farthest = next;
        reached = sqrtf(ffl__unsortable(~bricks[next].order));
    }
    return (uint32_t)(cards->far_bricks.count - farthest);
}

void ffl__half_res_reach(const ffl__frame *frame, const ffl__card_list *cards,
                         const ffl__shimmer_list *shimmers, ffl__half_res *half)
{
    const ffl__target *target = &frame->target;
    const ffl__entry_list *near_cards = &cards->near_cards;
    const float pixels =
        near_cards->coarse.screens * (float)target->pixels.width * (float)target->pixels.height;
    memset(half, 0, sizeof *half);
    /* A multisampled host wants the smooth edges that it pays for. */
    if (frame->view->untuned || frame->view->cutout || (frame->parts_off & FFL_PART_FLAME) ||
        target->samples || !target->depth_format || !frame->setup->device.float_targets ||
        pixels < FFL__HALVE_FROM_PIXELS)
        return;
    ffl__screen_box box = near_cards->coarse.screen;
    ffl__screen_box_add(&box, shimmers->screen);
    const ffl_rect region = ffl__frame_region(frame, box, shimmers->margin);
    if (region.width < 4 || region.height < 4 ||
        pixels <= FFL__HALVE_FROM_LAYERS * (float)region.width * (float)region.height)
        return;
    half->far_bricks = ffl__bricks_of_field(frame->world, cards);
    half->depth = 1.001f * sqrtf(ffl__unsortable(~((const ffl__ranked *)near_cards->ranked.items)[0].order));
    if (cards->has_near_crowd)
        ffl__screen_box_add(&box, near_cards->coarse.others);
    else
        half->depth = ffl__min(half->depth, near_cards->coarse.within);
    half->region = ffl__made_even(half->far_bricks > 0 ? ffl__frame_viewport(frame)
                                                       : ffl__frame_region(frame, box, shimmers->margin));
}

/* It is enlarged once, so it takes the stretch with the most cards that no mane or procedural flame breaks.
   The smoke and embers between those cards go with them. */
void ffl__half_res_choose(const ffl__frame *frame, const ffl__order *order, const ffl__entry_run *far_runs,
                          ffl__half_res *half)
{
    uint32_t most_cards = 0;
    uint32_t cards = 0;
    size_t first = 0;
    for (size_t i = order->first_coarse; i < order->spans.count && !ffl__rect_is_empty(half->region); i++) {
        const ffl__span span = ffl__span_at(order, i);
        if (span.kind == FFL__PROCEDURAL_FLAMES || span.kind == FFL__MANE_SLABS)
            cards = 0;
        if (span.kind != FFL__NEAR_CARDS && span.kind != FFL__FAR_BRICKS)
            continue;
        first = cards == 0 ? i : first;
        for (uint32_t item = span.first; item < span.end; item++)
            cards += span.kind == FFL__FAR_BRICKS ? far_runs[item].count : 1;
        if (cards > most_cards) {
            most_cards = cards;
            half->first = first;
            half->end = i + 1;
        }
    }
    frame->stats->reduced_quads = most_cards;
    if (most_cards == 0)
        half->region.width = 0;
    for (size_t i = half->first; i < half->end; i++) /* smoke may be anywhere */
        if (ffl__span_at(order, i).kind != FFL__NEAR_CARDS && ffl__span_at(order, i).kind != FFL__FAR_BRICKS)
            half->region = ffl__made_even(ffl__frame_viewport(frame));
}

/* The first and last pixel that both hold, as x, y, x, y. */
static void ffl__corners_within(ffl_rect a, ffl_rect b, float corners[4])
{
    corners[0] = (float)ffl__max_int(a.x, b.x);
    corners[1] = (float)ffl__max_int(a.y, b.y);
    corners[2] = (float)(ffl__min_int(a.x + a.width, b.x + b.width) - 1);
    corners[3] = (float)(ffl__min_int(a.y + a.height, b.y + b.height) - 1);
}

/* Before 4.1 a viewport is whole pixels. So this takes those round the exact half, and moves the picture
   within them. */
static ffl__frame ffl__half_frame(const ffl__frame *frame, ffl_rect region)
{
    ffl__frame half = *frame;
    float *matrix = half.camera.clip_from_eye;
    for (int axis = 0; axis < 2; axis++) {
        const float from = frame->target.viewport[axis] / 2;
        const float size = frame->target.viewport[2 + axis] / 2;
        const float whole_from = half.pipeline.viewport[axis] = floorf(from);
        const float whole_size = half.pipeline.viewport[2 + axis] = ceilf(from + size) - whole_from;
        const float shift = (2 * (from - whole_from) + size) / whole_size - 1;
        const float sign = axis == 1 && frame->target.top_down ? -1.0f : 1.0f;
        for (int column = 0; column < 4; column++)
            matrix[4 * column + axis] =
                matrix[4 * column + axis] * size / whole_size + sign * shift * matrix[4 * column + 3];
    }
    half.pixel_size = 2;
    half.pipeline.to = ffl__attach(ffl__frame_scratch(frame, FFL__HALF_LAYERS, FFL__RGBA16F, 0),
                                   ffl__frame_scratch(frame, FFL__HALF_DEPTH, FFL__DEPTH32F, 0));
    ffl__pipeline_scissor(&half.pipeline, ffl__halved(region));
    ffl__frame_stage_view(&half);
    return half;
}

static void ffl__half_res_shimmer(const ffl__frame *frame, const ffl__shimmer_list *shimmers,
                                  const ffl__scene_copy *scene, const ffl__half_res *half)
{
    const ffl__attachments layers = half->frame.pipeline.to;
    const ffl_rect exact = ffl__shimmer_region(frame, shimmers);
    const int32_t x = (exact.x + 1) / 2;
    const int32_t y = (exact.y + 1) / 2;
    const ffl_rect within = {x, y, (exact.x + exact.width) / 2 - x, (exact.y + exact.height) / 2 - y};
    if (ffl__rect_is_empty(within))
        return;
    ffl__commands_label(frame->commands, "shimmer", FFL__SHIMMER_TIMER);
    ffl__shimmer_source source = {{FFL__HOST_COLOR, layers.depth}, within, 2};
    if (ffl__scene_is_captured(scene, exact)) {
        source.scene.color = scene->captured.color;
    } else if (!frame->target.can_be_read) {
        const ffl__copy copy = {FFL__HOST, {2 * x, 2 * y, 2 * within.width, 2 * within.height}, true};
        ffl__pipeline pipeline = frame->pipeline;
        source.scene.color = ffl__frame_scratch(frame, FFL__HALF_SCENE_COLOR, frame->target.color_format, 0);
        source.color_scale = 1;
        pipeline.to = ffl__attach(source.scene.color, FFL__NO_IMAGE);
        ffl__add_copy(frame->commands, &pipeline, &copy);
        frame->stats->copied_pixels = (uint32_t)(copy.area.width * copy.area.height);
    }
    ffl__draw_shimmer_layer(
        &half->frame, shimmers, &source,
        ffl__attach(layers.color, ffl__frame_scratch(frame, FFL__HALF_STENCIL, FFL__DEPTH24_STENCIL8, 0)));
}

void ffl__half_res_begin(const ffl__frame *frame, const ffl__shimmer_list *shimmers, ffl__scene_copy *scene,
                         ffl__half_res *half)
{
    ffl__commands_label(frame->commands, "halve the depth", FFL__COPIES_TIMER);
    float readable[4];
    ffl__corners_within(half->region, ffl__frame_viewport(frame), readable);
    const ffl_rect within = {(int32_t)readable[0], (int32_t)readable[1],
                             (int32_t)(readable[2] - readable[0]) + 1,
                             (int32_t)(readable[3] - readable[1]) + 1};
    half->full_depth =
        frame->target.can_be_read ? (uint32_t)FFL__HOST_DEPTH : ffl__scene_depth(frame, within, scene);
    half->frame = ffl__half_frame(frame, half->region);
    ffl__draw_call call = ffl__frame_call(&half->frame, FFL__PROGRAM_HALVE_DEPTH);
    call.pipeline.depth_test = FFL__TEST_ALWAYS;
    call.pipeline.writes_depth = true;
    call.draw.images[0] = half->full_depth;
    call.draw.settings = ffl__stage(frame->commands, readable, sizeof readable);
    ffl__frame_draw(frame, &call);
    ffl__half_res_shimmer(frame, shimmers, scene, half);
}

void ffl__half_res_enlarge(const ffl__frame *frame, const ffl__half_res *half)
{
    const int32_t *size = frame->commands->scratch_size;
    float settings[2][4] = {{0}, {2 / (float)size[0], 2 / (float)size[1], 0, 0}};
    ffl__corners_within(ffl__halved(half->region), ffl__halved(half->region), settings[0]);
    ffl__commands_label(frame->commands, "enlarge", FFL__COPIES_TIMER);
    ffl__draw_call call = ffl__frame_call(frame, FFL__PROGRAM_ENLARGE);
    ffl__pipeline_scissor(&call.pipeline, half->region);
    call.pipeline.blend = FFL__BLEND_OVER;
    if (half->full_depth == FFL__HOST_DEPTH)
        call.pipeline.to.depth = FFL__NO_IMAGE;
    call.draw.images[0] = half->frame.pipeline.to.color;
    call.draw.images[1] = half->frame.pipeline.to.depth;
    call.draw.images[2] = half->full_depth;
    call.draw.settings = ffl__stage(frame->commands, settings, sizeof settings);
    ffl__frame_draw(frame, &call);
}
