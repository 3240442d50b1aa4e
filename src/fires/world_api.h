/* ---- The world: materials, meshes and placed fires. No OpenGL; one thread at a time. ----
   Lengths are in nodes, y is up, and a node's centre is its position. */
#ifndef FFL_WORLD_API_H
#define FFL_WORLD_API_H

#include "core/core_api.h"

#define FFL_MAX_FIRES 16777216
#define FFL_MAX_MESH_TRIANGLES 65536
#define FFL_MAX_POSITION 1e9 /* nodes from the origin along an axis */
#define FFL_MAX_SIZE 1e4f    /* any scale, vertex coordinate, tint or number in a transform */

/* Holds materials, meshes and placed fires. */
typedef struct ffl_world ffl_world;

/* A handle to a flame's art. A zeroed handle names nothing, and one that is kept past its object's end is an
   error, not a crash. */
typedef struct ffl_material {
    uint64_t id; /* 0 = none */
} ffl_material;
/* A handle to a flame's triangles. */
typedef struct ffl_mesh {
    uint64_t id; /* 0 = none */
} ffl_mesh;
/* A handle to fires that end together. */
typedef struct ffl_group {
    uint64_t id; /* 0 = none */
} ffl_group;
/* A handle to a placed fire. */
typedef struct ffl_fire {
    uint64_t id; /* 0 = none */
} ffl_fire;

/* A world's options. */
typedef struct ffl_world_desc {
    ffl_hooks hooks; /* its renderers use them too */
    /* Every colour given to the world or its renderers is sRGB, not linear: tints, a nature's colour, a
       mane's ramp, the fog's colours and the ambient light. Above 1 the curve goes on, to a linear
       FFL_MAX_SIZE. What comes out is still linear, but for ffl_fire_info's nature. */
    bool srgb_colors;
} ffl_world_desc;

/* Makes an empty world. desc may be NULL. On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_world_create(const ffl_world_desc *desc, ffl_world **out);
/* Frees it with all that it holds. Destroy its renderers, light pools and burns first. */
FFL_API void ffl_world_destroy(ffl_world *world);

#endif
