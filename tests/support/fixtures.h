/* Made-up art and worlds for the tests. */
#ifndef TESTS_FIXTURES_H
#define TESTS_FIXTURES_H

#include "fires/fires_api.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define assert_between(value, low, high) check_between((value), (low), (high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, slack) assert_between(value, (expected) - (slack), (expected) + (slack))
#define assert_ok(call) check_result((call), FFL_OK, "", __FILE__, __LINE__)
/* The call fails with that result, and the logged cause holds those words. */
#define assert_refused(call, result, words) check_result((call), (result), (words), __FILE__, __LINE__)
void check_between(double value, double low, double high, const char *what, const char *file, int line);
void check_result(ffl_result result, ffl_result expected, const char *words, const char *file, int line);

/* Colours are 0xRRGGBBAA. */
enum {
    CLEAR = 0
};
#define DARK_RED 0x902010FFU
#define ORANGE 0xF07018FFU
#define YELLOW 0xFFD850FFU
#define GREY 0xA0A0A0FFU

typedef struct canvas {
    uint8_t *pixels;
    int width, height;
} canvas;

/* Freed by free_fixtures. */
canvas canvas_new(int width, int height);
void canvas_fill(canvas art, int x, int y, int width, int height, uint32_t color);
/* A stepped flame, red outside and yellow within, the same shape at any multiple of 16. */
void canvas_flame(canvas art, int x, int y, int size);
/* A copy with red and blue exchanged. */
canvas canvas_swapped(canvas art);
ffl_material_desc art_desc(canvas art, ffl_animation animation);
double linear_of(int srgb_byte);

/* Hooks that keep the last message for assert_refused, and count allocations. */
ffl_hooks test_hooks(void);
typedef struct allocation_counts {
    long made, live;
    long fail_at; /* the number of the one to refuse, from 1; 0 = none */
    size_t bytes; /* of all that were made */
} allocation_counts;
extern allocation_counts allocations;
/* Keeps in `held` the bytes that it has given and not had back. */
ffl_allocator weighing_allocator(size_t *held);

/* Freed by free_fixtures. */
ffl_world *world_new(void);
ffl_material material_new(ffl_world *world, canvas art, ffl_animation animation);
ffl_material flame_material(ffl_world *world);
/* The same flame, but for a speck that keeps it from sharing its art with one of another number, to 255. */
ffl_material numbered_material(ffl_world *world, int number);
/* A square of side 1 in the plane z = 0, with u growing along x. */
ffl_shape quad_shape(ffl_world *world);
ffl_fire place(ffl_world *world, ffl_material material, ffl_shape shape, double x, double y, double z);

/* A teardown. Fails the test if the library leaked. */
int free_fixtures(void **state);
#define TEST(name) cmocka_unit_test_teardown(name, free_fixtures)

#define STILL ((ffl_animation){0})
#define ON_FLOOR ((ffl_shape){0})

#endif
