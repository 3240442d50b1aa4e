#include "bench/no_drawing.h"

#include <math.h>
#include <string.h>

enum {
    MOST_BUFFERS = 4096
};

static ffl_get_proc_address driver;
static size_t buffer_bytes[MOST_BUFFERS];

static void GLAD_API_PTR skip_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    (void)mode, (void)first, (void)count, (void)instances;
}

static void GLAD_API_PTR skip_draws(GLenum mode, GLenum type, const void *commands, GLsizei count,
                                    GLsizei stride)
{
    (void)mode, (void)type, (void)commands, (void)count, (void)stride;
}

static void GLAD_API_PTR note_buffer(GLuint buffer, GLsizeiptr size, const void *data, GLenum usage)
{
    buffer_bytes[buffer % MOST_BUFFERS] = (size_t)size;
    glNamedBufferData(buffer, size, data, usage);
}

static ffl_gl_function function_named(const char *name)
{
    if (strcmp(name, "glDrawArraysInstanced") == 0)
        return (ffl_gl_function)skip_draw;
    if (strcmp(name, "glMultiDrawElementsIndirect") == 0)
        return (ffl_gl_function)skip_draws;
    return strcmp(name, "glNamedBufferData") == 0 ? (ffl_gl_function)note_buffer : driver(name);
}

bench without_drawing(const bench *run)
{
    bench quiet = *run;
    driver = run->gl;
    quiet.gl = function_named;
    return quiet;
}

void open_without_drawing(field *out, const bench *run, int side)
{
    const bench quiet = without_drawing(run);
    memset(buffer_bytes, 0, sizeof buffer_bytes);
    field_open(out, &quiet, side, run->width, run->height);
}

size_t gpu_bytes(void)
{
    size_t bytes = 0;
    for (size_t i = 0; i < MOST_BUFFERS; i++)
        bytes += buffer_bytes[i];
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
