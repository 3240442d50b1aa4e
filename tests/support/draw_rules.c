#include "support/draw_rules.h"

static GLenum binding_for(GLenum type)
{
    switch (type) {
    case GL_SAMPLER_2D:
    case GL_SAMPLER_2D_SHADOW:
    case GL_INT_SAMPLER_2D:
    case GL_UNSIGNED_INT_SAMPLER_2D:
        return GL_TEXTURE_BINDING_2D;
    case GL_SAMPLER_2D_MULTISAMPLE:
        return GL_TEXTURE_BINDING_2D_MULTISAMPLE;
    default:
        return GL_NONE;
    }
}

int list_sampled_textures(sampled_texture found[32])
{
    const GLuint program = (GLuint)gl_integer(GL_CURRENT_PROGRAM);
    const GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    GLint uniforms = 0;
    int count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLint i = 0; i < uniforms && count < 32; i++) {
        sampled_texture *sampler = &found[count];
        GLint length = 0;
        glGetActiveUniform(program, (GLuint)i, sizeof sampler->name, NULL, &length, &sampler->type,
                           sampler->name);
        if (!binding_for(sampler->type))
            continue;
        glGetUniformiv(program, glGetUniformLocation(program, sampler->name), (GLint *)&sampler->unit);
        glActiveTexture(GL_TEXTURE0 + sampler->unit);
        sampler->texture = (GLuint)gl_integer(binding_for(sampler->type));
        count++;
    }
    glActiveTexture(active);
    return count;
}

GLint attachment_value(GLenum target, GLenum attachment, GLenum name)
{
    GLint value = GL_NONE;
    if (gl_integer(target == GL_READ_FRAMEBUFFER ? GL_READ_FRAMEBUFFER_BINDING : GL_DRAW_FRAMEBUFFER_BINDING))
        glGetFramebufferAttachmentParameteriv(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE,
                                              &value);
    if (value != GL_NONE)
        glGetFramebufferAttachmentParameteriv(target, attachment, name, &value);
    return value;
}

void check_draw_rules(bool after_barrier)
{
    GLint enabled = 0;
    glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
    if (!enabled)
        complain("a draw that some drivers drop", "attribute 0 is off");

    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2,
                                         GL_COLOR_ATTACHMENT3, GL_DEPTH_ATTACHMENT,  GL_STENCIL_ATTACHMENT};
    sampled_texture samplers[32];
    const int count = list_sampled_textures(samplers);
    for (const GLenum *at = attachments; at < attachments + COUNT_OF(attachments); at++) {
        if (attachment_value(GL_DRAW_FRAMEBUFFER, *at, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_TEXTURE)
            continue;
        const GLint texture =
            attachment_value(GL_DRAW_FRAMEBUFFER, *at, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
        for (int i = 0; i < count; i++)
            if (samplers[i].texture == (GLuint)texture && !(after_barrier && *at == GL_COLOR_ATTACHMENT0))
                complain("a texture is sampled while it is attached", samplers[i].name);
    }
}
