/* Checks a view, and turns it into the settings that every shader reads. */
#include "view/frame.h"

static bool ffl__fog_is_sound(const ffl_fog *fog)
{
    float values[sizeof *fog / sizeof(float)];
    memcpy(values, fog, sizeof values);
    bool sound = ffl__all_within(values, sizeof values / sizeof values[0], (float)FFL_MAX_POSITION) &&
                 fog->density >= 0;
    for (int channel = 0; channel < 3; channel++)
        sound = sound && fog->color[channel] >= 0 && fog->absorption[channel] >= 0 &&
                fog->water_color[channel] >= 0;
    return sound;
}

ffl_result ffl__view_check(const ffl_hooks *hooks, const ffl__setup *setup, const ffl_view *view)
{
    if (!view)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view is NULL");
    if (!ffl__within(view->time, DBL_MAX))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's time is not finite");
    if ((uint32_t)view->quality > FFL_QUALITY_LOWEST)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_quality", (int)view->quality);
    if ((uint32_t)view->encoding > FFL_ENCODING_SRGB_HARDWARE)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_encoding", (int)view->encoding);
    if ((uint32_t)view->lighting > FFL_LIGHTING_HOST)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "%d is not an ffl_lighting", (int)view->lighting);
    static const char *const names[5] = {"exposure", "gpu_budget_ms", "ambient", "ambient", "ambient"};
    const float amounts[5] = {view->exposure, view->gpu_budget_ms, view->ambient[0], view->ambient[1],
                              view->ambient[2]};
    for (int i = 0; i < 5; i++)
        if (!ffl__all_within(&amounts[i], 1, FFL_MAX_SIZE) || amounts[i] < 0)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "the view's %s is %.*g; it must be 0 to %g",
                             names[i], FFL__EXACT(amounts[i]), (double)FFL_MAX_SIZE);
    if (!ffl__fog_is_sound(&view->fog))
        return FFL__FAIL(
            hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the fog has a number that is not finite, or a negative colour, density or absorption");
    if (!ffl__all_within(&view->draw_distance, 1, FLT_MAX) || view->draw_distance < 0)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the view's draw_distance is %g; it must be finite, and 0 or more",
                         (double)view->draw_distance);
    if (view->cutout && (setup->parts_off & FFL_PART_CUTOUT))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the view asks for the cut-out, and the renderer was made without it");
    return FFL_OK;
}

/* The nearer of the draw distance and the end of the fog. In fog, little is left to fade by then. */
static float ffl__frame_range(ffl__frame *frame)
{
    const ffl_fog *fog = &frame->view->fog;
    const float wanted = frame->view->draw_distance;
    float range = wanted > 0 ? ffl__min(wanted, FFL__NO_RANGE) : FFL__NO_RANGE;
    frame->fade_nodes = range / 8;
    if (!frame->setup->has_custom_fog && fog->end > 0 && fog->end < range) {
        range = fog->end;
        frame->fade_nodes = ffl__min((fog->end - fog->start) / 16, range / 8);
    }
    frame->fade_nodes = ffl__max(frame->fade_nodes, 1e-3f);
    return range;
}

ffl_result ffl__frame_aim(const ffl__target *target, ffl__frame *frame)
{
    const ffl_view *view = frame->view;
    frame->target = *target;
    frame->parts_off = view->parts_off | frame->setup->parts_off;
    frame->detail = frame->pixel_size = 1;
    frame->encodes_srgb =
        view->encoding == FFL_ENCODING_SRGB ||
        (view->encoding == FFL_ENCODING_DEFAULT && !target->is_float && !target->converts_to_srgb);
    frame->pipeline.to = FFL__HOST;
    frame->pipeline.writes_color = true;
    memcpy(frame->pipeline.viewport, target->viewport, sizeof target->viewport);
    return ffl__camera_make(&frame->world->hooks, view, target, ffl__frame_range(frame), &frame->camera);
}

/* Laid out as shaders/inputs.glsl and shaders/fog.glsl read it. */
typedef struct ffl__view_settings {
    float clip_from_eye[16];
    float fog_color[3], fog_density;
    float absorption[3], fog_start;
    float water_color[3], fog_thickening;
    float exposure, for_display, encodes_srgb, has_surfaces;
    float fade_at_eye, fade_a_node, pixel_size, reversed_depth;
} ffl__view_settings;

void ffl__frame_stage_view(ffl__frame *frame)
{
    const ffl_view *view = frame->view;
    const ffl_fog *fog = &view->fog;
    const bool fades = frame->camera.range < FFL__NO_RANGE;
    ffl__view_settings settings;
    memcpy(settings.clip_from_eye, frame->camera.clip_from_eye, sizeof settings.clip_from_eye);
    ffl__linear_color(frame->world, fog->color, settings.fog_color);
    memcpy(settings.absorption, fog->absorption, sizeof fog->absorption);
    ffl__linear_color(frame->world, fog->water_color, settings.water_color);
    settings.fog_density = fog->density;
    settings.fog_start = fog->start;
    settings.fog_thickening = fog->end > 0 ? 1 / ffl__max(fog->end - fog->start, 1e-3f) : 0;
    settings.exposure = view->exposure > 0 ? view->exposure : 1;
    settings.for_display = ffl__frame_is_for_display(frame) ? 1.0f : 0;
    settings.encodes_srgb = frame->encodes_srgb ? 1.0f : 0;
    settings.has_surfaces = frame->has_surfaces ? 1.0f : 0;
    settings.fade_at_eye = fades ? frame->camera.range / frame->fade_nodes : 1;
    settings.fade_a_node = fades ? 1 / frame->fade_nodes : 0;
    settings.pixel_size = frame->pixel_size;
    settings.reversed_depth = view->reversed_depth ? 1.0f : 0;
    frame->view_settings = ffl__stage(frame->commands, &settings, sizeof settings);
}

uint32_t ffl__frame_scratch(const ffl__frame *frame, ffl__scratch role, ffl__format format, int32_t samples)
{
    /* It only grows, so that views of different sizes share their scratch images. */
    int32_t *size = frame->commands->scratch_size;
    const ffl_rect viewport = ffl__frame_viewport(frame);
    size[0] = ffl__max_int(ffl__max_int(size[0], 2), (viewport.x + viewport.width + 1) & ~1);
    size[1] = ffl__max_int(ffl__max_int(size[1], 2), (viewport.y + viewport.height + 1) & ~1);
    ffl__image image = role >= FFL__HALF_SCENE_COLOR ? ffl__blank_image(format, size[0] / 2, size[1] / 2)
                       : role == FFL__SURFACE_RECORD ? ffl__blank_image(format, 3 * size[0], 3 * size[1] + 1)
                                                     : ffl__blank_image(format, size[0], size[1]);
    image.role = (int)role;
    image.samples = samples;
    return ffl__scratch_image(frame->commands, image);
}

ffl_rect ffl__frame_region(const ffl__frame *frame, ffl__screen_box box, float margin)
{
    const ffl_rect pixels = frame->target.pixels;
    const int32_t viewport[4] = {pixels.x, pixels.y, pixels.width, pixels.height};
    int32_t from[2] = {0, 0};
    int32_t size[2] = {0, 0};
    for (int axis = 0; axis < 2 && box.low[axis] <= box.high[axis]; axis++) {
        const bool flipped = axis == 1 && frame->target.top_down;
        const float half = (float)viewport[2 + axis] / 2;
        const float low = half * (1 + (flipped ? -box.high[axis] : box.low[axis])) - margin;
        const float high = half * (1 + (flipped ? -box.low[axis] : box.high[axis])) + margin;
        from[axis] = ffl__max_int(viewport[axis] + (int32_t)ffl__max(low, 0), 0);
        size[axis] = ffl__max_int(viewport[axis] + (int32_t)ffl__min(ceilf(high), 2 * half) - from[axis], 0);
    }
    const ffl_rect region = {from[0], from[1], size[0], size[1]};
    return region;
}

ffl__draw_call ffl__frame_call(const ffl__frame *frame, int program)
{
    ffl__draw_call call;
    memset(&call, 0, sizeof call);
    call.pipeline = frame->pipeline;
    call.draw.program = program;
    call.draw.view_settings = frame->view_settings;
    call.draw.vertices = 4;
    call.draw.instances = 1;
    return call;
}

ffl__draw_call ffl__frame_blended_call(const ffl__frame *frame, int program)
{
    ffl__draw_call call = ffl__frame_call(frame, program);
    call.pipeline.blend = FFL__BLEND_OVER;
    call.pipeline.depth_test =
        frame->view->reversed_depth ? FFL__TEST_GREATER_OR_EQUAL : FFL__TEST_LESS_OR_EQUAL;
    return call;
}

void ffl__frame_draw(const ffl__frame *frame, const ffl__draw_call *call)
{
    if (call->draw.instances == 0)
        return;
    ffl__add_draw(frame->commands, &call->pipeline, &call->draw);
    frame->stats->draw_calls++;
}

void ffl__frame_copy(const ffl__frame *frame, ffl__attachments from, ffl__attachments to, ffl_rect region)
{
    ffl__pipeline pipeline = frame->pipeline;
    const ffl__copy copy = {from, region, false};
    pipeline.to = to;
    pipeline.scissored = false;
    pipeline.writes_depth = to.depth != FFL__NO_IMAGE;
    ffl__add_copy(frame->commands, &pipeline, &copy);
}

void ffl__frame_draw_image(const ffl__frame *frame, int program, uint32_t image, ffl__attachments to,
                           ffl_rect region)
{
    const float corners[4] = {(float)region.x, (float)region.y, (float)(region.x + region.width),
                              (float)(region.y + region.height)};
    ffl__draw_call call = ffl__frame_call(frame, program);
    call.pipeline.to = to;
    ffl__pipeline_scissor(&call.pipeline, region);
    if (program == FFL__PROGRAM_COPY_COLOR) {
        call.pipeline.blend = FFL__BLEND_OVER;
    } else {
        call.pipeline.writes_color = false;
        call.pipeline.depth_test = FFL__TEST_ALWAYS;
        call.pipeline.writes_depth = true;
    }
    call.draw.images[0] = image;
    call.draw.settings = ffl__stage(frame->commands, corners, sizeof corners);
    ffl__frame_draw(frame, &call);
}
