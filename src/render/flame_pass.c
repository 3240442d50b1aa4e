#include "render/flame_pass.h"

#include "art/halo.h"
#include "art/ramp.h"
#include "model/flicker.h"
#include "render/state.h"
#include "shaders/flame.frag.h"
#include "shaders/flame.vert.h"

/* Laid out as shaders/flame_settings.glsl reads it. */
typedef struct ffl__flame_settings {
    float eye_within_node[3], flame_gain;
    float wave_cycles[3], flicker_at_foot;
    float wave_amplitudes[3], halo_strength;
    float wave_cycles_per_flame[3], flame_share;
    float atlas_texel[2], half_viewport[2];
    float wind[2], in_the_wind, impostor_slots;
    float parallel_rays[4];
    float focal_pixels, padding[3];
} ffl__flame_settings;

ffl_result ffl__flame_pass_create(const ffl__setup *setup, ffl__flame_pass *pass)
{
    static const char *const defines[FFL__FLAME_PROGRAMS] = {"#define FFL_LINEAR\n", "",
                                                             "#define FFL_CUTOUT\n"};
    const ffl__gl *gl = setup->gl;
    ffl__mirror_create(gl, &pass->mirror);
    ffl__far_cards_create(gl, &pass->far_cards);
    gl->CreateBuffers(1, &pass->near_buffer);
    const uint32_t blended = FFL_PART_FLAME | FFL_PART_HALO;
    for (int i = 0; i < FFL__FLAME_PROGRAMS; i++) {
        const uint32_t parts = i == FFL__FLAME_CUTOUT ? (uint32_t)FFL_PART_CUTOUT : blended;
        if ((setup->parts_off & parts) != parts)
            FFL__TRY(
                ffl__program_build(setup, ffl__flame_vert, ffl__flame_frag, defines[i], &pass->programs[i]));
    }
    const ffl__setup studio = {setup->hooks, gl, NULL, 0, false};
    if ((setup->parts_off & blended) == blended)
        return FFL_OK;
    return ffl__program_build(&studio, ffl__flame_vert, ffl__flame_frag, defines[FFL__FLAME_LINEAR],
                              &pass->impostors.program);
}

void ffl__flame_pass_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__flame_pass *pass)
{
    ffl__mirror_destroy(hooks, gl, &pass->mirror);
    ffl__far_cards_destroy(hooks, gl, &pass->far_cards);
    ffl__impostors_destroy(hooks, gl, &pass->impostors);
    gl->DeleteBuffers(1, &pass->near_buffer);

    for (int i = 0; i < FFL__FLAME_PROGRAMS; i++)
        gl->DeleteProgram(pass->programs[i].id);
}

ffl_result ffl__flame_pass_prepare(const ffl__frame *frame, ffl__flame_pass *pass)
{
    const ffl__entry_list *near_cards = &frame->list->near_cards;
    pass->bricks_drawn = pass->near_cards_drawn = 0;
    FFL__TRY(ffl__far_cards_update(frame->gl, frame->world, frame->list, &pass->far_cards));
    frame->stats->fires += near_cards->fire_count + pass->far_cards.fire_count;
    frame->stats->quads += (uint32_t)near_cards->ranked.count + pass->far_cards.card_count;
    if (near_cards->ranked.count + pass->far_cards.card_count == 0) {
        pass->bricks_drawn = frame->list->far_bricks.count;
        return FFL_OK;
    }
    ffl__gl_stream(frame->gl, pass->near_buffer, &near_cards->entries, sizeof(ffl__entry));
    FFL__TRY(ffl__mirror_update(frame->gl, frame->world, frame->view->time, &pass->mirror));
    return pass->far_cards.impostor_slots ? ffl__impostors_update(frame, pass) : FFL_OK;
}

static void ffl__flame_program_use(const ffl__frame *frame, const ffl__flame_pass *pass,
                                   const ffl__program *program)
{
    const ffl__gl *gl = frame->gl;
    const bool takes_pictures = program == &pass->impostors.program;
    const ffl__mirror *mirror = &pass->mirror;

    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + 1, FFL__BUFFER_COUNT,
                        mirror->buffers);
    gl->BindTextureUnit(FFL__COLOR_UNIT,
                        mirror->atlas.planes[frame->view->cutout ? FFL__PLANE_ART : FFL__PLANE_FLAME]);
    gl->BindTextureUnit(FFL__COLOR_UNIT + 1, mirror->atlas.planes[FFL__PLANE_EDGE]);
    gl->BindTextureUnit(FFL__COLOR_UNIT - 1, takes_pictures || !pass->impostors.pictures
                                                 ? mirror->atlas.planes[FFL__PLANE_EDGE]
                                                 : pass->impostors.pictures);

    const ffl__atlas *atlas = &pass->mirror.atlas;
    const ffl__vec3 forward = frame->camera.forward;
    ffl__flame_settings settings = {
        {0, 0, 0},
        FFL__GAIN_AT_CORE,
        {0, 0, 0},
        FFL__FLICKER_AT_FOOT,
        {0, 0, 0},
        frame->parts_off & FFL_PART_HALO ? 0 : FFL__HALO_PEAK,
        {0, 0, 0},
        frame->parts_off & FFL_PART_FLAME ? 0 : 1.0f,
        {1 / (float)atlas->width, 1 / (float)atlas->height},
        {(float)frame->target.viewport[2] / 2, (float)frame->target.viewport[3] / 2},
        {frame->world->wind[0], frame->world->wind[1]},
        takes_pictures ? 0 : 1.0f,
        (float)pass->impostors.slots,
        {forward.x, forward.y, forward.z, frame->camera.orthographic ? 1.0f : 0},
        ffl__camera_focal(&frame->camera) * (float)frame->target.viewport[3],
        {0, 0, 0}};
    const ffl__waves waves = ffl__waves_at(frame->view->time);
    for (int i = 0; i < 3; i++) {
        settings.wave_cycles[i] = waves.cycle[i];
        settings.wave_amplitudes[i] =
            frame->parts_off & FFL_PART_FLICKER ? 0 : waves.amplitude[i] * (1 - frame->world->calm);
        settings.wave_cycles_per_flame[i] = waves.cycles_per_flame[i];
    }
    int32_t eye_node[3];
    ffl__split_position(frame->camera.eye, eye_node, settings.eye_within_node);

    ffl__program_use(frame, program, (const float *)&settings, (int)(sizeof settings / 16));
    frame->gl->Uniform3iv(program->eye_node, 1, eye_node);
}

/* A target of our own gathers the layers' opacity in its alpha. */
static void ffl__blend_into_layers(const ffl__gl *gl)
{
    ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    gl->BlendFuncSeparatei(0, FFL__GL_ONE, FFL__GL_ONE_MINUS_SRC_ALPHA, FFL__GL_ONE,
                           FFL__GL_ONE_MINUS_SRC_ALPHA);
}

static void ffl__flame_state_set(const ffl__frame *frame, const ffl__flame_pass *pass)
{
    const ffl__gl *gl = frame->gl;
    const bool general =
        ffl__frame_is_for_display(frame) || frame->has_surfaces || frame->world->recoloured_fires > 0;
    const ffl__program *program = &pass->programs[frame->view->cutout ? FFL__FLAME_CUTOUT
                                                  : general           ? FFL__FLAME_GENERAL
                                                                      : FFL__FLAME_LINEAR];
    ffl__flame_program_use(frame, pass, program);
    ffl__gl_depth_test(gl, frame->view->reversed_depth);
    /* A flame wins over a face in its own plane, such as a candle's wick. */
    const float nearer = frame->view->reversed_depth ? 1.0f : -1.0f;
    gl->Enable(FFL__GL_POLYGON_OFFSET_FILL);
    gl->PolygonOffset(0.25f * nearer, 8 * nearer);
    if (frame->view->cutout) {
        gl->DepthMask(1);
        gl->ColorMaski(0, 1, 1, 1, 0);
    } else {
        ffl__gl_blend(gl, FFL__GL_FUNC_ADD, FFL__GL_ONE_MINUS_SRC_ALPHA);
    }
    if (frame->is_reduced)
        ffl__blend_into_layers(gl);
}

static void ffl__draw_entries(const ffl__frame *frame, unsigned buffer, uint32_t vertices, size_t first,
                              size_t end)
{
    frame->gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 1, &buffer);
    frame->gl->DrawArraysInstanced(FFL__GL_TRIANGLE_STRIP, (int)(first * FFL__VERTICES_AN_ENTRY),
                                   (int)vertices, (int)(end - first));
    frame->stats->draw_calls++;
}

static void ffl__draw_far_bricks(const ffl__frame *frame, ffl__flame_pass *pass, size_t end)
{
    const ffl__gl *gl = frame->gl;

    gl->BindVertexArray(pass->far_cards.vertex_array);
    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 1,
                        &pass->far_cards.buffer);
    gl->BindBuffer(FFL__GL_DRAW_INDIRECT_BUFFER, pass->far_cards.command_buffer);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes this offset as a pointer. */
    const void *first = (const void *)(pass->bricks_drawn * sizeof(ffl__draw_command));
    gl->MultiDrawElementsIndirect(FFL__GL_TRIANGLES, FFL__GL_UNSIGNED_INT, first,
                                  (int)(end - pass->bricks_drawn), 0);

    frame->stats->draw_calls++;
    pass->bricks_drawn = end;
}

void ffl__flame_pass_draw_until(const ffl__frame *frame, ffl__flame_pass *pass, size_t bricks,
                                size_t near_cards)
{
    if (bricks <= pass->bricks_drawn && near_cards <= pass->near_cards_drawn)
        return;
    ffl__gl_label_begin(frame->gl, "flames");
    ffl__flame_state_set(frame, pass);
    if (bricks > pass->bricks_drawn)
        ffl__draw_far_bricks(frame, pass, bricks);
    if (near_cards > pass->near_cards_drawn) {
        ffl__draw_entries(frame, pass->near_buffer,
                          frame->list->near_cards.any_outlined ? 2 * FFL__OUTLINE_ROWS : 4,
                          pass->near_cards_drawn, near_cards);
        pass->near_cards_drawn = near_cards;
    }
    frame->gl->PopDebugGroup();
}

void ffl__flame_pass_draw_pictures(const ffl__frame *frame, const ffl__flame_pass *pass, unsigned buffer,
                                   size_t cards)
{
    ffl__flame_program_use(frame, pass, &pass->impostors.program);
    ffl__blend_into_layers(frame->gl);
    ffl__draw_entries(frame, buffer, 4, 0, cards);
}
