/* ---- Burning entities and manes ----
   An entity wears tongues of flame. A mane's strips are drawn into the stencil as a silhouette, and its
   volume is coloured where that is set. Either is an ffl_fire: move, snuff and remove it like any other. */
#ifndef FFL_MANE_API_H
#define FFL_MANE_API_H

#include "fires/fires_api.h"

#define FFL_MAX_BONES 256

/* Zeroed, it is an orange fire in pixel art. */
typedef struct ffl_mane_look {
    ffl_material material; /* it gives the colours */
    ffl_ramp ramp;         /* with no material; only core and tip are read */
    float texels_per_node; /* 0 = the width of the material's frame, within 16 to 64 */
    bool smooth;           /* no texels at all */
    float speed;           /* of the scrolling, up to 16; 0 = 1 */
} ffl_mane_look;

/* A burning entity to place in a world. A game takes an ffl_entity instead. */
typedef struct ffl_entity_desc {
    ffl_mane_look look;     /* zeroed = an orange fire in pixel art */
    float box[6];           /* low x, y, z, high x, y, z, from the position: the collision box will do */
    bool capsule;           /* the shape is the capsule that fits the box, along its longest side */
    double position[3];     /* in the world, in nodes */
    const float *transform; /* 16 floats, as in ffl_fire_desc; NULL = none */
    float tint[3];          /* zeroed = white */
    uint32_t phase;         /* of the flicker; 0 = that of the node it is first placed in */
    ffl_group group;        /* zeroed = none */
} ffl_entity_desc;

/* Sets a box or capsule alight. Follow the entity with ffl_fire_move. out may be NULL. */
FFL_API ffl_result ffl_entity_ignite(ffl_world *world, const ffl_entity_desc *desc, ffl_fire *out);

/* In the order that they are drawn. */
typedef enum FFL__32_BITS ffl_mane_part {
    FFL_MANE_STRIPS = 0, /* the silhouette */
    FFL_MANE_BODY = 1,   /* what stays in front of the fire wherever it is in sight, such as ears */
    FFL_MANE_VOLUME = 2, /* the colour: a closed surface round the strips */
    FFL__WIDEN(ffl_mane_part)
} ffl_mane_part;
#define FFL_MANE_PARTS 3

/* A handle to the triangles of one part of a mane. */
typedef struct ffl_mane_mesh {
    uint64_t id; /* 0 = none */
} ffl_mane_mesh;

/* A corner of a mane's triangle. */
typedef struct ffl_mane_vertex {
    float position[3]; /* nodes, in the rest pose */
    /* v is 1 at the flame's root and 0 at its tip. On strips, each whole step of u holds one tongue. */
    float uv[2];
    uint8_t bones[4]; /* indices into the bones of ffl_mane_pose */
    float weights[4]; /* in any proportion; zeroed = no bone moves it */
} ffl_mane_vertex;

/* The skinned triangles of one part of a mane. */
typedef struct ffl_mane_mesh_desc {
    const ffl_mane_vertex *vertices; /* the corners */
    int32_t vertex_count;            /* of `vertices` */
    const uint32_t *indices;         /* three a triangle; NULL = the vertices in order */
    int32_t index_count;             /* of `indices` */
    /* Repeats, and scrolls from root to tip. Brightness times alpha is read: strips show where that is
       over a half, and a volume is hotter where it is higher. Zeroed = a generated one. */
    ffl_image texture;
} ffl_mane_mesh_desc;

/* Copies triangles for manes to use. Keeps no pointer into desc. */
FFL_API ffl_result ffl_mane_mesh_create(ffl_world *world, const ffl_mane_mesh_desc *desc, ffl_mane_mesh *out);
/* Frees it. Gives FFL_ERROR_IN_USE while manes have it. */
FFL_API ffl_result ffl_mane_mesh_destroy(ffl_world *world, ffl_mane_mesh mesh);

/* A mesh, or the host's own drawing. The body may be neither. */
typedef struct ffl_mane_piece {
    ffl_mane_mesh mesh;     /* zeroed = none */
    const float *transform; /* 16 floats, applied to the mesh before its bones; NULL = none */
    bool host_draws;        /* ffl_draw leaves this mane's flame to ffl_mane_begin */
} ffl_mane_piece;

/* A mane to place. */
typedef struct ffl_mane_desc {
    ffl_mane_look look;                   /* zeroed = an orange fire in pixel art */
    ffl_mane_piece parts[FFL_MANE_PARTS]; /* by ffl_mane_part */
    float box[6];                         /* round the strips, if the host draws them */
    double position[3];                   /* in the world, in nodes */
    const float *transform;               /* 16 floats, as in ffl_fire_desc; NULL = none */
    float tint[3];                        /* zeroed = white */
    uint32_t phase;                       /* of the flicker; 0 = that of the node it is first placed in */
    ffl_group group;                      /* zeroed = none */
} ffl_mane_desc;

/* Places a mane, whose bones start as the identity. out may be NULL. */
FFL_API ffl_result ffl_mane_place(ffl_world *world, const ffl_mane_desc *desc, ffl_fire *out);
/* 16 floats a bone, column major and affine, from the rest pose to the fire's own space: as for a
   skinning shader. There must be one for each bone that the mane's meshes name. */
FFL_API ffl_result ffl_mane_pose(ffl_world *world, ffl_fire mane, const float *bones, int32_t bone_count);

/* The step of a mane's drawing to show alone. */
typedef enum FFL__32_BITS ffl_mane_inspection {
    FFL_INSPECT_NOTHING = 0,
    FFL_INSPECT_STRIPS = 1,  /* their outlines and pattern */
    FFL_INSPECT_STENCIL = 2, /* the silhouette, in white */
    FFL_INSPECT_VOLUME = 3,  /* uncut */
    FFL__WIDEN(ffl_mane_inspection)
} ffl_mane_inspection;

/* For fitting meshes: ffl_draw shows one step of every mane alone. Entities burn as usual. */
FFL_API ffl_result ffl_mane_inspect(ffl_world *world, ffl_mane_inspection inspection);

#endif
