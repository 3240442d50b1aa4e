#include "support/rig.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <cglm/cglm.h>

test_rig rig;
gl_call_counts gl_calls;
static GLuint attachments[2];
static picture *pictures[256];
static size_t picture_count;

static void counted_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    gl_calls.draws++;
    glDrawArraysInstanced(mode, first, count, instances);
}

static void counted_indexed_draw(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                 GLsizei instances)
{
    gl_calls.draws++;
    glDrawElementsInstanced(mode, count, type, indices, instances);
}

static void counted_blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1,
                         GLint to_y1, GLbitfield mask, GLenum filter)
{
    gl_calls.blits++;
    glBlitFramebuffer(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter);
}

static void counted_buffer_update(GLenum target, GLintptr offset, GLsizeiptr size, const void *data)
{
    gl_calls.buffer_bytes += size;
    glBufferSubData(target, offset, size, data);
}

static void counted_upload(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                           GLenum format, GLenum type, const void *pixels)
{
    gl_calls.texture_uploads++;
    glTexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

/* Mesa's new textures are zeroed, but a GPU's hold whatever was there. */
static void dirty_texture_image(GLenum target, GLint level, GLint internal_format, GLsizei width,
                                GLsizei height, GLint border, GLenum format, GLenum type, const void *pixels)
{
    static unsigned made;
    const float junk = 0.1f + 0.13f * (float)(made++ % 7);
    const GLuint bits[4] = {made * 0x9E3779B9U, made * 0x85EBCA77U, made, ~made};
    GLint texture = 0;
    glTexImage2D(target, level, internal_format, width, height, border, format, type, pixels);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    if (format == GL_DEPTH_STENCIL)
        glClearTexImage((GLuint)texture, level, format, GL_UNSIGNED_INT_24_8, bits);
    else if (format == GL_RED_INTEGER || format == GL_RGBA_INTEGER)
        glClearTexImage((GLuint)texture, level, format, GL_UNSIGNED_INT, bits);
    else
        glClearTexImage((GLuint)texture, level, format, GL_FLOAT, (float[4]){junk, 1 - junk, junk, junk});
}

ffl_gl_function rig_get_proc_address(const char *name)
{
    if (strcmp(name, "glTexImage2D") == 0)
        return (ffl_gl_function)dirty_texture_image;
    if (strcmp(name, "glDrawArraysInstanced") == 0)
        return (ffl_gl_function)counted_draw;
    if (strcmp(name, "glDrawElementsInstanced") == 0)
        return (ffl_gl_function)counted_indexed_draw;
    if (strcmp(name, "glBlitFramebuffer") == 0)
        return (ffl_gl_function)counted_blit;
    if (strcmp(name, "glBufferSubData") == 0)
        return (ffl_gl_function)counted_buffer_update;
    return strcmp(name, "glTexSubImage2D") == 0 ? (ffl_gl_function)counted_upload : eglGetProcAddress(name);
}

static GLuint framebuffer_with(GLuint renderbuffer, GLenum format, int samples)
{
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    glNamedRenderbufferStorageMultisample(renderbuffer, samples > 1 ? samples : 0, format, SIDE, SIDE);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    return framebuffer;
}

void rig_target(GLenum color_format, GLenum depth_format, int samples)
{
    glDeleteFramebuffers(1, &rig.target);
    glDeleteRenderbuffers(2, attachments);
    glCreateRenderbuffers(2, attachments);
    rig.target = framebuffer_with(attachments[0], color_format, samples);
    if (depth_format) {
        const bool has_stencil = depth_format == GL_DEPTH24_STENCIL8 || depth_format == GL_DEPTH32F_STENCIL8;
        glNamedRenderbufferStorageMultisample(attachments[1], samples > 1 ? samples : 0, depth_format, SIDE,
                                              SIDE);
        glNamedFramebufferRenderbuffer(rig.target,
                                       has_stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                                       GL_RENDERBUFFER, attachments[1]);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, rig.target);
    glViewport(0, 0, SIDE, SIDE);
    paint_clear(0, 0, 0);
}

static void set_camera(vec3 eye, vec3 target, mat4 projection)
{
    mat4 view;
    glm_lookat(eye, target, fabsf(eye[0] - target[0]) + fabsf(eye[2] - target[2]) > 0 ? GLM_YUP : GLM_ZUP,
               view);
    memcpy(rig.view.view, view, sizeof view);
    memcpy(rig.view.projection, projection, sizeof(mat4));
}

void look_flat(void)
{
    mat4 projection;
    glm_ortho(-1, 1, -1, 1, 0.1f, 100, projection);
    set_camera((vec3){0, 0, 2}, (vec3){0, 0, 0}, projection);
}

void look_at(float eye_x, float eye_y, float eye_z, float x, float y, float z)
{
    mat4 projection;
    glm_perspective(glm_rad(70), 1, 0.1f, 1000, projection);
    set_camera((vec3){eye_x, eye_y, eye_z}, (vec3){x, y, z}, projection);
}

void paint_clear(float red, float green, float blue)
{
    glClearColor(red, green, blue, 0.5f);
    glClearDepth(rig.view.reversed_depth ? 0 : 1);
    glClearStencil(0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void clear_rectangle(int x, int y, int width, int height, const float color[3], GLbitfield buffers)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, SIDE - y - height, width, height);
    glClearColor(color[0], color[1], color[2], 0.5f);
    glClear(buffers);
    glDisable(GL_SCISSOR_TEST);
}

void paint_pattern(void)
{
    paint_clear(0, 0, 0);
    for (int x = 0; x < SIDE; x += 2) {
        const float grey = (x % 4 ? 0.5f : 0.01f) + 0.2f * (float)x / SIDE;
        clear_rectangle(x, 0, 2, SIDE, (float[3]){grey, grey, grey}, GL_COLOR_BUFFER_BIT);
    }
}

void paint_solid(int x, int y, int width, int height, float z, const float color[3])
{
    const float *projection = rig.view.projection;
    const float from_eye = z + rig.view.view[14];
    glClearDepth(0.5 + 0.5 * (projection[10] * from_eye + projection[14]) /
                           (projection[11] * from_eye + projection[15]));
    clear_rectangle(x, y, width, height, color, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

picture *picture_new(void)
{
    assert_true(picture_count < COUNT_OF(pictures));
    return pictures[picture_count++] = malloc(sizeof(picture));
}

const picture *read_pixels(int left, int bottom)
{
    picture *shot = picture_new();
    for (int y = 0; y < SIDE; y++)
        glReadPixels(left, bottom + SIDE - 1 - y, SIDE, 1, GL_RGBA, GL_FLOAT, shot->at[y]);
    return shot;
}

const picture *read_target(void)
{
    GLint format = 0;
    glGetNamedRenderbufferParameteriv(attachments[0], GL_RENDERBUFFER_INTERNAL_FORMAT, &format);
    GLuint renderbuffer = 0;
    glCreateRenderbuffers(1, &renderbuffer);
    const GLuint resolved = framebuffer_with(renderbuffer, (GLenum)format, 1);
    glBlitNamedFramebuffer(rig.target, resolved, 0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, resolved);
    const picture *shot = read_pixels(0, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, rig.target);
    glDeleteFramebuffers(1, &resolved);
    glDeleteRenderbuffers(1, &renderbuffer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return shot;
}

const picture *draw_over(void)
{
    assert_ok(ffl_draw(rig.renderer, &rig.view));
    return read_target();
}

const picture *draw_on_black(void)
{
    paint_clear(0, 0, 0);
    return draw_over();
}

double light_in(const picture *shot, int x, int y, int width, int height, int channel)
{
    double sum = 0;
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            sum += shot->at[row][column][channel];
    return sum;
}

double total_light(const picture *shot)
{
    return light_in(shot, 0, 0, SIDE, SIDE, 0) + light_in(shot, 0, 0, SIDE, SIDE, 1) +
           light_in(shot, 0, 0, SIDE, SIDE, 2);
}

double largest_difference_in(const picture *a, const picture *b, int x, int y, int width, int height)
{
    double largest = 0;
    for (int i = 0; i < 4 * width * height; i++) {
        const int row = y + i / 4 / width, column = x + i / 4 % width;
        const double difference = fabs((double)a->at[row][column][i % 4] - b->at[row][column][i % 4]);
        if (isnan(difference))
            return INFINITY;
        largest = fmax(largest, difference);
    }
    return largest;
}

double largest_difference(const picture *a, const picture *b)
{
    return largest_difference_in(a, b, 0, 0, SIDE, SIDE);
}

int rig_open(void **state)
{
    (void)state;
    static const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLDisplay display = rig.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    const bool ready =
        eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) &&
        eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL, core)) &&
        eglGetCurrentContext() && gladLoadGL(eglGetProcAddress);
    return ready ? 0 : -1;
}

int rig_close(void **state)
{
    (void)state;
    eglMakeCurrent(rig.display, NULL, NULL, NULL);
    return eglTerminate(rig.display) ? 0 : -1;
}

int rig_start_test(void **state)
{
    (void)state;
    gl_calls = (gl_call_counts){0};
    rig.view = (ffl_view){.time = 0.3};
    rig.world = world_new();
    rig_target(GL_RGBA32F, GL_DEPTH24_STENCIL8, 1);
    look_flat();
    return ffl_renderer_create(rig.world, &(ffl_renderer_desc){.get_proc_address = rig_get_proc_address},
                               &rig.renderer) == FFL_OK
               ? 0
               : -1;
}

int rig_end_test(void **state)
{
    ffl_renderer_destroy(rig.renderer);
    return free_pictures(state);
}

void free_last_picture(void)
{
    free(pictures[--picture_count]);
}

int free_pictures(void **state)
{
    while (picture_count > 0)
        free_last_picture();
    return free_fixtures(state);
}
