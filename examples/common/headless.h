/* An OpenGL context with no display, through EGL. */
#ifndef COMMON_HEADLESS_H
#define COMMON_HEADLESS_H

#include "common/gl_version.h"

/* Makes a context current and loads glad. NULL takes the best there is. Exits if no device can. */
gl_context headless_open_version(const gl_version *wanted);
/* Likewise, for OpenGL 4.5. */
ffl_get_proc_address headless_open(void);
void headless_close(void);

#endif
