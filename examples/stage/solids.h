/* What a host engine draws itself: blocks, the other parts of flame nodes, and water. */
#ifndef STAGE_SOLIDS_H
#define STAGE_SOLIDS_H

#include "common/gpu.h"
#include "pack/model.h"

typedef struct solid_vertex {
    float position[3], uv[2];
    float tint[4], normal[3];
    float glow[3];
    float shade; /* the share of the daylight that it lacks */
} solid_vertex;

/* Everything with one texture. */
typedef struct solid_batch {
    const char *name;
    bitmap image;
    ffl_layout layout;
    bool translucent;
    bool see_through; /* by its style, whatever its texture */
    solid_vertex *vertices;
    size_t count, capacity;
    bool changed;   /* since the last upload */
    GLuint texture; /* a layer a frame */
    GLuint buffer, vertex_array;
} solid_batch;

typedef struct solids {
    solid_batch *batches;
    size_t batch_count;
} solids;

/* Zeroed, it changes nothing. */
typedef struct solid_style {
    const float *transform; /* 16 floats, column major; the texture moves with the solid */
    const float *tint;      /* linear red, green and blue */
    const float *glow;      /* light of its own, which the texture multiplies as it does any light */
    float transparency;     /* 0 to 1; above 0 it is drawn with the water */
} solid_style;

enum {
    ALL_FACES = 63,
    TOP_FACE_ONLY = 1 << FACE_TOP
};

/* Batches are named by their texture, and good until the next is added. */
solid_batch *solids_find(solids *all, const char *name);
/* Keeps `name`. */
solid_batch *solids_add_batch(solids *all, const char *name, const bitmap *image, const ffl_layout *layout);
void solid_batch_add(solid_batch *batch, const model_part *part, const float position[3], float scale,
                     const float tint[3]);

/* With one of the built-in textures. A box is low x, y, z, high x, y, z. `faces` has a bit for each
   FACE_ value. `style` may be NULL. */
void solids_add_box(solids *all, const char *texture, const float box[6], unsigned faces,
                    const solid_style *style);
/* Any triangles, likewise. */
void solids_add_part(solids *all, const char *texture, const model_part *part, const solid_style *style);
/* Keeps the batches and their textures. */
void solids_clear(solids *all);
/* Sends the batches that have changed. */
void solids_upload(solids *all);
/* Ends their OpenGL objects. The next upload makes new ones. */
void solids_unload(solids *all);
/* With shaders/solid.vert and solid.frag current. */
void solids_draw(const solids *all, bool translucent, double time);
void solids_free(solids *all);

#endif
