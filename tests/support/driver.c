#include "support/driver.h"

#include "support/draw_rules.h"
#include "support/webgl_rules.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

/* Made from glad's loaders, with a space on each side of each name. */
extern const char functions_of_gl_core_4_1[], functions_of_gl_compatibility_3_3[], functions_of_gles2_3_0[];

/* Mesa offers these under any version. They are the ones that bring state, queries or GLSL. */
#define WITHOUT_4_2                                                                                          \
    "-GL_ARB_base_instance -GL_ARB_clip_control -GL_ARB_compute_shader -GL_ARB_derivative_control "          \
    "-GL_ARB_enhanced_layouts -GL_ARB_ES3_compatibility -GL_ARB_explicit_uniform_location "                  \
    "-GL_ARB_polygon_offset_clamp -GL_ARB_query_buffer_object -GL_ARB_shader_image_load_store "              \
    "-GL_ARB_shader_image_size -GL_ARB_shader_storage_buffer_object -GL_ARB_shading_language_420pack "       \
    "-GL_ARB_shading_language_packing -GL_ARB_stencil_texturing -GL_ARB_texture_barrier "
#define WITHOUT_4_0                                                                                          \
    "-GL_ARB_draw_buffers_blend -GL_ARB_draw_indirect -GL_ARB_gpu_shader5 -GL_ARB_sample_shading "           \
    "-GL_ARB_tessellation_shader -GL_ARB_texture_cube_map_array -GL_ARB_texture_gather "                     \
    "-GL_ARB_viewport_array "
#define WEBGL                                                                                                \
    WITHOUT_4_2 WITHOUT_4_0                                                                                  \
        "+GL_ARB_ES3_compatibility -GL_EXT_clip_cull_distance -GL_EXT_depth_clamp "                          \
        "-GL_EXT_disjoint_timer_query -GL_EXT_draw_buffers2 -GL_EXT_float_blend "                            \
        "-GL_NV_conditional_render -GL_OES_sample_variables -GL_OES_texture_float_linear "

static const test_driver drivers[] = {
    {.name = "4.5", .level = FFL_LEVEL_GL_4_5, .major = 4, .minor = 5, .clip_control = true},
    /* As on macOS. */
    {.name = "4.1",
     .level = FFL_LEVEL_GL_3_3,
     .major = 4,
     .minor = 1,
     .core_only = true,
     .functions = functions_of_gl_core_4_1,
     .overrides = WITHOUT_4_2},
    {.name = "3.3",
     .level = FFL_LEVEL_GL_3_3,
     .major = 3,
     .minor = 3,
     .functions = functions_of_gl_compatibility_3_3,
     .overrides = WITHOUT_4_2 WITHOUT_4_0 "-GL_ARB_transform_feedback2"},
    /* A new driver that was asked for 3.3: the host can set all the newer state through extensions. */
    {.name = "3.3-extended", .level = FFL_LEVEL_GL_3_3, .major = 3, .minor = 3, .clip_control = true},
    /* As in a browser. */
    {.name = "es3",
     .level = FFL_LEVEL_ES_3_0,
     .major = 3,
     .es = true,
     .webgl = true,
     .functions = functions_of_gles2_3_0,
     .advertised = "GL_EXT_color_buffer_float",
     .overrides = WEBGL},
    {.name = "es3-no-float",
     .level = FFL_LEVEL_ES_3_0,
     .major = 3,
     .es = true,
     .webgl = true,
     .functions = functions_of_gles2_3_0,
     .overrides = WEBGL},
    /* As on a phone. */
    {.name = "es3.2", .level = FFL_LEVEL_ES_3_0, .major = 3, .minor = 2, .es = true, .clip_control = true}};

const test_driver *driver = drivers;
bool driver_was_named;
static int complaints;

void driver_choose(const char *name)
{
    driver_was_named = name != NULL;
    for (driver = drivers; name && strcmp(driver->name, name) != 0;) {
        if (++driver == drivers + COUNT_OF(drivers)) {
            print_error("there is no driver \"%s\": see tests/support/driver.c\n", name);
            exit(2);
        }
    }
    if (driver == drivers)
        return;
    setenv(driver->es ? "MESA_GLES_VERSION_OVERRIDE" : "MESA_GL_VERSION_OVERRIDE",
           (char[]){(char)('0' + driver->major), '.', (char)('0' + driver->minor), '\0'}, 1);
    if (!driver->es)
        setenv("MESA_GLSL_VERSION_OVERRIDE",
               (char[]){(char)('0' + driver->major), (char)('0' + driver->minor), '0', '\0'}, 1);
    if (driver->overrides)
        setenv("MESA_EXTENSION_OVERRIDE", driver->overrides, 1);
}

static const GLubyte *newest_version(GLenum name)
{
    (void)name;
    return (const GLubyte *)"4.5";
}

/* The tests get every function under any version, and call only those that the context has. */
static GLADapiproc load_everything(const char *name)
{
    return strcmp(name, "glGetString") == 0 ? (GLADapiproc)newest_version : eglGetProcAddress(name);
}

int driver_open(void **state)
{
    (void)state;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, driver->major, EGL_CONTEXT_MINOR_VERSION,
                              driver->minor, EGL_NONE};
    EGLDisplay display = rig.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(driver->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, EGL_NO_CONFIG_KHR, NULL, version)) ||
        !eglGetCurrentContext() || !gladLoadGL(load_everything))
        return -1;
    glad_glGetString = (PFNGLGETSTRINGPROC)eglGetProcAddress("glGetString");
    print_message("%s on %s\n", glGetString(GL_VERSION), glGetString(GL_RENDERER));
    return 0;
}

static bool lists(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word))
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

bool driver_has(const char *extensions)
{
    for (GLint i = gl_integer(GL_NUM_EXTENSIONS); i-- > 0;)
        if (lists(extensions, (const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i)))
            return true;
    return false;
}

static const GLubyte *advertised_extension(GLenum name, GLuint index)
{
    const GLubyte *extension = glGetStringi(name, index);
    return driver->advertised && lists(driver->advertised, (const char *)extension)
               ? extension
               : (const GLubyte *)"GL_hidden";
}

static bool after_barrier;

static void noted_barrier(void)
{
    after_barrier = true;
    glTextureBarrier();
}

static void checked_draw(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    check_draw_rules(after_barrier);
    after_barrier = false;
    if (driver->webgl)
        check_webgl_draw(first + count, instances);
    glDrawArraysInstanced(mode, first, count, instances);
}

static void checked_indexed_draw(GLenum mode, GLsizei count, GLenum type, const void *offset,
                                 GLsizei instances)
{
    check_draw_rules(after_barrier);
    after_barrier = false;
    if (driver->webgl)
        check_webgl_indexed_draw(count, type, (GLintptr)offset, instances);
    glDrawElementsInstanced(mode, count, type, offset, instances);
}

ffl_gl_function driver_get_proc_address(const char *name)
{
    static const gl_wrapper draws[] = {WRAP(glDrawArraysInstanced, checked_draw),
                                       WRAP(glDrawElementsInstanced, checked_indexed_draw),
                                       WRAP(glTextureBarrier, noted_barrier),
                                       {0}};
    if ((driver->functions && !lists(driver->functions, name)) || (driver->webgl && webgl_lacks(name)))
        return NULL;
    if (driver->functions && strcmp(name, "glGetStringi") == 0)
        return (ffl_gl_function)advertised_extension;
    if (find_wrapper(draws, name))
        return find_wrapper(draws, name);
    if (strncmp(name, "glDrawArrays", 12) == 0 || strstr(name, "Elements") || strstr(name, "glMultiDraw"))
        complain("a draw function would escape the checks", name);
    if (driver->webgl && find_wrapper(webgl_wrappers, name))
        return find_wrapper(webgl_wrappers, name);
    return driver->es ? eglGetProcAddress(name) : rig_get_proc_address(name);
}

void complain(const char *what, const char *detail)
{
    if (++complaints <= 5)
        print_error("%s: %s\n", what, detail);
}

int take_complaints(void)
{
    const int count = complaints;
    complaints = 0;
    return count;
}

ffl_gl_function find_wrapper(const gl_wrapper *wrappers, const char *name)
{
    while (wrappers->name && strcmp(wrappers->name, name) != 0)
        wrappers++;
    return wrappers->function;
}

GLint gl_integer(GLenum name)
{
    GLint values[4] = {0};
    glGetIntegerv(name, values);
    return values[0];
}
