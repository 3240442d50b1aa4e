/* The loaded columns on the GPU: their meshes, and one 3D texture of their nodes that wraps as they do. */
#ifndef SANDBOX_COLUMNS_H
#define SANDBOX_COLUMNS_H

#include "common/gpu.h"
#include "sandbox/mesh.h"
#include "sandbox/sky.h"

typedef struct column_mesh {
    GLuint buffer;
    int opaque_count, clear_count; /* vertices, in that order */
} column_mesh;

typedef struct columns {
    GLuint nodes;
    column_mesh meshes[RING * RING];
    int in_sight[RING * RING]; /* slots, from near to far */
    int sight_count;
} columns;

void columns_open(columns *drawn);
void columns_close(columns *drawn);
/* Finds those in sight, and brings them up to date. */
void columns_update(columns *drawn, game *play, const scene *seen);
/* With the current program and vertex array. */
void columns_draw(const columns *drawn, const game *play, bool clear);

#endif
