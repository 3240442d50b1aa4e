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
    float encode_srgb, plain, padding[2];
} ffl__flame_settings;

ffl_result ffl__flame_pass_create(const ffl_hooks *hooks, const ffl__gl *gl, const char *custom_fog,
                                  ffl__flame_pass *pass)
{
    static const char *const defines[FFL__FLAME_PROGRAMS] = {"", "#define FFL_FOR_DISPLAY\n",
                                                             "#define FFL_CUTOUT\n"};
    gl->CreateBuffers(1, &pass->list_buffer);
    for (int i = 0; i < FFL__FLAME_PROGRAMS; i++)
        FFL__TRY(ffl__program_build(hooks, gl, ffl__flame_vert, ffl__flame_frag, defines[i], custom_fog,
                                    &pass->programs[i]));
    return FFL_OK;
}

void ffl__flame_pass_destroy(const ffl__gl *gl, ffl__flame_pass *pass)
{
    gl->DeleteBuffers(1, &pass->list_buffer);
    for (int i = 0; i < FFL__FLAME_PROGRAMS; i++)
        gl->DeleteProgram(pass->programs[i].id);
}

static void ffl__flame_program_use(const ffl__frame *frame, const ffl__atlas *atlas,
                                   const ffl__flame_pass *pass)
{
    const ffl_view *view = frame->view;
    const bool encode_srgb = frame->target.encoding == FFL_ENCODING_SRGB;
    ffl__flame_settings settings = {
        {0, 0, 0},
        FFL__GAIN_AT_CORE,
        {0, 0, 0},
        FFL__FLICKER_AT_FOOT,
        {0, 0, 0},
        view->parts_off & FFL_PART_HALO ? 0 : FFL__HALO_PEAK,
        {0, 0, 0},
        view->parts_off & FFL_PART_FLAME ? 0 : 1.0f,
        {1 / (float)atlas->width, 1 / (float)atlas->height},
        {(float)frame->target.viewport[2] / 2, (float)frame->target.viewport[3] / 2},
        encode_srgb ? 1.0f : 0,
        view->quality == FFL_QUALITY_LOWEST ? 1.0f : 0,
        {0, 0}};
    const ffl__waves waves = ffl__waves_at(view->time);
    for (int i = 0; i < 3; i++) {
        settings.wave_cycles[i] = waves.cycle[i];
        settings.wave_amplitudes[i] = view->parts_off & FFL_PART_FLICKER ? 0 : waves.amplitude[i];
        settings.wave_cycles_per_flame[i] = waves.cycles_per_flame[i];
    }
    int32_t eye_node[3];
    ffl__split_position(frame->camera.eye, eye_node, settings.eye_within_node);

    const int blended = encode_srgb || !frame->target.is_float ? FFL__FLAME_FOR_DISPLAY : FFL__FLAME_LINEAR;
    const ffl__program *program = &pass->programs[view->cutout ? FFL__FLAME_CUTOUT : blended];
    ffl__program_use(frame, program, (const float *)&settings, (int)(sizeof settings / 16));
    frame->gl->Uniform3iv(program->eye_node, 1, eye_node);
}

void ffl__flame_pass_draw(const ffl__frame *frame, const ffl__mirror *mirror, const ffl__flame_pass *pass)
{
    const ffl__gl *gl = frame->gl;
    ffl__gl_stream(gl, pass->list_buffer, &frame->list->cards, sizeof(ffl__listed_card));
    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING, 1, &pass->list_buffer);
    gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + 1, FFL__BUFFER_COUNT,
                        mirror->buffers);
    gl->BindTextureUnit(FFL__FIRST_TEXTURE_UNIT,
                        mirror->atlas.planes[frame->view->cutout ? FFL__PLANE_ART : FFL__PLANE_FLAME]);
    gl->BindTextureUnit(FFL__FIRST_TEXTURE_UNIT + 1, mirror->atlas.planes[FFL__PLANE_EDGE]);
    ffl__flame_program_use(frame, &mirror->atlas, pass);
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
    ffl__frame_draw_strips(frame, frame->view->quality == FFL_QUALITY_LOWEST ? 4 : 2 * FFL__OUTLINE_ROWS,
                           frame->list->cards.count);
}
