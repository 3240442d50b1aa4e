/* The GPU's copy of a world's mane meshes and their textures. */
#ifndef FFL_VIEW_MANE_MESHES_H
#define FFL_VIEW_MANE_MESHES_H

#include "mane/manes.h"
#include "view/frame.h"

typedef struct ffl__sent_mesh {
    uint64_t id;      /* 0 = none */
    uint32_t pattern; /* FFL__NO_IMAGE = the default one */
} ffl__sent_mesh;

/* Zeroed, it holds nothing. A mesh's corners are in the table FFL__FIRST_MESH_TABLE and its index. */
typedef struct ffl__mane_meshes {
    ffl__array sent; /* of ffl__sent_mesh, by the world's index */
    uint32_t default_pattern;
} ffl__mane_meshes;

/* Sends new meshes and drops destroyed ones. */
/* Only the default pattern, which sprites use too. */
FFL__PRIVATE void ffl__noise_update(ffl__commands *commands, ffl__mane_meshes *meshes);
FFL__PRIVATE ffl_result ffl__mane_meshes_update(const ffl_world *world, ffl__commands *commands,
                                                ffl__mane_meshes *meshes);

#endif
