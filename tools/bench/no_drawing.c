#include "bench/no_drawing.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NAMES = 4096
};

static ffl_get_proc_address driver;
static size_t buffer_bytes[MOST_NAMES], texture_bytes[MOST_NAMES];

static void GLAD_API_PTR skip_arrays(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    (void)mode, (void)first, (void)count, (void)instances;
}

static void GLAD_API_PTR skip_elements(GLenum mode, GLsizei count, GLenum type, const void *indices,
                                       GLsizei instances)
{
    (void)mode, (void)count, (void)type, (void)indices, (void)instances;
}

static void GLAD_API_PTR skip_blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0,
                                   GLint to_x1, GLint to_y1, GLbitfield buffers, GLenum filter)
{
    (void)x0, (void)y0, (void)x1, (void)y1, (void)to_x0, (void)to_y0, (void)to_x1, (void)to_y1;
    (void)buffers, (void)filter;
}

static void GLAD_API_PTR skip_clear(GLenum buffer, GLint index, const void *value)
{
    (void)buffer, (void)index, (void)value;
}

static void GLAD_API_PTR skip_mipmaps(GLuint texture)
{
    (void)texture;
}

/* Release 0.1.0 calls these three. */
static void GLAD_API_PTR skip_indirect(GLenum mode, GLenum type, const void *first, GLsizei count,
                                       GLsizei stride)
{
    (void)mode, (void)type, (void)first, (void)count, (void)stride;
}

static void GLAD_API_PTR skip_named_blit(GLuint from, GLuint to, GLint x0, GLint y0, GLint x1, GLint y1,
                                         GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1,
                                         GLbitfield buffers, GLenum filter)
{
    (void)from, (void)to;
    skip_blit(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, buffers, filter);
}

static void GLAD_API_PTR skip_texture_clear(GLuint texture, GLint level, GLint x, GLint y, GLint z,
                                            GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                                            GLenum type, const void *value)
{
    (void)texture, (void)level, (void)x, (void)y, (void)z, (void)width, (void)height, (void)depth;
    (void)format, (void)type, (void)value;
}

/* Or the renderer would see that its pictures of far fires were never drawn, and take them again each
   frame. */
static void GLAD_API_PTR count_something(GLuint query, GLenum name, GLuint64 *value)
{
    glGetQueryObjectui64v(query, name, value);
    *value += name == GL_QUERY_RESULT;
}

static ffl_gl_function skipping_function(const char *name)
{
    static const struct {
        const char *name;
        ffl_gl_function function;
    } stand_ins[] = {{"glGetQueryObjectui64v", (ffl_gl_function)count_something},
                     {"glDrawArraysInstanced", (ffl_gl_function)skip_arrays},
                     {"glDrawElementsInstanced", (ffl_gl_function)skip_elements},
                     {"glMultiDrawElementsIndirect", (ffl_gl_function)skip_indirect},
                     {"glBlitFramebuffer", (ffl_gl_function)skip_blit},
                     {"glBlitNamedFramebuffer", (ffl_gl_function)skip_named_blit},
                     {"glClearTexSubImage", (ffl_gl_function)skip_texture_clear},
                     {"glGenerateMipmap", (ffl_gl_function)skip_mipmaps},
                     {"glGenerateTextureMipmap", (ffl_gl_function)skip_mipmaps}};
    for (size_t i = 0; i < sizeof stand_ins / sizeof *stand_ins; i++)
        if (strcmp(name, stand_ins[i].name) == 0)
            return stand_ins[i].function;
    return strstr(name, "glClearBuffer") ? (ffl_gl_function)skip_clear : driver(name);
}

bench without_drawing(const bench *run)
{
    bench quiet = *run;
    driver = run->gl;
    quiet.gl = skipping_function;
    return quiet;
}

void open_without_drawing(field *out, const bench *run, int side)
{
    const bench quiet = without_drawing(run);
    field_open(out, &quiet, side, run->width, run->height);
}

static GLint bound_name(GLenum binding)
{
    GLint name = 0;
    glGetIntegerv(binding, &name);
    return name % MOST_NAMES;
}

static void GLAD_API_PTR note_buffer(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    if (target == GL_COPY_WRITE_BUFFER)
        buffer_bytes[bound_name(GL_COPY_WRITE_BUFFER_BINDING)] = (size_t)size;
    glBufferData(target, size, data, usage);
}

/* The art is RGBA8. Below OpenGL 4.5, textures of RGBA32UI stand in for the buffers. */
static void GLAD_API_PTR note_texture(GLenum target, GLint level, GLint sized_format, GLsizei width,
                                      GLsizei height, GLint border, GLenum format, GLenum type,
                                      const void *pixels)
{
    size_t *bytes = &texture_bytes[bound_name(GL_TEXTURE_BINDING_2D)];
    const size_t each = sized_format == GL_RGBA32UI ? 16 : sized_format == GL_RGBA8 ? 4 : 0;
    *bytes = (level > 0 ? *bytes : 0) + each * (size_t)width * (size_t)height;
    glTexImage2D(target, level, sized_format, width, height, border, format, type, pixels);
}

static void GLAD_API_PTR forget_textures(GLsizei count, const GLuint *names)
{
    for (GLsizei i = 0; i < count; i++)
        texture_bytes[names[i] % MOST_NAMES] = 0;
    glDeleteTextures(count, names);
}

static ffl_gl_function counting_function(const char *name)
{
    if (strcmp(name, "glBufferData") == 0)
        return (ffl_gl_function)note_buffer;
    if (strcmp(name, "glTexImage2D") == 0)
        return (ffl_gl_function)note_texture;
    return strcmp(name, "glDeleteTextures") == 0 ? (ffl_gl_function)forget_textures : skipping_function(name);
}

bench counting_gpu_bytes(const bench *run)
{
    bench counted = without_drawing(run);
    counted.gl = counting_function;
    memset(buffer_bytes, 0, sizeof buffer_bytes);
    return counted;
}

size_t gpu_bytes(void)
{
    size_t bytes = 0;
    for (size_t i = 0; i < MOST_NAMES; i++)
        bytes += buffer_bytes[i] + texture_bytes[i];
    return bytes;
}

pose running_pose(int round)
{
    const float along = 0.1f * (float)round;
    return (pose){{11 + 0.3f * along, 2.6f, 20 + along},
                  {11 + 0.3f * along + sinf(along / 8), 2.4f, 23 + along},
                  70,
                  0};
}

ffl_view view_without_drawing(field *fires, pose camera, int round)
{
    fires->style.time = round / 60.0;
    fires->style.camera = camera;
    framebuffer_bind(&fires->host.target);
    glFinish();
    ffl_view view = painter_view(&fires->host, &fires->scene, &fires->style);
    view.fog.start = view.fog.end = 0;
    return view;
}
