#include "common/gpu.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ES wants a matching format and type even when no pixels are given. */
static void allocate_bound_texture(int width, int height, GLenum sized_format)
{
    static const struct {
        GLenum sized_format, format, type;
    } formats[] = {{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
                   {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
                   {GL_RGBA32F, GL_RGBA, GL_FLOAT},
                   {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8}};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].sized_format == sized_format)
            glTexImage2D(GL_TEXTURE_2D, 0, (GLint)sized_format, width, height, 0, formats[i].format,
                         formats[i].type, NULL);
}

/* To the bound framebuffer. */
static GLuint attach_new(const framebuffer *target, GLenum attachment, GLenum format)
{
    GLuint name = 0;
    if (target->samples > 1) {
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, target->samples, format, target->width,
                                         target->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, name);
    } else {
        glGenTextures(1, &name);
        texture_bind(0, GL_TEXTURE_2D, name);
        allocate_bound_texture(target->width, target->height, format);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    }
    return name;
}

framebuffer framebuffer_new(int width, int height, GLenum color_format, GLenum depth_format, int samples)
{
    framebuffer target = {.width = width, .height = height, .samples = samples};
    glGenFramebuffers(1, &target.id);
    glBindFramebuffer(GL_FRAMEBUFFER, target.id);
    target.color = attach_new(&target, GL_COLOR_ATTACHMENT0, color_format);
    if (depth_format)
        target.depth = attach_new(&target, GL_DEPTH_STENCIL_ATTACHMENT, depth_format);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail(EXIT_FAILURE, "the driver cannot make a %dx%d target with %d samples", width, height, samples);
    return target;
}

void framebuffer_free(framebuffer *target)
{
    const GLuint attachments[] = {target->color, target->depth};
    glDeleteFramebuffers(1, &target->id);
    (target->samples > 1 ? glDeleteRenderbuffers : glDeleteTextures)(COUNT_OF(attachments), attachments);
    *target = (framebuffer){0};
}

void framebuffer_bind(const framebuffer *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->id);
    glViewport(0, 0, target->width, target->height);
}

void framebuffer_copy(const framebuffer *from, GLuint to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->id);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, from->width, from->height, 0, 0, from->width, from->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

bitmap framebuffer_read(const framebuffer *target)
{
    bitmap upside_down = bitmap_new(target->width, target->height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->id);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.pixels);
    bitmap picture = bitmap_new(target->width, target->height);
    for (int y = 0; y < picture.height; y++) {
        memcpy(bitmap_at(&picture, 0, y), bitmap_at(&upside_down, 0, picture.height - 1 - y),
               4 * (size_t)picture.width);
        for (int x = 0; x < picture.width; x++)
            bitmap_at(&picture, x, y)[3] = 255;
    }
    bitmap_free(&upside_down);
    return picture;
}

void texture_bind(GLuint unit, GLenum kind, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
}

GLuint frames_texture_new(const bitmap *image, const ffl_layout *layout)
{
    GLuint texture = 0;
    const int last_level = (int)log2(fmin(layout->frame_width, layout->frame_height));
    glGenTextures(1, &texture);
    texture_bind(0, GL_TEXTURE_2D_ARRAY, texture);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_SRGB8_ALPHA8, layout->frame_width, layout->frame_height,
                 layout->frame_count, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, last_level);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image->width);
    for (int frame = 0; frame < layout->frame_count; frame++) {
        const ffl_rect rect = ffl_layout_rect(layout, frame);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, frame, rect.width, rect.height, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, bitmap_at(image, rect.x, rect.y));
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void float_attribute(GLuint location, GLint floats, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer */
    glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
}
