/* ---- The levels of OpenGL that fire is drawn at ---- */
#ifndef FFL_GL_API_H
#define FFL_GL_API_H

#include "core/core_api.h"

/* The OpenGL features that a renderer uses. */
typedef enum FFL__32_BITS ffl_gl_level {
    FFL_LEVEL_BEST = 0,   /* as a cap: none */
    FFL_LEVEL_ES_3_0 = 1, /* and WebGL 2 */
    FFL_LEVEL_GL_3_3 = 2, /* up to 4.4, so macOS too */
    FFL_LEVEL_GL_4_5 = 3, /* the only one that puts fire in order with water at each pixel */
    FFL__WIDEN(ffl_gl_level)
} ffl_gl_level;

#endif
