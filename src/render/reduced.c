#include "render/reduced.h"

#include "render/state.h"
#include "shaders/composite.vert.h"
#include "shaders/enlarge.frag.h"
#include "shaders/shrink_depth.frag.h"

#define FFL__REDUCE_FROM_PIXELS 1e6f /* shaded; fewer are cheap on any GPU */
#define FFL__REDUCE_FROM_LAYERS 2.0f /* over the region; the copies and the blend cost about 1.3 */

ffl_result ffl__reduced_create(const ffl__setup *setup, ffl__reduced *reduced)
{
    if (setup->parts_off & FFL_PART_FLAME)
        return FFL_OK;
    setup->gl->CreateFramebuffers(1, &reduced->framebuffer);
    setup->gl->CreateFramebuffers(1, &reduced->shimmer_framebuffer);
    FFL__TRY(
        ffl__program_build(setup, ffl__composite_vert, ffl__shrink_depth_frag, "", &reduced->shrink_depth));
    return ffl__program_build(setup, ffl__composite_vert, ffl__enlarge_frag, "", &reduced->enlarge);
}

void ffl__reduced_destroy(const ffl__gl *gl, ffl__reduced *reduced)
{
    gl->DeleteProgram(reduced->shrink_depth.id);

    gl->DeleteProgram(reduced->enlarge.id);
    gl->DeleteFramebuffers(1, &reduced->framebuffer);
    gl->DeleteFramebuffers(1, &reduced->shimmer_framebuffer);
    gl->DeleteTextures(1, &reduced->layers);
    gl->DeleteTextures(1, &reduced->stencil);
    gl->DeleteTextures(1, &reduced->half_depth.id);
}

static ffl_rect ffl__reduced_region(const ffl__frame *frame)
{
    ffl__screen_box box = frame->list->near_cards.coarse.screen;
    ffl__screen_box_add(&box, frame->list->shimmer_screen);
    const ffl_rect exact = ffl__screen_region(frame, box, ffl__shimmer_margin(frame));
    const ffl_rect even = {exact.x & ~1, exact.y & ~1, (exact.width + (exact.x & 1) + 1) & ~1,
                           (exact.height + (exact.y & 1) + 1) & ~1};
    return even;
}

bool ffl__reduced_pays(const ffl__frame *frame)
{
    const ffl__target *target = &frame->target;
    /* A multisampled host wants the smooth edges that it pays for. */
    if (frame->view->untuned || frame->view->cutout || (frame->parts_off & FFL_PART_FLAME) ||
        target->multisampled || !target->depth_format)
        return false;
    const float pixels =
        frame->list->near_cards.coarse.screens * (float)target->viewport[2] * (float)target->viewport[3];
    if (pixels < FFL__REDUCE_FROM_PIXELS)
        return false;
    const ffl_rect region = ffl__reduced_region(frame);
    return region.width >= 4 && region.height >= 4 &&
           pixels > FFL__REDUCE_FROM_LAYERS * (float)region.width * (float)region.height;
}

static void ffl__reduced_fit(const ffl__gl *gl, ffl_rect viewport, ffl__reduced *reduced)
{
    ffl__scene_texture *half = &reduced->half_depth;
    const int width = (viewport.x + viewport.width + 1) / 2;
    const int height = (viewport.y + viewport.height + 1) / 2;
    if (width <= half->width && height <= half->height)
        return;
    half->width = ffl__max_int(half->width, width);
    half->height = ffl__max_int(half->height, height);
    ffl__gl_texture_renew(gl, &half->id, FFL__GL_DEPTH_COMPONENT32F, 1, half->width, half->height);
    ffl__gl_texture_renew(gl, &reduced->layers, FFL__GL_RGBA16F, 1, half->width, half->height);
    ffl__gl_texture_renew(gl, &reduced->stencil, FFL__GL_DEPTH24_STENCIL8, 1, half->width, half->height);
    gl->NamedFramebufferTexture(reduced->framebuffer, FFL__GL_COLOR_ATTACHMENT0, reduced->layers, 0);
    gl->NamedFramebufferTexture(reduced->framebuffer, FFL__GL_DEPTH_ATTACHMENT, half->id, 0);
    gl->NamedFramebufferTexture(reduced->shimmer_framebuffer, FFL__GL_COLOR_ATTACHMENT0, reduced->layers, 0);
    gl->NamedFramebufferTexture(reduced->shimmer_framebuffer, FFL__GL_DEPTH_STENCIL_ATTACHMENT,
                                reduced->stencil, 0);
}

static ffl_rect ffl__halved(ffl_rect rect)
{
    const ffl_rect half = {rect.x / 2, rect.y / 2, rect.width / 2, rect.height / 2};
    return half;
}

/* The first and last pixel that both hold, as x, y, x, y. */
static void ffl__corners_within(ffl_rect a, ffl_rect b, float corners[4])
{
    corners[0] = (float)ffl__max_int(a.x, b.x);
    corners[1] = (float)ffl__max_int(a.y, b.y);
    corners[2] = (float)(ffl__min_int(a.x + a.width, b.x + b.width) - 1);
    corners[3] = (float)(ffl__min_int(a.y + a.height, b.y + b.height) - 1);
}

ffl__frame ffl__reduced_enter(const ffl__frame *frame, const ffl__reduced *reduced)
{
    ffl__frame inner = *frame;
    inner.is_reduced = true;
    inner.target.framebuffer = reduced->framebuffer;
    for (int i = 0; i < 4; i++)
        inner.target.exact_viewport[i] /= 2;
    ffl__frame_reset_state(&inner);
    ffl__gl_scissor(frame->gl, ffl__halved(reduced->region));
    return inner;
}

void ffl__reduced_shimmer(const ffl__frame *frame, ffl__scene_copy *scene, ffl__shimmer_pass *pass,
                          const ffl__reduced *reduced)
{
    const ffl_rect exact = ffl__shimmer_region(frame);
    const int32_t x = (exact.x + 1) / 2;
    const int32_t y = (exact.y + 1) / 2;
    ffl__shimmer_source source = {{scene->color, scene->width, scene->height},
                                  reduced->half_depth,
                                  {x, y, (exact.x + exact.width) / 2 - x, (exact.y + exact.height) / 2 - y}};
    if (source.region.width <= 0 || source.region.height <= 0)
        return;
    ffl__frame_reset_state(frame);
    if (!ffl__scene_copy_serves(frame, exact, scene)) {
        source.color = ffl__attached_color(frame->gl, &frame->target);
        if (!source.color.id) {
            ffl__scene_copy_fit(frame->gl, &frame->target, scene);
            ffl__copy_from_host(frame, scene->framebuffer, exact, FFL__GL_COLOR_BUFFER_BIT);
            const ffl__scene_texture copy = {scene->color, scene->width, scene->height};
            source.color = copy;
            frame->stats->copied_pixels = (uint32_t)(exact.width * exact.height);
        }
    }
    const ffl__frame inner = ffl__reduced_enter(frame, reduced);
    frame->gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, reduced->shimmer_framebuffer);
    frame->gl->BindSampler(FFL__COLOR_UNIT, frame->plain_sampler);
    ffl__shimmer_pass_draw_layer(&inner, source, pass);
    frame->gl->BindSampler(FFL__COLOR_UNIT, 0);
}

void ffl__reduced_prepare(const ffl__frame *frame, ffl__scene_copy *scene, ffl__reduced *reduced)
{
    const ffl__gl *gl = frame->gl;
    ffl__gl_label_begin(gl, "halve the depth");
    reduced->region = ffl__reduced_region(frame);
    reduced->is_waiting = true;
    ffl__reduced_fit(gl, ffl__frame_viewport(frame), reduced);
    reduced->full_depth = ffl__attached_depth(gl, &frame->target).id;
    if (!reduced->full_depth) {
        ffl__scene_copy_fit(gl, &frame->target, scene);
        ffl__gl_blit(gl, frame->target.framebuffer, scene->framebuffer, reduced->region,
                     FFL__GL_DEPTH_BUFFER_BIT);
        reduced->full_depth = scene->depth;
    }

    const ffl__frame inner = ffl__reduced_enter(frame, reduced);
    float settings[2][4] = {{0}, {frame->view->reversed_depth ? 1.0f : 0, 0, 0, 0}};
    ffl__corners_within(reduced->region, ffl__frame_viewport(frame), settings[0]);
    const float whole[4] = {0, 0, (float)reduced->half_depth.width, (float)reduced->half_depth.height};
    gl->ViewportIndexedfv(0, whole);

    gl->Enable(FFL__GL_DEPTH_TEST);
    gl->DepthFunc(FFL__GL_ALWAYS);
    gl->DepthMask(1);
    gl->BindTextureUnit(FFL__COLOR_UNIT, reduced->full_depth);
    gl->BindSampler(FFL__COLOR_UNIT, frame->plain_sampler);
    ffl__program_use(&inner, &reduced->shrink_depth, settings[0], 2);
    ffl__frame_draw_strips(frame, 4, 1);
    gl->BindSampler(FFL__COLOR_UNIT, 0);
    gl->PopDebugGroup();
}

void ffl__reduced_enlarge(const ffl__frame *frame, ffl__reduced *reduced)
{
    const ffl__gl *gl = frame->gl;
    const ffl_rect half = ffl__halved(reduced->region);
    float settings[2][4] = {{0},
                            {1 / (float)reduced->half_depth.width, 1 / (float)reduced->half_depth.height,
                             frame->view->reversed_depth ? 0 : 1.0f, 0}};
    ffl__corners_within(half, half, settings[0]);
    ffl__gl_label_begin(gl, "enlarge");
    ffl__frame_reset_state(frame);
    ffl__gl_scissor(gl, reduced->region);
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    gl->BindTextureUnit(FFL__COLOR_UNIT - 1, reduced->layers);
    gl->BindTextureUnit(FFL__COLOR_UNIT, reduced->half_depth.id);
    /* The host's depth may be read while it is attached, since this draw writes none. */
    gl->BindTextureUnit(FFL__COLOR_UNIT + 1, reduced->full_depth);
    gl->BindSampler(FFL__COLOR_UNIT + 1, frame->plain_sampler);
    ffl__program_use(frame, &reduced->enlarge, settings[0], 2);
    ffl__frame_draw_strips(frame, 4, 1);
    gl->BindSampler(FFL__COLOR_UNIT + 1, 0);
    gl->PopDebugGroup();
    reduced->is_waiting = false;
}
