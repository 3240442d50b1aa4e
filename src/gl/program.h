/* A linked program, and where its uniforms are. */
#ifndef FFL_GL_PROGRAM_H
#define FFL_GL_PROGRAM_H

#include "gl/functions.h"
#include "view/commands.h"

/* Locations are -1 where the program has no use for a uniform. */
typedef struct ffl__gl_program {
    unsigned id;
    int view_settings, settings, integers;
    bool has_host_code;
} ffl__gl_program;

/* Makes it current. Delete it whatever this returns. `host_name` names the host's GLSL in an error. */
FFL__PRIVATE ffl_result ffl__gl_program_build(const ffl_hooks *hooks, const ffl__gl *gl,
                                              const ffl__program_source *source, const char *host_name,
                                              ffl__gl_program *program);

#endif
