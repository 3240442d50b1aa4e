/* A host in miniature: a target, a world, a renderer and a view. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "render/render_api.h"
#include "support/fixtures.h"

#include <glad/gl.h>

enum {
    SIDE = 256,
    PIXELS = SIDE * SIDE
};

/* Top row first. */
typedef struct picture {
    float at[SIDE][SIDE][4];
} picture;

typedef struct test_rig {
    ffl_world *world;
    ffl_renderer *renderer;
    ffl_view view;
    GLuint target;
    void *display; /* EGL's */
} test_rig;
extern test_rig rig;

/* How often the library has called these, in this test. */
typedef struct gl_call_counts {
    long draws, blits, buffer_bytes, texture_uploads;
} gl_call_counts;
extern gl_call_counts gl_calls;

ffl_gl_function rig_get_proc_address(const char *name);
/* Each test starts on a black RGBA32F target with depth and stencil, with look_flat. */
void rig_target(GLenum color_format, GLenum depth_format, int samples);
/* Orthographic, down -z, two nodes across: a 16-texel frame on a unit quad has 8 pixels a texel and
   starts at pixel 64, 64. */
void look_flat(void);
/* 70 degrees, towards a point. */
void look_at(float eye_x, float eye_y, float eye_z, float x, float y, float z);

/* Colour, far depth and zero stencil. */
void paint_clear(float red, float green, float blue);
/* Fine stripes on a ramp of brightness, at far depth: any bend shows. */
void paint_pattern(void);
/* An opaque rectangle at a world z, for a camera that looks down -z. */
void paint_solid(int x, int y, int width, int height, float z, const float color[3]);

/* Pictures last until the test ends. */
picture *picture_new(void);
const picture *read_target(void);
void free_last_picture(void);
/* From the bound read framebuffer. */
const picture *read_pixels(int left, int bottom);
/* Calls ffl_draw, requires success and no OpenGL error, and reads the target. */
const picture *draw_over(void);
const picture *draw_on_black(void);

double light_in(const picture *shot, int x, int y, int width, int height, int channel);
double total_light(const picture *shot);
double largest_difference_in(const picture *a, const picture *b, int x, int y, int width, int height);
double largest_difference(const picture *a, const picture *b);

int rig_open(void **state);
int rig_close(void **state);
int rig_start_test(void **state);
int rig_end_test(void **state);
/* A teardown, which ends with free_fixtures. */
int free_pictures(void **state);
#define GL_TEST(name) cmocka_unit_test_setup_teardown(name, rig_start_test, rig_end_test)

#define FLAME_ALONE (FFL_PART_HALO | FFL_PART_SHIMMER | FFL_PART_FLICKER)
#define HALO_ALONE (FFL_PART_FLAME | FFL_PART_SHIMMER | FFL_PART_FLICKER)
#define SHIMMER_ALONE (FFL_PART_FLAME | FFL_PART_HALO)

#endif
