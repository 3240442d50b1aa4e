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
    bool upside_down; /* the picture is stored with its rows the other way, and engine_read turns it back */
    bool one_matrix;
    bool water; /* engine_frame draws a pane before the left fires */
    float node_size;
    float jitter[2];      /* pixels, rightwards and upwards */
    uint32_t parts_off;   /* the renderer's */
    float eye[3], aim[3]; /* nodes; with an eye at a height of 0, they face the scene */
} conventions;

/* Upright, facing the camera, and taller than the near fires. */
typedef struct pane {
    float left, right, z;
    float color[4];
    bool records; /* with ffl_record_surface, if the engine has water */
    bool writes_depth;
} pane;

typedef struct engine {
    conventions uses;
    ffl_world *world;
    context gl;
    GLuint program, water_program, vertex_array;
    float clip_from_node[16];
    ffl_renderer *renderer;
    ffl_view view;
} engine;

/* Art flames, a campfire, a burning entity and a mane. */
ffl_world *scene_world(void);
/* Those and so many layers of near flame that they are drawn at half resolution. */
ffl_world *crowded_world(void);
/* False for what no host could do on this driver. */
bool driver_allows(conventions uses);
/* In a context of its own, which it leaves current. */
engine engine_start(ffl_world *world, conventions uses);
/* Takes other conventions. It keeps its context and renderer where it can, which saves compiling. */
void engine_change(engine *host, conventions uses);
/* Replaces the renderer. A zeroed get_proc_address is the driver's. */
void engine_renew(engine *host, ffl_renderer_desc desc);
/* Works the view out again from engine.uses. */
void engine_aim(engine *host);
/* Sets its conventions and the depth test, and clears the whole target to green. */
void engine_clear(const engine *host);
/* Does that, draws the opaque scene, and leaves program 0 and vertex array 0 bound. */
void engine_paint(const engine *host);
/* In whatever state is set. */
void engine_draw_pane(const engine *host, pane drawn);
void engine_blend(const engine *host, pane translucent);
const picture *engine_read(const engine *host);
/* Paints, calls ffl_draw and reads the picture. */
const picture *engine_frame(const engine *host);
void engine_stop(const engine *host);

/* Sources with no #version line. The preamble goes right after that of the fragment shader. */
GLuint build_program(const char *vertex_shader, const char *preamble, const char *fragment_shader);

/* engine_change, and one frame. */
const picture *picture_with(engine *host, conventions uses);
/* A whole life: start, one frame, stop. */
const picture *picture_from(ffl_world *world, conventions uses);
/* Pixels with a channel that differs by more than the slack, which grows with values above 1. */
int pixels_apart(const picture *a, const picture *b, double slack);
#define assert_same_picture(a, b, slack) check_same_picture((a), (b), (slack), __FILE__, __LINE__)
void check_same_picture(const picture *a, const picture *b, double slack, const char *file, int line);

/* The slack between two atlases that hold a sheet in different places: a texture filter's weights have 8
   bits, so rounding can move one a step, between texels whose light differs by several times white. */
#define REPACKED 0.03

/* For parts_off, where other parts would only take time to compile. */
#define ART_FLAME_ALONE ((1023U | FFL_PART_BLAZE) & ~(uint32_t)FFL_PART_FLAME)

/* A teardown: free_pictures, and no complaint is left for the next test. */
int engine_end_test(void **state);
#define ENGINE_TEST(name) cmocka_unit_test_teardown(name, engine_end_test)

#endif
