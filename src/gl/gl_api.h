/* ---- Finding OpenGL, and the levels of it that fire is drawn at ---- */
#ifndef FFL_GL_API_H
#define FFL_GL_API_H

/* glfwGetProcAddress and eglGetProcAddress fit as they are. SDL 2's returns void *, so cast it:
   (ffl_get_proc_address)SDL_GL_GetProcAddress. */
typedef void (*ffl_gl_function)(void);
typedef ffl_gl_function (*ffl_get_proc_address)(const char *name);

typedef enum ffl_gl_level {
    FFL_LEVEL_BEST = 0,   /* as a cap: none */
    FFL_LEVEL_ES_3_0 = 1, /* and WebGL 2 */
    FFL_LEVEL_GL_3_3 = 2, /* up to 4.4, so macOS too */
    FFL_LEVEL_GL_4_5 = 3  /* the only one that puts fire in order with water at each pixel */
} ffl_gl_level;

#endif
