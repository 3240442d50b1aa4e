/* Compiles one source in the GLSL of the context. */
#include "gl/program.h"

#include <stdio.h>

static const char *ffl__glsl_version(const ffl__gl *gl)
{
    if (gl->has[FFL__DESKTOP])
        return gl->has[FFL__LEVEL_4_5] ? "#version 450 core\n" : "#version 330 core\n";
    return "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
           "precision highp usampler2D;\n";
}

/* The host's text, if any, comes first and starts at line 1, so that errors carry its own line numbers. */
static ffl_result ffl__attach_shader(const ffl_hooks *hooks, const ffl__gl *gl, unsigned program,
                                     unsigned stage, const char *host_text, const char *defines,
                                     const char *const *lines, const char *what)
{
    const char *const head[5] = {ffl__glsl_version(gl), "#line 1\n", host_text ? host_text : "", "\n",
                                 defines};
    size_t count = 0;
    while (lines[count])
        count++;
    const char **all = (const char **)ffl__allocate(hooks, count + 5, sizeof *all);
    if (!all)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (size_t i = 0; i < count + 5; i++)
        all[i] = i < 5 ? head[i] : lines[i - 5];
    const unsigned shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, (int)count + 5, all, NULL);
    ffl__release(hooks, (void *)all);
    gl->CompileShader(shader);
    int compiled = 0;
    gl->GetShaderiv(shader, FFL__GL_COMPILE_STATUS, &compiled);
    char driver_log[900] = "";
    if (compiled)
        gl->AttachShader(program, shader);
    else
        gl->GetShaderInfoLog(shader, (int)sizeof driver_log, NULL, driver_log);
    gl->DeleteShader(shader);
    return compiled ? FFL_OK
                    : FFL__FAIL(hooks, FFL_ERROR_SHADER, "%s does not compile: %s", what, driver_log);
}

static void ffl__give_units(const ffl__gl *gl, unsigned program, const char *prefix, int first_unit,
                            int count)
{
    for (int i = 0; i < count; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s%d", prefix, i);
        gl->Uniform1i(gl->GetUniformLocation(program, name), first_unit + i);
    }
}

ffl_result ffl__gl_program_build(const ffl_hooks *hooks, const ffl__gl *gl, const ffl__program_source *source,
                                 const char *host_name, ffl__gl_program *program)
{
    static const char *const no_lines[1] = {NULL};
    static const char ours[] = "one of fireflame's shaders";
    /* A shader of its own keeps the host's names and directives from ours, but ES allows one a stage. */
    const char *apart = gl->has[FFL__DESKTOP] ? source->host_fragment : NULL;
    const char *joined = gl->has[FFL__DESKTOP] ? NULL : source->host_fragment;
    const unsigned id = program->id = gl->CreateProgram();
    FFL__TRY(ffl__attach_shader(hooks, gl, id, FFL__GL_VERTEX_SHADER, NULL, source->defines, source->vertex,
                                ours));
    FFL__TRY(ffl__attach_shader(hooks, gl, id, FFL__GL_FRAGMENT_SHADER, joined, source->defines,
                                source->fragment, joined ? host_name : ours));
    if (apart)
        FFL__TRY(ffl__attach_shader(hooks, gl, id, FFL__GL_FRAGMENT_SHADER, apart, "", no_lines, host_name));
    gl->LinkProgram(id);
    int linked = 0;
    gl->GetProgramiv(id, FFL__GL_LINK_STATUS, &linked);
    if (!linked) {
        char driver_log[900] = "";
        gl->GetProgramInfoLog(id, (int)sizeof driver_log, NULL, driver_log);
        return FFL__FAIL(hooks, FFL_ERROR_SHADER, "%s does not link: %s",
                         source->host_fragment ? host_name : ours, driver_log);
    }
    program->view_settings = gl->GetUniformLocation(id, "ffl_view_settings");
    program->settings = gl->GetUniformLocation(id, "ffl_settings");
    program->integers = gl->GetUniformLocation(id, "ffl_integers");
    program->has_host_code = source->host_fragment != NULL;
    gl->UseProgram(id);
    ffl__give_units(gl, id, "ffl_image", FFL__FIRST_IMAGE_UNIT, FFL__DRAW_IMAGES);
    ffl__give_units(gl, id, "ffl_extra_image", FFL__EXTRA_IMAGE_UNIT, 1);
    if (!gl->has[FFL__LEVEL_4_5])
        ffl__give_units(gl, id, "ffl_table", FFL__FIRST_TABLE_UNIT, FFL__DRAW_TABLES);
    return FFL_OK;
}
