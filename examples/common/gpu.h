/* The host's own OpenGL objects. */
#ifndef COMMON_GPU_H
#define COMMON_GPU_H

#include "common/bitmap.h"

#include <glad/gl.h>

typedef struct framebuffer {
    GLuint id, color, depth;
    int width, height;
} framebuffer;

/* depth_format may be 0. Exits if the driver refuses the combination. */
framebuffer framebuffer_new(int width, int height, GLenum color_format, GLenum depth_format, int samples);
void framebuffer_free(framebuffer *target);
/* Sets the viewport too. */
void framebuffer_bind(const framebuffer *target);
/* An opaque picture of a single-sampled target. */
bitmap framebuffer_read(const framebuffer *target);

/* An sRGB array texture with a layer a frame, filtered as pixel art. */
GLuint frames_texture_new(const bitmap *image, const ffl_layout *layout);

/* Shaders are lines that end in NULL. Exits if they do not build. */
GLuint program_new(const char *const *vertex, const char *const *fragment);

#endif
