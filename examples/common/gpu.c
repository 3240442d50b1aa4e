#include "common/gpu.h"

#include "common/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static GLuint attachment_new(int width, int height, GLenum format, int samples)
{
    GLuint texture = 0;
    glCreateTextures(samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &texture);
    if (samples > 1)
        glTextureStorage2DMultisample(texture, samples, format, width, height, GL_TRUE);
    else
        glTextureStorage2D(texture, 1, format, width, height);
    return texture;
}

framebuffer framebuffer_new(int width, int height, GLenum color_format, GLenum depth_format, int samples)
{
    framebuffer target = {
        .width = width, .height = height, .color = attachment_new(width, height, color_format, samples)};
    glCreateFramebuffers(1, &target.id);
    glNamedFramebufferTexture(target.id, GL_COLOR_ATTACHMENT0, target.color, 0);
    if (depth_format) {
        const bool has_stencil = depth_format == GL_DEPTH24_STENCIL8 || depth_format == GL_DEPTH32F_STENCIL8;
        target.depth = attachment_new(width, height, depth_format, samples);
        glNamedFramebufferTexture(target.id, has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                                  target.depth, 0);
    }
    if (glCheckNamedFramebufferStatus(target.id, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        fail(EXIT_FAILURE, "the driver cannot make a %dx%d target with %d samples", width, height, samples);
    return target;
}

void framebuffer_free(framebuffer *target)
{
    glDeleteFramebuffers(1, &target->id);
    glDeleteTextures(1, &target->color);
    glDeleteTextures(1, &target->depth);
    *target = (framebuffer){0};
}

void framebuffer_bind(const framebuffer *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->id);
    glViewport(0, 0, target->width, target->height);
}

bitmap framebuffer_read(const framebuffer *target)
{
    bitmap upside_down = bitmap_new(target->width, target->height);
    glGetTextureImage(target->color, 0, GL_RGBA, GL_UNSIGNED_BYTE, 4 * target->width * target->height,
                      upside_down.pixels);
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

GLuint frames_texture_new(const bitmap *image, const ffl_layout *layout)
{
    GLuint texture = 0;
    const int levels = 1 + (int)log2(fmin(layout->frame_width, layout->frame_height));
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture);
    glTextureStorage3D(texture, levels, GL_SRGB8_ALPHA8, layout->frame_width, layout->frame_height,
                       layout->frame_count);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image->width);
    for (int frame = 0; frame < layout->frame_count; frame++) {
        const ffl_rect rect = ffl_layout_rect(layout, frame);
        glTextureSubImage3D(texture, 0, 0, 0, frame, rect.width, rect.height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            bitmap_at(image, rect.x, rect.y));
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glGenerateTextureMipmap(texture);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

static void attach_shader(GLuint program, GLenum stage, const char *const *lines)
{
    GLsizei count = 0;
    while (lines[count])
        count++;
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, lines, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail(EXIT_FAILURE, "a shader does not compile: %s", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_new(const char *const *vertex, const char *const *fragment)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail(EXIT_FAILURE, "a program does not link: %s", log);
    }
    return program;
}
