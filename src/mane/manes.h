/* The data of a world's manes and of their meshes. */
#ifndef FFL_MANE_MANES_H
#define FFL_MANE_MANES_H

#include "fires/world.h"
#include "mane/mane_api.h"
#include "mane/tongues.h"

typedef struct ffl__affine {
    ffl__vec3 basis[3], shift;
} ffl__affine;

/* A vertex, laid out as the mane's shaders read it. */
typedef struct ffl__mane_corner {
    float position[3];
    uint32_t bones; /* a byte each */
    float uv[2];
    uint32_t weights[2]; /* 16 bits each, of 1 in all, or of 0 */
} ffl__mane_corner;

typedef struct ffl__mane_mesh {
    ffl__slot slot;
    uint32_t users;
    ffl__mane_corner *corners; /* three a triangle */
    int32_t corner_count;
    int32_t bone_count;
    ffl__box *boxes;  /* of what no bone moves, then of what each bone does */
    bool inside_out;  /* its triangles turn clockwise, seen from outside */
    uint8_t *pattern; /* NULL = the generated one */
    int32_t pattern_width, pattern_height;
} ffl__mane_mesh;

typedef struct ffl__mane {
    ffl__slot slot;
    uint32_t fire;
    ffl_mane_look look;
    uint64_t material_revision; /* when its fire last took the look's colours */
    int scrolls_a_minute;
    ffl__box box; /* of the entity, or of the strips as posed */

    bool is_entity;
    ffl__entity_tongue tongues[FFL__TONGUES];

    uint32_t meshes[FFL_MANE_PARTS]; /* FFL__NONE where it has none */
    uint32_t host_parts;             /* a bit for each that the host draws */
    int32_t bone_count;
    /* For each part in turn: its own transform, then that under each bone. */
    ffl__affine *joints;
} ffl__mane;

typedef struct ffl__manes {
    ffl__pool meshes, manes;
    ffl_mane_inspection inspection;
} ffl__manes;

/* Gives the world its ffl__manes, if it has none yet. */
FFL__PRIVATE ffl_result ffl__manes_open(ffl_world *world);
FFL__PRIVATE void ffl__manes_destroy(ffl_world *world);
FFL__PRIVATE ffl_result ffl__mane_mesh_find(const ffl_world *world, ffl_mane_mesh mesh, uint32_t *index);
FFL__PRIVATE void ffl__mane_mesh_release(const ffl_hooks *hooks, ffl__mane_mesh *mesh);
FFL__PRIVATE ffl_result ffl__mane_find(const ffl_world *world, ffl_fire fire, uint32_t *index);
/* Just before its fire goes. */
FFL__PRIVATE void ffl__mane_remove(ffl_world *world, uint32_t index);
/* Its look, with the present colours of the look's material if that still exists. */
FFL__PRIVATE ffl_mane_look ffl__mane_look_now(const ffl_world *world, const ffl__mane *mane);

/* The side of its texels, in nodes, before the fire's scale; 0 if it is smooth. */
FFL__PRIVATE float ffl__mane_texel(const ffl_world *world, uint32_t index);

/* NULL until the first is made. */
static inline ffl__manes *ffl__manes_of(const ffl_world *world)
{
    return world->manes;
}

static inline ffl__mane *ffl__mane_at(const ffl_world *world, uint32_t index)
{
    return (ffl__mane *)ffl__pool_at(&ffl__manes_of(world)->manes, index);
}

static inline ffl__mane_mesh *ffl__mane_mesh_at(const ffl_world *world, uint32_t index)
{
    return (ffl__mane_mesh *)ffl__pool_at(&ffl__manes_of(world)->meshes, index);
}

static inline ffl__affine ffl__affine_then(const ffl__affine *first, const ffl__affine *second)
{
    const ffl__affine both = {{ffl__apply(second->basis, first->basis[0]),
                               ffl__apply(second->basis, first->basis[1]),
                               ffl__apply(second->basis, first->basis[2])},
                              ffl__add(ffl__apply(second->basis, first->shift), second->shift)};
    return both;
}

/* Negative where the basis mirrors. */
static inline float ffl__basis_volume(const ffl__vec3 basis[3])
{
    return ffl__dot(basis[0], ffl__cross(basis[1], basis[2]));
}

#endif
