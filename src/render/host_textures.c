#include "render/host_textures.h"

static int ffl__attachment_detail(const ffl__gl *gl, unsigned attachment, unsigned name)
{
    int value = 0;
    gl->GetFramebufferAttachmentParameteriv(FFL__GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

/* `wanted` has texture parameters and their values, and ends in a zeroed pair. */
static ffl__scene_texture ffl__attached_texture(const ffl__gl *gl, const ffl__target *target,
                                                unsigned attachment, const int wanted[][2])
{
    const ffl__scene_texture none = {0, 0, 0};
    if (!target->framebuffer || target->multisampled ||
        ffl__attachment_detail(gl, attachment, FFL__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) !=
            FFL__GL_TEXTURE ||
        ffl__attachment_detail(gl, attachment, FFL__GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL) != 0)
        return none;
    ffl__scene_texture texture = {
        (unsigned)ffl__attachment_detail(gl, attachment, FFL__GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME), 0, 0};
    if (!gl->IsTexture(texture.id)) /* deleted, and alive only as an attachment */
        return none;
    for (int i = 0; wanted[i][0]; i++) {
        int value = 0;
        gl->GetTextureParameteriv(texture.id, (unsigned)wanted[i][0], &value);
        if (value != wanted[i][1])
            return none;
    }
    gl->GetTextureLevelParameteriv(texture.id, 0, FFL__GL_TEXTURE_WIDTH, &texture.width);
    gl->GetTextureLevelParameteriv(texture.id, 0, FFL__GL_TEXTURE_HEIGHT, &texture.height);
    return texture;
}

ffl__scene_texture ffl__attached_color(const ffl__gl *gl, const ffl__target *target)
{
    static const int wanted[][2] = {
        {FFL__GL_TEXTURE_TARGET, FFL__GL_TEXTURE_2D}, {FFL__GL_TEXTURE_BASE_LEVEL, 0},
        {FFL__GL_TEXTURE_SWIZZLE_R, FFL__GL_RED},     {FFL__GL_TEXTURE_SWIZZLE_G, FFL__GL_GREEN},
        {FFL__GL_TEXTURE_SWIZZLE_B, FFL__GL_BLUE},    {0, 0}};
    ffl__scene_texture texture = ffl__attached_texture(gl, target, target->draw_buffer, wanted);
    /* An sRGB texture is decoded as it is read, whether or not it was encoded as it was drawn. */
    if (texture.id && target->encoding != FFL_ENCODING_SRGB_HARDWARE &&
        ffl__attachment_detail(gl, target->draw_buffer, FFL__GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) !=
            FFL__GL_LINEAR)
        texture.id = 0;
    return texture;
}

ffl__scene_texture ffl__attached_depth(const ffl__gl *gl, const ffl__target *target)
{
    static const int wanted[][2] = {{FFL__GL_TEXTURE_TARGET, FFL__GL_TEXTURE_2D},
                                    {FFL__GL_TEXTURE_BASE_LEVEL, 0},
                                    {FFL__GL_TEXTURE_SWIZZLE_R, FFL__GL_RED},
                                    {FFL__GL_DEPTH_STENCIL_TEXTURE_MODE, FFL__GL_DEPTH_COMPONENT},
                                    {0, 0}};
    return ffl__attached_texture(gl, target, FFL__GL_DEPTH_ATTACHMENT, wanted);
}
