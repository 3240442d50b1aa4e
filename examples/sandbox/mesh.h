/* Triangles for the blocks, the figures and the screen. No OpenGL. */
#ifndef SANDBOX_MESH_H
#define SANDBOX_MESH_H

#include "sandbox/game.h"

/* As in shaders/surface.glsl. */
typedef enum finish {
    FINISH_BLOCK, /* chars and glows with its node */
    FINISH_PLANT, /* that too, and sways */
    FINISH_PLAIN,
    FINISH_WATER,
    FINISH_GLASS
} finish;

typedef struct vertex {
    float position[3];
    float uv[2];
    uint8_t color[4]; /* sRGB; the fourth is the share of the sky that it sees, or on the screen its alpha */
    uint8_t tile, finish, unused[2];
} vertex;

/* Three vertices a triangle. */
typedef struct mesh {
    archive vertices;
} mesh;

static inline int mesh_count(const mesh *triangles)
{
    return (int)(triangles->vertices.size / sizeof(vertex));
}

/* mesher.c. Corners in the order top left, top right, bottom left, bottom right. */
void mesh_add_quad(mesh *triangles, const vertex corners[4]);
/* A face of the cube from -0.5 to 0.5, with the rest of each vertex from `style`. */
void cube_face(int face, vertex style, vertex corners[4]);
void mesh_add_prop(mesh *triangles, const prop *item, const float matrix[16], uint8_t sky);
/* From the column's lowest corner. It only reads the game, so workers can run it. */
void mesh_column(const game *play, const column *part, mesh *opaque, mesh *clear);

/* figures.c, from `origin` */
void mesh_animals(const game *play, const double origin[3], mesh *triangles);
void mesh_splash(const game *play, const double origin[3], mesh *triangles);
void mesh_hand(const game *play, mesh *triangles);

/* hud.c, in pixels from the top left */
void mesh_hud(const game *play, const char *notice, int width, int height, mesh *triangles);

#endif
