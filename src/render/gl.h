#ifndef FFL_RENDER_GL_H
#define FFL_RENDER_GL_H

#include "core/hooks.h"
#include "render/gl_constants.h"
#include "render/render_api.h"

#if defined(_WIN32) && !defined(_WIN64)
#define FFL__GL_CALL __stdcall
#else
#define FFL__GL_CALL
#endif

#define FFL__GL_FUNCTIONS(X)                                                                                 \
    X(void, ActiveTexture, (unsigned))                                                                       \
    X(void, AttachShader, (unsigned, unsigned))                                                              \
    X(void, BindBuffer, (unsigned, unsigned))                                                                \
    X(void, BindBuffersBase, (unsigned, unsigned, int, const unsigned *))                                    \
    X(void, BindBuffersRange,                                                                                \
      (unsigned, unsigned, int, const unsigned *, const ptrdiff_t *, const ptrdiff_t *))                     \
    X(void, BindFramebuffer, (unsigned, unsigned))                                                           \
    X(void, BindImageTexture, (unsigned, unsigned, int, uint8_t, int, unsigned, unsigned))                   \
    X(void, BindSampler, (unsigned, unsigned))                                                               \
    X(void, BindTexture, (unsigned, unsigned))                                                               \
    X(void, BindTextureUnit, (unsigned, unsigned))                                                           \
    X(void, BindVertexArray, (unsigned))                                                                     \
    X(void, BlendEquationSeparatei, (unsigned, unsigned, unsigned))                                          \
    X(void, BlendFuncSeparatei, (unsigned, unsigned, unsigned, unsigned, unsigned))                          \
    X(void, BlitNamedFramebuffer,                                                                            \
      (unsigned, unsigned, int, int, int, int, int, int, int, int, unsigned, unsigned))                      \
    X(unsigned, CheckNamedFramebufferStatus, (unsigned, unsigned))                                           \
    X(void, ClampColor, (unsigned, unsigned))                                                                \
    X(void, ClearBufferfv, (unsigned, int, const float *))                                                   \
    X(void, ClearBufferiv, (unsigned, int, const int *))                                                     \
    X(void, ClearTexSubImage,                                                                                \
      (unsigned, int, int, int, int, int, int, int, unsigned, unsigned, const void *))                       \
    X(void, ColorMaski, (unsigned, uint8_t, uint8_t, uint8_t, uint8_t))                                      \
    X(void, CompileShader, (unsigned))                                                                       \
    X(void, CreateBuffers, (int, unsigned *))                                                                \
    X(void, CreateFramebuffers, (int, unsigned *))                                                           \
    X(unsigned, CreateProgram, (void))                                                                       \
    X(void, CreateRenderbuffers, (int, unsigned *))                                                          \
    X(void, CreateSamplers, (int, unsigned *))                                                               \
    X(unsigned, CreateShader, (unsigned))                                                                    \
    X(void, CreateTextures, (unsigned, int, unsigned *))                                                     \
    X(void, CreateVertexArrays, (int, unsigned *))                                                           \
    X(void, CullFace, (unsigned))                                                                            \
    X(void, DeleteBuffers, (int, const unsigned *))                                                          \
    X(void, DeleteFramebuffers, (int, const unsigned *))                                                     \
    X(void, DeleteProgram, (unsigned))                                                                       \
    X(void, DeleteQueries, (int, const unsigned *))                                                          \
    X(void, DeleteRenderbuffers, (int, const unsigned *))                                                    \
    X(void, DeleteSamplers, (int, const unsigned *))                                                         \
    X(void, DeleteShader, (unsigned))                                                                        \
    X(void, DeleteTextures, (int, const unsigned *))                                                         \
    X(void, DeleteVertexArrays, (int, const unsigned *))                                                     \
    X(void, DepthFunc, (unsigned))                                                                           \
    X(void, DepthMask, (uint8_t))                                                                            \
    X(void, Disable, (unsigned))                                                                             \
    X(void, Disablei, (unsigned, unsigned))                                                                  \
    X(void, DrawArraysInstanced, (unsigned, int, int, int))                                                  \
    X(void, DrawElementsInstanced, (unsigned, int, unsigned, const void *, int))                             \
    X(void, Enable, (unsigned))                                                                              \
    X(void, Enablei, (unsigned, unsigned))                                                                   \
    X(void, FrontFace, (unsigned))                                                                           \
    X(void, GenQueries, (int, unsigned *))                                                                   \
    X(void, GenerateTextureMipmap, (unsigned))                                                               \
    X(void, GetFloati_v, (unsigned, unsigned, float *))                                                      \
    X(void, GetFloatv, (unsigned, float *))                                                                  \
    X(void, GetFramebufferAttachmentParameteriv, (unsigned, unsigned, unsigned, int *))                      \
    X(void, GetInteger64i_v, (unsigned, unsigned, int64_t *))                                                \
    X(void, GetIntegeri_v, (unsigned, unsigned, int *))                                                      \
    X(void, GetIntegerv, (unsigned, int *))                                                                  \
    X(void, GetProgramInfoLog, (unsigned, int, int *, char *))                                               \
    X(void, GetProgramiv, (unsigned, unsigned, int *))                                                       \
    X(void, GetQueryObjectui64v, (unsigned, unsigned, uint64_t *))                                           \
    X(void, GetShaderInfoLog, (unsigned, int, int *, char *))                                                \
    X(void, GetShaderiv, (unsigned, unsigned, int *))                                                        \
    X(const uint8_t *, GetString, (unsigned))                                                                \
    X(void, GetTextureLevelParameteriv, (unsigned, int, unsigned, int *))                                    \
    X(void, GetTextureParameteriv, (unsigned, unsigned, int *))                                              \
    X(int, GetUniformLocation, (unsigned, const char *))                                                     \
    X(uint8_t, IsEnabled, (unsigned))                                                                        \
    X(uint8_t, IsEnabledi, (unsigned, unsigned))                                                             \
    X(uint8_t, IsProgram, (unsigned))                                                                        \
    X(uint8_t, IsTexture, (unsigned))                                                                        \
    X(void, LinkProgram, (unsigned))                                                                         \
    X(void, MultiDrawElementsIndirect, (unsigned, unsigned, const void *, int, int))                         \
    X(void, NamedBufferData, (unsigned, ptrdiff_t, const void *, unsigned))                                  \
    X(void, NamedBufferSubData, (unsigned, ptrdiff_t, ptrdiff_t, const void *))                              \
    X(void, NamedFramebufferRenderbuffer, (unsigned, unsigned, unsigned, unsigned))                          \
    X(void, NamedFramebufferTexture, (unsigned, unsigned, unsigned, int))                                    \
    X(void, NamedRenderbufferStorageMultisample, (unsigned, int, unsigned, int, int))                        \
    X(void, PixelStorei, (unsigned, int))                                                                    \
    X(void, PolygonMode, (unsigned, unsigned))                                                               \
    X(void, PolygonOffset, (float, float))                                                                   \
    X(void, PopDebugGroup, (void))                                                                           \
    X(void, ProvokingVertex, (unsigned))                                                                     \
    X(void, PushDebugGroup, (unsigned, unsigned, int, const char *))                                         \
    X(void, QueryCounter, (unsigned, unsigned))                                                              \
    X(void, ReadBuffer, (unsigned))                                                                          \
    X(void, SamplerParameteri, (unsigned, unsigned, int))                                                    \
    X(void, ScissorIndexedv, (unsigned, const int *))                                                        \
    X(void, ShaderSource, (unsigned, int, const char *const *, const int *))                                 \
    X(void, StencilFuncSeparate, (unsigned, unsigned, int, unsigned))                                        \
    X(void, StencilMaskSeparate, (unsigned, unsigned))                                                       \
    X(void, StencilOpSeparate, (unsigned, unsigned, unsigned, unsigned))                                     \
    X(void, TextureParameteri, (unsigned, unsigned, int))                                                    \
    X(void, TextureStorage2D, (unsigned, int, unsigned, int, int))                                           \
    X(void, TextureStorage2DMultisample, (unsigned, int, unsigned, int, int, uint8_t))                       \
    X(void, TextureSubImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *))        \
    X(void, Uniform3iv, (int, int, const int *))                                                             \
    X(void, Uniform4fv, (int, int, const float *))                                                           \
    X(void, UniformMatrix4fv, (int, int, uint8_t, const float *))                                            \
    X(void, VertexArrayElementBuffer, (unsigned, unsigned))                                                  \
    X(void, ViewportIndexedfv, (unsigned, const float *))                                                    \
    X(void, UseProgram, (unsigned))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration. */
#define FFL__GL_MEMBER(result, name, parameters) result(FFL__GL_CALL *name) parameters;
typedef struct ffl__gl {
    FFL__GL_FUNCTIONS(FFL__GL_MEMBER)
    void(FFL__GL_CALL *Barrier)(unsigned);         /* glMemoryBarrier: windows.h has a macro of that name */
    bool compatibility;                            /* the context has the fixed-function state */
    unsigned stencil_probe, stencil_probe_storage; /* see ffl__state_create */
} ffl__gl;

/* All that the library binds is here, high up, where hosts seldom keep anything. */
enum {
    FFL__FIRST_TEXTURE_UNIT = 27, /* the record of water and glass; the passes have the rest */
    FFL__TEXTURE_UNITS = 5,
    FFL__COLOR_UNIT = 30,
    FFL__FIRST_STORAGE_BINDING = 3,
    FFL__STORAGE_BINDINGS = 5
};

FFL__PRIVATE ffl_result ffl__gl_load(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address,
                                     ffl__gl *gl);
FFL__PRIVATE int ffl__gl_integer(const ffl__gl *gl, unsigned name);
/* Names what follows in a frame debugger, until PopDebugGroup. */
static inline void ffl__gl_label_begin(const ffl__gl *gl, const char *label)
{
    gl->PushDebugGroup(FFL__GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, label);
}
/* Replaces a texture with an empty one that is clamped and filtered. */
FFL__PRIVATE void ffl__gl_texture_renew(const ffl__gl *gl, unsigned *texture, unsigned format, int levels,
                                        int width, int height);
/* Fresh storage each time, so that the call never waits for the GPU to finish with the old. */
FFL__PRIVATE void ffl__gl_buffer_renew(const ffl__gl *gl, unsigned buffer, size_t size, const void *data,
                                       unsigned usage);
FFL__PRIVATE void ffl__gl_stream(const ffl__gl *gl, unsigned buffer, const ffl__array *array,
                                 size_t item_size);

#endif
