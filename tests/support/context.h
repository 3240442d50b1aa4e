/* An OpenGL context and a target, as some engine would set them up. */
#ifndef TESTS_CONTEXT_H
#define TESTS_CONTEXT_H

#include "support/driver.h"

#include <EGL/egl.h>

typedef enum context_kind {
    CORE, /* of the driver's version, or ES */
    ASKS_FOR_4_1,
    ASKS_FOR_3_3,
    COMPATIBILITY /* asked for with no hints at all */
} context_kind;

typedef struct target_desc {
    bool window;   /* framebuffer 0, of an EGL surface */
    bool textures; /* not renderbuffers */
    GLenum color;  /* 0 = GL_RGBA16F */
    GLenum depth;  /* 0 = GL_DEPTH24_STENCIL8 */
    int samples;
    int margin; /* pixels between the viewport and each edge */
} target_desc;

typedef struct context {
    EGLContext handle;
    EGLSurface surface;
    target_desc target;
    GLuint framebuffer;
} context;

/* Makes it current, with its target bound and a viewport of SIDE pixels. Each OpenGL error in it is a
   complaint. */
context context_open(context_kind kind, target_desc target);
void context_use(const context *gl);
/* Binds a new framebuffer object. */
void context_retarget(context *gl, target_desc target);
/* Makes an image of the target's size and kind, and attaches it to the bound draw framebuffer. */
void context_attach(GLenum attachment, GLenum format, target_desc target);
/* The viewport's pixels as stored, with samples resolved. Requires no OpenGL error and no complaint. */
picture *context_read(const context *gl);
/* Between these two, OpenGL errors are no complaints. The second clears them, and says if there were any. */
void allow_errors(void);
bool forbid_errors(void);
void context_close(const context *gl);

#endif
