#include "core/clock.h"
#include "model/photometry_api.h"
#include "render/effects_list.h"
#include "render/passes.h"
#include "render/state.h"
#include "shaders/effects_bed.frag.h"
#include "shaders/effects_bed.vert.h"
#include "shaders/effects_ember.frag.h"
#include "shaders/effects_ember.vert.h"
#include "shaders/effects_flame.frag.h"
#include "shaders/effects_flame.vert.h"
#include "shaders/effects_smoke.frag.h"
#include "shaders/effects_smoke.vert.h"

#define FFL__COAL_STEPS 9
#define FFL__FLAME_BATCHES 4 /* when procedural flames stand among the art's */

/* Laid out as shaders/effects.glsl reads it. */
typedef struct ffl__effects_settings {
    float minute, focal, first_piece, glow;
    float ambient[3], body;
    float viewport[4];
    float window_depth[2], screen_up, liveliness;
    float drift[FFL__DRIFT_STEPS][2];
    float coal_ramp[FFL__COAL_STEPS][4];
} ffl__effects_settings;

typedef struct ffl__effects_pass {
    ffl__program programs[FFL__EFFECT_PARTS];
    unsigned buffers[2]; /* the effects, and the pieces */
    ffl__effects_list list;
    ffl__effects_settings settings;
} ffl__effects_pass;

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

static ffl_result ffl__effects_create(const ffl__setup *setup, void *state)
{
    ffl__effects_pass *pass = (ffl__effects_pass *)state;
    const struct {
        uint32_t part;
        const char *const *vertex, *const *fragment;
    } sources[FFL__EFFECT_PARTS] = {{FFL_PART_BED, ffl__effects_bed_vert, ffl__effects_bed_frag},
                                    {FFL_PART_SMOKE, ffl__effects_smoke_vert, ffl__effects_smoke_frag},
                                    {FFL_PART_PROCEDURAL, ffl__effects_flame_vert, ffl__effects_flame_frag},
                                    {FFL_PART_EMBERS, ffl__effects_ember_vert, ffl__effects_ember_frag}};
    setup->gl->CreateBuffers(2, pass->buffers);
    ffl__coal_ramp_make(pass->settings.coal_ramp);
    for (int i = 0; i < FFL__EFFECT_PARTS; i++)
        if (!(setup->parts_off & sources[i].part))
            FFL__TRY(
                ffl__program_build(setup, sources[i].vertex, sources[i].fragment, "", &pass->programs[i]));
    return FFL_OK;
}

static void ffl__effects_destroy(const ffl_hooks *hooks, const ffl__gl *gl, void *state)
{
    ffl__effects_pass *pass = (ffl__effects_pass *)state;
    gl->DeleteBuffers(2, pass->buffers);
    for (int i = 0; i < FFL__EFFECT_PARTS; i++)
        gl->DeleteProgram(pass->programs[i].id);
    ffl__effects_list_release(hooks, &pass->list);
}

static void ffl__effects_settle_on(const ffl__frame *frame, ffl__effects_pass *pass)
{
    ffl__effects_settings *settings = &pass->settings;
    settings->minute = ffl__cycle(frame->view->time, 1);
    settings->focal = ffl__frame_focal(frame);
    settings->glow = frame->parts_off & FFL_PART_HALO ? 0 : 1.0f;
    settings->body = frame->parts_off & FFL_PART_FLAME ? 0 : 1.0f;
    memcpy(settings->ambient, frame->view->ambient, sizeof settings->ambient);
    for (int i = 0; i < 4; i++)
        settings->viewport[i] = (float)frame->target.viewport[i];
    settings->screen_up = frame->target.top_down ? -1.0f : 1.0f;
    settings->liveliness = frame->parts_off & FFL_PART_FLICKER ? 0 : 1 - frame->world->calm;
    memcpy(settings->drift, pass->list.choice.drift, sizeof settings->drift);
}

static ffl_result ffl__effects_prepare(const ffl__frame *frame, void *state, uint32_t *stages)
{
    ffl__effects_pass *pass = (ffl__effects_pass *)state;
    const ffl__effects_list *list = &pass->list;
    FFL__TRY(ffl__effects_list_build(frame, &pass->list));
    if (list->pieces.count == 0)
        return FFL_OK;
    ffl__gl_stream(frame->gl, pass->buffers[0], &list->choice.effects, sizeof(ffl__effect));
    ffl__gl_stream(frame->gl, pass->buffers[1], &list->pieces, sizeof(ffl__piece));
    ffl__effects_settle_on(frame, pass);
    if (list->count[FFL__EFFECT_BED] + list->count[FFL__EFFECT_SMOKE] > 0)
        *stages |= 1U << FFL__STAGE_UNDER;
    if (list->count[FFL__EFFECT_FLAME] > 0)
        *stages |= 1U << FFL__STAGE_AMONG;
    if (list->count[FFL__EFFECT_EMBER] > 0)
        *stages |= 1U << FFL__STAGE_OVER;
    frame->stats->beds = (uint32_t)list->count[FFL__EFFECT_BED];
    frame->stats->smoke_puffs = (uint32_t)list->count[FFL__EFFECT_SMOKE];
    frame->stats->procedural_flames = (uint32_t)list->count[FFL__EFFECT_FLAME];
    frame->stats->embers = (uint32_t)list->count[FFL__EFFECT_EMBER];
    return FFL_OK;
}

static void ffl__effects_draw_pieces(const ffl__frame *frame, ffl__effects_pass *pass, int part,
                                     size_t skipped, size_t count)
{
    if (count == 0)
        return;
    const ffl__gl *gl = frame->gl;
    const unsigned depth = pass->list.any_fades ? ffl__frame_scene_depth(frame) : 0;
    pass->settings.window_depth[0] = depth ? frame->target.depth_scale : 0;
    pass->settings.window_depth[1] = frame->target.depth_offset;
    pass->settings.first_piece = (float)(pass->list.first[part] + skipped);
    gl->BindTextureUnit(30, depth);
    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 2, pass->buffers);
    ffl__program_use(frame, &pass->programs[part], (const float *)&pass->settings,
                     (int)(sizeof pass->settings / 16));
    ffl__gl_depth_test(gl, frame->view->reversed_depth);
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    /* A bed lies in the plane of the ground. */
    const float nearer = frame->view->reversed_depth ? 1.0f : -1.0f;
    ffl__gl_switch(gl, FFL__GL_POLYGON_OFFSET_FILL, part == FFL__EFFECT_BED);
    gl->PolygonOffset(nearer, 8 * nearer);
    ffl__frame_draw_strips(frame, part == FFL__EFFECT_SMOKE ? 8 : part == FFL__EFFECT_FLAME ? 6 : 4, count);
}

/* The nearest few take their exact places among the art's flames, and the rest go in together. */
static void ffl__effects_draw_flames(const ffl__frame *frame, ffl__effects_pass *pass)
{
    const ffl__effects_list *list = &pass->list;
    const size_t count = list->count[FFL__EFFECT_FLAME];
    const size_t alone = frame->world->models.live_count > 0 ? FFL__FLAME_BATCHES - 1 : 0;
    const ffl__piece *flames = (const ffl__piece *)list->pieces.items + list->first[FFL__EFFECT_FLAME];
    for (size_t drawn = 0; drawn < count;) {
        const size_t batch = count - drawn > alone ? count - drawn - alone : 1;
        const ffl__effect *middle =
            (const ffl__effect *)list->choice.effects.items + flames[drawn + batch / 2].effect;
        ffl__frame_draw_flames_beyond(frame, ffl__effect_depth(frame, middle));
        ffl__effects_draw_pieces(frame, pass, FFL__EFFECT_FLAME, drawn, batch);
        drawn += batch;
    }
}

static void ffl__effects_draw(const ffl__frame *frame, void *state, ffl__stage stage)
{
    ffl__effects_pass *pass = (ffl__effects_pass *)state;
    const size_t *count = pass->list.count;
    if (stage == FFL__STAGE_UNDER) {
        ffl__effects_draw_pieces(frame, pass, FFL__EFFECT_BED, 0, count[FFL__EFFECT_BED]);
        ffl__effects_draw_pieces(frame, pass, FFL__EFFECT_SMOKE, 0, count[FFL__EFFECT_SMOKE]);
    } else if (stage == FFL__STAGE_AMONG) {
        ffl__effects_draw_flames(frame, pass);
    } else {
        ffl__effects_draw_pieces(frame, pass, FFL__EFFECT_EMBER, 0, count[FFL__EFFECT_EMBER]);
    }
}

ffl__pass ffl__effects_pass_hooks(void)
{
    const ffl__pass pass = {sizeof(ffl__effects_pass), ffl__effects_create, ffl__effects_destroy,
                            ffl__effects_prepare, ffl__effects_draw};
    return pass;
}
