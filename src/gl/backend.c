/* Walks the list. All that it knows of a command is in view/commands.h. */
#include "gl/backend.h"

#include "gl/pipeline.h"

#include <string.h>

ffl_result ffl__backend_open(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address,
                             ffl_gl_level max_level, ffl__backend *backend)
{
    const ffl__gl *gl = &backend->gl;
    ffl__device *device = &backend->device;
    FFL__TRY(ffl__gl_load(hooks, get_proc_address, max_level, &backend->gl));
    backend->hooks = hooks;
    device->max_image_size = ffl__gl_integer(gl, FFL__GL_MAX_TEXTURE_SIZE);
    device->max_table_rows = gl->has[FFL__LEVEL_4_5]
                                 ? (uint32_t)ffl__gl_integer(gl, FFL__GL_MAX_SHADER_STORAGE_BLOCK_SIZE) /
                                       (uint32_t)sizeof(ffl__row)
                                 : (uint32_t)device->max_image_size * FFL__TABLE_WIDTH;
    device->float_targets = gl->has[FFL__FLOAT_TARGETS];
    device->multisampled_images = device->shared_images = gl->has[FFL__LEVEL_4_5];
    return FFL_OK;
}

ffl_result ffl__backend_build(ffl__backend *backend, const ffl__program_source *sources, size_t count,
                              const char *host_name)
{
    FFL__TRY(ffl__array_reserve(backend->hooks, &backend->programs, count, sizeof(ffl__gl_program)));
    FFL__TRY(ffl__backend_enter(backend, NULL, true));
    ffl__gl_objects_create(&backend->gl, &backend->objects);
    backend->programs.count = count;
    ffl_result result = FFL_OK;
    for (size_t i = 0; i < count && result == FFL_OK; i++)
        if (sources[i].vertex)
            result = ffl__gl_program_build(backend->hooks, &backend->gl, &sources[i], host_name,
                                           (ffl__gl_program *)backend->programs.items + i);
    /* There was no probe when the state was saved, but nothing here has changed the stencil reference. */
    ffl__gl_state probed;
    ffl__gl_state_save(&backend->gl, backend->objects.stencil_probe, &probed);
    memcpy(backend->host_state.stencil, probed.stencil, sizeof probed.stencil);
    ffl__backend_leave(backend, NULL);
    return result;
}

void ffl__backend_destroy(ffl__backend *backend)
{
    ffl__backend_stop_sharing(backend);
    for (size_t i = 0; i < backend->programs.count; i++)
        backend->gl.DeleteProgram(((ffl__gl_program *)backend->programs.items)[i].id);
    ffl__release(backend->hooks, backend->programs.items);
    ffl__gl_objects_destroy(backend->hooks, &backend->gl, &backend->objects);
    ffl__gl_queries_destroy(&backend->gl, &backend->queries);
}

/* ES cannot mask the other draw buffers, and WebGL refuses a draw that has no output for one. */
static void ffl__use_draw_buffers(ffl__backend *backend, const ffl__gl_target *target, int count)
{
    if (target->draw_buffer_count <= 1)
        return;
    ffl__gl_bind_draw_framebuffer(&backend->gl, target->plain.id, &backend->objects);
    backend->gl.DrawBuffers(count, target->draw_buffers);
}

ffl_result ffl__backend_enter(ffl__backend *backend, const ffl__gl_target *target, bool restores)
{
    const ffl__gl *gl = &backend->gl;
    if (backend->has_entered)
        return FFL_OK;
    if (gl->has[FFL__FEEDBACK_QUERY] && ffl__gl_integer(gl, FFL__GL_TRANSFORM_FEEDBACK_ACTIVE) &&
        !ffl__gl_integer(gl, FFL__GL_TRANSFORM_FEEDBACK_PAUSED))
        return FFL__FAIL(backend->hooks, FFL_ERROR_ORDER,
                         "transform feedback is active; pause or end it first");
    backend->has_entered = true;
    backend->restores = restores;
    const bool has_all_bits = target && target->plain.stencil_bits == 255;
    if (restores)
        ffl__gl_state_save(gl, has_all_bits ? 0 : backend->objects.stencil_probe, &backend->host_state);
    else
        backend->host_state.active_texture = ffl__gl_integer(gl, FFL__GL_ACTIVE_TEXTURE);
    ffl__gl_state_clear(gl);
    ffl__gl_objects_forget_bindings(&backend->objects);
    if (target)
        ffl__use_draw_buffers(backend, target, 1);
    if (target && target->plain.converts_to_srgb && gl->has[FFL__DESKTOP])
        gl->Enable(FFL__GL_FRAMEBUFFER_SRGB);
    return FFL_OK;
}

void ffl__backend_leave(ffl__backend *backend, const ffl__gl_target *target)
{
    const ffl__gl *gl = &backend->gl;
    if (!backend->has_entered)
        return;
    backend->has_entered = false;
    if (target) {
        ffl__gl_let_go_of_host_color(gl, &backend->objects);
        ffl__use_draw_buffers(backend, target, target->draw_buffer_count);
        ffl__gl_set_viewport(gl, target->plain.viewport);
    }
    if (backend->restores) {
        ffl__gl_state_restore(gl, &backend->host_state);
    } else if (target) { /* what our next call will take as the host's word, and no tests left on */
        ffl__pipeline nothing_on;
        memset(&nothing_on, 0, sizeof nothing_on);
        memcpy(nothing_on.viewport, target->plain.viewport, sizeof nothing_on.viewport);
        ffl__gl_set_output(gl, target, NULL, &nothing_on);
        ffl__gl_set_geometry(gl, NULL, &nothing_on);
        ffl__gl_set_color_mask(gl, 0, target->color_mask);
        ffl__gl_bind_draw_framebuffer(gl, target->plain.id, &backend->objects);
        gl->ActiveTexture((unsigned)backend->host_state.active_texture);
    }
}

void ffl__backend_hand_over(ffl__backend *backend, const ffl__gl_target *target,
                            const ffl__pipeline *pipeline)
{
    const ffl__gl *gl = &backend->gl;
    ffl__gl_objects_forget_bindings(&backend->objects);
    ffl__use_draw_buffers(backend, target, 1);
    ffl__gl_mask_other_draw_buffers(gl);
    ffl__gl_bind_draw_framebuffer(gl, ffl__gl_framebuffer_for(gl, target, pipeline->to, &backend->objects),
                                  &backend->objects);
    ffl__gl_set_output(gl, target, NULL, pipeline);
}

static void ffl__share_image(ffl__backend *backend, uint32_t image)
{
    static const unsigned names[6] = {FFL__GL_IMAGE_BINDING_NAME,    FFL__GL_IMAGE_BINDING_LEVEL,
                                      FFL__GL_IMAGE_BINDING_LAYERED, FFL__GL_IMAGE_BINDING_LAYER,
                                      FFL__GL_IMAGE_BINDING_ACCESS,  FFL__GL_IMAGE_BINDING_FORMAT};
    const ffl__gl *gl = &backend->gl;
    for (int i = 0; i < 6 && !backend->shares_image; i++)
        gl->GetIntegeri_v(names[i], FFL__SHARED_IMAGE_UNIT, &backend->hosts_image[i]);
    backend->shares_image = true;
    gl->BindImageTexture(FFL__SHARED_IMAGE_UNIT, ffl__gl_texture_of(&backend->objects, image), 0, 0, 0,
                         FFL__GL_READ_WRITE, FFL__GL_R32UI);
    gl->Barrier(FFL__GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | FFL__GL_TEXTURE_UPDATE_BARRIER_BIT |
                FFL__GL_FRAMEBUFFER_BARRIER_BIT);
}

void ffl__backend_stop_sharing(ffl__backend *backend)
{
    const int *image = backend->hosts_image;
    if (backend->shares_image)
        backend->gl.BindImageTexture(FFL__SHARED_IMAGE_UNIT, (unsigned)image[0], image[1], (uint8_t)image[2],
                                     image[3], (unsigned)image[4], (unsigned)image[5]);
    backend->shares_image = false;
}

/* A list as it runs. */
typedef struct ffl__run {
    ffl__backend *backend;
    const ffl__gl_target *target;
    const ffl__commands *commands;
    const ffl__pipeline *pipeline; /* the last that was set, or NULL */
    const ffl__draw *draw;         /* likewise */
} ffl__run;

static void ffl__run_pipeline(ffl__run *run, const ffl__pipeline *pipeline)
{
    const ffl__gl *gl = &run->backend->gl;
    ffl__gl_objects *objects = &run->backend->objects;
    ffl__gl_bind_draw_framebuffer(gl, ffl__gl_framebuffer_for(gl, run->target, pipeline->to, objects),
                                  objects);
    ffl__gl_set_output(gl, run->target, run->pipeline, pipeline);
    ffl__gl_set_geometry(gl, run->pipeline, pipeline);
    run->pipeline = pipeline;
}

static void ffl__run_copy(ffl__run *run, const ffl__command *command)
{
    const ffl__gl *gl = &run->backend->gl;
    const ffl__copy *copy = &command->as.copy;
    const ffl__attachments to = command->pipeline.to;
    const unsigned from = ffl__gl_framebuffer_for(gl, run->target, copy->from, &run->backend->objects);
    ffl__run_pipeline(run, &command->pipeline);
    gl->BindFramebuffer(FFL__GL_READ_FRAMEBUFFER, from);
    /* The read buffer belongs to the host's framebuffer, so it is put back here. */
    const unsigned wanted = run->target->draw_buffers[0];
    const unsigned read_buffer = to.color && copy->from.color == FFL__HOST_COLOR
                                     ? (unsigned)ffl__gl_integer(gl, FFL__GL_READ_BUFFER)
                                     : wanted;
    if (read_buffer != wanted)
        gl->ReadBuffer(wanted);
    const ffl_rect area = copy->area;
    const int shift = copy->halves ? 1 : 0;
    gl->BlitFramebuffer(
        area.x, area.y, area.x + area.width, area.y + area.height, area.x >> shift, area.y >> shift,
        (area.x + area.width) >> shift, (area.y + area.height) >> shift,
        (unsigned)((to.color ? FFL__GL_COLOR_BUFFER_BIT : 0) | (to.depth ? FFL__GL_DEPTH_BUFFER_BIT : 0)),
        copy->halves ? FFL__GL_LINEAR : FFL__GL_NEAREST);
    if (read_buffer != wanted)
        gl->ReadBuffer(read_buffer);
}

static void ffl__run_clear(ffl__run *run, const ffl__command *command)
{
    static const float no_color[4] = {0, 0, 0, 0};
    static const int no_bits[4] = {0, 0, 0, 0};
    const ffl__gl *gl = &run->backend->gl;
    const ffl__pipeline *pipeline = &command->pipeline;
    ffl__run_pipeline(run, pipeline);
    if (pipeline->writes_color && ffl__image_at(run->commands, pipeline->to.color)->format == FFL__R32UI)
        gl->ClearBufferuiv(FFL__GL_COLOR, 0, (const unsigned *)no_bits);
    else if (pipeline->writes_color)
        gl->ClearBufferfv(FFL__GL_COLOR, 0, no_color);
    if (pipeline->writes_depth)
        gl->ClearBufferfv(FFL__GL_DEPTH, 0, &command->as.clear_depth);
    if (pipeline->stencil_bits)
        gl->ClearBufferiv(FFL__GL_STENCIL, 0, no_bits);
}

static void ffl__set_uniform_rows(const ffl__run *run, int location, ffl__staged rows,
                                  const ffl__staged *last)
{
    if (location >= 0 && rows.count > 0 && (!last || last->first != rows.first))
        run->backend->gl.Uniform4fv(location, (int)rows.count,
                                    (const float *)(const void *)ffl__staged_rows(run->commands, rows));
}

static void ffl__draw_primitives(const ffl__gl *gl, const ffl__draw *draw)
{
    if (draw->primitive == FFL__STRIP || draw->primitive == FFL__TRIANGLES) {
        gl->DrawArraysInstanced(draw->primitive == FFL__STRIP ? FFL__GL_TRIANGLE_STRIP : FFL__GL_TRIANGLES, 0,
                                draw->vertices, draw->instances);
        return;
    }
    const int each = draw->primitive == FFL__QUADS ? 4 : FFL__LADDER_VERTICES;
    const size_t offset = draw->primitive == FFL__QUADS ? 0 : FFL__QUAD_INDICES * sizeof(uint16_t);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes this offset as a pointer. */
    const void *first = (const void *)offset;
    gl->DrawElementsInstanced(FFL__GL_TRIANGLES, draw->vertices / each * 3 * (each - 2),
                              FFL__GL_UNSIGNED_SHORT, first, draw->instances);
}

/* Binds a texture and a sampler, and hands back those that were there. */
static void ffl__swap_extra_image(ffl__backend *backend, unsigned names[2])
{
    const ffl__gl *gl = &backend->gl;
    gl->ActiveTexture(FFL__GL_TEXTURE0 + FFL__EXTRA_IMAGE_UNIT);
    backend->objects.bound.active_unit = UINT32_MAX;
    const unsigned before[2] = {(unsigned)ffl__gl_integer(gl, FFL__GL_TEXTURE_BINDING_2D),
                                (unsigned)ffl__gl_integer(gl, FFL__GL_SAMPLER_BINDING)};
    gl->BindTexture(FFL__GL_TEXTURE_2D, names[0]);
    gl->BindSampler(FFL__EXTRA_IMAGE_UNIT, names[1]);
    memcpy(names, before, sizeof before);
}

static void ffl__run_draw(ffl__run *run, const ffl__command *command)
{
    ffl__backend *backend = run->backend;
    const ffl__gl *gl = &backend->gl;
    const ffl__draw *draw = &command->as.draw;
    const ffl__draw *last = run->draw && run->draw->program == draw->program ? run->draw : NULL;
    const ffl__gl_program *program = (const ffl__gl_program *)backend->programs.items + draw->program;
    ffl__run_pipeline(run, &command->pipeline);
    ffl__gl_bind_inputs(gl, run->target, draw, &backend->objects);
    if (!last)
        gl->UseProgram(program->id);
    ffl__set_uniform_rows(run, program->view_settings, draw->view_settings,
                          last ? &last->view_settings : NULL);
    ffl__set_uniform_rows(run, program->settings, draw->settings, last ? &last->settings : NULL);
    if (program->integers >= 0)
        gl->Uniform4iv(program->integers, 2, (const int *)draw->integers);
    if (program->has_host_code && backend->set_host_uniforms) {
        gl->ActiveTexture((unsigned)backend->host_state.active_texture);
        backend->objects.bound.active_unit = UINT32_MAX;
        backend->set_host_uniforms(backend->host_user, program->id);
    }
    unsigned extra[2] = {draw->extra_image ? ffl__gl_texture_of(&backend->objects, draw->extra_image) : 0, 0};
    if (draw->extra_image)
        ffl__swap_extra_image(backend, extra);
    if (draw->images[0] == FFL__HOST_COLOR && command->pipeline.to.color == FFL__HOST_COLOR)
        gl->TextureBarrier();
    if (draw->is_kept)
        ffl__gl_check_begin(gl, &backend->queries);
    ffl__draw_primitives(gl, draw);
    ffl__gl_check_end(gl, &backend->queries);
    if (draw->extra_image)
        ffl__swap_extra_image(backend, extra);
    run->draw = draw;
}

static void ffl__run_command(ffl__run *run, const ffl__command *command)
{
    ffl__backend *backend = run->backend;
    switch (command->type) {
    case FFL__UPLOAD_ROWS:
        ffl__gl_upload_rows(&backend->gl, &command->as.rows,
                            ffl__staged_rows(run->commands, command->as.rows.rows), &backend->objects);
        break;
    case FFL__COPY:
        ffl__run_copy(run, command);
        break;
    case FFL__CLEAR:
        ffl__run_clear(run, command);
        break;
    case FFL__DRAW:
        ffl__run_draw(run, command);
        break;
    default:
        ffl__gl_change_texels(&backend->gl, run->commands, command, &backend->objects);
    }
}

/* Names what follows in a frame debugger. Either label may be NULL. */
static void ffl__change_label(const ffl__gl *gl, const char *from, const char *to)
{
    if (!gl->has[FFL__DEBUG_GROUPS] || from == to)
        return;
    if (from)
        gl->PopDebugGroup();
    if (to)
        gl->PushDebugGroup(FFL__GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, to);
}

ffl_result ffl__backend_run(ffl__backend *backend, const ffl__gl_target *target,
                            const ffl__commands *commands, uint64_t timing_tag)
{
    const ffl__gl *gl = &backend->gl;
    FFL__TRY(ffl__gl_objects_match(gl, &backend->device, commands, &backend->objects));
    ffl__change_label(gl, NULL, "fireflame");
    if (timing_tag)
        ffl__gl_timing_begin(gl, timing_tag, &backend->queries);
    if (commands->shared_image)
        ffl__share_image(backend, commands->shared_image);
    const uint32_t count = (uint32_t)commands->frame_rows.count;
    const ffl__upload_rows frame_table = {0, true, count, 0, {0, count}};
    if (count > 0)
        ffl__gl_upload_rows(gl, &frame_table, (const ffl__row *)commands->frame_rows.items,
                            &backend->objects);
    gl->BindVertexArray(backend->objects.vertex_array);

    ffl__run run = {backend, target, commands, NULL, NULL};
    const char *label = NULL;
    for (size_t i = 0; i < commands->list.count; i++) {
        const ffl__command *command = ffl__command_at(commands, i);
        ffl__gl_timing_mark(gl, command->timer, &backend->queries);
        ffl__change_label(gl, label, command->label);
        label = command->label;
        ffl__run_command(&run, command);
    }
    ffl__change_label(gl, label, NULL);
    ffl__gl_timing_end(gl, &backend->queries);
    ffl__change_label(gl, "fireflame", NULL);
    return FFL_OK;
}
