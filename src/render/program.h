#ifndef FFL_RENDER_PROGRAM_H
#define FFL_RENDER_PROGRAM_H

#include "render/frame.h"

/* What a renderer is made with. */
typedef struct ffl__setup {
    const ffl_hooks *hooks;
    const ffl__gl *gl;
    const char *custom_fog; /* NULL = the built-in fog */
    uint32_t parts_off;
    bool surfaces;
} ffl__setup;

/* Locations are -1 where the program has no use for a uniform. */
typedef struct ffl__program {
    unsigned id;
    int clip_from_eye, fog, eye_node, settings, output;
} ffl__program;

/* Shaders are lines that end in NULL; `defines` goes after the first. */
FFL__PRIVATE ffl_result ffl__program_build(const ffl__setup *setup, const char *const *vertex,
                                           const char *const *fragment, const char *defines,
                                           ffl__program *program);

/* Makes it current with the frame's camera, fog and output, and the pass's own `ffl_settings` array of vec4.
 */
FFL__PRIVATE void ffl__program_use(const ffl__frame *frame, const ffl__program *program,
                                   const float *settings, int vec4_count);

#endif
