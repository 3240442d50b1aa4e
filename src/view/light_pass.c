/* Sums up how bright the scene is, and draws the firelight over it. */
#include "view/light_pass.h"

#define FFL__SURROUND_SIDE 32 /* as in shaders/light_pass.glsl */

/* Laid out as shaders/light_pass.glsl and shaders/own_firelight.glsl read it. */
typedef struct ffl__light_pass_settings {
    float eye_from_window[16];
    float viewport[4];
    float far_depth, depth_step, nodes_a_pixel, only_tints;
    float ambient, over_depth_step, padding[2];
    float surround_scale[2], surround_offset[2];
    ffl__light_settings light;
} ffl__light_pass_settings;

/* By elimination. The rows end in the identity, and then in the inverse. False if there is none. */
static bool ffl__invert(double rows[4][8])
{
    for (int step = 0; step < 4; step++) {
        int pivot = step;
        for (int row = step + 1; row < 4; row++)
            pivot = fabs(rows[row][step]) > fabs(rows[pivot][step]) ? row : pivot;
        const double size = rows[pivot][step];
        if (fabs(size) < 1e-20)
            return false;
        for (int column = 0; column < 8; column++) {
            const double value = rows[pivot][column] / size;
            rows[pivot][column] = rows[step][column];
            rows[step][column] = value;
        }
        for (int row = 0; row < 4; row++) {
            const double share = row == step ? 0 : rows[row][step];
            for (int column = 0; column < 8; column++)
                rows[row][column] -= share * rows[step][column];
        }
    }
    return true;
}

/* From a pixel and its stored depth. The result's w is 1 over the clip w. */
static bool ffl__eye_from_window(const ffl__frame *frame, float matrix[16])
{
    const ffl__target *target = &frame->target;
    const float *viewport = target->viewport, *clip = frame->camera.clip_from_eye;
    const float scales[4] = {viewport[2] / 2, target->top_down ? -viewport[3] / 2 : viewport[3] / 2,
                             target->depth_scale, 1};
    const float offsets[4] = {viewport[0] + viewport[2] / 2, viewport[1] + viewport[3] / 2,
                              target->depth_offset, 0};
    double rows[4][8];
    for (int i = 0; i < 16; i++) {
        const int row = i % 4, column = i / 4;
        rows[row][column] =
            (double)scales[row] * (double)clip[i] + (double)offsets[row] * (double)clip[4 * column + 3];
        rows[row][4 + column] = row == column;
    }
    if (!ffl__invert(rows))
        return false;
    for (int i = 0; i < 16; i++)
        matrix[i] = (float)rows[i % 4][4 + i / 4];
    return true;
}

void ffl__draw_light_pass(const ffl__frame *frame, const ffl__light_inputs *light, ffl__scene_copy *scene)
{
    const ffl__target *target = &frame->target;
    const ffl_rect viewport = ffl__frame_viewport(frame);
    const bool reversed = frame->view->reversed_depth;
    ffl__light_pass_settings settings;
    memset(&settings, 0, sizeof settings);
    if (light->is_dark || ffl__rect_is_empty(viewport) ||
        !ffl__eye_from_window(frame, settings.eye_from_window))
        return;
    const float region[4] = {(float)viewport.x, (float)viewport.y, (float)viewport.width,
                             (float)viewport.height};
    memcpy(settings.viewport, region, sizeof region);
    settings.far_depth = target->depth_offset + target->depth_scale * (!reversed                 ? 1.0f
                                                                       : target->depth_from_zero ? 0
                                                                                                 : -1.0f);
    settings.depth_step =
        (reversed ? 1.0f : -1.0f) * (target->depth_format == FFL__DEPTH16 ? 1.6e-5f : 1.2e-7f);
    /* A resolved depth is that of one sample, which is off the pixel's middle. */
    settings.nodes_a_pixel = (target->samples ? 0.6f : 0.035f) / ffl__frame_focal(frame);
    settings.only_tints = frame->view->lighting == FFL_LIGHTING_TINT ? 1.0f : 0;
    settings.over_depth_step = 1 / settings.depth_step;
    /* A host that gives none is judged by its picture alone. */
    settings.ambient = light->settings.daylight > 0 ? light->settings.daylight : 1;
    for (int axis = 0; axis < 2; axis++) { /* the viewport's edges are at the middles of the outer texels */
        settings.surround_scale[axis] = (1 - 1.0f / FFL__SURROUND_SIDE) / region[2 + axis];
        settings.surround_offset[axis] =
            0.5f / FFL__SURROUND_SIDE - region[axis] * settings.surround_scale[axis];
    }
    settings.light = light->settings;

    ffl__commands_label(frame->commands, "light", FFL__LIGHT_TIMER);
    const ffl__attachments source =
        target->can_be_read ? FFL__HOST : ffl__scene_take(frame, viewport, true, true, scene);
    ffl__draw_call call = ffl__frame_call(frame, FFL__PROGRAM_LIGHT_SURROUND);
    /* Not a corner of the atlas: NVIDIA's driver stalls on an upload to a texture that has been drawn to. */
    ffl__image image = ffl__blank_image(FFL__RGBA8, FFL__SURROUND_SIDE, FFL__SURROUND_SIDE);
    image.role = FFL__LIGHT_SURROUND;
    const uint32_t surround = ffl__scratch_image(frame->commands, image);
    const float whole[4] = {0, 0, FFL__SURROUND_SIDE, FFL__SURROUND_SIDE};
    memcpy(call.pipeline.viewport, whole, sizeof whole);
    call.pipeline.to = ffl__attach(surround, FFL__NO_IMAGE);
    call.draw.images[0] = source.color;
    call.draw.images[1] = source.depth;
    call.draw.settings = ffl__stage(frame->commands, &settings, sizeof settings);
    ffl__frame_draw(frame, &call);

    call.pipeline = frame->pipeline;
    call.pipeline.blend = FFL__BLEND_OVER;
    if (target->can_be_read)
        call.pipeline.to.depth = FFL__NO_IMAGE;
    call.draw.program = FFL__PROGRAM_LIGHT;
    call.draw.images[2] = light->image;
    call.draw.extra_image = surround;
    ffl__frame_draw(frame, &call);
}
