#include "viewer/text.h"

#include "viewer/shaders/text.frag.h"
#include "viewer/shaders/text.vert.h"

#include <stb_easy_font.h>

text_painter text_painter_new(void)
{
    text_painter writer = {.program = program_new(text_vert, text_frag)};
    glCreateVertexArrays(1, &writer.vertex_array);
    glCreateBuffers(1, &writer.buffer);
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
    static float corners[8192][4][4]; /* by quad and corner: x, y and two unused words */
    const int quads = stb_easy_font_print(4, 4, text, NULL, corners, sizeof corners);
    const float pixels_per_unit = target->height >= 600 ? 2 : 1;
    framebuffer_bind(target);
    glNamedBufferData(writer->buffer, (GLsizeiptr)sizeof corners[0] * quads, corners, GL_STREAM_DRAW);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, writer->buffer);
    glUseProgram(writer->program);
    glUniform2f(0, pixels_per_unit / (float)target->width, pixels_per_unit / (float)target->height);
    glBindVertexArray(writer->vertex_array);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * quads, 2);
}
