#include "render/mane_target.h"

#include "render/scene_copy.h"

#include "render/state.h"
#include "shaders/composite.vert.h"
#include "shaders/mane_carry.frag.h"

ffl_result ffl__mane_target_create(const ffl__setup *setup, ffl__mane_target *own)
{
    FFL__TRY(ffl__program_build(setup, ffl__composite_vert, ffl__mane_carry_frag, "#define FFL_DEPTH\n",
                                &own->carry_depth));
    FFL__TRY(ffl__program_build(setup, ffl__composite_vert, ffl__mane_carry_frag,
                                "#define FFL_DEPTH\n#define FFL_MULTISAMPLED\n", &own->carry_depth_samples));
    return ffl__program_build(setup, ffl__composite_vert, ffl__mane_carry_frag, "", &own->carry_color);
}

static void ffl__mane_target_drop(const ffl__gl *gl, ffl__mane_target *own)
{
    gl->DeleteFramebuffers(1, &own->framebuffer);
    gl->DeleteFramebuffers(1, &own->resolved);
    gl->DeleteFramebuffers(1, &own->depth_copy);
    gl->DeleteRenderbuffers(2, own->renderbuffers);
    gl->DeleteTextures(1, &own->color);
    gl->DeleteTextures(1, &own->depth);
    own->color = own->depth = own->depth_copy = 0;
}

void ffl__mane_target_destroy(const ffl__gl *gl, ffl__mane_target *own)
{
    gl->DeleteProgram(own->carry_depth.id);
    gl->DeleteProgram(own->carry_depth_samples.id);
    gl->DeleteProgram(own->carry_color.id);
    ffl__mane_target_drop(gl, own);
}

static unsigned ffl__with_stencil(unsigned depth_format)
{
    const bool wide = depth_format == FFL__GL_DEPTH32F_STENCIL8 ||
                      depth_format == FFL__GL_DEPTH_COMPONENT32F || depth_format == FFL__GL_DEPTH_COMPONENT32;
    return wide ? FFL__GL_DEPTH32F_STENCIL8 : FFL__GL_DEPTH24_STENCIL8;
}

static void ffl__mane_depth_copy_create(const ffl__gl *gl, ffl__mane_target *own)
{
    if (own->samples) {
        gl->CreateTextures(FFL__GL_TEXTURE_2D_MULTISAMPLE, 1, &own->depth);
        gl->TextureStorage2DMultisample(own->depth, own->samples, own->host_depth_format, own->width,
                                        own->height, 1);
    } else {
        ffl__gl_texture_renew(gl, &own->depth, own->host_depth_format, 1, own->width, own->height);
    }
    gl->CreateFramebuffers(1, &own->depth_copy);
    gl->NamedFramebufferTexture(own->depth_copy, FFL__GL_DEPTH_ATTACHMENT, own->depth, 0);
}

void ffl__mane_target_fit(const ffl__frame *frame, ffl__mane_target *own)
{
    const ffl__gl *gl = frame->gl;
    const ffl__target *host = &frame->target;
    const int width = host->viewport[0] + host->viewport[2];
    const int height = host->viewport[1] + host->viewport[3];
    const int samples = host->multisampled ? ffl__gl_integer(gl, FFL__GL_SAMPLES) : 0;
    if (own->width >= width && own->height >= height && own->samples == samples &&
        own->host_depth_format == host->depth_format)
        return;
    ffl__mane_target_drop(gl, own);
    own->width = ffl__max_int(own->width, width); /* a split screen takes turns with its viewports */
    own->height = ffl__max_int(own->height, height);
    own->samples = samples;
    own->host_depth_format = host->depth_format;
    gl->CreateFramebuffers(1, &own->framebuffer);
    gl->CreateFramebuffers(1, &own->resolved);
    gl->CreateRenderbuffers(2, own->renderbuffers);

    ffl__gl_texture_renew(gl, &own->color, FFL__GL_RGBA16F, 1, own->width, own->height);
    gl->NamedFramebufferTexture(own->resolved, FFL__GL_COLOR_ATTACHMENT0, own->color, 0);
    if (samples) {
        gl->NamedRenderbufferStorageMultisample(own->renderbuffers[0], samples, FFL__GL_RGBA16F, own->width,
                                                own->height);
        gl->NamedFramebufferRenderbuffer(own->framebuffer, FFL__GL_COLOR_ATTACHMENT0, FFL__GL_RENDERBUFFER,
                                         own->renderbuffers[0]);
    } else {
        gl->NamedFramebufferTexture(own->framebuffer, FFL__GL_COLOR_ATTACHMENT0, own->color, 0);
    }
    const unsigned depth_format = ffl__with_stencil(host->depth_format);
    gl->NamedRenderbufferStorageMultisample(own->renderbuffers[1], samples, depth_format, own->width,
                                            own->height);
    gl->NamedFramebufferRenderbuffer(own->framebuffer, FFL__GL_DEPTH_STENCIL_ATTACHMENT, FFL__GL_RENDERBUFFER,
                                     own->renderbuffers[1]);
    if (host->depth_format && host->depth_format != depth_format)
        ffl__mane_depth_copy_create(gl, own);
}

static void ffl__mane_carry(const ffl__frame *frame, const ffl__program *program, unsigned texture,
                            ffl_rect region)
{
    const float corners[4] = {(float)region.x, (float)region.y, (float)(region.x + region.width),
                              (float)(region.y + region.height)};
    frame->gl->BindTextureUnit(FFL__COLOR_UNIT, texture);
    ffl__program_use(frame, program, corners, 1);
    ffl__frame_draw_strips(frame, 4, 1);
}

void ffl__mane_target_enter(const ffl__frame *frame, ffl_rect region, const ffl__mane_target *own)
{
    const ffl__gl *gl = frame->gl;
    const float nothing[4] = {0, 0, 0, 0};
    const float far_depth = frame->view->reversed_depth ? 0 : 1.0f;

    gl->ColorMaski(0, 1, 1, 1, 1);
    gl->ClearBufferfv(FFL__GL_COLOR, 0, nothing);
    gl->DepthMask(1);
    if (!frame->target.depth_format) {
        gl->ClearBufferfv(FFL__GL_DEPTH, 0, &far_depth);
    } else if (!own->depth) {
        ffl__gl_blit(gl, frame->target.framebuffer, own->framebuffer, region, FFL__GL_DEPTH_BUFFER_BIT);
    } else {
        /* A blit cannot change the format, so the depth goes by way of a texture. */
        ffl__gl_blit(gl, frame->target.framebuffer, own->depth_copy, region, FFL__GL_DEPTH_BUFFER_BIT);
        gl->ColorMaski(0, 0, 0, 0, 0);
        gl->Enable(FFL__GL_DEPTH_TEST);
        gl->DepthFunc(FFL__GL_ALWAYS);
        ffl__mane_carry(frame, own->samples ? &own->carry_depth_samples : &own->carry_depth, own->depth,
                        region);
    }
    gl->DepthMask(0);
}

void ffl__mane_target_leave(const ffl__frame *frame, ffl_rect region, const ffl__mane_target *own)
{
    const ffl__gl *gl = frame->gl;
    if (own->samples)
        ffl__gl_blit(gl, own->framebuffer, own->resolved, region, FFL__GL_COLOR_BUFFER_BIT);
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    ffl__mane_carry(frame, &own->carry_color, own->color, region);
}
