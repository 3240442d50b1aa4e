/* Cuts runs of entries into batches, one an instance. Unlike an indirect draw, that works at every level. */
#include "view/card_draws.h"

#include "art/halo.h"
#include "art/ramp.h"
#include "core/clock.h"
#include "model/flicker.h"

#define FFL__PLAIN_CARDS_A_DRAW 512 /* fewer than this, among outlined ones, are drawn as those are */

/* Laid out as shaders/flame_settings.glsl reads it. */
typedef struct ffl__flame_settings {
    float eye_within_node[3], flame_gain;
    float wave_cycles[3], flicker_at_foot;
    float wave_amplitudes[3], halo_strength;
    float wave_cycles_per_flame[3], flame_share;
    float atlas_texel[2], half_viewport[2];
    float wind[2], in_the_wind, impostor_slots;
    ffl__vec3 forward;
    float parallel_rays;
    float focal_pixels, minute, padding[2];
} ffl__flame_settings;

void ffl__card_inputs_stage(const ffl__frame *frame, ffl__card_inputs *inputs)
{
    const ffl__waves waves = ffl__waves_at(frame->view->time);
    ffl__flame_settings settings;
    memset(&settings, 0, sizeof settings);
    ffl__split_position(frame->camera.eye, inputs->eye_node, settings.eye_within_node);
    for (int i = 0; i < 3; i++) {
        settings.wave_cycles[i] = waves.cycle[i];
        settings.wave_amplitudes[i] =
            frame->parts_off & FFL_PART_FLICKER ? 0 : waves.amplitude[i] * (1 - frame->world->calm);
        settings.wave_cycles_per_flame[i] = waves.cycles_per_flame[i];
    }
    settings.flame_gain = FFL__GAIN_AT_CORE;
    settings.flicker_at_foot = FFL__FLICKER_AT_FOOT;
    settings.halo_strength = frame->parts_off & FFL_PART_HALO ? 0 : FFL__HALO_PEAK;
    settings.flame_share = frame->parts_off & FFL_PART_FLAME ? 0 : 1.0f;
    settings.atlas_texel[0] = 1 / (float)ffl__max_int(inputs->atlas->shelves.width, 1);
    settings.atlas_texel[1] = 1 / (float)ffl__max_int(inputs->atlas->shelves.height, 1);
    settings.half_viewport[0] = (float)frame->target.pixels.width / 2 / frame->pixel_size;
    settings.half_viewport[1] = (float)frame->target.pixels.height / 2 / frame->pixel_size;
    memcpy(settings.wind, frame->world->wind, sizeof settings.wind);
    settings.in_the_wind = inputs->takes_pictures ? 0 : 1.0f;
    settings.impostor_slots = (float)inputs->picture_slots;
    settings.forward = frame->camera.forward;
    settings.parallel_rays = frame->camera.orthographic ? 1.0f : 0;
    settings.focal_pixels = ffl__frame_focal(frame) / frame->pixel_size;
    settings.minute = ffl__cycle(frame->view->time, 1);
    inputs->settings = ffl__stage(frame->commands, &settings, sizeof settings);
}

static int ffl__flame_program(const ffl__frame *frame, const ffl__card_inputs *inputs)
{
    if (inputs->takes_pictures)
        return frame->setup->has_custom_fog ? FFL__PROGRAM_UNFOGGED_FLAME : FFL__PROGRAM_LINEAR_FLAME;
    if (frame->view->cutout)
        return FFL__PROGRAM_CUTOUT;
    const bool is_plain = !ffl__frame_is_for_display(frame) && !frame->has_surfaces &&
                          !frame->target.samples && frame->world->recoloured_fires == 0 &&
                          ffl__all_within(frame->view->fog.absorption, 3, 0);
    if (ffl__frame_varies(frame))
        return is_plain ? FFL__PROGRAM_LINEAR_VARIED_FLAME : FFL__PROGRAM_VARIED_FLAME;
    return is_plain ? FFL__PROGRAM_LINEAR_FLAME : FFL__PROGRAM_FLAME;
}

/* Two words each, as shaders/flame.vert unpacks it. */
static void ffl__draw_batches(const ffl__frame *frame, ffl__draw_call *call, bool as_ladders,
                              const ffl__entry_run *runs, const ffl__entry_run *end)
{
    uint32_t count = 0;
    uint32_t longest = 0;
    for (const ffl__entry_run *run = runs; run < end; run++) {
        count += (run->count + FFL__MOST_SHAPES - 1) / FFL__MOST_SHAPES;
        longest = run->count > longest ? run->count : longest;
    }
    ffl__staged where;
    uint32_t *batch =
        (uint32_t *)ffl__rows_extend(frame->commands, &frame->commands->frame_rows, (count + 1) / 2, &where);
    for (const ffl__entry_run *run = runs; batch && run < end; run++)
        for (uint32_t done = 0; done < run->count; done += FFL__MOST_SHAPES) {
            *batch++ = (run->first + done) << 5 |
                       (uint32_t)ffl__min_int((int32_t)(run->count - done), FFL__MOST_SHAPES);
            *batch++ = run->sizes;
        }
    call->draw.integers[0] = (int32_t)where.first;
    call->draw.integers[2] = as_ladders;
    call->draw.primitive = as_ladders ? FFL__LADDERS : FFL__QUADS;
    call->draw.vertices =
        ffl__min_int((int32_t)longest, FFL__MOST_SHAPES) * (as_ladders ? FFL__LADDER_VERTICES : 4);
    call->draw.instances = (int32_t)count;
    ffl__frame_draw(frame, call);
}

void ffl__draw_cards(const ffl__frame *frame, const ffl__card_inputs *inputs, uint32_t table,
                     const ffl__entry_run *runs, size_t run_count)
{
    const bool cutout = frame->view->cutout;
    ffl__draw_call call = ffl__frame_blended_call(frame, ffl__flame_program(frame, inputs));
    ffl__frame_bias(frame, 0.25f, 8, &call); /* for a face such as a candle's wick */
    call.pipeline.blend = cutout ? FFL__BLEND_NONE : FFL__BLEND_OVER;
    call.pipeline.writes_depth = cutout;
    call.draw.tables[1] = table;
    call.draw.tables[2] = FFL__CARD_TABLE;
    call.draw.tables[3] = FFL__OUTLINE_TABLE;
    call.draw.images[0] = inputs->atlas->image;
    call.draw.images[1] = inputs->pictures;
    call.draw.integers[1] = inputs->first_material;
    call.draw.settings = inputs->settings;
    memcpy(&call.draw.integers[4], inputs->eye_node, sizeof inputs->eye_node);
    call.draw.is_kept = inputs->takes_pictures;

    const ffl__entry_run *end = runs + run_count;
    const ffl__entry_run *outlined = runs; /* the first that is not drawn yet */
    for (const ffl__entry_run *plain = runs; plain < end;) {
        const ffl__entry_run *after = plain;
        uint32_t cards = 0;
        for (; after < end && !after->any_outlined; after++)
            cards += after->count;
        if (cards >= FFL__PLAIN_CARDS_A_DRAW || (plain == runs && after == end)) {
            ffl__draw_batches(frame, &call, true, outlined, plain);
            ffl__draw_batches(frame, &call, false, plain, after);
            outlined = after;
        }
        plain = after < end ? after + 1 : end;
    }
    ffl__draw_batches(frame, &call, true, outlined, end);
}
