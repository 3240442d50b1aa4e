/* Saves, clears and restores the host's OpenGL state. */
#include "gl/state.h"

/* A piece of state, and the feature without which naming it is an error. */
typedef struct ffl__gl_name {
    ffl__gl_feature feature;
    unsigned name;
} ffl__gl_name;

static const ffl__gl_name ffl__switches[] = {{FFL__ALWAYS_THERE, FFL__GL_DEPTH_TEST},
                                             {FFL__ALWAYS_THERE, FFL__GL_STENCIL_TEST},
                                             {FFL__ALWAYS_THERE, FFL__GL_CULL_FACE},
                                             {FFL__ALWAYS_THERE, FFL__GL_DITHER},
                                             {FFL__ALWAYS_THERE, FFL__GL_RASTERIZER_DISCARD},
                                             {FFL__ALWAYS_THERE, FFL__GL_POLYGON_OFFSET_FILL},
                                             {FFL__ALWAYS_THERE, FFL__GL_SAMPLE_ALPHA_TO_COVERAGE},
                                             {FFL__ALWAYS_THERE, FFL__GL_SAMPLE_COVERAGE},
                                             {FFL__DESKTOP, FFL__GL_FRAMEBUFFER_SRGB},
                                             {FFL__DESKTOP, FFL__GL_COLOR_LOGIC_OP},
                                             {FFL__DESKTOP, FFL__GL_SAMPLE_ALPHA_TO_ONE},
                                             {FFL__DESKTOP, FFL__GL_POLYGON_SMOOTH},
                                             {FFL__DESKTOP, FFL__GL_PRIMITIVE_RESTART},
                                             {FFL__SAMPLE_MASK, FFL__GL_SAMPLE_MASK},
                                             {FFL__SAMPLE_SHADING, FFL__GL_SAMPLE_SHADING},
                                             {FFL__CLIP_DISTANCES, FFL__GL_CLIP_DISTANCE0},
                                             {FFL__CLIP_DISTANCES, FFL__GL_CLIP_DISTANCE0 + 1},
                                             {FFL__CLIP_DISTANCES, FFL__GL_CLIP_DISTANCE0 + 2},
                                             {FFL__CLIP_DISTANCES, FFL__GL_CLIP_DISTANCE0 + 3},
                                             {FFL__CLIP_DISTANCES, FFL__GL_CLIP_DISTANCE0 + 4},
                                             {FFL__CLIP_DISTANCES, FFL__GL_CLIP_DISTANCE0 + 5},
                                             {FFL__CLIP_DISTANCES, FFL__GL_CLIP_DISTANCE0 + 6},
                                             {FFL__CLIP_DISTANCES, FFL__GL_CLIP_DISTANCE0 + 7},
                                             {FFL__COMPATIBILITY, FFL__GL_ALPHA_TEST},
                                             {FFL__COMPATIBILITY, FFL__GL_POLYGON_STIPPLE}};
#define FFL__SWITCH_COUNT (sizeof ffl__switches / sizeof ffl__switches[0])

static const ffl__gl_name ffl__unpack_names[FFL__UNPACK_SETTINGS] = {
    {FFL__ALWAYS_THERE, FFL__GL_UNPACK_ALIGNMENT},
    {FFL__ALWAYS_THERE, FFL__GL_UNPACK_ROW_LENGTH},
    {FFL__ALWAYS_THERE, FFL__GL_UNPACK_SKIP_PIXELS},
    {FFL__ALWAYS_THERE, FFL__GL_UNPACK_SKIP_ROWS},
    {FFL__DESKTOP, FFL__GL_UNPACK_SWAP_BYTES}};

static const struct {
    ffl__gl_feature feature;
    unsigned target, binding;
} ffl__buffer_targets[FFL__BUFFER_TARGETS] = {
    {FFL__ALWAYS_THERE, FFL__GL_PIXEL_UNPACK_BUFFER, FFL__GL_PIXEL_UNPACK_BUFFER_BINDING},
    {FFL__LEVEL_4_5, FFL__GL_COPY_WRITE_BUFFER, FFL__GL_COPY_WRITE_BUFFER_BINDING},
    {FFL__QUERY_BUFFER, FFL__GL_QUERY_BUFFER, FFL__GL_QUERY_BUFFER_BINDING}};

static unsigned ffl__first_unit(const ffl__gl *gl)
{
    return gl->has[FFL__LEVEL_4_5] ? FFL__FIRST_IMAGE_UNIT : FFL__FIRST_TABLE_UNIT;
}

static unsigned ffl__color_mask_count(const ffl__gl *gl)
{
    return gl->has[FFL__DESKTOP] && gl->has[FFL__INDEXED_MASKS] ? 8 : 1;
}

void ffl__gl_set_blend(const ffl__gl *gl, bool on, const int settings[6])
{
    if (gl->has[FFL__INDEXED_MASKS])
        (on ? gl->Enablei : gl->Disablei)(FFL__GL_BLEND, 0);
    else
        ffl__gl_switch(gl, FFL__GL_BLEND, on);
    const unsigned *names = (const unsigned *)settings;
    if (gl->has[FFL__INDEXED_BLEND]) {
        gl->BlendFuncSeparatei(0, names[0], names[1], names[2], names[3]);
        gl->BlendEquationSeparatei(0, names[4], names[5]);
    } else {
        gl->BlendFuncSeparate(names[0], names[1], names[2], names[3]);
        gl->BlendEquationSeparate(names[4], names[5]);
    }
}

void ffl__gl_set_scissor(const ffl__gl *gl, bool on, const int box[4])
{
    if (gl->has[FFL__VIEWPORT_ARRAY] && gl->has[FFL__INDEXED_MASKS]) {
        (on ? gl->Enablei : gl->Disablei)(FFL__GL_SCISSOR_TEST, 0);
        gl->ScissorIndexedv(0, box);
    } else {
        ffl__gl_switch(gl, FFL__GL_SCISSOR_TEST, on);
        gl->Scissor(box[0], box[1], box[2], box[3]);
    }
}

void ffl__gl_set_viewport(const ffl__gl *gl, const float viewport[4])
{
    if (gl->has[FFL__VIEWPORT_ARRAY])
        gl->ViewportIndexedfv(0, viewport);
    else
        gl->Viewport((int)viewport[0], (int)viewport[1], (int)viewport[2], (int)viewport[3]);
}

void ffl__gl_set_color_mask(const ffl__gl *gl, unsigned buffer, const int mask[4])
{
    if (gl->has[FFL__INDEXED_MASKS])
        gl->ColorMaski(buffer, mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
    else
        gl->ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
}

void ffl__gl_mask_other_draw_buffers(const ffl__gl *gl)
{
    for (unsigned i = 1; i < ffl__color_mask_count(gl); i++)
        gl->ColorMaski(i, 0, 0, 0, 0);
}

static void ffl__state_save_output(const ffl__gl *gl, unsigned stencil_probe, ffl__gl_state *state)
{
    static const unsigned blend_names[6] = {FFL__GL_BLEND_SRC_RGB,      FFL__GL_BLEND_DST_RGB,
                                            FFL__GL_BLEND_SRC_ALPHA,    FFL__GL_BLEND_DST_ALPHA,
                                            FFL__GL_BLEND_EQUATION_RGB, FFL__GL_BLEND_EQUATION_ALPHA};
    static const unsigned stencil_names[2][7] = {
        {FFL__GL_STENCIL_FUNC, FFL__GL_STENCIL_REF, FFL__GL_STENCIL_VALUE_MASK, FFL__GL_STENCIL_FAIL,
         FFL__GL_STENCIL_PASS_DEPTH_FAIL, FFL__GL_STENCIL_PASS_DEPTH_PASS, FFL__GL_STENCIL_WRITEMASK},
        {FFL__GL_STENCIL_BACK_FUNC, FFL__GL_STENCIL_BACK_REF, FFL__GL_STENCIL_BACK_VALUE_MASK,
         FFL__GL_STENCIL_BACK_FAIL, FFL__GL_STENCIL_BACK_PASS_DEPTH_FAIL,
         FFL__GL_STENCIL_BACK_PASS_DEPTH_PASS, FFL__GL_STENCIL_BACK_WRITEMASK}};
    /* A query with no index is of the first. */
    state->blend = gl->IsEnabled(FFL__GL_BLEND) != 0;
    state->scissor = gl->IsEnabled(FFL__GL_SCISSOR_TEST) != 0;
    gl->GetIntegerv(FFL__GL_SCISSOR_BOX, state->scissor_box);
    for (int i = 0; i < 6; i++)
        state->blend_settings[i] = ffl__gl_integer(gl, blend_names[i]);
    gl->GetIntegerv(FFL__GL_COLOR_WRITEMASK, state->color_masks[0]);
    for (unsigned i = 1; i < ffl__color_mask_count(gl); i++)
        gl->GetIntegeri_v(FFL__GL_COLOR_WRITEMASK, i, state->color_masks[i]);
    state->depth_func = ffl__gl_integer(gl, FFL__GL_DEPTH_FUNC);
    state->depth_mask = ffl__gl_integer(gl, FFL__GL_DEPTH_WRITEMASK);
    if (stencil_probe)
        gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, stencil_probe);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < 7; i++)
            state->stencil[side][i] = ffl__gl_integer(gl, stencil_names[side][i]);
    if (stencil_probe)
        gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, (unsigned)state->draw_framebuffer);
    if (gl->has[FFL__COMPATIBILITY])
        state->clamp_color = ffl__gl_integer(gl, FFL__GL_CLAMP_FRAGMENT_COLOR);
}

static void ffl__state_restore_output(const ffl__gl *gl, const ffl__gl_state *state)
{
    ffl__gl_set_blend(gl, state->blend, state->blend_settings);
    ffl__gl_set_scissor(gl, state->scissor, state->scissor_box);
    for (unsigned i = 0; i < ffl__color_mask_count(gl); i++)
        ffl__gl_set_color_mask(gl, i, state->color_masks[i]);
    gl->DepthFunc((unsigned)state->depth_func);
    gl->DepthMask((uint8_t)state->depth_mask);
    for (int side = 0; side < 2; side++) {
        const unsigned face = side ? FFL__GL_BACK : FFL__GL_FRONT;
        const int *stencil = state->stencil[side];
        gl->StencilFuncSeparate(face, (unsigned)stencil[0], stencil[1], (unsigned)stencil[2]);
        gl->StencilOpSeparate(face, (unsigned)stencil[3], (unsigned)stencil[4], (unsigned)stencil[5]);
        gl->StencilMaskSeparate(face, (unsigned)stencil[6]);
    }
    if (gl->has[FFL__COMPATIBILITY])
        gl->ClampColor(FFL__GL_CLAMP_FRAGMENT_COLOR, (unsigned)state->clamp_color);
}

static void ffl__state_save_polygons(const ffl__gl *gl, ffl__gl_state *state)
{
    state->cull_face = ffl__gl_integer(gl, FFL__GL_CULL_FACE_MODE);
    state->front_face = ffl__gl_integer(gl, FFL__GL_FRONT_FACE);
    gl->GetFloatv(FFL__GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    gl->GetFloatv(FFL__GL_POLYGON_OFFSET_UNITS, &state->offset_units);
    if (gl->has[FFL__OFFSET_CLAMP])
        gl->GetFloatv(FFL__GL_POLYGON_OFFSET_CLAMP, &state->offset_clamp);
    if (!gl->has[FFL__DESKTOP])
        return;
    state->provoking_vertex = ffl__gl_integer(gl, FFL__GL_PROVOKING_VERTEX);
    state->polygon_mode[1] = 0; /* some core contexts give one mode for both sides */
    gl->GetIntegerv(FFL__GL_POLYGON_MODE, state->polygon_mode);
}

static void ffl__state_restore_polygons(const ffl__gl *gl, const ffl__gl_state *state)
{
    gl->CullFace((unsigned)state->cull_face);
    gl->FrontFace((unsigned)state->front_face);
    if (gl->has[FFL__OFFSET_CLAMP])
        gl->PolygonOffsetClamp(state->offset_factor, state->offset_units, state->offset_clamp);
    else
        gl->PolygonOffset(state->offset_factor, state->offset_units);
    if (!gl->has[FFL__DESKTOP])
        return;
    gl->ProvokingVertex((unsigned)state->provoking_vertex);
    gl->PolygonMode(FFL__GL_FRONT_AND_BACK, (unsigned)state->polygon_mode[0]);
    if (state->polygon_mode[1] != 0 && state->polygon_mode[1] != state->polygon_mode[0])
        gl->PolygonMode(FFL__GL_BACK, (unsigned)state->polygon_mode[1]);
}

static void ffl__state_save_bindings(const ffl__gl *gl, ffl__gl_state *state)
{
    state->program = ffl__gl_integer(gl, FFL__GL_CURRENT_PROGRAM);
    state->vertex_array = ffl__gl_integer(gl, FFL__GL_VERTEX_ARRAY_BINDING);
    state->draw_framebuffer = ffl__gl_integer(gl, FFL__GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = ffl__gl_integer(gl, FFL__GL_READ_FRAMEBUFFER_BINDING);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        if (gl->has[ffl__buffer_targets[i].feature])
            state->buffers[i] = ffl__gl_integer(gl, ffl__buffer_targets[i].binding);
    state->active_texture = ffl__gl_integer(gl, FFL__GL_ACTIVE_TEXTURE);
    for (unsigned unit = ffl__first_unit(gl); unit < FFL__END_OF_UNITS; unit++) {
        gl->ActiveTexture(FFL__GL_TEXTURE0 + unit);
        state->textures[unit] = ffl__gl_integer(gl, FFL__GL_TEXTURE_BINDING_2D);
        state->samplers[unit] = ffl__gl_integer(gl, FFL__GL_SAMPLER_BINDING);
        if (unit == FFL__FIRST_IMAGE_UNIT && gl->has[FFL__LEVEL_4_5])
            state->multisampled_texture = ffl__gl_integer(gl, FFL__GL_TEXTURE_BINDING_2D_MULTISAMPLE);
    }
    gl->ActiveTexture((unsigned)state->active_texture);
    for (unsigned i = 0; i < FFL__STORAGE_BINDINGS && gl->has[FFL__LEVEL_4_5]; i++) {
        const unsigned binding = FFL__FIRST_STORAGE_BINDING + i;
        gl->GetIntegeri_v(FFL__GL_SHADER_STORAGE_BUFFER_BINDING, binding, &state->storage[i]);
        gl->GetInteger64i_v(FFL__GL_SHADER_STORAGE_BUFFER_START, binding, &state->storage_start[i]);
        gl->GetInteger64i_v(FFL__GL_SHADER_STORAGE_BUFFER_SIZE, binding, &state->storage_size[i]);
    }
}

static void ffl__state_restore_bindings(const ffl__gl *gl, const ffl__gl_state *state)
{
    /* One that was deleted while current has ended by now. */
    gl->UseProgram(gl->IsProgram((unsigned)state->program) ? (unsigned)state->program : 0);
    gl->BindVertexArray((unsigned)state->vertex_array);
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, (unsigned)state->draw_framebuffer);
    gl->BindFramebuffer(FFL__GL_READ_FRAMEBUFFER, (unsigned)state->read_framebuffer);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        if (gl->has[ffl__buffer_targets[i].feature])
            gl->BindBuffer(ffl__buffer_targets[i].target, (unsigned)state->buffers[i]);
    for (unsigned unit = ffl__first_unit(gl); unit < FFL__END_OF_UNITS; unit++) {
        gl->ActiveTexture(FFL__GL_TEXTURE0 + unit);
        gl->BindTexture(FFL__GL_TEXTURE_2D, (unsigned)state->textures[unit]);
        gl->BindSampler(unit, (unsigned)state->samplers[unit]);
        if (unit == FFL__FIRST_IMAGE_UNIT && gl->has[FFL__LEVEL_4_5])
            gl->BindTexture(FFL__GL_TEXTURE_2D_MULTISAMPLE, (unsigned)state->multisampled_texture);
    }
    gl->ActiveTexture((unsigned)state->active_texture);
    /* Not BindBufferBase, which also changes the binding that has no index. */
    for (unsigned i = 0; i < FFL__STORAGE_BINDINGS && gl->has[FFL__LEVEL_4_5]; i++) {
        const unsigned buffer = (unsigned)state->storage[i];
        const ptrdiff_t start = (ptrdiff_t)state->storage_start[i];
        const ptrdiff_t size = (ptrdiff_t)state->storage_size[i];
        if (buffer && size > 0)
            gl->BindBuffersRange(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + i, 1, &buffer,
                                 &start, &size);
        else
            gl->BindBuffersBase(FFL__GL_SHADER_STORAGE_BUFFER, FFL__FIRST_STORAGE_BINDING + i, 1, &buffer);
    }
}

void ffl__gl_state_save(const ffl__gl *gl, unsigned stencil_probe, ffl__gl_state *state)
{
    ffl__state_save_bindings(gl, state);
    ffl__state_save_output(gl, stencil_probe, state);
    ffl__state_save_polygons(gl, state);
    state->switches = 0;
    for (size_t i = 0; i < FFL__SWITCH_COUNT; i++)
        if (gl->has[ffl__switches[i].feature] && gl->IsEnabled(ffl__switches[i].name))
            state->switches |= 1U << i;
    for (int i = 0; i < FFL__UNPACK_SETTINGS; i++)
        if (gl->has[ffl__unpack_names[i].feature])
            state->unpack_settings[i] = ffl__gl_integer(gl, ffl__unpack_names[i].name);
}

static void ffl__state_set_listed(const ffl__gl *gl, uint32_t switches, const int *unpack_settings)
{
    for (size_t i = 0; i < FFL__SWITCH_COUNT; i++)
        if (gl->has[ffl__switches[i].feature])
            ffl__gl_switch(gl, ffl__switches[i].name, (switches >> i & 1U) != 0);
    for (int i = 0; i < FFL__UNPACK_SETTINGS; i++)
        if (gl->has[ffl__unpack_names[i].feature])
            gl->PixelStorei(ffl__unpack_names[i].name, unpack_settings[i]);
}

void ffl__gl_state_clear(const ffl__gl *gl)
{
    static const int packed_rows[FFL__UNPACK_SETTINGS] = {4, 0, 0, 0, 0};
    ffl__state_set_listed(gl, 0, packed_rows);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        if (gl->has[ffl__buffer_targets[i].feature])
            gl->BindBuffer(ffl__buffer_targets[i].target, 0);
    for (unsigned unit = ffl__first_unit(gl); unit < FFL__END_OF_UNITS; unit++)
        gl->BindSampler(unit, 0);
    gl->FrontFace(FFL__GL_CCW);
    gl->CullFace(FFL__GL_BACK);
    ffl__gl_mask_other_draw_buffers(gl);
    if (gl->has[FFL__COMPATIBILITY])
        gl->ClampColor(FFL__GL_CLAMP_FRAGMENT_COLOR, FFL__GL_FIXED_ONLY);
    if (gl->has[FFL__DESKTOP]) {
        gl->ProvokingVertex(FFL__GL_LAST_VERTEX_CONVENTION);
        gl->PolygonMode(FFL__GL_FRONT_AND_BACK, FFL__GL_FILL);
    }
}

void ffl__gl_state_restore(const ffl__gl *gl, const ffl__gl_state *state)
{
    ffl__state_restore_bindings(gl, state);
    ffl__state_restore_output(gl, state);
    ffl__state_restore_polygons(gl, state);
    ffl__state_set_listed(gl, state->switches, state->unpack_settings);
}
