/* A mesh file's bytes, and the rewrites that make Assimp read them as Luanti does. */
#ifndef PACK_MESH_SOURCE_H
#define PACK_MESH_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

typedef struct mesh_source {
    char *bytes; /* from malloc, with a zero after them */
    size_t size;
    bool has_keys; /* the rewrite saw animation keys, which Assimp may drop */
} mesh_source;

/* Each returns NULL, or why it failed. */

/* Afterwards each mesh's name starts with the number of its tile. */
const char *rewrite_obj(mesh_source *source);
/* Afterwards one node holds all the others. */
const char *rewrite_b3d(mesh_source *source);
const char *rewrite_x(mesh_source *source);
/* Afterwards the scene has every node, and a skinned one is named GLTF_SKINNED. A material with a base
   colour texture is named by that texture's index. UVs that are not floats are vertex colours. */
const char *rewrite_gltf(mesh_source *source);
const char *rewrite_glb(mesh_source *source);

#define GLTF_SKINNED "skinned"

#endif
