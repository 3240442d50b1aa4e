#ifndef COMMON_HEADLESS_H
#define COMMON_HEADLESS_H

#include "fireflame.h"

/* Makes an OpenGL 4.5 core context current through EGL, with no display, and loads glad. Exits if no
   device can. */
ffl_get_proc_address headless_open(void);
void headless_close(void);

#endif
