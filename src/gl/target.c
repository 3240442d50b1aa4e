/* Asks OpenGL about the bound framebuffer, without ever causing an error. */
#include "gl/target.h"

#include <string.h>

/* 0 for an attachment that is not there, where the query itself would be an error. */
static int ffl__attachment_value(const ffl__gl *gl, unsigned attachment, unsigned name)
{
    int value = 0;
    gl->GetFramebufferAttachmentParameteriv(FFL__GL_DRAW_FRAMEBUFFER, attachment,
                                            FFL__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    if (value != FFL__GL_NONE && name != FFL__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE)
        gl->GetFramebufferAttachmentParameteriv(FFL__GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static void ffl__target_query_depth(const ffl__gl *gl, ffl__target *target)
{
    float range[2] = {0, 1};
    gl->GetFloatv(FFL__GL_DEPTH_RANGE, range);
    target->depth_from_zero =
        gl->has[FFL__CLIP_CONTROL] && ffl__gl_integer(gl, FFL__GL_CLIP_DEPTH_MODE) == FFL__GL_ZERO_TO_ONE;
    target->clamps_depth = gl->has[FFL__DEPTH_CLAMP] && gl->IsEnabled(FFL__GL_DEPTH_CLAMP);
    target->depth_scale = (range[1] - range[0]) / (target->depth_from_zero ? 1.0f : 2.0f);
    target->depth_offset = range[1] - target->depth_scale;

    const unsigned depth = target->id ? FFL__GL_DEPTH_ATTACHMENT : FFL__GL_DEPTH;
    const unsigned stencil = target->id ? FFL__GL_STENCIL_ATTACHMENT : FFL__GL_STENCIL;
    const int stencil_size = ffl__attachment_value(gl, stencil, FFL__GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    target->stencil_bits = (uint8_t)(stencil_size >= 8 ? 255 : (1 << stencil_size) - 1);

    const int size = ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    /* A packed image may be attached for its depth alone. */
    const bool packed =
        stencil_size > 0 || ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (size == 0)
        target->depth_format = FFL__NO_FORMAT;
    else if (size <= 16)
        target->depth_format = FFL__DEPTH16;
    else if (size <= 24)
        target->depth_format = packed ? FFL__DEPTH24_STENCIL8 : FFL__DEPTH24;
    else if (ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == FFL__GL_FLOAT)
        target->depth_format = packed ? FFL__DEPTH32F_STENCIL8 : FFL__DEPTH32F;
    else
        target->depth_format = FFL__DEPTH32;
}

/* One that loses nothing. Before 4.4 and on ES, samples can only be resolved into their own format. */
static ffl__format ffl__copy_format(const ffl__gl *gl, const ffl__target *target, unsigned color,
                                    int red_bits)
{
    if (target->is_float && red_bits < 16)
        return FFL__R11G11B10F;
    /* ES cannot filter 32-bit floats. */
    if (target->is_float)
        return red_bits == 16 || (!gl->has[FFL__DESKTOP] && !target->samples) ? FFL__RGBA16F : FFL__RGBA32F;
    if (red_bits > 8)
        return red_bits <= 10 ? FFL__RGB10_A2 : FFL__RGBA16;
    if (target->converts_to_srgb)
        return FFL__SRGB8_ALPHA8;
    if (!target->samples || ffl__attachment_value(gl, color, FFL__GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) > 0)
        return FFL__RGBA8;
    return red_bits == 5 && !gl->has[FFL__DESKTOP] ? FFL__RGB565 : FFL__RGB8;
}

/* 0 unless it is a plain texture. `wanted` has its parameters and their values, and ends in a zeroed pair. */
static unsigned ffl__attached_texture(const ffl__gl *gl, unsigned attachment, const int wanted[][2])
{
    if (ffl__attachment_value(gl, attachment, FFL__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) !=
            FFL__GL_TEXTURE ||
        ffl__attachment_value(gl, attachment, FFL__GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) != 0)
        return 0;
    const unsigned texture =
        (unsigned)ffl__attachment_value(gl, attachment, FFL__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    if (!gl->IsTexture(texture)) /* deleted, and alive only as an attachment */
        return 0;
    for (int i = 0; wanted[i][0]; i++) {
        int value = 0;
        gl->GetTextureParameteriv(texture, (unsigned)wanted[i][0], &value);
        if (value != wanted[i][1])
            return 0;
    }
    return texture;
}

/* Reading the host's own textures saves two copies, if they read back as they were drawn. */
static void ffl__target_query_textures(const ffl__gl *gl, ffl__gl_target *target)
{
    static const int color[][2] = {
        {FFL__GL_TEXTURE_TARGET, FFL__GL_TEXTURE_2D}, {FFL__GL_TEXTURE_BASE_LEVEL, 0},
        {FFL__GL_TEXTURE_SWIZZLE_R, FFL__GL_RED},     {FFL__GL_TEXTURE_SWIZZLE_G, FFL__GL_GREEN},
        {FFL__GL_TEXTURE_SWIZZLE_B, FFL__GL_BLUE},    {0, 0}};
    static const int depth[][2] = {{FFL__GL_TEXTURE_TARGET, FFL__GL_TEXTURE_2D},
                                   {FFL__GL_TEXTURE_BASE_LEVEL, 0},
                                   {FFL__GL_TEXTURE_SWIZZLE_R, FFL__GL_RED},
                                   {FFL__GL_DEPTH_STENCIL_TEXTURE_MODE, FFL__GL_DEPTH_COMPONENT},
                                   {0, 0}};
    target->color_texture = ffl__attached_texture(gl, target->draw_buffers[0], color);
    target->depth_texture = ffl__attached_texture(gl, FFL__GL_DEPTH_ATTACHMENT, depth);
    target->plain.can_be_read = target->color_texture && target->depth_texture;
}

static void ffl__target_query_draw_buffers(const ffl__gl *gl, ffl__gl_target *target)
{
    const int most =
        gl->has[FFL__DESKTOP] || !target->plain.id ? 1 : ffl__gl_integer(gl, FFL__GL_MAX_DRAW_BUFFERS);
    for (int i = 0; i < most && i < FFL__MOST_DRAW_BUFFERS; i++) {
        target->draw_buffers[i] = (unsigned)ffl__gl_integer(gl, (unsigned)(FFL__GL_DRAW_BUFFER0 + i));
        if (target->draw_buffers[i] != FFL__GL_NONE)
            target->draw_buffer_count = i + 1;
    }
}

ffl_result ffl__gl_target_query(const ffl_hooks *hooks, const ffl__gl *gl, bool srgb_switched_on,
                                ffl__gl_target *target)
{
    memset(target, 0, sizeof *target);
    ffl__target *plain = &target->plain;
    int viewport[4] = {0, 0, 0, 0};
    gl->GetIntegerv(FFL__GL_VIEWPORT, viewport);
    gl->GetFloatv(FFL__GL_VIEWPORT, plain->viewport);
    gl->GetIntegerv(FFL__GL_COLOR_WRITEMASK, target->color_mask);
    plain->id = (uint32_t)ffl__gl_integer(gl, FFL__GL_DRAW_FRAMEBUFFER_BINDING);
    if (viewport[2] <= 0 || viewport[3] <= 0)
        return FFL_OK;
    const ffl_rect pixels = {viewport[0], viewport[1], viewport[2], viewport[3]};
    plain->pixels = pixels;
    const unsigned status = gl->CheckFramebufferStatus(FFL__GL_DRAW_FRAMEBUFFER);
    if (status != FFL__GL_FRAMEBUFFER_COMPLETE)
        return FFL__FAIL(hooks, FFL_ERROR_TARGET, "the bound framebuffer is not complete (status 0x%X)",
                         status);

    ffl__target_query_draw_buffers(gl, target);
    unsigned color = target->draw_buffers[0];
    if (color == FFL__GL_BACK && gl->has[FFL__DESKTOP])
        color = FFL__GL_BACK_LEFT;
    if (color == FFL__GL_FRONT || color == FFL__GL_FRONT_AND_BACK)
        color = FFL__GL_FRONT_LEFT;
    const int type =
        color ? ffl__attachment_value(gl, color, FFL__GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) : 0;
    if (type != FFL__GL_FLOAT && type != FFL__GL_UNSIGNED_NORMALIZED)
        return FFL__FAIL(
            hooks, FFL_ERROR_TARGET,
            "the bound framebuffer's first draw buffer is not a float or unsigned normalised colour");

    const int red_bits = ffl__attachment_value(gl, color, FFL__GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const int samples = ffl__gl_integer(gl, FFL__GL_SAMPLES);
    const bool is_srgb =
        ffl__attachment_value(gl, color, FFL__GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == FFL__GL_SRGB;
    plain->is_float = type == FFL__GL_FLOAT;
    plain->holds_negatives = plain->is_float && red_bits >= 16;
    /* On the desktop the attachment does not tell: Mesa's window reports sRGB while conversion is off. */
    plain->converts_to_srgb = gl->has[FFL__DESKTOP] ? srgb_switched_on
                                                    : is_srgb && (!gl->has[FFL__SRGB_SWITCH] ||
                                                                  gl->IsEnabled(FFL__GL_FRAMEBUFFER_SRGB));
    plain->samples = samples > 1 ? samples : 0;
    plain->color_format = ffl__copy_format(gl, plain, color, red_bits);
    plain->top_down =
        gl->has[FFL__CLIP_CONTROL] && ffl__gl_integer(gl, FFL__GL_CLIP_ORIGIN) == FFL__GL_UPPER_LEFT;
    ffl__target_query_depth(gl, plain);
    /* An sRGB texture is decoded as it is read, whether or not it was encoded as it was drawn. */
    if (gl->has[FFL__TEXTURE_TARGET_QUERY] && plain->id && !plain->samples && (!is_srgb || srgb_switched_on))
        ffl__target_query_textures(gl, target);
    return FFL_OK;
}
