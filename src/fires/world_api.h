/* ---- The world: materials, meshes and placed fires. No OpenGL; one thread at a time. ----
   Lengths are in nodes, y is up, and a node's centre is its position. */
#ifndef FFL_WORLD_API_H
#define FFL_WORLD_API_H

#include "core/core_api.h"

#define FFL_MAX_FIRES 16777216
#define FFL_MAX_MESH_TRIANGLES 65536
#define FFL_MAX_POSITION 1e9 /* nodes from the origin along an axis */
#define FFL_MAX_SIZE 1e4f    /* any scale, vertex coordinate, tint or number in a transform */

typedef struct ffl_world ffl_world;

/* Handles. A zeroed one names nothing, and one kept past its object's end is an error, not a crash. */
typedef struct ffl_material {
    uint64_t id;
} ffl_material;
typedef struct ffl_mesh {
    uint64_t id;
} ffl_mesh;
typedef struct ffl_group {
    uint64_t id;
} ffl_group;
typedef struct ffl_fire {
    uint64_t id;
} ffl_fire;

typedef struct ffl_world_desc {
    ffl_hooks hooks; /* its renderers use them too */
    /* Every colour given to the world or its renderers is sRGB, not linear: tints, a nature's colour, a
       mane's ramp, the fog's colours and the ambient light. Above 1 the curve goes on, to a linear
       FFL_MAX_SIZE. What comes out is still linear, but for ffl_fire_info's nature. */
    bool srgb_colors;
} ffl_world_desc;

/* desc may be NULL. On failure *out is NULL and nothing leaks. */
FFL_API ffl_result ffl_world_create(const ffl_world_desc *desc, ffl_world **out);
/* Destroy its renderers first. */
FFL_API void ffl_world_destroy(ffl_world *world);

#endif
