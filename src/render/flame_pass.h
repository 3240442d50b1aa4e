#ifndef FFL_RENDER_FLAME_PASS_H
#define FFL_RENDER_FLAME_PASS_H

#include "render/mirror.h"
#include "render/program.h"

enum {
    FFL__FLAME_LINEAR,
    FFL__FLAME_FOR_DISPLAY,
    FFL__FLAME_CUTOUT,
    FFL__FLAME_PROGRAMS
};

/* Every flame with its own halo, back to front, in one draw call. */
typedef struct ffl__flame_pass {
    ffl__program programs[FFL__FLAME_PROGRAMS];
    unsigned list_buffer;
} ffl__flame_pass;

/* Starts from a zeroed pass. Destroy it whatever this returns. */
FFL__PRIVATE ffl_result ffl__flame_pass_create(const ffl_hooks *hooks, const ffl__gl *gl,
                                               const char *custom_fog, ffl__flame_pass *pass);
FFL__PRIVATE void ffl__flame_pass_destroy(const ffl__gl *gl, ffl__flame_pass *pass);
FFL__PRIVATE void ffl__flame_pass_draw(const ffl__frame *frame, const ffl__mirror *mirror,
                                       const ffl__flame_pass *pass);

#endif
