#include "support/context.h"

static bool has_stencil(GLenum depth)
{
    return depth == GL_DEPTH24_STENCIL8 || depth == GL_DEPTH32F_STENCIL8;
}

static target_desc with_defaults(target_desc target)
{
    target.color = target.color ? target.color : GL_RGBA16F;
    target.depth = target.depth ? target.depth : GL_DEPTH24_STENCIL8;
    return target;
}

/* Exactly these sizes: eglChooseConfig takes them as minimums. */
static EGLConfig window_config(target_desc target)
{
    const EGLint wanted[][2] = {{EGL_RED_SIZE, 8},
                                {EGL_ALPHA_SIZE, target.color == GL_RGBA8 ? 8 : 0},
                                {EGL_DEPTH_SIZE, target.depth == GL_DEPTH_COMPONENT16 ? 16 : 24},
                                {EGL_STENCIL_SIZE, has_stencil(target.depth) ? 8 : 0},
                                {EGL_SAMPLES, target.samples}};
    const EGLint usable[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    EGLConfig configs[1024];
    EGLint count = 0;
    assert_true(eglChooseConfig(rig.display, usable, configs, COUNT_OF(configs), &count));
    for (EGLint i = 0; i < count; i++) {
        bool fits = true;
        for (size_t size = 0; size < COUNT_OF(wanted); size++) {
            EGLint value = 0;
            fits = fits && eglGetConfigAttrib(rig.display, configs[i], wanted[size][0], &value) &&
                   value == wanted[size][1];
        }
        if (fits)
            return configs[i];
    }
    fail_msg("the driver has no such window format");
    return NULL;
}

context context_open(context_kind kind, target_desc target)
{
    static const EGLint hints[][5] = {
        [CORE_4_5] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE},
        [CORE_4_1] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE},
        [CORE_3_3] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE},
        [COMPATIBILITY] = {EGL_NONE}};
    context gl = {.target = with_defaults(target)};
    EGLConfig config = target.window ? window_config(gl.target) : NULL;
    const EGLint side = SIDE + 2 * target.margin;
    if (target.window)
        gl.surface = eglCreatePbufferSurface(rig.display, config,
                                             (EGLint[]){EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE});
    gl.handle = eglCreateContext(rig.display, config, NULL, hints[kind]);
    assert_non_null(gl.handle);
    context_use(&gl);
    if (target.window)
        glViewport(target.margin, target.margin, SIDE, SIDE);
    else
        context_retarget(&gl, target);
    return gl;
}

void context_use(const context *gl)
{
    assert_true(eglMakeCurrent(rig.display, gl->surface, gl->surface, gl->handle));
}

static void attach(GLenum attachment, GLenum format, target_desc target)
{
    const int side = SIDE + 2 * target.margin;
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, target.samples, format, side, side);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

void context_retarget(context *gl, target_desc target)
{
    gl->target = target = with_defaults(target);
    glGenFramebuffers(1, &gl->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    attach(GL_COLOR_ATTACHMENT0, target.color, target);
    attach(has_stencil(target.depth) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT, target.depth,
           target);
    glViewport(target.margin, target.margin, SIDE, SIDE);
}

const picture *context_read(const context *gl)
{
    assert_int_equal(glGetError(), GL_NO_ERROR);
    const int margin = gl->target.margin;
    const int side = SIDE + 2 * margin;
    GLuint resolved = 0;
    glDisable(GL_FRAMEBUFFER_SRGB);
    if (gl->target.samples) {
        glGenFramebuffers(1, &resolved);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved);
        attach(GL_COLOR_ATTACHMENT0, gl->target.color, (target_desc){.margin = margin});
        glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    }
    const picture *shot = read_pixels(margin, margin);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glDeleteFramebuffers(1, &resolved);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return shot;
}

void context_close(const context *gl)
{
    eglMakeCurrent(rig.display, NULL, NULL, NULL);
    eglDestroyContext(rig.display, gl->handle);
    if (gl->surface)
        eglDestroySurface(rig.display, gl->surface);
}
