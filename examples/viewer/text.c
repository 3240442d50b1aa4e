#include "viewer/text.h"

#include "common/program.h"
#include "viewer/shaders/text.frag.h"
#include "viewer/shaders/text.vert.h"

#include <stb_easy_font.h>

/* As stb_easy_font writes it. By corner, clockwise from the top left: x, y and two unused words. */
typedef float stroke[4][4];

text_painter text_painter_new(void)
{
    text_painter writer = {.program = program_new(text_vert, text_frag)};
    glGenVertexArrays(1, &writer.vertex_array);
    glGenBuffers(1, &writer.buffer);
    glBindVertexArray(writer.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, writer.buffer);
    for (GLuint corner = 0; corner < 2; corner++) {
        float_attribute(corner, 2, sizeof(stroke), corner * sizeof(stroke) / 2);
        glVertexAttribDivisor(corner, 1);
    }
    return writer;
}

void text_painter_free(text_painter *writer)
{
    glDeleteProgram(writer->program);
    glDeleteVertexArrays(1, &writer->vertex_array);
    glDeleteBuffers(1, &writer->buffer);
}

void text_draw(const text_painter *writer, const framebuffer *target, char *text)
{
    static stroke strokes[8192];
    const int count = stb_easy_font_print(4, 4, text, NULL, strokes, sizeof strokes);
    const float pixels_per_unit = target->height >= 600 ? 2 : 1;
    framebuffer_bind(target);
    glBindBuffer(GL_ARRAY_BUFFER, writer->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(stroke) * count, strokes, GL_STREAM_DRAW);
    glUseProgram(writer->program);
    glUniform2f(uniform_named("screens_per_unit"), pixels_per_unit / (float)target->width,
                pixels_per_unit / (float)target->height);
    glBindVertexArray(writer->vertex_array);
    for (int brightness = 0; brightness <= 1; brightness++) {
        glUniform1f(uniform_named("brightness"), (float)brightness);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
    }
}
