/* Runs a list of commands on OpenGL 4.5, 3.3 or ES 3.0, and gives the host its state back. */
#ifndef FFL_GL_BACKEND_H
#define FFL_GL_BACKEND_H

#include "gl/objects.h"
#include "gl/program.h"
#include "gl/queries.h"
#include "gl/state.h"

typedef struct ffl__backend {
    const ffl_hooks *hooks;
    ffl__gl gl;
    ffl__device device;
    ffl__gl_objects objects;
    ffl__gl_queries queries;
    ffl__array programs; /* of ffl__gl_program */
    /* Called before each draw of a program that has the host's GLSL in it. */
    void (*set_host_uniforms)(void *user, uint32_t program);
    void *host_user;

    bool has_entered, restores;
    ffl__gl_state host_state;
    bool shares_image;
    int hosts_image[6]; /* what the host had bound to that unit */
} ffl__backend;

/* Starts from a zeroed back end, and changes no OpenGL state. If it succeeds, destroy it at the end. */
FFL__PRIVATE ffl_result ffl__backend_open(const ffl_hooks *hooks, ffl_get_proc_address get_proc_address,
                                          ffl_gl_level max_level, ffl__backend *backend);
/* Makes all that a draw needs. `host_name` names the host's GLSL in an error. */
FFL__PRIVATE ffl_result ffl__backend_build(ffl__backend *backend, const ffl__program_source *sources,
                                           size_t count, const char *host_name);
FFL__PRIVATE void ffl__backend_destroy(ffl__backend *backend);

/* Takes over the OpenGL state, unless it has already, and saves it first if it is to be restored. The
   target is NULL for lists that only upload. */
FFL__PRIVATE ffl_result ffl__backend_enter(ffl__backend *backend, const ffl__gl_target *target,
                                           bool restores);
/* After entering. With a tag, the list is timed. If it fails, it has run no command. */
FFL__PRIVATE ffl_result ffl__backend_run(ffl__backend *backend, const ffl__gl_target *target,
                                         const ffl__commands *commands, uint64_t timing_tag);
/* Does nothing if it has not entered. */
FFL__PRIVATE void ffl__backend_leave(ffl__backend *backend, const ffl__gl_target *target);

/* After leaving: sets a pipeline's framebuffer and output for the host to draw with. To undo it, enter and
   leave again, and restore a state from before. */
FFL__PRIVATE void ffl__backend_hand_over(ffl__backend *backend, const ffl__gl_target *target,
                                         const ffl__pipeline *pipeline);
/* Gives the host back the unit that a list's shared image was left on. */
FFL__PRIVATE void ffl__backend_stop_sharing(ffl__backend *backend);

#endif
