#include "render/target.h"

#include <string.h>

/* 0 for an attachment that is not there, where the query itself would be an error. */
static int ffl__attachment_value(const ffl__gl *gl, unsigned attachment, unsigned name)
{
    int value = 0;
    gl->GetFramebufferAttachmentParameteriv(FFL__GL_DRAW_FRAMEBUFFER, attachment,
                                            FFL__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &value);
    if (value != FFL__GL_NONE)
        gl->GetFramebufferAttachmentParameteriv(FFL__GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static void ffl__target_query_depth(const ffl__gl *gl, ffl__target *target)
{
    float range[2] = {0, 1};
    gl->GetFloatv(FFL__GL_DEPTH_RANGE, range);
    const bool from_zero = ffl__gl_integer(gl, FFL__GL_CLIP_DEPTH_MODE) == FFL__GL_ZERO_TO_ONE;
    target->depth_scale = from_zero ? range[1] - range[0] : (range[1] - range[0]) / 2;
    target->depth_offset = range[1] - target->depth_scale;

    const unsigned depth = target->framebuffer ? FFL__GL_DEPTH_ATTACHMENT : FFL__GL_DEPTH;
    const unsigned stencil = target->framebuffer ? FFL__GL_STENCIL_ATTACHMENT : FFL__GL_STENCIL;
    const int stencil_size = ffl__attachment_value(gl, stencil, FFL__GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE);
    target->stencil_bits = (uint8_t)(stencil_size >= 8 ? 255 : (1 << stencil_size) - 1);

    const int size = ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    /* A packed image may be attached for its depth alone. */
    const bool packed =
        stencil_size > 0 || ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (size == 0)
        target->depth_format = 0;
    else if (size <= 16)
        target->depth_format = FFL__GL_DEPTH_COMPONENT16;
    else if (size <= 24)
        target->depth_format = packed ? FFL__GL_DEPTH24_STENCIL8 : FFL__GL_DEPTH_COMPONENT24;
    else if (ffl__attachment_value(gl, depth, FFL__GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == FFL__GL_FLOAT)
        target->depth_format = packed ? FFL__GL_DEPTH32F_STENCIL8 : FFL__GL_DEPTH_COMPONENT32F;
    else
        target->depth_format = FFL__GL_DEPTH_COMPONENT32;
}

static unsigned ffl__copy_format(const ffl__target *target, int red_bits)
{
    if (target->is_float && red_bits < 16)
        return FFL__GL_R11F_G11F_B10F;
    if (target->is_float && red_bits == 16)
        return FFL__GL_RGBA16F;
    if (red_bits <= 8)
        return target->encoding == FFL_ENCODING_SRGB_HARDWARE ? FFL__GL_SRGB8_ALPHA8 : FFL__GL_RGBA8;
    return red_bits <= 10 ? FFL__GL_RGB10_A2 : FFL__GL_RGBA32F;
}

ffl_result ffl__target_query(const ffl_hooks *hooks, const ffl__gl *gl, ffl_encoding encoding,
                             ffl__target *target)
{
    memset(target, 0, sizeof *target);
    gl->GetIntegerv(FFL__GL_VIEWPORT, target->viewport);
    gl->GetFloati_v(FFL__GL_VIEWPORT, 0, target->exact_viewport);
    if (target->viewport[2] <= 0 || target->viewport[3] <= 0)
        return FFL_OK; /* a minimised window */
    target->framebuffer = (unsigned)ffl__gl_integer(gl, FFL__GL_DRAW_FRAMEBUFFER_BINDING);
    const unsigned status = gl->CheckNamedFramebufferStatus(target->framebuffer, FFL__GL_DRAW_FRAMEBUFFER);
    if (status != FFL__GL_FRAMEBUFFER_COMPLETE)
        return FFL__FAIL(hooks, FFL_ERROR_TARGET, "the bound framebuffer is not complete (status 0x%X)",
                         status);

    target->draw_buffer = (unsigned)ffl__gl_integer(gl, FFL__GL_DRAW_BUFFER0);
    unsigned color = target->draw_buffer;
    if (color == FFL__GL_BACK)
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
    target->is_float = type == FFL__GL_FLOAT;
    target->holds_negatives = target->is_float && red_bits >= 16;
    /* Never from the attachment's own encoding: Mesa's window reports sRGB while conversion is off. */
    target->encoding = encoding != FFL_ENCODING_DEFAULT ? encoding
                       : target->is_float               ? FFL_ENCODING_LINEAR
                                                        : FFL_ENCODING_SRGB;
    target->color_format = ffl__copy_format(target, red_bits);
    target->multisampled = ffl__gl_integer(gl, FFL__GL_SAMPLES) > 1;
    target->top_down = ffl__gl_integer(gl, FFL__GL_CLIP_ORIGIN) == FFL__GL_UPPER_LEFT;
    ffl__target_query_depth(gl, target);
    return FFL_OK;
}
