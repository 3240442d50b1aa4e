#include "support/webgl_rules.h"

#include "support/draw_rules.h"

#include <stdio.h>

static void require(bool holds, const char *rule)
{
    if (!holds)
        complain("WebGL 2 forbids", rule);
}

bool webgl_lacks(const char *function)
{
    return strstr(function, "Map") || strstr(function, "Unmap") || strstr(function, "Binary") ||
           strcmp(function, "glProgramParameteri") == 0 || strcmp(function, "glGetBufferPointerv") == 0;
}

/* ES 3.0 cannot be asked a buffer's use or a texture's format, so they are kept in its debug label. */
typedef struct label {
    char text[32];
} label;

static label label_of(GLenum kind, GLuint object)
{
    label found = {""};
    if (object)
        glGetObjectLabel(kind, object, sizeof found.text, NULL, found.text);
    return found;
}

static void bind_buffer(GLenum target, GLuint buffer)
{
    glBindBuffer(target, buffer);
    const char *use = target == GL_ELEMENT_ARRAY_BUFFER ? "indices" : "data";
    const label first_use = label_of(GL_BUFFER, buffer);
    if (buffer && !first_use.text[0])
        glObjectLabel(GL_BUFFER, buffer, -1, use);
    else if (buffer && target != GL_COPY_READ_BUFFER && target != GL_COPY_WRITE_BUFFER)
        require(strcmp(first_use.text, use) == 0, "one buffer for both indices and other data");
}

/* 'u', 'i' or 'f', and then the size. */
static void texture_image(GLenum target, GLint level, GLint internal_format, GLsizei width, GLsizei height,
                          GLint border, GLenum format, GLenum type, const void *pixels)
{
    const bool is_integer = format == GL_RED_INTEGER || format == GL_RG_INTEGER || format == GL_RGBA_INTEGER;
    const bool is_signed = type == GL_BYTE || type == GL_SHORT || type == GL_INT;
    label image;
    (void)snprintf(image.text, sizeof image.text, "%c%dx%d", is_integer ? "ui"[is_signed] : 'f', width,
                   height);
    require(!pixels || type != GL_FLOAT_32_UNSIGNED_INT_24_8_REV, "uploading float depth with stencil");
    glTexImage2D(target, level, internal_format, width, height, border, format, type, pixels);
    if (level == 0 && target == GL_TEXTURE_2D)
        glObjectLabel(GL_TEXTURE, (GLuint)gl_integer(GL_TEXTURE_BINDING_2D), -1, image.text);
}

static void renderbuffer_storage(GLenum target, GLsizei samples, GLenum format, GLsizei width, GLsizei height)
{
    label image;
    (void)snprintf(image.text, sizeof image.text, "f%dx%d", width, height);
    glRenderbufferStorageMultisample(target, samples, format, width, height);
    glObjectLabel(GL_RENDERBUFFER, (GLuint)gl_integer(GL_RENDERBUFFER_BINDING), -1, image.text);
}

static void texture_parameter(GLenum target, GLenum name, GLint value)
{
    require(name < GL_TEXTURE_SWIZZLE_R || name > GL_TEXTURE_SWIZZLE_RGBA, "texture swizzles");
    glTexParameteri(target, name, value);
}

bool webgl_has_switch(GLenum name)
{
    static const GLenum switches[] = {GL_BLEND,
                                      GL_CULL_FACE,
                                      GL_DEPTH_TEST,
                                      GL_DITHER,
                                      GL_POLYGON_OFFSET_FILL,
                                      GL_RASTERIZER_DISCARD,
                                      GL_SAMPLE_ALPHA_TO_COVERAGE,
                                      GL_SAMPLE_COVERAGE,
                                      GL_SCISSOR_TEST,
                                      GL_STENCIL_TEST};
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i] == name)
            return true;
    return false;
}

static void require_switch(GLenum name)
{
    char number[16];
    (void)snprintf(number, sizeof number, "0x%04X", name);
    if (!webgl_has_switch(name))
        complain("WebGL 2 has no such switch", number);
}

static void enable(GLenum name)
{
    require_switch(name);
    glEnable(name);
}

static void disable(GLenum name)
{
    require_switch(name);
    glDisable(name);
}

static GLboolean is_enabled(GLenum name)
{
    require_switch(name);
    return glIsEnabled(name);
}

/* A number for the image that is attached there; 0 = none. */
static GLint image_at(GLenum target, GLenum attachment)
{
    const GLint name = attachment_value(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    return attachment_value(target, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) == GL_TEXTURE ? name
                                                                                                     : -name;
}

static void copy_to_texture(GLenum target, GLint level, GLint to_x, GLint to_y, GLint x, GLint y,
                            GLsizei width, GLsizei height)
{
    if (gl_integer(GL_READ_FRAMEBUFFER_BINDING))
        require(image_at(GL_READ_FRAMEBUFFER, (GLenum)gl_integer(GL_READ_BUFFER)) !=
                    gl_integer(GL_TEXTURE_BINDING_2D),
                "copying a texture into itself");
    glCopyTexSubImage2D(target, level, to_x, to_y, x, y, width, height);
}

const gl_wrapper webgl_wrappers[] = {WRAP(glBindBuffer, bind_buffer),
                                     WRAP(glTexImage2D, texture_image),
                                     WRAP(glRenderbufferStorageMultisample, renderbuffer_storage),
                                     WRAP(glTexParameteri, texture_parameter),
                                     WRAP(glEnable, enable),
                                     WRAP(glDisable, disable),
                                     WRAP(glIsEnabled, is_enabled),
                                     WRAP(glCopyTexSubImage2D, copy_to_texture),
                                     {0}};

static void check_stencil(void)
{
    static const GLenum sides[][2] = {{GL_STENCIL_WRITEMASK, GL_STENCIL_BACK_WRITEMASK},
                                      {GL_STENCIL_VALUE_MASK, GL_STENCIL_BACK_VALUE_MASK},
                                      {GL_STENCIL_REF, GL_STENCIL_BACK_REF}};
    for (size_t i = 0; i < COUNT_OF(sides) && glIsEnabled(GL_STENCIL_TEST) && gl_integer(GL_STENCIL_BITS);
         i++)
        require(((gl_integer(sides[i][0]) ^ gl_integer(sides[i][1])) & 255) == 0,
                "stencil masks or references that differ between front and back");
}

/* Each of the library's programs has one output, a float colour. */
static void check_attachments(void)
{
    GLboolean mask[4];
    glGetBooleanv(GL_COLOR_WRITEMASK, mask);
    for (GLenum i = 1; i < 4 && (mask[0] || mask[1] || mask[2] || mask[3]); i++)
        require(gl_integer(GL_DRAW_BUFFER0 + i) == GL_NONE, "a draw buffer with no shader output");

    /* Mesa cannot be made to refuse one. */
    require(driver->advertised || attachment_value(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                                   GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) != GL_FLOAT,
            "a float target without EXT_color_buffer_float");

    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT};
    label first = {""};
    for (size_t i = 0; i < COUNT_OF(attachments); i++) {
        const GLint image = image_at(GL_DRAW_FRAMEBUFFER, attachments[i]);
        const label size = label_of(image > 0 ? GL_TEXTURE : GL_RENDERBUFFER, (GLuint)abs(image));
        first = first.text[0] ? first : size;
        require(!size.text[0] || strcmp(size.text + 1, first.text + 1) == 0,
                "attachments of different sizes");
    }
}

static void check_samplers(void)
{
    sampled_texture samplers[32];
    for (int i = list_sampled_textures(samplers); i-- > 0;) {
        const GLenum type = samplers[i].type;
        const int wanted = type == GL_UNSIGNED_INT_SAMPLER_2D ? 'u' : type == GL_INT_SAMPLER_2D ? 'i' : 'f';
        const label image = label_of(GL_TEXTURE, samplers[i].texture);
        if (image.text[0] && image.text[0] != wanted)
            complain("WebGL 2 forbids a sampler of another type than its texture", samplers[i].name);
    }
}

static GLint attribute_value(GLuint index, GLenum name)
{
    GLint value = 0;
    glGetVertexAttribiv(index, name, &value);
    return value;
}

static void check_attribute_range(GLuint index, GLsizei vertices, GLsizei instances)
{
    const GLint type = attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_TYPE);
    const GLint bytes = type <= GL_UNSIGNED_BYTE                             ? 1
                        : type <= GL_UNSIGNED_SHORT || type == GL_HALF_FLOAT ? 2
                                                                             : 4;
    const GLint size = bytes * attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_SIZE);
    const GLint stride = attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_STRIDE);
    const GLint divisor = attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_DIVISOR);
    const GLuint buffer = (GLuint)attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING);
    void *offset = NULL;
    glGetVertexAttribPointerv(index, GL_VERTEX_ATTRIB_ARRAY_POINTER, &offset);
    require(stride <= 255 && stride % bytes == 0 && (intptr_t)offset % bytes == 0,
            "a stride over 255, or an attribute out of alignment");

    const GLuint bound = (GLuint)gl_integer(GL_ARRAY_BUFFER_BINDING);
    GLint length = 0;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    if (buffer)
        glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &length);
    glBindBuffer(GL_ARRAY_BUFFER, bound);
    const intptr_t last = divisor ? (instances - 1) / divisor : vertices - 1;
    require((intptr_t)offset + last * (stride ? stride : size) + size <= length,
            "an attribute that runs past its buffer");
}

static int base_type(GLenum type)
{
    if (type == GL_UNSIGNED_BYTE || type == GL_UNSIGNED_SHORT || type == GL_UNSIGNED_INT ||
        (type >= GL_UNSIGNED_INT_VEC2 && type <= GL_UNSIGNED_INT_VEC4))
        return 'u';
    return type <= GL_INT || (type >= GL_INT_VEC2 && type <= GL_INT_VEC4) ? 'i' : 'f';
}

static void check_attributes(GLsizei vertices, GLsizei instances)
{
    const GLuint program = (GLuint)gl_integer(GL_CURRENT_PROGRAM);
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_ATTRIBUTES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[64];
        GLint length = 0;
        GLenum type = 0;
        glGetActiveAttrib(program, i, sizeof name, NULL, &length, &type, name);
        if (strncmp(name, "gl_", 3) == 0)
            continue;
        const GLuint index = (GLuint)glGetAttribLocation(program, name);
        const bool enabled = attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_ENABLED);
        const GLenum given = enabled && attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_INTEGER)
                                 ? (GLenum)attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_TYPE)
                                 : GL_FLOAT;
        require(base_type(given) == base_type(type), "an attribute of another type than the shader's");
        if (enabled)
            check_attribute_range(index, vertices, instances);
    }
    for (GLuint index = 0; index < 16; index++)
        require(!attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_ENABLED) ||
                    attribute_value(index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
                "an enabled attribute with no buffer");
}

void check_webgl_draw(GLsizei vertices, GLsizei instances)
{
    check_stencil();
    check_attachments();
    check_samplers();
    check_attributes(vertices, instances);
}

void check_webgl_indexed_draw(GLsizei count, GLenum type, GLintptr offset, GLsizei instances)
{
    const size_t bytes = type == GL_UNSIGNED_BYTE ? 1 : type == GL_UNSIGNED_SHORT ? 2 : 4;
    /* An OpenGL error, if they are not all within a buffer. */
    const uint8_t *indices =
        glMapBufferRange(GL_ELEMENT_ARRAY_BUFFER, offset, count * (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    uint32_t largest = 0;
    for (GLsizei i = 0; indices && i < count; i++) {
        const void *at = indices + i * bytes;
        const uint32_t index = bytes == 1   ? indices[i]
                               : bytes == 2 ? *(const uint16_t *)at
                                            : *(const uint32_t *)at;
        largest = index > largest ? index : largest;
    }
    glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
    require(largest < UINT32_MAX >> (32 - 8 * bytes),
            "the largest index, which always restarts the primitive");
    check_webgl_draw((GLsizei)largest + 1, instances);
}
