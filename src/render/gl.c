#include "render/gl.h"

#include <stdlib.h>
#include <string.h>

/* First, because some loaders hand out an address for any name at all. */
static ffl_result ffl__gl_check_version(const ffl_hooks *hooks, const ffl__gl *gl)
{
    const char *version = gl->GetString ? (const char *)gl->GetString(FFL__GL_VERSION) : NULL;
    if (!version)
        return FFL__FAIL(hooks, FFL_ERROR_GL_VERSION, "no OpenGL context is current on this thread");
    char *rest = NULL;
    const long major = strtol(version, &rest, 10);
    const long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (major < 4 || (major == 4 && minor < 5))
        return FFL__FAIL(
            hooks, FFL_ERROR_GL_VERSION,
            "fireflame needs OpenGL 4.5, and this context is \"%s\". Ask for version 4.5 where you create "
            "it: "
            "GLFW_CONTEXT_VERSION_MAJOR and GLFW_CONTEXT_VERSION_MINOR, or SDL_GL_CONTEXT_MAJOR_VERSION and "
            "SDL_GL_CONTEXT_MINOR_VERSION. macOS has none above 4.1",
            version);
    return FFL_OK;
}

ffl_result ffl__gl_load(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address, ffl__gl *gl)
{
#define FFL__GL_ENTRY(result, name, parameters) {"gl" #name, offsetof(ffl__gl, name)},
    static const struct {
        const char *name;
        size_t offset;
    } entries[] = {{"glMemoryBarrier", offsetof(ffl__gl, Barrier)}, FFL__GL_FUNCTIONS(FFL__GL_ENTRY)};
    memset(gl, 0, sizeof *gl);
    const char *missing = NULL;
    for (size_t i = 0; i < sizeof entries / sizeof entries[0]; i++) {
        const ffl_gl_function function = get_proc_address(entries[i].name);
        memcpy((char *)gl + entries[i].offset, &function, sizeof function);
        missing = function ? missing : entries[i].name;
    }
    FFL__TRY(ffl__gl_check_version(hooks, gl));
    if (missing)
        return FFL__FAIL(hooks, FFL_ERROR_GL_VERSION,
                         "get_proc_address does not find %s; it must find OpenGL 1.1's functions too, as "
                         "GLFW's and SDL's do",
                         missing);
    if (ffl__gl_integer(gl, FFL__GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) < FFL__STORAGE_BINDINGS)
        return FFL__FAIL(hooks, FFL_ERROR_LIMIT,
                         "the driver gives vertex shaders fewer than %d storage blocks",
                         FFL__STORAGE_BINDINGS);
    /* By the absence of the core bit: a context that was made with no hints may have neither. */
    gl->compatibility =
        !(ffl__gl_integer(gl, FFL__GL_CONTEXT_PROFILE_MASK) & FFL__GL_CONTEXT_CORE_PROFILE_BIT) &&
        !(ffl__gl_integer(gl, FFL__GL_CONTEXT_FLAGS) & FFL__GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT);
    return FFL_OK;
}

int ffl__gl_integer(const ffl__gl *gl, unsigned name)
{
    int value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

void ffl__gl_texture_renew(const ffl__gl *gl, unsigned *texture, unsigned format, int levels, int width,
                           int height)
{
    gl->DeleteTextures(1, texture);
    gl->CreateTextures(FFL__GL_TEXTURE_2D, 1, texture);
    gl->TextureStorage2D(*texture, levels, format, width, height);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_MIN_FILTER,
                          levels > 1 ? FFL__GL_LINEAR_MIPMAP_LINEAR : FFL__GL_LINEAR);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_MAG_FILTER, FFL__GL_LINEAR);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_WRAP_S, FFL__GL_CLAMP_TO_EDGE);
    gl->TextureParameteri(*texture, FFL__GL_TEXTURE_WRAP_T, FFL__GL_CLAMP_TO_EDGE);
}

void ffl__gl_buffer_renew(const ffl__gl *gl, unsigned buffer, size_t size, const void *data, unsigned usage)
{
    /* Given the same size again, NVIDIA's driver was seen to reuse storage that queued draws had yet to read.
     */
    gl->NamedBufferData(buffer, 0, NULL, usage);
    gl->NamedBufferData(buffer, (ptrdiff_t)size, data, usage);
}

void ffl__gl_stream(const ffl__gl *gl, unsigned buffer, const ffl__array *array, size_t item_size)
{
    ffl__gl_buffer_renew(gl, buffer, array->count * item_size, array->items, FFL__GL_STREAM_DRAW);
}
