#include "render/program.h"

static ffl_result ffl__attach_shader(const ffl_hooks *hooks, const ffl__gl *gl, unsigned program,
                                     unsigned stage, const char *const *lines, int count, const char *what)
{
    const unsigned shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, lines, NULL);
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

static ffl_result ffl__attach_own_shader(const ffl__setup *setup, unsigned program, unsigned stage,
                                         const char *const *source, const char *defines)
{
    const ffl_hooks *hooks = setup->hooks;
    size_t count = 0;
    while (source[count])
        count++;
    const char **lines = (const char **)ffl__allocate(hooks, count + 3, sizeof *lines);
    if (!lines)
        return FFL_ERROR_OUT_OF_MEMORY;
    lines[0] = source[0];
    lines[1] = defines;
    lines[2] = setup->custom_fog ? "#define FFL_CUSTOM_FOG\n" : "";
    lines[3] = setup->surfaces ? "#define FFL_SURFACES\n" : "";
    for (size_t i = 1; i < count; i++)
        lines[i + 3] = source[i];
    const ffl_result result = ffl__attach_shader(hooks, setup->gl, program, stage, lines, (int)count + 3,
                                                 "one of fireflame's shaders");
    ffl__release(hooks, (void *)lines);
    return result;
}

ffl_result ffl__program_build(const ffl__setup *setup, const char *const *vertex, const char *const *fragment,
                              const char *defines, ffl__program *program)
{
    const ffl_hooks *hooks = setup->hooks;
    const ffl__gl *gl = setup->gl;
    const char *custom_fog = setup->custom_fog;
    program->id = gl->CreateProgram();
    FFL__TRY(ffl__attach_own_shader(setup, program->id, FFL__GL_VERTEX_SHADER, vertex, defines));
    FFL__TRY(ffl__attach_own_shader(setup, program->id, FFL__GL_FRAGMENT_SHADER, fragment, defines));
    if (custom_fog) {
        /* A shader of its own, so that errors carry the host's line numbers. */
        const char *const lines[2] = {"#version 450 core\n#line 1\n", custom_fog};
        FFL__TRY(
            ffl__attach_shader(hooks, gl, program->id, FFL__GL_FRAGMENT_SHADER, lines, 2, "custom_fog.glsl"));
    }
    gl->LinkProgram(program->id);
    int linked = 0;
    gl->GetProgramiv(program->id, FFL__GL_LINK_STATUS, &linked);
    if (!linked) {
        char driver_log[900] = "";
        gl->GetProgramInfoLog(program->id, (int)sizeof driver_log, NULL, driver_log);
        return FFL__FAIL(hooks, FFL_ERROR_SHADER, "the shaders do not link%s: %s",
                         custom_fog ? " with custom_fog.glsl" : "", driver_log);
    }
    program->clip_from_eye = gl->GetUniformLocation(program->id, "ffl_clip_from_eye");
    program->fog = gl->GetUniformLocation(program->id, "ffl_fog_settings");
    program->eye_node = gl->GetUniformLocation(program->id, "ffl_eye_node");
    program->settings = gl->GetUniformLocation(program->id, "ffl_settings");
    program->output = gl->GetUniformLocation(program->id, "ffl_output_settings");
    return FFL_OK;
}

void ffl__program_use(const ffl__frame *frame, const ffl__program *program, const float *settings,
                      int vec4_count)
{
    const ffl__gl *gl = frame->gl;
    const ffl_fog *fog = &frame->view->fog;
    const float thickening = fog->end > 0 ? 1 / ffl__max(fog->end - fog->start, 1e-3f) : 0;
    const float fog_settings[3][4] = {
        {fog->color[0], fog->color[1], fog->color[2], fog->density},
        {fog->absorption[0], fog->absorption[1], fog->absorption[2], fog->start},
        {fog->water_color[0], fog->water_color[1], fog->water_color[2], thickening}};
    const ffl_view *view = frame->view;
    const float surfaces_scale = !frame->has_surfaces ? 0 : frame->is_reduced ? 2.0f : 1.0f;
    const float output_settings[4] = {view->exposure > 0 ? view->exposure : 1,
                                      ffl__frame_is_for_display(frame) ? 1.0f : 0,
                                      frame->target.encoding == FFL_ENCODING_SRGB ? 1.0f : 0, surfaces_scale};
    gl->UseProgram(program->id);
    gl->Uniform4fv(program->output, 1, output_settings);
    gl->UniformMatrix4fv(program->clip_from_eye, 1, 0, frame->camera.clip_from_eye);
    gl->Uniform4fv(program->fog, 3, fog_settings[0]);
    gl->Uniform4fv(program->settings, vec4_count, settings);
    if (frame->custom_fog->set_uniforms && program->clip_from_eye >= 0)
        frame->custom_fog->set_uniforms(frame->custom_fog->user, program->id);
}
