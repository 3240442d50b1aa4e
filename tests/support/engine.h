/* An engine with conventions of its own, which draws one scene: near fires among two posts, a striped wall
 * behind them, and far fires above it.
 */
#ifndef TESTS_ENGINE_H
#define TESTS_ENGINE_H

#include "support/context.h"

/* Zeroed, they are the plainest. */
typedef struct conventions {
    context_kind context;
    target_desc target;
    ffl_encoding encoding;
    uint8_t lent_stencil_bits;
    bool depth_from_zero, reversed_depth, infinite_far;
    bool orthographic, top_down, left_handed;
    bool one_matrix;
    bool water; /* engine_frame draws a pane before the left fires, which writes depth */
    float node_size;
    float jitter[2]; /* pixels, rightwards and upwards */
} conventions;

typedef struct engine {
    conventions uses;
    context gl;
    GLuint program, water_program, vertex_array;
    float clip_from_node[16];
    ffl_renderer *renderer;
    ffl_view view;
} engine;

/* Art flames, a campfire and a burning entity. */
ffl_world *scene_world(void);
/* Those and so many layers of near flame that they are drawn at half resolution. */
ffl_world *crowded_world(void);
/* In a context of its own, which it leaves current. */
engine engine_start(ffl_world *world, conventions uses);
/* Works the view out again from engine.uses. */
void engine_aim(engine *host);
/* Clears the whole target, draws the opaque scene, and leaves program 0 and vertex array 0 bound. */
void engine_paint(const engine *host);
/* Paints, calls ffl_draw and reads the picture. */
const picture *engine_frame(const engine *host);
void engine_stop(const engine *host);

/* A whole life: start, one frame, stop. */
const picture *picture_from(ffl_world *world, conventions uses);
/* Pixels with a channel that differs by more than the slack, which grows with values above 1. */
int pixels_apart(const picture *a, const picture *b, double slack);
#define assert_same_picture(a, b, slack) assert_between(pixels_apart(a, b, slack), 0, 0)

#define ENGINE_TEST(name) cmocka_unit_test_teardown(name, free_pictures)

#endif
