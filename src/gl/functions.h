/* OpenGL's functions, and which of its features a context has. */
#ifndef FFL_GL_FUNCTIONS_H
#define FFL_GL_FUNCTIONS_H

#include "core/hooks.h"
#include "gl/constants.h"
#include "gl/gl_api.h"

#if defined(_WIN32) && !defined(_WIN64)
#define FFL__GL_CALL __stdcall
#else
#define FFL__GL_CALL
#endif

/* Beyond what OpenGL 3.3 and ES 3.0 share. Most are state that a host may have set, and so they go by the
   context and not by the level that is drawn at. */
typedef enum ffl__gl_feature {
    FFL__ALWAYS_THERE,
    FFL__DESKTOP,
    FFL__COMPATIBILITY,
    FFL__LEVEL_4_5,
    FFL__INDEXED_MASKS,
    FFL__INDEXED_BLEND,
    FFL__VIEWPORT_ARRAY,
    FFL__CLIP_CONTROL,
    FFL__CLIP_DISTANCES,
    FFL__DEPTH_CLAMP,
    FFL__OFFSET_CLAMP,
    FFL__SAMPLE_MASK,
    FFL__SAMPLE_SHADING,
    FFL__SRGB_SWITCH,
    FFL__FLOAT_TARGETS,
    FFL__FEEDBACK_QUERY,
    FFL__QUERY_BUFFER,
    FFL__DEBUG_GROUPS,
    FFL__TEXTURE_TARGET_QUERY,
    FFL__GL_FEATURES
} ffl__gl_feature;

#define FFL__GL_FUNCTIONS(X)                                                                                 \
    X(ALWAYS_THERE, void, ActiveTexture, (unsigned))                                                         \
    X(ALWAYS_THERE, void, AttachShader, (unsigned, unsigned))                                                \
    X(ALWAYS_THERE, void, BindBuffer, (unsigned, unsigned))                                                  \
    X(ALWAYS_THERE, void, BindFramebuffer, (unsigned, unsigned))                                             \
    X(ALWAYS_THERE, void, BindSampler, (unsigned, unsigned))                                                 \
    X(ALWAYS_THERE, void, BindTexture, (unsigned, unsigned))                                                 \
    X(ALWAYS_THERE, void, BindVertexArray, (unsigned))                                                       \
    X(ALWAYS_THERE, void, BlendEquationSeparate, (unsigned, unsigned))                                       \
    X(ALWAYS_THERE, void, BlendFuncSeparate, (unsigned, unsigned, unsigned, unsigned))                       \
    X(ALWAYS_THERE, void, BlitFramebuffer, (int, int, int, int, int, int, int, int, unsigned, unsigned))     \
    X(ALWAYS_THERE, void, BufferData, (unsigned, ptrdiff_t, const void *, unsigned))                         \
    X(ALWAYS_THERE, unsigned, CheckFramebufferStatus, (unsigned))                                            \
    X(ALWAYS_THERE, void, ClearBufferfv, (unsigned, int, const float *))                                     \
    X(ALWAYS_THERE, void, ClearBufferiv, (unsigned, int, const int *))                                       \
    X(ALWAYS_THERE, void, ClearBufferuiv, (unsigned, int, const unsigned *))                                 \
    X(ALWAYS_THERE, void, ColorMask, (uint8_t, uint8_t, uint8_t, uint8_t))                                   \
    X(ALWAYS_THERE, void, CompileShader, (unsigned))                                                         \
    X(ALWAYS_THERE, void, CopyTexSubImage2D, (unsigned, int, int, int, int, int, int, int))                  \
    X(ALWAYS_THERE, unsigned, CreateProgram, (void))                                                         \
    X(ALWAYS_THERE, unsigned, CreateShader, (unsigned))                                                      \
    X(ALWAYS_THERE, void, CullFace, (unsigned))                                                              \
    X(ALWAYS_THERE, void, DeleteBuffers, (int, const unsigned *))                                            \
    X(ALWAYS_THERE, void, DeleteFramebuffers, (int, const unsigned *))                                       \
    X(ALWAYS_THERE, void, DeleteProgram, (unsigned))                                                         \
    X(ALWAYS_THERE, void, DeleteShader, (unsigned))                                                          \
    X(ALWAYS_THERE, void, DeleteTextures, (int, const unsigned *))                                           \
    X(ALWAYS_THERE, void, DeleteVertexArrays, (int, const unsigned *))                                       \
    X(ALWAYS_THERE, void, DepthFunc, (unsigned))                                                             \
    X(ALWAYS_THERE, void, DepthMask, (uint8_t))                                                              \
    X(ALWAYS_THERE, void, Disable, (unsigned))                                                               \
    X(ALWAYS_THERE, void, DrawArraysInstanced, (unsigned, int, int, int))                                    \
    X(ALWAYS_THERE, void, DrawBuffers, (int, const unsigned *))                                              \
    X(ALWAYS_THERE, void, DrawElementsInstanced, (unsigned, int, unsigned, const void *, int))               \
    X(ALWAYS_THERE, void, Enable, (unsigned))                                                                \
    X(ALWAYS_THERE, void, EnableVertexAttribArray, (unsigned))                                               \
    X(ALWAYS_THERE, void, FramebufferTexture2D, (unsigned, unsigned, unsigned, unsigned, int))               \
    X(ALWAYS_THERE, void, FrontFace, (unsigned))                                                             \
    X(ALWAYS_THERE, void, GenBuffers, (int, unsigned *))                                                     \
    X(ALWAYS_THERE, void, GenFramebuffers, (int, unsigned *))                                                \
    X(ALWAYS_THERE, void, GenTextures, (int, unsigned *))                                                    \
    X(ALWAYS_THERE, void, GenVertexArrays, (int, unsigned *))                                                \
    X(ALWAYS_THERE, void, GenerateMipmap, (unsigned))                                                        \
    X(ALWAYS_THERE, void, GetFloatv, (unsigned, float *))                                                    \
    X(ALWAYS_THERE, void, GetFramebufferAttachmentParameteriv, (unsigned, unsigned, unsigned, int *))        \
    X(ALWAYS_THERE, void, GetIntegeri_v, (unsigned, unsigned, int *))                                        \
    X(ALWAYS_THERE, void, GetIntegerv, (unsigned, int *))                                                    \
    X(ALWAYS_THERE, void, GetProgramInfoLog, (unsigned, int, int *, char *))                                 \
    X(ALWAYS_THERE, void, GetProgramiv, (unsigned, unsigned, int *))                                         \
    X(ALWAYS_THERE, void, GetShaderInfoLog, (unsigned, int, int *, char *))                                  \
    X(ALWAYS_THERE, void, GetShaderiv, (unsigned, unsigned, int *))                                          \
    X(ALWAYS_THERE, const uint8_t *, GetString, (unsigned))                                                  \
    X(ALWAYS_THERE, const uint8_t *, GetStringi, (unsigned, unsigned))                                       \
    X(ALWAYS_THERE, int, GetUniformLocation, (unsigned, const char *))                                       \
    X(ALWAYS_THERE, uint8_t, IsEnabled, (unsigned))                                                          \
    X(ALWAYS_THERE, uint8_t, IsProgram, (unsigned))                                                          \
    X(ALWAYS_THERE, void, LinkProgram, (unsigned))                                                           \
    X(ALWAYS_THERE, void, PixelStorei, (unsigned, int))                                                      \
    X(ALWAYS_THERE, void, PolygonOffset, (float, float))                                                     \
    X(ALWAYS_THERE, void, ReadBuffer, (unsigned))                                                            \
    X(ALWAYS_THERE, void, Scissor, (int, int, int, int))                                                     \
    X(ALWAYS_THERE, void, ShaderSource, (unsigned, int, const char *const *, const int *))                   \
    X(ALWAYS_THERE, void, StencilFuncSeparate, (unsigned, unsigned, int, unsigned))                          \
    X(ALWAYS_THERE, void, StencilMaskSeparate, (unsigned, unsigned))                                         \
    X(ALWAYS_THERE, void, StencilOpSeparate, (unsigned, unsigned, unsigned, unsigned))                       \
    X(ALWAYS_THERE, void, TexImage2D, (unsigned, int, int, int, int, int, unsigned, unsigned, const void *)) \
    X(ALWAYS_THERE, void, TexParameteri, (unsigned, unsigned, int))                                          \
    X(ALWAYS_THERE, void, TexSubImage2D,                                                                     \
      (unsigned, int, int, int, int, int, unsigned, unsigned, const void *))                                 \
    X(ALWAYS_THERE, void, Uniform1i, (int, int))                                                             \
    X(ALWAYS_THERE, void, Uniform4fv, (int, int, const float *))                                             \
    X(ALWAYS_THERE, void, Uniform4iv, (int, int, const int *))                                               \
    X(ALWAYS_THERE, void, UseProgram, (unsigned))                                                            \
    X(ALWAYS_THERE, void, VertexAttribDivisor, (unsigned, unsigned))                                         \
    X(ALWAYS_THERE, void, VertexAttribPointer, (unsigned, int, unsigned, uint8_t, int, const void *))        \
    X(ALWAYS_THERE, void, Viewport, (int, int, int, int))                                                    \
    X(DESKTOP, void, BeginQuery, (unsigned, unsigned))                                                       \
    X(DESKTOP, void, DeleteQueries, (int, const unsigned *))                                                 \
    X(DESKTOP, void, EndQuery, (unsigned))                                                                   \
    X(DESKTOP, void, GenQueries, (int, unsigned *))                                                          \
    X(DESKTOP, void, GetQueryObjectui64v, (unsigned, unsigned, uint64_t *))                                  \
    X(DESKTOP, void, GetQueryiv, (unsigned, unsigned, int *))                                                \
    X(DESKTOP, void, PolygonMode, (unsigned, unsigned))                                                      \
    X(DESKTOP, void, ProvokingVertex, (unsigned))                                                            \
    X(DESKTOP, void, QueryCounter, (unsigned, unsigned))                                                     \
    X(COMPATIBILITY, void, ClampColor, (unsigned, unsigned))                                                 \
    X(LEVEL_4_5, void, BindBuffersBase, (unsigned, unsigned, int, const unsigned *))                         \
    X(LEVEL_4_5, void, BindBuffersRange,                                                                     \
      (unsigned, unsigned, int, const unsigned *, const ptrdiff_t *, const ptrdiff_t *))                     \
    X(LEVEL_4_5, void, BindImageTexture, (unsigned, unsigned, int, uint8_t, int, unsigned, unsigned))        \
    X(LEVEL_4_5, void, BufferSubData, (unsigned, ptrdiff_t, ptrdiff_t, const void *))                        \
    X(LEVEL_4_5, void, DeleteSamplers, (int, const unsigned *))                                              \
    X(LEVEL_4_5, void, GenSamplers, (int, unsigned *))                                                       \
    X(LEVEL_4_5, void, GetInteger64i_v, (unsigned, unsigned, int64_t *))                                     \
    X(LEVEL_4_5, void, GetTextureParameteriv, (unsigned, unsigned, int *))                                   \
    X(LEVEL_4_5, uint8_t, IsTexture, (unsigned))                                                             \
    X(LEVEL_4_5, void, SamplerParameteri, (unsigned, unsigned, int))                                         \
    X(LEVEL_4_5, void, TexImage2DMultisample, (unsigned, int, unsigned, int, int, uint8_t))                  \
    X(LEVEL_4_5, void, TextureBarrier, (void))                                                               \
    X(INDEXED_MASKS, void, ColorMaski, (unsigned, uint8_t, uint8_t, uint8_t, uint8_t))                       \
    X(INDEXED_MASKS, void, Disablei, (unsigned, unsigned))                                                   \
    X(INDEXED_MASKS, void, Enablei, (unsigned, unsigned))                                                    \
    X(INDEXED_BLEND, void, BlendEquationSeparatei, (unsigned, unsigned, unsigned))                           \
    X(INDEXED_BLEND, void, BlendFuncSeparatei, (unsigned, unsigned, unsigned, unsigned, unsigned))           \
    X(VIEWPORT_ARRAY, void, ScissorIndexedv, (unsigned, const int *))                                        \
    X(VIEWPORT_ARRAY, void, ViewportIndexedfv, (unsigned, const float *))                                    \
    X(OFFSET_CLAMP, void, PolygonOffsetClamp, (float, float, float))                                         \
    X(DEBUG_GROUPS, void, PopDebugGroup, (void))                                                             \
    X(DEBUG_GROUPS, void, PushDebugGroup, (unsigned, unsigned, int, const char *))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration. */
#define FFL__GL_MEMBER(feature, result, name, parameters) result(FFL__GL_CALL *name) parameters;
typedef struct ffl__gl {
    FFL__GL_FUNCTIONS(FFL__GL_MEMBER)
    void(FFL__GL_CALL *Barrier)(unsigned); /* glMemoryBarrier: windows.h has a macro of that name */
    bool has[FFL__GL_FEATURES];
    ffl_gl_level level;
} ffl__gl;

/* All that the library binds is here, high up, where hosts seldom keep anything. */
enum {
    FFL__EXTRA_IMAGE_UNIT = 24, /* borrowed for one draw at a time */
    FFL__FIRST_TABLE_UNIT = 25, /* below 4.5 */
    FFL__FIRST_IMAGE_UNIT = 29,
    FFL__END_OF_UNITS = 32,
    FFL__FIRST_STORAGE_BINDING = 3,
    FFL__STORAGE_BINDINGS = 4,
    FFL__SHARED_IMAGE_UNIT = 7
};

/* Picks the best level that the context has, up to max_level. */
FFL__PRIVATE ffl_result ffl__gl_load(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address,
                                     ffl_gl_level max_level, ffl__gl *gl);

static inline int ffl__gl_integer(const ffl__gl *gl, unsigned name)
{
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static inline void ffl__gl_switch(const ffl__gl *gl, unsigned capability, bool on)
{
    (on ? gl->Enable : gl->Disable)(capability);
}

#endif
