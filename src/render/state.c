#include "render/state.h"

static const unsigned ffl__switches[] = {
    FFL__GL_DEPTH_TEST, FFL__GL_STENCIL_TEST, FFL__GL_CULL_FACE, FFL__GL_FRAMEBUFFER_SRGB, FFL__GL_DITHER,
    FFL__GL_COLOR_LOGIC_OP, FFL__GL_RASTERIZER_DISCARD, FFL__GL_POLYGON_OFFSET_FILL,
    FFL__GL_SAMPLE_ALPHA_TO_COVERAGE, FFL__GL_SAMPLE_ALPHA_TO_ONE, FFL__GL_SAMPLE_COVERAGE,
    FFL__GL_SAMPLE_MASK, FFL__GL_SAMPLE_SHADING, FFL__GL_POLYGON_SMOOTH, FFL__GL_PRIMITIVE_RESTART,
    FFL__GL_PRIMITIVE_RESTART_FIXED_INDEX, FFL__GL_CLIP_DISTANCE0, FFL__GL_CLIP_DISTANCE0 + 1,
    FFL__GL_CLIP_DISTANCE0 + 2, FFL__GL_CLIP_DISTANCE0 + 3, FFL__GL_CLIP_DISTANCE0 + 4,
    FFL__GL_CLIP_DISTANCE0 + 5, FFL__GL_CLIP_DISTANCE0 + 6, FFL__GL_CLIP_DISTANCE0 + 7,
    /* The last two exist only in a compatibility context. */
    FFL__GL_ALPHA_TEST, FFL__GL_POLYGON_STIPPLE};

static size_t ffl__switch_count(const ffl__gl *gl)
{
    return sizeof ffl__switches / sizeof ffl__switches[0] - (gl->compatibility ? 0 : 2);
}

/* Each target, and the name of its binding. */
static const unsigned ffl__buffer_targets[FFL__BUFFER_TARGETS][2] = {
    {FFL__GL_PIXEL_UNPACK_BUFFER, FFL__GL_PIXEL_UNPACK_BUFFER_BINDING},
    {FFL__GL_DRAW_INDIRECT_BUFFER, FFL__GL_DRAW_INDIRECT_BUFFER_BINDING},
    {FFL__GL_QUERY_BUFFER, FFL__GL_QUERY_BUFFER_BINDING}};

static const unsigned ffl__unpack_names[FFL__UNPACK_SETTINGS] = {
    FFL__GL_UNPACK_ALIGNMENT, FFL__GL_UNPACK_ROW_LENGTH, FFL__GL_UNPACK_SKIP_PIXELS, FFL__GL_UNPACK_SKIP_ROWS,
    FFL__GL_UNPACK_SWAP_BYTES};

void ffl__state_create(ffl__gl *gl)
{
    gl->CreateFramebuffers(1, &gl->stencil_probe);
    gl->CreateRenderbuffers(1, &gl->stencil_probe_storage);
    gl->NamedRenderbufferStorageMultisample(gl->stencil_probe_storage, 0, FFL__GL_DEPTH24_STENCIL8, 1, 1);
    gl->NamedFramebufferRenderbuffer(gl->stencil_probe, FFL__GL_DEPTH_STENCIL_ATTACHMENT,
                                     FFL__GL_RENDERBUFFER, gl->stencil_probe_storage);
    (void)gl->CheckNamedFramebufferStatus(gl->stencil_probe,
                                          FFL__GL_DRAW_FRAMEBUFFER); /* Mesa counts its bits here */
}

void ffl__state_destroy(const ffl__gl *gl)
{
    gl->DeleteFramebuffers(1, &gl->stencil_probe);
    gl->DeleteRenderbuffers(1, &gl->stencil_probe_storage);
}

void ffl__gl_switch(const ffl__gl *gl, unsigned capability, bool on)
{
    (on ? gl->Enable : gl->Disable)(capability);
}

void ffl__gl_blend(const ffl__gl *gl, unsigned equation, unsigned destination_factor)
{
    gl->Enablei(FFL__GL_BLEND, 0);
    gl->BlendEquationSeparatei(0, equation, FFL__GL_FUNC_ADD);
    gl->BlendFuncSeparatei(0, FFL__GL_ONE, destination_factor, FFL__GL_ZERO, FFL__GL_ONE);
}

void ffl__gl_depth_test(const ffl__gl *gl, bool reversed)
{
    gl->Enable(FFL__GL_DEPTH_TEST);
    gl->DepthFunc(reversed ? FFL__GL_GEQUAL : FFL__GL_LEQUAL);
}

static void ffl__state_save_output(const ffl__gl *gl, ffl__state *state)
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
    state->blend = gl->IsEnabledi(FFL__GL_BLEND, 0) != 0;
    state->scissor = gl->IsEnabledi(FFL__GL_SCISSOR_TEST, 0) != 0;
    gl->GetIntegeri_v(FFL__GL_SCISSOR_BOX, 0, state->scissor_box);
    for (int i = 0; i < 6; i++)
        gl->GetIntegeri_v(blend_names[i], 0, &state->blend_settings[i]);
    for (unsigned i = 0; i < 8; i++)
        gl->GetIntegeri_v(FFL__GL_COLOR_WRITEMASK, i, state->color_masks[i]);
    state->depth_func = ffl__gl_integer(gl, FFL__GL_DEPTH_FUNC);
    state->depth_mask = ffl__gl_integer(gl, FFL__GL_DEPTH_WRITEMASK);
    if (gl->stencil_probe)
        gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, gl->stencil_probe);
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < 7; i++)
            state->stencil[side][i] = ffl__gl_integer(gl, stencil_names[side][i]);
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, (unsigned)state->draw_framebuffer);
    state->cull_face = ffl__gl_integer(gl, FFL__GL_CULL_FACE_MODE);
    state->front_face = ffl__gl_integer(gl, FFL__GL_FRONT_FACE);
    state->provoking_vertex = ffl__gl_integer(gl, FFL__GL_PROVOKING_VERTEX);
    state->clamp_color = gl->compatibility ? ffl__gl_integer(gl, FFL__GL_CLAMP_FRAGMENT_COLOR) : 0;
    gl->GetFloatv(FFL__GL_POLYGON_OFFSET_FACTOR, &state->offset_factor);
    gl->GetFloatv(FFL__GL_POLYGON_OFFSET_UNITS, &state->offset_units);
    state->polygon_mode[1] = 0; /* some core contexts give one mode for both sides */
    gl->GetIntegerv(FFL__GL_POLYGON_MODE, state->polygon_mode);
}

static void ffl__state_save_bindings(const ffl__gl *gl, ffl__state *state)
{
    state->program = ffl__gl_integer(gl, FFL__GL_CURRENT_PROGRAM);
    state->vertex_array = ffl__gl_integer(gl, FFL__GL_VERTEX_ARRAY_BINDING);
    state->draw_framebuffer = ffl__gl_integer(gl, FFL__GL_DRAW_FRAMEBUFFER_BINDING);
    state->read_framebuffer = ffl__gl_integer(gl, FFL__GL_READ_FRAMEBUFFER_BINDING);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        state->buffers[i] = ffl__gl_integer(gl, ffl__buffer_targets[i][1]);
    state->active_texture = ffl__gl_integer(gl, FFL__GL_ACTIVE_TEXTURE);
    for (unsigned i = 0; i < FFL__TEXTURE_UNITS; i++) {
        gl->ActiveTexture(FFL__GL_TEXTURE0 + i + FFL__FIRST_TEXTURE_UNIT);
        state->textures[i] = ffl__gl_integer(gl, FFL__GL_TEXTURE_BINDING_2D);
        state->samplers[i] = ffl__gl_integer(gl, FFL__GL_SAMPLER_BINDING);
    }
    gl->ActiveTexture((unsigned)FFL__GL_TEXTURE0 + FFL__COLOR_UNIT);
    state->multisampled_texture = ffl__gl_integer(gl, FFL__GL_TEXTURE_BINDING_2D_MULTISAMPLE);
    gl->ActiveTexture((unsigned)state->active_texture);
    for (unsigned i = 0; i < FFL__STORAGE_BINDINGS; i++) {
        gl->GetIntegeri_v(FFL__GL_SHADER_STORAGE_BUFFER_BINDING, FFL__FIRST_STORAGE_BINDING + i,
                          &state->storage[i]);
        gl->GetInteger64i_v(FFL__GL_SHADER_STORAGE_BUFFER_START, FFL__FIRST_STORAGE_BINDING + i,
                            &state->storage_start[i]);
        gl->GetInteger64i_v(FFL__GL_SHADER_STORAGE_BUFFER_SIZE, FFL__FIRST_STORAGE_BINDING + i,
                            &state->storage_size[i]);
    }
}

static void ffl__state_save(const ffl__gl *gl, ffl__state *state)
{
    ffl__state_save_bindings(gl, state);
    ffl__state_save_output(gl, state);
    state->switches = 0;
    for (size_t i = 0; i < ffl__switch_count(gl); i++)
        state->switches |= (gl->IsEnabled(ffl__switches[i]) ? 1U : 0U) << i;
    for (int i = 0; i < FFL__UNPACK_SETTINGS; i++)
        state->unpack_settings[i] = ffl__gl_integer(gl, ffl__unpack_names[i]);
}

void ffl__state_take(const ffl__gl *gl, ffl__state *state)
{
    if (state)
        ffl__state_save(gl, state);
    for (size_t i = 0; i < ffl__switch_count(gl); i++)
        gl->Disable(ffl__switches[i]);
    for (int i = 0; i < FFL__UNPACK_SETTINGS; i++)
        gl->PixelStorei(ffl__unpack_names[i], ffl__unpack_names[i] == FFL__GL_UNPACK_ALIGNMENT ? 4 : 0);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        gl->BindBuffer(ffl__buffer_targets[i][0], 0);
    if (gl->compatibility)
        gl->ClampColor(FFL__GL_CLAMP_FRAGMENT_COLOR, FFL__GL_FIXED_ONLY);
    gl->FrontFace(FFL__GL_CCW);
    gl->ProvokingVertex(FFL__GL_LAST_VERTEX_CONVENTION);
    gl->Disablei(FFL__GL_BLEND, 0);
    gl->Disablei(FFL__GL_SCISSOR_TEST, 0);
    gl->DepthMask(0);
    gl->PolygonMode(FFL__GL_FRONT_AND_BACK, FFL__GL_FILL);
    gl->ColorMaski(0, 1, 1, 1, 1);
    for (unsigned i = 1; i < 8; i++)
        gl->ColorMaski(i, 0, 0, 0, 0);
    for (unsigned i = 0; i < FFL__TEXTURE_UNITS; i++)
        gl->BindSampler(FFL__FIRST_TEXTURE_UNIT + i, 0);
}

static void ffl__state_restore_output(const ffl__gl *gl, const ffl__state *state)
{
    const int *blend = state->blend_settings;
    (state->blend ? gl->Enablei : gl->Disablei)(FFL__GL_BLEND, 0);
    (state->scissor ? gl->Enablei : gl->Disablei)(FFL__GL_SCISSOR_TEST, 0);
    gl->ScissorIndexedv(0, state->scissor_box);
    gl->BlendFuncSeparatei(0, (unsigned)blend[0], (unsigned)blend[1], (unsigned)blend[2], (unsigned)blend[3]);
    gl->BlendEquationSeparatei(0, (unsigned)blend[4], (unsigned)blend[5]);
    for (unsigned i = 0; i < 8; i++) {
        const int *mask = state->color_masks[i];
        gl->ColorMaski(i, (uint8_t)mask[0], (uint8_t)mask[1], (uint8_t)mask[2], (uint8_t)mask[3]);
    }
    if (gl->compatibility)
        gl->ClampColor(FFL__GL_CLAMP_FRAGMENT_COLOR, (unsigned)state->clamp_color);
    gl->CullFace((unsigned)state->cull_face);
    gl->FrontFace((unsigned)state->front_face);
    gl->ProvokingVertex((unsigned)state->provoking_vertex);
    gl->DepthFunc((unsigned)state->depth_func);
    gl->DepthMask((uint8_t)state->depth_mask);
    gl->PolygonOffset(state->offset_factor, state->offset_units);
    const bool modes_differ = state->polygon_mode[1] != 0 && state->polygon_mode[1] != state->polygon_mode[0];
    gl->PolygonMode(FFL__GL_FRONT_AND_BACK, (unsigned)state->polygon_mode[0]);
    if (modes_differ)
        gl->PolygonMode(FFL__GL_BACK, (unsigned)state->polygon_mode[1]);
    for (int side = 0; side < 2; side++) {
        const unsigned face = side ? FFL__GL_BACK : FFL__GL_FRONT;
        const int *stencil = state->stencil[side];
        gl->StencilFuncSeparate(face, (unsigned)stencil[0], stencil[1], (unsigned)stencil[2]);
        gl->StencilOpSeparate(face, (unsigned)stencil[3], (unsigned)stencil[4], (unsigned)stencil[5]);
        gl->StencilMaskSeparate(face, (unsigned)stencil[6]);
    }
}

static void ffl__state_restore_bindings(const ffl__gl *gl, const ffl__state *state)
{
    /* One that was deleted while current has ended by now. */
    gl->UseProgram(gl->IsProgram((unsigned)state->program) ? (unsigned)state->program : 0);
    gl->BindVertexArray((unsigned)state->vertex_array);
    gl->BindFramebuffer(FFL__GL_DRAW_FRAMEBUFFER, (unsigned)state->draw_framebuffer);
    gl->BindFramebuffer(FFL__GL_READ_FRAMEBUFFER, (unsigned)state->read_framebuffer);
    for (int i = 0; i < FFL__BUFFER_TARGETS; i++)
        gl->BindBuffer(ffl__buffer_targets[i][0], (unsigned)state->buffers[i]);
    for (unsigned i = 0; i < FFL__TEXTURE_UNITS; i++) {
        /* Not BindTextureUnit: given 0, it would unbind the unit's other targets too. */
        gl->ActiveTexture(FFL__GL_TEXTURE0 + i + FFL__FIRST_TEXTURE_UNIT);
        gl->BindTexture(FFL__GL_TEXTURE_2D, (unsigned)state->textures[i]);
        gl->BindSampler(FFL__FIRST_TEXTURE_UNIT + i, (unsigned)state->samplers[i]);
    }
    gl->ActiveTexture((unsigned)FFL__GL_TEXTURE0 + FFL__COLOR_UNIT);
    gl->BindTexture(FFL__GL_TEXTURE_2D_MULTISAMPLE, (unsigned)state->multisampled_texture);
    gl->ActiveTexture((unsigned)state->active_texture);
    for (unsigned i = 0; i < FFL__STORAGE_BINDINGS; i++) {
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

void ffl__state_restore(const ffl__gl *gl, const ffl__state *state)
{
    ffl__state_restore_bindings(gl, state);
    ffl__state_restore_output(gl, state);
    for (size_t i = 0; i < ffl__switch_count(gl); i++)
        ffl__gl_switch(gl, ffl__switches[i], (state->switches >> i & 1U) != 0);
    for (int i = 0; i < FFL__UNPACK_SETTINGS; i++)
        gl->PixelStorei(ffl__unpack_names[i], state->unpack_settings[i]);
}
