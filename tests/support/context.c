#include "support/context.h"

static bool errors_allowed;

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
    const EGLint usable[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             driver->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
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

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                 const GLchar *message, const void *user)
{
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    if (!errors_allowed && (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR))
        complain("OpenGL says", message);
}

void allow_errors(void)
{
    assert_int_equal(glGetError(), GL_NO_ERROR);
    errors_allowed = true;
}

bool forbid_errors(void)
{
    bool any = false;
    while (glGetError() != GL_NO_ERROR)
        any = true;
    errors_allowed = false;
    return any;
}

context context_open(context_kind kind, target_desc target)
{
    const EGLint hints[][5] = {
        [CORE] = {EGL_CONTEXT_MAJOR_VERSION, driver->major, EGL_CONTEXT_MINOR_VERSION, driver->minor,
                  EGL_NONE},
        [ASKS_FOR_4_1] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE},
        [ASKS_FOR_3_3] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE},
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
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(hear, NULL);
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

static void attach_texture(GLenum attachment, GLenum format, int samples, int side)
{
    const GLenum kind = samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(kind, texture);
    if (samples)
        (driver->es ? glTexStorage2DMultisample : glTexImage2DMultisample)(kind, samples, format, side, side,
                                                                           GL_TRUE);
    else
        glTexStorage2D(kind, 1, format, side, side);
    glBindTexture(kind, 0);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachment, kind, texture, 0);
}

void context_attach(GLenum attachment, GLenum format, target_desc target)
{
    const int side = SIDE + 2 * target.margin;
    if (target.textures) {
        attach_texture(attachment, format, target.samples, side);
        return;
    }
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
    context_attach(GL_COLOR_ATTACHMENT0, target.color, target);
    context_attach(has_stencil(target.depth) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                   target.depth, target);
    glViewport(target.margin, target.margin, SIDE, SIDE);
}

/* ES reads a fixed-point target only as integers. */
static picture *read_viewport(target_desc target)
{
    static picture stored;
    static uint8_t bytes[SIDE][SIDE][4];
    const bool is_float =
        target.color == GL_RGBA16F || target.color == GL_RGBA32F || target.color == GL_R11F_G11F_B10F;
    const bool as_floats = !driver->es || is_float;
    const bool ten_bits = target.color == GL_RGB10_A2;
    glReadPixels(target.margin, target.margin, SIDE, SIDE, GL_RGBA,
                 as_floats  ? GL_FLOAT
                 : ten_bits ? GL_UNSIGNED_INT_2_10_10_10_REV
                            : GL_UNSIGNED_BYTE,
                 as_floats ? (void *)&stored : bytes);
    for (int i = 0; i < 4 * PIXELS && !as_floats; i++) {
        const uint8_t *pixel = bytes[i / 4 / SIDE][i / 4 % SIDE];
        const int channel = i % 4;
        uint32_t word = 0;
        memcpy(&word, pixel, sizeof word);
        stored.at[i / 4 / SIDE][i / 4 % SIDE][channel] =
            ten_bits ? (float)(word >> 10 * channel & 1023) / (channel < 3 ? 1023.0f : 3.0f)
                     : (float)pixel[channel] / 255;
    }
    picture *shot = picture_new();
    for (int y = 0; y < SIDE; y++)
        memcpy(shot->at[y], stored.at[SIDE - 1 - y], sizeof shot->at[y]);
    return shot;
}

/* Into a new framebuffer, which is then the one that is read. */
static GLuint copy_color(target_desc target, int samples)
{
    const int side = SIDE + 2 * target.margin;
    GLuint copy = 0;
    glGenFramebuffers(1, &copy);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, copy);
    context_attach(GL_COLOR_ATTACHMENT0, target.color,
                   (target_desc){.margin = target.margin, .samples = samples});
    glBlitFramebuffer(0, 0, side, side, 0, 0, side, side, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, copy);
    return copy;
}

picture *context_read(const context *gl)
{
    assert_int_equal(take_complaints(), 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    GLuint resolved = 0;
    if (!driver->es)
        glDisable(GL_FRAMEBUFFER_SRGB);
    /* NVIDIA resolves a window otherwise than a framebuffer object: edges differ even with no fire. */
    GLuint copied = 0;
    if (gl->target.samples && gl->target.window && !driver->es)
        copied = copy_color(gl->target, gl->target.samples);
    if (gl->target.samples)
        resolved = copy_color(gl->target, 0);
    picture *shot = read_viewport(gl->target);
    glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
    glDeleteFramebuffers(2, (GLuint[]){copied, resolved});
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return shot;
}

void context_close(const context *gl)
{
    eglMakeCurrent(rig.display, NULL, NULL, NULL);
    eglDestroyContext(rig.display, gl->handle);
    if (gl->surface)
        eglDestroySurface(rig.display, gl->surface);
    assert_int_equal(take_complaints(), 0);
}
