#include "common/program.h"

#include "common/report.h"

#include <stdlib.h>

static const char *version_lines(void)
{
    if (GLAD_GL_ES_VERSION_3_0)
        return "#version 300 es\n"
               "precision highp float;\n"
               "precision highp int;\n"
               "precision highp sampler2D;\n"
               "precision highp sampler2DArray;\n"
               "precision highp sampler2DArrayShadow;\n";
    return GLAD_GL_VERSION_4_5 ? "#version 450 core\n" : "#version 330 core\n";
}

static void attach_shader(GLuint program, GLenum stage, const char *const *lines)
{
    GLsizei count = 1;
    while (lines[count])
        count++;
    const char **source = (const char **)allocate((size_t)count, sizeof *source);
    source[0] = version_lines();
    for (GLsizei i = 1; i < count; i++)
        source[i] = lines[i];
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, source, NULL);
    free((void *)source);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail(EXIT_FAILURE, "a shader does not compile: %s", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint program_new(const char *const *vertex, const char *const *fragment)
{
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail(EXIT_FAILURE, "a program does not link: %s", log);
    }
    return program;
}

GLint uniform_named(const char *name)
{
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}
