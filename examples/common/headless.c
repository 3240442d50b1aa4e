#include "common/headless.h"

#include "common/report.h"

#include <glad/gl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

static bool make_context_current(EGLDisplay display)
{
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     4,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     5,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_NONE};
    if (!eglInitialize(display, NULL, NULL))
        return false;
    EGLContext context = eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)
                             : EGL_NO_CONTEXT;
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return true;
    eglTerminate(display);
    return false;
}

ffl_get_proc_address headless_open(void)
{
    /* GPUs come before Mesa's software device. */
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (query_devices)
        query_devices(COUNT_OF(devices), devices, &count);
    for (EGLint i = 0; i < count; i++)
        if (make_context_current(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)) &&
            gladLoadGL(eglGetProcAddress))
            return eglGetProcAddress;
    fail(EXIT_FAILURE, "none of EGL's %d devices gives OpenGL 4.5; Mesa's llvmpipe does", count);
}

void headless_close(void)
{
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglGetCurrentContext();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglTerminate(display);
}
