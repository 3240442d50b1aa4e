#ifndef FFL_RENDER_MANE_MESHES_H
#define FFL_RENDER_MANE_MESHES_H

#include "mane/manes.h"
#include "render/gl.h"

typedef struct ffl__gpu_mane_mesh {
    uint64_t id; /* 0 = none */
    unsigned corners, pattern;
} ffl__gpu_mane_mesh;

/* The GPU's copy of a world's mane meshes and textures. */
typedef struct ffl__gpu_mane_meshes {
    ffl__array meshes; /* of ffl__gpu_mane_mesh, by the world's index */
    unsigned default_pattern;
    unsigned quads, quad_indices; /* a vertex array for what is generated, and its indices */
} ffl__gpu_mane_meshes;

FFL__PRIVATE ffl_result ffl__gpu_mane_meshes_reserve(const ffl_world *world, ffl__gpu_mane_meshes *all);
/* After that, sends new meshes and drops destroyed ones. */
FFL__PRIVATE void ffl__gpu_mane_meshes_update(const ffl__gl *gl, const ffl_world *world,
                                              ffl__gpu_mane_meshes *all);
FFL__PRIVATE void ffl__gpu_mane_meshes_destroy(const ffl_hooks *hooks, const ffl__gl *gl,
                                               ffl__gpu_mane_meshes *all);

#endif
