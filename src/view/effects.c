/* Puts the effects in the frame's table, and fills their settings. */
#include "view/effects.h"

#include "blaze/patches.h"
#include "core/clock.h"
#include "model/photometry_api.h"

/* Laid out as shaders/effects.glsl reads it. */
typedef struct ffl__effects_settings {
    float minute, focal, flame_gain, glow;
    float ambient[3], body;
    float viewport[4];
    float window_depth[2], screen_up, liveliness;
    float drift[FFL__DRIFT_STEPS][2];
    union {
        struct {
            float ramp[FFL__COAL_STEPS][4];
            float block_texels, depth_step, depth_stray;
        } coals;
        ffl__light_settings light; /* smoke's */
    } own;
} ffl__effects_settings;

/* From 850 K to 1300 K a coal grows ten thousand times brighter, which no screen shows. This takes the
   square root, and ends at black for a cold bed. */
static void ffl__coal_ramp_make(float ramp[FFL__COAL_STEPS][4])
{
    const float coldest = sqrtf(ffl_blackbody_luminance(850));
    const float hottest = sqrtf(ffl_blackbody_luminance(1300));
    for (int step = 0; step < FFL__COAL_STEPS; step++) {
        const float kelvin = ffl__mix(850, 1300, (float)step / (FFL__COAL_STEPS - 1));
        ffl_blackbody_color(kelvin, 3200, ramp[step]);
        for (int channel = 0; channel < 3; channel++)
            ramp[step][channel] *= 2.6f * (sqrtf(ffl_blackbody_luminance(kelvin)) - coldest) / hottest;
    }
}

static void ffl__effects_settings_stage(const ffl__frame *frame, const ffl__effects_list *list,
                                        ffl__effect_inputs *inputs)
{
    const ffl__target *target = &frame->target;
    if (inputs->coal_ramp[FFL__COAL_STEPS - 1][0] == 0)
        ffl__coal_ramp_make(inputs->coal_ramp);
    ffl__effects_settings settings;
    memset(&settings, 0, sizeof settings);
    settings.minute = ffl__cycle(frame->view->time, 1);
    settings.focal = ffl__frame_focal(frame);
    settings.flame_gain = FFL__GAIN_AT_CORE;
    settings.glow = frame->parts_off & FFL_PART_HALO ? 0 : 1.0f;
    settings.body = frame->parts_off & FFL_PART_FLAME ? 0 : 1.0f;
    ffl__linear_color(frame->world, frame->view->ambient, settings.ambient);
    memcpy(settings.viewport, target->viewport, sizeof settings.viewport);
    settings.window_depth[0] = inputs->scene_depth ? target->depth_scale : 0;
    settings.window_depth[1] = target->depth_offset;
    settings.screen_up = target->top_down ? -1.0f : 1.0f;
    settings.liveliness = frame->parts_off & FFL_PART_FLICKER ? 0 : 1 - frame->world->calm;
    memcpy(settings.drift, list->choice.drift, sizeof settings.drift);
    memcpy(settings.own.coals.ramp, inputs->coal_ramp, sizeof settings.own.coals.ramp);
    settings.own.coals.block_texels = ffl__block_texels(frame->world);
    settings.own.coals.depth_stray = target->samples ? 0.6f : 0.02f;
    settings.own.coals.depth_step = target->depth_format == FFL__DEPTH16 ? 1.0f / 65536 : 1.0f / 4194304;
    inputs->settings = inputs->smoke_settings = ffl__stage(frame->commands, &settings, sizeof settings);
    settings.own.light = inputs->light.settings;
    if (list->places.count > 0)
        inputs->smoke_settings = ffl__stage(frame->commands, &settings, sizeof settings);
}

/* In the order of the puffs. Returns the first row. */
static int32_t ffl__add_puff_places(ffl__commands *commands, const ffl__effects_list *list)
{
    const ffl__array *ranked = &list->ranked[FFL__EFFECT_SMOKE];
    const size_t count = list->places.count > 0 ? ranked->count : 0;
    ffl__staged where;
    ffl__puff_place *sorted = (ffl__puff_place *)ffl__rows_extend(
        commands, &commands->frame_rows, count * (sizeof *sorted / sizeof(ffl__row)), &where);
    for (size_t i = 0; sorted && i < count; i++)
        sorted[i] =
            ((const ffl__puff_place *)list->places.items)[((const ffl__ranked *)ranked->items)[i].index];
    return (int32_t)where.first;
}

void ffl__effects_prepare(const ffl__frame *frame, const ffl__effects_list *list, ffl__scene_copy *scene,
                          ffl__effect_inputs *inputs)
{
    ffl__commands *commands = frame->commands;
    const bool meets_surfaces = frame->stats->charred_blocks + frame->stats->billows > 0;
    if (list->pieces.count == 0 && !meets_surfaces && frame->stats->tongues == 0)
        return;
    inputs->first_effect = ffl__add_frame_rows(commands, list->choice.effects.items,
                                               list->choice.effects.count * sizeof(ffl__effect));
    inputs->first_tongue =
        ffl__add_frame_rows(commands, list->tongues.items, list->tongues.count * sizeof(ffl__piece));
    for (int part = 0; part < FFL__EFFECT_PARTS; part++) {
        const ffl__array *ranked = &list->ranked[part];
        ffl__staged where;
        ffl__piece *sorted =
            (ffl__piece *)ffl__rows_extend(commands, &commands->frame_rows, ranked->count, &where);
        for (size_t i = 0; sorted && i < ranked->count; i++)
            sorted[i] =
                ((const ffl__piece *)list->pieces.items)[((const ffl__ranked *)ranked->items)[i].index];
        inputs->first_pieces[part] = (int32_t)where.first;
    }
    inputs->first_place = ffl__add_puff_places(commands, list);
    ffl__commands_label(commands, "effects", FFL__EFFECTS_TIMER);
    inputs->scene_depth = meets_surfaces || list->any_fades || list->places.count > 0
                              ? ffl__scene_depth(frame, ffl__frame_viewport(frame), scene)
                              : (uint32_t)FFL__NO_IMAGE;
    ffl__effects_settings_stage(frame, list, inputs);
}

void ffl__draw_effects(const ffl__frame *frame, const ffl__effect_inputs *inputs, int part, uint32_t first,
                       uint32_t end)
{
    static const int programs[FFL__EFFECT_PARTS] = {FFL__PROGRAM_BED, FFL__PROGRAM_SMOKE,
                                                    FFL__PROGRAM_PROCEDURAL, FFL__PROGRAM_EMBER};
    static const int32_t vertices[FFL__EFFECT_PARTS] = {4, 8, 6, 4};
    ffl__draw_call call = ffl__frame_blended_call(frame, programs[part]);
    if (part == FFL__EFFECT_BED) /* it lies in the plane of the ground */
        ffl__frame_bias(frame, 1, 8, &call);
    call.draw.images[0] = inputs->scene_depth;
    call.draw.images[2] = inputs->light.image;
    call.draw.settings = part == FFL__EFFECT_SMOKE ? inputs->smoke_settings : inputs->settings;
    call.draw.integers[0] = inputs->first_pieces[part] + (int32_t)first;
    call.draw.integers[1] = inputs->first_effect;
    call.draw.integers[2] = inputs->first_tongue;
    call.draw.integers[3] =
        inputs->first_place + (int32_t)(first * (sizeof(ffl__puff_place) / sizeof(ffl__row)));
    call.draw.vertices = vertices[part];
    call.draw.instances = (int32_t)(end - first);
    ffl__commands_label(frame->commands, "effects", FFL__EFFECTS_TIMER);
    ffl__frame_draw(frame, &call);
}

ffl__draw_call ffl__sprites_call(const ffl__frame *frame, const ffl__effect_inputs *inputs, uint32_t noise)
{
    ffl__draw_call call = ffl__frame_blended_call(frame, FFL__PROGRAM_TONGUE);
    call.draw.images[0] = inputs->scene_depth;
    call.draw.images[1] = noise;
    call.draw.settings = inputs->settings;
    return call;
}
