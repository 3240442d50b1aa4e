/* Hands a game's firelight to a host's own shader. */
#include "render/light_bind.h"

#include "render/renderer.h"
#include "shaders/firelight.glsl.h"

const char *ffl_firelight_glsl(void)
{
    return ffl__firelight_glsl;
}

ffl_result ffl__renderer_bind_light(ffl_renderer *renderer, const ffl_view *view)
{
    const ffl__gl *gl = &renderer->backend.gl;
    const ffl_hooks *hooks = &renderer->world->hooks;
    FFL__TRY(ffl__view_check(hooks, &renderer->planner.setup, view));
    const unsigned program = (unsigned)ffl__gl_integer(gl, FFL__GL_CURRENT_PROGRAM);
    const int location = program ? gl->GetUniformLocation(program, "ffl_light_settings") : -1;
    if (location < 0)
        return FFL__FAIL(hooks, FFL_ERROR_ORDER, "%s; make one current that calls ffl_firelight",
                         program ? "the current program reads no firelight" : "no program is current");
    ffl__light_inputs light;
    FFL__TRY(ffl__renderer_send_light(renderer, view));
    FFL__TRY(
        ffl__renderer_run(renderer, ffl__plan_host_light(&renderer->planner, view, &light), NULL, NULL, 0));
    const unsigned active = (unsigned)ffl__gl_integer(gl, FFL__GL_ACTIVE_TEXTURE);
    gl->ActiveTexture(FFL__GL_TEXTURE0 + FFL_LIGHT_UNIT);
    gl->BindTexture(FFL__GL_TEXTURE_2D, ffl__gl_texture_of(&renderer->backend.objects, light.image));
    gl->BindSampler(FFL_LIGHT_UNIT, 0);
    gl->ActiveTexture(active);
    gl->Uniform1i(gl->GetUniformLocation(program, "ffl_light_atlas"), FFL_LIGHT_UNIT);
    gl->Uniform4fv(location, (int)(sizeof light.settings / sizeof(ffl__row)), light.settings.offset);
    return FFL_OK;
}
