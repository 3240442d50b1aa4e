/* The host's own targets, textures and vertices, in calls that OpenGL 3.3, ES 3.0 and WebGL 2 all have.
   Making or reading one leaves it bound. */
#ifndef COMMON_GPU_H
#define COMMON_GPU_H

#include "common/bitmap.h"

#include <glad/gl.h>

typedef struct framebuffer {
    GLuint id;
    GLuint color, depth; /* textures, or with several samples renderbuffers */
    int width, height, samples;
} framebuffer;

/* depth_format is GL_DEPTH24_STENCIL8 or 0. Exits if the driver refuses the combination. */
framebuffer framebuffer_new(int width, int height, GLenum color_format, GLenum depth_format, int samples);
void framebuffer_free(framebuffer *target);
/* Sets the viewport too. */
void framebuffer_bind(const framebuffer *target);
/* The colour, to a framebuffer of the same size. */
void framebuffer_copy(const framebuffer *from, GLuint to);
/* An opaque picture of a single-sampled RGBA8 target. */
bitmap framebuffer_read(const framebuffer *target);

void texture_bind(GLuint unit, GLenum kind, GLuint texture);
/* An sRGB array texture with a layer a frame, filtered as pixel art. */
GLuint frames_texture_new(const bitmap *image, const ffl_layout *layout);

/* Feeds the bound vertex array from the bound array buffer. Stride and offset are in bytes. */
void float_attribute(GLuint location, GLint floats, size_t stride, size_t offset);

#endif
