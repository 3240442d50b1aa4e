/* The host's own shader programs. */
#ifndef COMMON_PROGRAM_H
#define COMMON_PROGRAM_H

#include <glad/gl.h>

/* Shaders are lines that end in NULL. The first is the #version, which is replaced by the context's own, so
   that one source can serve OpenGL and ES. Exits if they do not build. */
GLuint program_new(const char *const *vertex, const char *const *fragment);
/* Its location in the current program. */
GLint uniform_named(const char *name);

#endif
