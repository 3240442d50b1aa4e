#include "render/renderer.h"

static ffl_result ffl__renderer_create_passes(ffl_renderer *renderer, const ffl_renderer_desc *desc)
{
    const ffl_hooks *hooks = &renderer->world->hooks;
    const ffl__setup setup = {hooks, &renderer->gl, desc->custom_fog.glsl, desc->parts_off, desc->surfaces};
    FFL__TRY(ffl__flame_pass_create(&setup, &renderer->flames));
    FFL__TRY(ffl__shimmer_pass_create(&setup, &renderer->shimmer));
    FFL__TRY(ffl__reduced_create(&setup, &renderer->reduced));
    FFL__TRY(ffl__surfaces_create(&setup, &renderer->surfaces));
    renderer->passes[FFL__PASS_EFFECTS] = ffl__effects_pass_hooks();
    renderer->passes[FFL__PASS_MANE] = ffl__mane_pass_hooks();
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (!renderer->passes[i].create)
            continue;
        renderer->pass_states[i] = ffl__allocate(hooks, 1, renderer->passes[i].state_size);
        if (!renderer->pass_states[i])
            return FFL_ERROR_OUT_OF_MEMORY;
        FFL__TRY(renderer->passes[i].create(&setup, renderer->pass_states[i]));
    }
    return FFL_OK;
}

ffl_result ffl_renderer_create(ffl_world *world, const ffl_renderer_desc *desc, ffl_renderer **out)
{
    if (out)
        *out = NULL;
    FFL__REQUIRE(world, desc && desc->get_proc_address && out);
    const ffl_hooks *hooks = &world->hooks;
    ffl__gl gl;
    FFL__TRY(ffl__gl_load(hooks, desc->get_proc_address, &gl));
    ffl_renderer *renderer = (ffl_renderer *)ffl__allocate(hooks, 1, sizeof *renderer);
    if (!renderer)
        return FFL_ERROR_OUT_OF_MEMORY;
    renderer->world = world;
    renderer->gl = gl;
    ffl__state_create(&renderer->gl);
    renderer->custom_fog.set_uniforms = desc->custom_fog.set_uniforms;
    renderer->custom_fog.user = desc->custom_fog.user;
    renderer->parts_off = desc->parts_off;
    gl.CreateSamplers(1, &renderer->plain_sampler);
    gl.SamplerParameteri(renderer->plain_sampler, FFL__GL_TEXTURE_MIN_FILTER, FFL__GL_LINEAR);
    gl.SamplerParameteri(renderer->plain_sampler, FFL__GL_TEXTURE_WRAP_S, FFL__GL_CLAMP_TO_EDGE);
    gl.SamplerParameteri(renderer->plain_sampler, FFL__GL_TEXTURE_WRAP_T, FFL__GL_CLAMP_TO_EDGE);
    gl.CreateVertexArrays(1, &renderer->vertex_array);
    const ffl_result result = ffl__renderer_create_passes(renderer, desc);
    if (result == FFL_OK)
        *out = renderer;
    else
        ffl_renderer_destroy(renderer);
    return result;
}

void ffl_renderer_destroy(ffl_renderer *renderer)
{
    if (!renderer)
        return;
    const ffl_hooks *hooks = &renderer->world->hooks;
    const ffl__gl *gl = &renderer->gl;
    for (int i = 0; i < FFL__PASS_COUNT; i++) {
        if (renderer->pass_states[i])
            renderer->passes[i].destroy(hooks, gl, renderer->pass_states[i]);
        ffl__release(hooks, renderer->pass_states[i]);
    }
    gl->DeleteSamplers(1, &renderer->plain_sampler);
    gl->DeleteVertexArrays(1, &renderer->vertex_array);
    ffl__flame_pass_destroy(hooks, gl, &renderer->flames);
    ffl__shimmer_pass_destroy(gl, &renderer->shimmer);
    ffl__scene_copy_destroy(gl, &renderer->scene);
    ffl__reduced_destroy(gl, &renderer->reduced);
    ffl__surfaces_destroy(gl, &renderer->surfaces);
    ffl__timer_destroy(gl, &renderer->timer);
    ffl__state_destroy(gl);
    ffl__draw_list_release(hooks, &renderer->list);
    ffl__release(hooks, renderer);
}

ffl_draw_stats ffl_renderer_stats(const ffl_renderer *renderer)
{
    ffl_draw_stats stats;
    memset(&stats, 0, sizeof stats);
    if (!renderer)
        return stats;
    const float *ms = renderer->timer.ms;
    stats = renderer->stats;
    stats.flames_ms = ms[FFL__TIMED_FLAMES];
    stats.shimmer_ms = ms[FFL__TIMED_SHIMMER];
    stats.copies_ms = ms[FFL__TIMED_COPIES];
    stats.effects_ms = ms[FFL__TIMED_EFFECTS];
    stats.manes_ms = ms[FFL__TIMED_MANES];
    for (int i = 0; i < FFL__TIMED_COUNT; i++)
        stats.gpu_ms += ms[i];
    return stats;
}
