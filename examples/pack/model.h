#ifndef PACK_MODEL_H
#define PACK_MODEL_H

#include "pack/pack.h"

/* Triangles, three vertices each, that face along (b - a) x (c - a). */
typedef struct model_part {
    ffl_vertex *vertices;
    size_t count;
} model_part;

enum {
    ROOTED_PLANT = FFL_MAX_TILES, /* the part after a plantlike_rooted node's six faces */
    MODEL_PARTS
};

/* A node's shape in Luanti's axes, with a part for each tile. */
typedef struct model {
    model_part parts[MODEL_PARTS];
} model;

enum {
    FACE_TOP,
    FACE_BOTTOM,
    FACE_POSITIVE_X,
    FACE_NEGATIVE_X,
    FACE_POSITIVE_Z,
    FACE_NEGATIVE_Z
};

void model_free(model *shape);
void part_add_vertex(model_part *part, ffl_vertex vertex);
/* Corners in the order top left, top right, bottom left, bottom right. */
void part_add_quad(model_part *part, const ffl_vertex corners[4]);
/* One face of a box (low x, y, z, high x, y, z), textured as a node box is: by position. */
void part_add_box_face(model_part *part, const float box[6], int face);
void part_add_box(model_part *part, const float box[6]);

#endif
