#include "common/gl_version.h"

#include "common/flags.h"
#include "common/report.h"

#include <glad/gl.h>
#include <stdlib.h>

const gl_version gl_versions[GL_VERSION_COUNT] = {
    [OPENGL_4_5] = {.name = "OpenGL 4.5", .major = 4, .minor = 5, .level = FFL_LEVEL_GL_4_5},
    [OPENGL_3_3] =
        {.name = "OpenGL 3.3", .major = 3, .minor = 3, .forward_compatible = true, .level = FFL_LEVEL_GL_3_3},
    [OPENGL_ES_3_0] = {.name = "OpenGL ES 3.0", .major = 3, .es = true, .level = FFL_LEVEL_ES_3_0}};

const gl_version *parse_gl_flag(const char *text)
{
    static const char *const values[GL_VERSION_COUNT + 1] = {
        [OPENGL_4_5] = "4.5", [OPENGL_3_3] = "3.3", [OPENGL_ES_3_0] = "es3"};
    return &gl_versions[parse_choice("--gl", text, values)];
}

const char *gl_version_name(const gl_version *version)
{
    return version ? version->name : "OpenGL 3.3 or ES 3.0";
}

gl_context gl_context_load(const gl_version *version, ffl_get_proc_address get_proc_address)
{
    if (!(version->es ? gladLoadGLES2(get_proc_address) : gladLoadGL(get_proc_address)))
        fail(EXIT_FAILURE, "cannot load the functions of %s", version->name);
    return (gl_context){.version = version, .get_proc_address = get_proc_address};
}
