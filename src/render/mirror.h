#ifndef FFL_RENDER_MIRROR_H
#define FFL_RENDER_MIRROR_H

#include "render/atlas.h"

/* In the order of their storage bindings. */
enum {
    FFL__BUFFER_MATERIALS,
    FFL__BUFFER_CARDS,

    FFL__BUFFER_OUTLINES,
    FFL__BUFFER_COUNT
};

/* The GPU's copy of a world's art and models. Only what changed is sent again. */
typedef struct ffl__mirror {
    ffl__atlas atlas;
    unsigned buffers[FFL__BUFFER_COUNT];
    uint64_t material_revision, model_revision;
    ffl__array staging; /* bytes */
} ffl__mirror;

FFL__PRIVATE void ffl__mirror_create(const ffl__gl *gl, ffl__mirror *mirror);
FFL__PRIVATE void ffl__mirror_destroy(const ffl_hooks *hooks, const ffl__gl *gl, ffl__mirror *mirror);
/* The time picks each material's frame. */
FFL__PRIVATE ffl_result ffl__mirror_update(const ffl__gl *gl, const ffl_world *world, double time,
                                           ffl__mirror *mirror);

#endif
