#include "render/shimmer_pass.h"

#include "core/clock.h"
#include "render/state.h"
#include "shaders/composite.frag.h"
#include "shaders/composite.vert.h"
#include "shaders/shimmer.frag.h"
#include "shaders/shimmer.vert.h"

/* One draw's share of the difference, and how it meets the target. */
typedef struct ffl__shimmer_step {
    float brightening, darkening;
    unsigned equation;
} ffl__shimmer_step;

static const ffl__shimmer_step ffl__signed_step = {1, 1, FFL__GL_FUNC_ADD};
static const ffl__shimmer_step ffl__brightening_step = {1, 0, FFL__GL_FUNC_ADD};
static const ffl__shimmer_step ffl__darkening_step = {0, -1, FFL__GL_FUNC_REVERSE_SUBTRACT};
static const ffl__shimmer_step ffl__floor_at_zero_step = {0, 0, FFL__GL_MAX};

/* Laid out as shaders/shimmer_settings.glsl reads it. */
typedef struct ffl__shimmer_settings {
    float brightening, darkening, depth_sign, screen_height;
    float readable_low[2], readable_high[2];
    float color_texel[2], depth_texel[2];
    float wave_cycles[3], as_a_layer;
} ffl__shimmer_settings;

ffl_result ffl__shimmer_pass_create(const ffl__setup *setup, ffl__shimmer_pass *pass)
{
    if (setup->parts_off & FFL_PART_SHIMMER)
        return FFL_OK;
    setup->gl->CreateBuffers(1, &pass->quad_buffer);
    setup->gl->CreateFramebuffers(1, &pass->own_framebuffer);
    FFL__TRY(ffl__program_build(setup, ffl__shimmer_vert, ffl__shimmer_frag, "", &pass->bend));
    FFL__TRY(ffl__program_build(setup, ffl__shimmer_vert, ffl__shimmer_frag, "#define FFL_MULTISAMPLED\n",
                                &pass->bend_multisampled));
    return ffl__program_build(setup, ffl__composite_vert, ffl__composite_frag, "", &pass->composite);
}

void ffl__shimmer_pass_destroy(const ffl__gl *gl, ffl__shimmer_pass *pass)
{
    gl->DeleteProgram(pass->bend.id);
    gl->DeleteProgram(pass->bend_multisampled.id);
    gl->DeleteProgram(pass->composite.id);
    gl->DeleteBuffers(1, &pass->quad_buffer);
    gl->DeleteFramebuffers(1, &pass->own_framebuffer);
    gl->DeleteTextures(1, &pass->own_differences);
    gl->DeleteTextures(1, &pass->own_stencil);
}

static void ffl__draw_bends(const ffl__frame *frame, const ffl__shimmer_pass *pass, ffl__shimmer_step step)
{
    const ffl__shimmer_source *source = &pass->source;
    const ffl_rect region = source->region;
    const float scale = frame->is_reduced ? 2.0f : 1.0f;
    const double time = frame->view->time;
    const float depth_sign = frame->view->reversed_depth ? -1.0f : 1.0f;
    const ffl__shimmer_settings settings = {
        step.brightening,
        step.darkening,
        frame->target.depth_format ? depth_sign : 0,
        frame->target.exact_viewport[3],
        {(float)region.x + 0.5f, (float)region.y + 0.5f},
        {(float)(region.x + region.width) - 0.5f, (float)(region.y + region.height) - 0.5f},
        {scale / (float)source->color.width, scale / (float)source->color.height},
        {1 / (float)source->depth.width, 1 / (float)source->depth.height},
        {ffl__cycle(time, 127), ffl__cycle(time, 181), ffl__cycle(time, 43)},
        frame->is_reduced ? 1.0f : 0};
    ffl__program_use(frame, frame->target.multisampled ? &pass->bend_multisampled : &pass->bend,
                     (const float *)&settings, (int)(sizeof settings / 16));
    ffl__frame_draw_strips(frame, 4, frame->list->shimmers.count);
}

static void ffl__composite(const ffl__frame *frame, const ffl__shimmer_pass *pass, ffl__shimmer_step step)
{
    const float settings[4] = {step.brightening, step.darkening, 0, 0};
    ffl__gl_blend(frame->gl, step.equation, FFL__GL_ONE);
    ffl__program_use(frame, &pass->composite, settings, 1);
    ffl__frame_draw_strips(frame, 4, 1);
}

static void ffl__clear_stencil_bit(const ffl__gl *gl, unsigned bit)
{
    const int zero = 0;
    gl->StencilMaskSeparate(FFL__GL_FRONT_AND_BACK, bit);
    gl->ClearBufferiv(FFL__GL_STENCIL, 0, &zero);
}

/* The quads come nearest first, and the first to reach a pixel flips its bit and keeps the rest out. */
static void ffl__gate_by_stencil(const ffl__gl *gl, unsigned bit, bool where_set)
{
    gl->Enable(FFL__GL_STENCIL_TEST);
    gl->StencilFuncSeparate(FFL__GL_FRONT_AND_BACK, where_set ? FFL__GL_EQUAL : FFL__GL_NOTEQUAL, (int)bit,
                            bit);
    gl->StencilOpSeparate(FFL__GL_FRONT_AND_BACK, FFL__GL_KEEP, FFL__GL_KEEP,
                          where_set ? FFL__GL_ZERO : FFL__GL_REPLACE);
}

/* One quad cannot overlap itself, so it needs no gate. */
static void ffl__shimmer_alone(const ffl__frame *frame, const ffl__shimmer_pass *pass)
{
    ffl__gl_depth_test(frame->gl, frame->view->reversed_depth);
    ffl__gl_blend(frame->gl, FFL__GL_FUNC_ADD, FFL__GL_ONE);
    ffl__draw_bends(frame, pass, frame->target.holds_negatives ? ffl__signed_step : ffl__brightening_step);
    if (!frame->target.holds_negatives) {
        ffl__gl_blend(frame->gl, ffl__darkening_step.equation, FFL__GL_ONE);
        ffl__draw_bends(frame, pass, ffl__darkening_step);
    }
    frame->gl->Disable(FFL__GL_DEPTH_TEST);
}

static void ffl__shimmer_in_lent_bit(const ffl__frame *frame, const ffl__shimmer_pass *pass, unsigned bit)
{
    const ffl__gl *gl = frame->gl;
    ffl__clear_stencil_bit(gl, bit);
    ffl__gl_depth_test(gl, frame->view->reversed_depth);
    ffl__gate_by_stencil(gl, bit, false);
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE);
    if (frame->target.holds_negatives) {
        ffl__draw_bends(frame, pass, ffl__signed_step);
    } else {
        /* Such a target clamps a negative source before blending, so darkening is a draw of its own. */
        ffl__draw_bends(frame, pass, ffl__brightening_step);
        ffl__gate_by_stencil(gl, bit, true);
        ffl__gl_blend(gl, ffl__darkening_step.equation, FFL__GL_ONE);
        ffl__draw_bends(frame, pass, ffl__darkening_step);
    }
    gl->Disable(FFL__GL_STENCIL_TEST);
    gl->Disable(FFL__GL_DEPTH_TEST);
}

static void ffl__shimmer_in_own_target(const ffl__frame *frame, ffl__shimmer_pass *pass)
{
    const ffl__scene_texture *scene = &pass->source.color;
    const ffl__gl *gl = frame->gl;
    if (pass->own_width != scene->width || pass->own_height != scene->height) {
        pass->own_width = scene->width;
        pass->own_height = scene->height;
        ffl__gl_texture_renew(gl, &pass->own_differences, FFL__GL_RGBA16F, 1, pass->own_width,
                              pass->own_height);
        ffl__gl_texture_renew(gl, &pass->own_stencil, FFL__GL_DEPTH24_STENCIL8, 1, pass->own_width,
                              pass->own_height);
        gl->NamedFramebufferTexture(pass->own_framebuffer, FFL__GL_COLOR_ATTACHMENT0, pass->own_differences,
                                    0);
        gl->NamedFramebufferTexture(pass->own_framebuffer, FFL__GL_DEPTH_STENCIL_ATTACHMENT,
                                    pass->own_stencil, 0);
    }
    const float nothing[4] = {0, 0, 0, 0};
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, pass->own_framebuffer);
    gl->Disablei(FFL__GL_SCISSOR_TEST, 0); /* under multisampling, the composite can reach a pixel past it */
    gl->ClearBufferfv(FFL__GL_COLOR, 0, nothing);
    gl->Enablei(FFL__GL_SCISSOR_TEST, 0);
    ffl__clear_stencil_bit(gl, 255);
    ffl__gate_by_stencil(gl, 1, false);
    ffl__draw_bends(frame, pass, ffl__signed_step);
    gl->Disable(FFL__GL_STENCIL_TEST);

    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, frame->target.framebuffer);
    gl->BindTextureUnit(FFL__COLOR_UNIT, pass->own_differences);
    if (frame->target.holds_negatives) {
        ffl__composite(frame, pass, ffl__signed_step);
    } else {
        ffl__composite(frame, pass, ffl__brightening_step);
        ffl__composite(frame, pass, ffl__darkening_step);
    }
}

static void ffl__shimmer_bind(const ffl__frame *frame, ffl__shimmer_source source, ffl__shimmer_pass *pass)
{
    const ffl__gl *gl = frame->gl;
    pass->source = source;
    ffl__gl_scissor(gl, source.region);
    ffl__gl_stream(gl, pass->quad_buffer, &frame->list->shimmers, sizeof(ffl__shimmer_quad));
    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 1, &pass->quad_buffer);
    gl->BindTextureUnit(FFL__COLOR_UNIT, source.color.id);
    gl->BindTextureUnit(FFL__COLOR_UNIT + 1, source.depth.id);
}

void ffl__shimmer_pass_draw_layer(const ffl__frame *frame, ffl__shimmer_source source,
                                  ffl__shimmer_pass *pass)
{
    ffl__gl_label_begin(frame->gl, "shimmer");
    ffl__clear_stencil_bit(frame->gl, 255);
    ffl__shimmer_bind(frame, source, pass);
    ffl__gate_by_stencil(frame->gl, 1, false);
    ffl__draw_bends(frame, pass, ffl__signed_step);
    frame->gl->PopDebugGroup();
}

void ffl__shimmer_pass_draw(const ffl__frame *frame, ffl__scene_copy *scene, ffl__shimmer_pass *pass)
{
    const ffl__gl *gl = frame->gl;
    const ffl_rect region = ffl__shimmer_region(frame);
    const bool captured = ffl__scene_copy_serves(frame, region, scene);
    if (region.width == 0 || region.height == 0)
        return;
    ffl__gl_label_begin(gl, "shimmer");
    const unsigned lent = frame->view->lent_stencil_bits & frame->target.stencil_bits;
    /* The host's depth can be read in place unless the stencil beside it is being written. */
    const bool gated = frame->list->shimmers.count > 1 && lent;
    ffl__scene_texture depth = {0, 0, 0};
    if (!captured && !gated && frame->target.depth_format)
        depth = ffl__attached_depth(gl, &frame->target);
    if (!captured)
        ffl__scene_copy_take(frame, region, !depth.id, scene);
    frame->stats->copied_pixels = (uint32_t)(scene->region.width * scene->region.height);
    const ffl__scene_texture copied_depth = {scene->depth, scene->width, scene->height};
    const ffl__shimmer_source source = {
        {scene->color, scene->width, scene->height}, depth.id ? depth : copied_depth, scene->region};
    gl->BindSampler(FFL__COLOR_UNIT + 1, frame->plain_sampler);
    ffl__shimmer_bind(frame, source, pass);

    if (frame->list->shimmers.count == 1)
        ffl__shimmer_alone(frame, pass);
    else if (lent)
        ffl__shimmer_in_lent_bit(frame, pass, lent & (0U - lent));
    else
        ffl__shimmer_in_own_target(frame, pass);
    /* Under water, or in one sample of an edge, a pixel can hold less than the copy lets it lose. */
    if (frame->target.holds_negatives && (captured || frame->target.multisampled))
        ffl__composite(frame, pass, ffl__floor_at_zero_step);
    gl->BindSampler(FFL__COLOR_UNIT + 1, 0);
    gl->PopDebugGroup();
}
