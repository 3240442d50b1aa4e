/* ---- Meshes and placed fires ---- */
#ifndef FFL_FIRES_API_H
#define FFL_FIRES_API_H

#include "fires/material_api.h"

/* A corner of a flame's triangle. */
typedef struct ffl_vertex {
    float position[3]; /* nodes from the fire's position */
    float uv[2];       /* 0 to 1 over one frame, from its top left; the frame repeats beyond */
} ffl_vertex;

/* The host's own triangles, as a flame's shape. */
typedef struct ffl_mesh_desc {
    const ffl_vertex *vertices; /* the corners */
    int32_t vertex_count;       /* of `vertices` */
    const uint32_t *indices;    /* three a triangle; NULL = the vertices in order */
    int32_t index_count;        /* of `indices` */
    bool one_sided;             /* triangle a, b, c shows only on the side that (b - a) x (c - a) points to */
} ffl_mesh_desc;

/* Copies triangles for fires to use. Those that show none of a material's art cost nothing to draw. Equal
   meshes have a handle each, and share their memory. */
FFL_API ffl_result ffl_mesh_create(ffl_world *world, const ffl_mesh_desc *desc, ffl_mesh *out);
/* Frees it. Gives FFL_ERROR_IN_USE while fires have it. */
FFL_API ffl_result ffl_mesh_destroy(ffl_world *world, ffl_mesh mesh);

/* Makes a group, for fires that end together. */
FFL_API ffl_result ffl_group_create(ffl_world *world, ffl_group *out);
/* Ends the group, and removes its fires. */
FFL_API ffl_result ffl_group_destroy(ffl_world *world, ffl_group group);

/* What a flame's art is drawn on. Most are Luanti's drawtypes. */
typedef enum FFL__32_BITS ffl_shape_type {
    FFL_SHAPE_FIRELIKE = 0,
    FFL_SHAPE_PLANTLIKE = 1,
    FFL_SHAPE_MESH = 2,
    FFL_SHAPE_SPRITE = 3,           /* upright in the plane z = 0, centred, and not turned to the camera */
    FFL_SHAPE_CUBE = 4,             /* faces of the node's cube, seen from outside and always sheltered */
    FFL_SHAPE_NODEBOX = 5,          /* the same for boxes: each shows the part of the tile that it covers */
    FFL_SHAPE_TORCHLIKE = 6,        /* one quad: on the floor, unless it is wallmounted */
    FFL_SHAPE_SIGNLIKE = 7,         /* the same, but lying flat, and always sheltered */
    FFL_SHAPE_PLANTLIKE_ROOTED = 8, /* the plant that grows out of the block at the fire's position */
    FFL__WIDEN(ffl_shape_type)
} ffl_shape_type;

/* In Luanti a neighbour counts unless it is air, unloaded, or the same node type as the fire. */
enum {
    FFL_NEIGHBOUR_BELOW = 1,
    FFL_NEIGHBOUR_ABOVE = 2,
    FFL_NEIGHBOUR_POSITIVE_Z = 4,
    FFL_NEIGHBOUR_NEGATIVE_X = 8,
    FFL_NEIGHBOUR_NEGATIVE_Z = 16,
    FFL_NEIGHBOUR_POSITIVE_X = 32
};

/* What a node's param2 means, as in Luanti. */
typedef enum FFL__32_BITS ffl_paramtype2 {
    FFL_PARAMTYPE2_NONE = 0,
    FFL_PARAMTYPE2_MESHOPTIONS = 1,
    FFL_PARAMTYPE2_DEGROTATE = 2,
    FFL_PARAMTYPE2_LEVELED = 3,
    FFL_PARAMTYPE2_WALLMOUNTED = 4,
    FFL_PARAMTYPE2_FACEDIR = 5,
    FFL_PARAMTYPE2_4DIR = 6,
    FFL__WIDEN(ffl_paramtype2)
} ffl_paramtype2;

/* The turn that Luanti gives a mesh node, as a fire's transform; none for a type that does not turn one.
   Colour bits are ignored. For colordegrotate, pass 10 * (param2 % 32 % 24) as degrotate. */
FFL_API void ffl_param2_transform(ffl_paramtype2 type, uint8_t param2, float out[16]);

/* The sides that a sprite shows from. */
typedef enum FFL__32_BITS ffl_sides {
    FFL_SIDES_BOTH = 0,
    FFL_SIDES_FRONT = 1, /* seen from +z */
    FFL_SIDES_BACK = 2,
    FFL__WIDEN(ffl_sides)
} ffl_sides;

/* Two corners, 0 to 1 over the whole image from its top left. */
typedef struct ffl_cell_rect {
    float min_u, min_v, max_u, max_v; /* the top left corner, then the bottom right */
} ffl_cell_rect;

/* Zeroed, it is a fire on the floor. Each type reads only its own fields. */
typedef struct ffl_shape {
    ffl_shape_type type;       /* which of the fields below are read */
    float visual_scale;        /* all but sprite and cube; 0 = 1 */
    uint32_t neighbours;       /* firelike: FFL_NEIGHBOUR_ bits */
    ffl_paramtype2 paramtype2; /* all but firelike, mesh and sprite: what param2 means */
    uint8_t param2;            /* turns or varies it, as paramtype2 says */
    float width, height;       /* sprite: nodes; 0 = 1 */
    ffl_sides sides;           /* sprite: place two for different art on the back */
    ffl_cell_rect cell;        /* sprite: the material's frame to show; zeroed = follow the clock */
    ffl_mesh mesh;             /* mesh: its triangles */
    bool sheltered;            /* wind does not lean it, as on a furnace's face */
    uint32_t faces;            /* cube, nodebox: FFL_FACE_ bits of the unturned node; 0 = all six */
    const float *boxes; /* nodebox: x, y, z of two opposite corners of each, from the node's centre; copied */
    int32_t box_count;  /* of `boxes`, which has six floats for each */
    bool tileable_vertical; /* leveled plants: the art repeats; without it, its last row is stretched */
    bool backface_culling;  /* firelike and plants: a quad shows only from where its art is not mirrored */
} ffl_shape;

/* A fire to place. */
typedef struct ffl_fire_desc {
    ffl_material material;  /* its art */
    ffl_shape shape;        /* zeroed = a fire on the floor */
    double position[3];     /* in the world, in nodes */
    const float *transform; /* 16 floats, column major, affine, about the position; NULL = none */
    float tint[3];          /* linear, unless the world has srgb_colors; zeroed = white */
    uint32_t phase;         /* of the flicker; 0 = that of the node it is first placed in */
    ffl_group group;        /* zeroed = none */
    float intensity;        /* up to 1: the flame's area, and its light; 0 = 1 */
    /* Firelike: where it touches another that joins, it gives up the engine's frame and shape, and they burn
       as one blaze. */
    bool joins;
} ffl_fire_desc;

/* Places a fire, which stays until it is removed. out may be NULL. */
FFL_API ffl_result ffl_fire_place(ffl_world *world, const ffl_fire_desc *desc, ffl_fire *out);
/* Changes anything about a fire. It keeps its phase, intensity and group where those are zeroed. */
FFL_API ffl_result ffl_fire_update(ffl_world *world, ffl_fire fire, const ffl_fire_desc *desc);
/* Moves a fire to a position in nodes. A NULL transform keeps the one it has. */
FFL_API ffl_result ffl_fire_move(ffl_world *world, ffl_fire fire, const double position[3],
                                 const float *transform);
/* 0 to 1: the share of the full flame's area, and of its light. */
FFL_API ffl_result ffl_fire_set_intensity(ffl_world *world, ffl_fire fire, float intensity);
/* A view draws only the fires of its own layer, which starts as 0. Lights ignore layers. */
FFL_API ffl_result ffl_fire_set_layer(ffl_world *world, ffl_fire fire, uint8_t layer);
/* Ends a fire at once. Its handle is then stale. */
FFL_API ffl_result ffl_fire_remove(ffl_world *world, ffl_fire fire);
/* The fire nearest to a position, within half a node on each axis. Zeroed if there is none. */
FFL_API ffl_fire ffl_fire_at(const ffl_world *world, const double position[3]);

#endif
