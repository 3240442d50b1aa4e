#include "common/headless.h"

#include "common/report.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

static EGLContext context_new(EGLDisplay display, const gl_version *version)
{
    const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, version->major, EGL_NONE};
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION,
                           version->major,
                           EGL_CONTEXT_MINOR_VERSION,
                           version->minor,
                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                           EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE,
                           version->forward_compatible,
                           EGL_NONE};
    if (!eglBindAPI(version->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API))
        return EGL_NO_CONTEXT;
    return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version->es ? es : core);
}

static bool make_context_current(EGLDeviceEXT device, const gl_version *version)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL))
        return false;
    EGLContext context = context_new(display, version);
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return true;
    eglTerminate(display);
    return false;
}

gl_context headless_open_version(const gl_version *wanted)
{
    /* GPUs come before Mesa's software device. */
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (query_devices)
        query_devices(COUNT_OF(devices), devices, &count);
    for (const gl_version *version = gl_versions; version < gl_versions + GL_VERSION_COUNT; version++)
        for (EGLint i = 0; i < count; i++)
            if ((!wanted || version == wanted) && make_context_current(devices[i], version))
                return gl_context_load(version, eglGetProcAddress);
    fail(EXIT_FAILURE, "none of EGL's %d devices gives %s; Mesa's llvmpipe does", count,
         gl_version_name(wanted));
}

ffl_get_proc_address headless_open(void)
{
    return headless_open_version(&gl_versions[OPENGL_4_5]).get_proc_address;
}

void headless_close(void)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglTerminate(display);
}
