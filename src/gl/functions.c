/* Finds out what a context has, and loads its functions. */
#include "gl/functions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FFL__NEVER 99

/* The versions, as 10 * major + minor, from which a feature is core. */
static const struct {
    ffl__gl_feature feature;
    int desktop, es;
} ffl__core_features[] = {{FFL__ALWAYS_THERE, 33, 30},         {FFL__DESKTOP, 33, FFL__NEVER},
                          {FFL__LEVEL_4_5, 45, FFL__NEVER},    {FFL__INDEXED_MASKS, 33, 32},
                          {FFL__INDEXED_BLEND, 40, 32},        {FFL__VIEWPORT_ARRAY, 41, FFL__NEVER},
                          {FFL__CLIP_CONTROL, 45, FFL__NEVER}, {FFL__CLIP_DISTANCES, 33, FFL__NEVER},
                          {FFL__DEPTH_CLAMP, 33, FFL__NEVER},  {FFL__OFFSET_CLAMP, 46, FFL__NEVER},
                          {FFL__SAMPLE_MASK, 33, 31},          {FFL__SAMPLE_SHADING, 40, 32},
                          {FFL__SRGB_SWITCH, 33, FFL__NEVER},  {FFL__FLOAT_TARGETS, 33, 32},
                          {FFL__FEEDBACK_QUERY, 40, 30},       {FFL__QUERY_BUFFER, 44, FFL__NEVER},
                          {FFL__DEBUG_GROUPS, 43, 32}};

/* With the suffix of the extension's functions. */
static const struct {
    ffl__gl_feature feature;
    const char *name, *suffix;
} ffl__extensions[] = {{FFL__INDEXED_MASKS, "GL_OES_draw_buffers_indexed", "OES"},
                       {FFL__INDEXED_BLEND, "GL_OES_draw_buffers_indexed", "OES"},
                       {FFL__INDEXED_BLEND, "GL_ARB_draw_buffers_blend", "ARB"},
                       {FFL__VIEWPORT_ARRAY, "GL_ARB_viewport_array", ""},
                       {FFL__CLIP_CONTROL, "GL_ARB_clip_control", ""},
                       {FFL__CLIP_CONTROL, "GL_EXT_clip_control", ""},
                       {FFL__CLIP_DISTANCES, "GL_EXT_clip_cull_distance", ""},
                       {FFL__DEPTH_CLAMP, "GL_EXT_depth_clamp", ""},
                       {FFL__OFFSET_CLAMP, "GL_ARB_polygon_offset_clamp", ""},
                       {FFL__OFFSET_CLAMP, "GL_EXT_polygon_offset_clamp", "EXT"},
                       {FFL__SAMPLE_SHADING, "GL_ARB_sample_shading", ""},
                       {FFL__SRGB_SWITCH, "GL_EXT_sRGB_write_control", ""},
                       {FFL__FLOAT_TARGETS, "GL_EXT_color_buffer_float", ""},
                       {FFL__FLOAT_TARGETS, "GL_EXT_color_buffer_half_float", ""},
                       {FFL__FEEDBACK_QUERY, "GL_ARB_transform_feedback2", ""},
                       {FFL__QUERY_BUFFER, "GL_ARB_query_buffer_object", ""}};

#define FFL__GL_ENTRY(feature, result, name, parameters) {FFL__##feature, #name, offsetof(ffl__gl, name)},
static const struct {
    ffl__gl_feature feature;
    const char *name;
    size_t offset;
} ffl__gl_entries[] = {{FFL__LEVEL_4_5, "MemoryBarrier", offsetof(ffl__gl, Barrier)},
                       FFL__GL_FUNCTIONS(FFL__GL_ENTRY)};

/* Returns the name of one that is missing, or NULL. */
static const char *ffl__gl_load_feature(ffl_get_proc_address get_proc_address, ffl__gl_feature feature,
                                        const char *suffix, ffl__gl *gl)
{
    for (size_t i = 0; i < sizeof ffl__gl_entries / sizeof ffl__gl_entries[0]; i++) {
        if (ffl__gl_entries[i].feature != feature)
            continue;
        char name[64];
        (void)snprintf(name, sizeof name, "gl%s%s", ffl__gl_entries[i].name, suffix);
        const ffl_gl_function function = get_proc_address(name);
        if (!function)
            return ffl__gl_entries[i].name;
        memcpy((char *)gl + ffl__gl_entries[i].offset, &function, sizeof function);
    }
    gl->has[feature] = true;
    return NULL;
}

static void ffl__gl_load_extensions(ffl_get_proc_address get_proc_address, ffl__gl *gl)
{
    const int count = ffl__gl_integer(gl, FFL__GL_NUM_EXTENSIONS);
    for (int index = 0; index < count; index++) {
        const char *name = (const char *)gl->GetStringi(FFL__GL_EXTENSIONS, (unsigned)index);
        for (size_t i = 0; name && i < sizeof ffl__extensions / sizeof ffl__extensions[0]; i++)
            if (!gl->has[ffl__extensions[i].feature] && strcmp(name, ffl__extensions[i].name) == 0)
                (void)ffl__gl_load_feature(get_proc_address, ffl__extensions[i].feature,
                                           ffl__extensions[i].suffix, gl);
    }
}

/* The version comes first, because some loaders hand out an address for any name at all. */
static ffl_result ffl__gl_load_core(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address,
                                    const char *text, ffl__gl *gl)
{
    const bool is_es = strncmp(text, "OpenGL ES", 9) == 0;
    char *rest = NULL;
    const long major = strtol(text + strcspn(text, "0123456789"), &rest, 10);
    const long version = 10 * major + (*rest == '.' ? strtol(rest + 1, NULL, 10) : 0);
    if (version < (is_es ? 30 : 33))
        return FFL__FAIL(hooks, FFL_ERROR_GL_VERSION,
                         "fireflame needs OpenGL 3.3 or ES 3.0, and this context is \"%s\". Ask for that "
                         "version where you create it: GLFW_CONTEXT_VERSION_MAJOR and "
                         "GLFW_CONTEXT_VERSION_MINOR, or SDL_GL_CONTEXT_MAJOR_VERSION and "
                         "SDL_GL_CONTEXT_MINOR_VERSION. On macOS, ask for a core profile too",
                         text);
    for (size_t i = 0; i < sizeof ffl__core_features / sizeof ffl__core_features[0]; i++) {
        const ffl__gl_feature feature = ffl__core_features[i].feature;
        if (version < (is_es ? ffl__core_features[i].es : ffl__core_features[i].desktop))
            continue;
        const char *missing = ffl__gl_load_feature(get_proc_address, feature, "", gl);
        if (missing && feature <= FFL__DESKTOP)
            return FFL__FAIL(hooks, FFL_ERROR_GL_VERSION,
                             "get_proc_address does not find gl%s; it must find OpenGL 1.1's functions too, "
                             "as GLFW's and SDL's do",
                             missing);
    }
    return FFL_OK;
}

ffl_result ffl__gl_load(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address, ffl_gl_level max_level,
                        ffl__gl *gl)
{
    memset(gl, 0, sizeof *gl);
    const ffl_gl_function get_string = get_proc_address("glGetString");
    memcpy((void *)&gl->GetString, &get_string, sizeof get_string);
    const char *version = get_string ? (const char *)gl->GetString(FFL__GL_VERSION) : NULL;
    if (!version)
        return FFL__FAIL(hooks, FFL_ERROR_GL_VERSION, "no OpenGL context is current on this thread");
    FFL__TRY(ffl__gl_load_core(hooks, get_proc_address, version, gl));
    ffl__gl_load_extensions(get_proc_address, gl);

    /* By the absence of the core bit: a context that was made with no hints may have neither. */
    if (gl->has[FFL__DESKTOP] &&
        !(ffl__gl_integer(gl, FFL__GL_CONTEXT_PROFILE_MASK) & FFL__GL_CONTEXT_CORE_PROFILE_BIT) &&
        !(ffl__gl_integer(gl, FFL__GL_CONTEXT_FLAGS) & FFL__GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT))
        (void)ffl__gl_load_feature(get_proc_address, FFL__COMPATIBILITY, "", gl);
    /* 4.5 promises vertex shaders no storage blocks at all. */
    const bool has_4_5 =
        gl->has[FFL__LEVEL_4_5] &&
        ffl__gl_integer(gl, FFL__GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) >= FFL__STORAGE_BINDINGS;
    const ffl_gl_level best = has_4_5                 ? FFL_LEVEL_GL_4_5
                              : gl->has[FFL__DESKTOP] ? FFL_LEVEL_GL_3_3
                                                      : FFL_LEVEL_ES_3_0;
    gl->level = max_level != FFL_LEVEL_BEST && max_level < best ? max_level : best;
    gl->has[FFL__LEVEL_4_5] = gl->level == FFL_LEVEL_GL_4_5;
    /* Mesa refuses that query in a compatibility context. */
    gl->has[FFL__TEXTURE_TARGET_QUERY] =
        gl->has[FFL__LEVEL_4_5] && !(gl->has[FFL__COMPATIBILITY] && strstr(version, "Mesa"));
    return FFL_OK;
}
