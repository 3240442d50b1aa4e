/* Every model of Minetest Game, read where it is installed. MINETEST_GAME names another folder. */
#include "common/report.h"
#include "pack/mesh_file.h"

#include <glob.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct measures {
    const char *file;
    size_t triangles[FFL_MAX_TILES];
    double low[3], high[3];
    double moments[3]; /* (position + 1) * (u + 2v), summed over the corners: a mirror changes it */
    double volume;     /* signed, so that it tells which way the faces look */
} measures;

/* As Luanti 5.18's own loaders read the files of Minetest Game 5.6.1, in nodes. */
static const measures known[] = {
    {"boats_boat.obj",
     {156},
     {-6.871, -4.601, -14.295},
     {7.786, 3.746, 8.794},
     {1046.83, 254.58, -1989.42},
     975.7870},
    {"chest_open.obj",
     {2, 2, 8, 4, 4, 4},
     {-0.500, -0.500, -0.500},
     {0.500, 1.116, 0.721},
     {108.00, 110.35, 102.91},
     1.0000},
    {"torch_ceiling.obj",
     {16},
     {-0.354, -0.560, -0.344},
     {0.354, 0.040, 0.364},
     {78.18, 53.81, 71.37},
     -0.0022},
    {"torch_floor.obj",
     {16},
     {-0.354, -0.500, -0.354},
     {0.354, 0.500, 0.354},
     {86.87, 58.83, 87.72},
     -0.0023},
    {"torch_wall.obj",
     {20},
     {-0.354, -0.837, -0.609},
     {0.354, 0.094, 0.460},
     {102.57, 54.77, 80.70},
     -0.0151},
    {"doors_fencegate_closed.obj",
     {40},
     {-0.625, -0.500, -0.125},
     {0.625, 0.500, 0.125},
     {167.76, 170.39, 172.30},
     0.1411},
    {"doors_fencegate_open.obj",
     {42},
     {-0.625, -0.500, -0.872},
     {0.625, 0.500, 0.125},
     {138.51, 178.87, 141.67},
     0.1489},
    {"carts_cart.b3d", {28}, {-0.500, -0.500, -0.500}, {0.500, 0.500, 0.500}, {96.54, 83.30, 81.78}, 0.3023},
    {"door_a.b3d", {12}, {-0.499, -0.499, -0.499}, {0.499, 1.499, -0.375}, {63.63, 76.39, 35.73}, 0.2473},
    {"door_b.b3d", {12}, {-0.499, -0.499, -0.499}, {0.499, 1.499, -0.375}, {63.32, 76.39, 35.74}, 0.2473},
    {"character.b3d", {84}, {-0.420, 0, -0.230}, {0.420, 1.700, 0.230}, {417.98, 765.86, 420.62}, 0.3381},
};

static double volume_under(const ffl_vertex corners[3])
{
    double sum = 0;
    for (int x = 0; x < 3; x++) {
        const int y = (x + 1) % 3;
        const int z = (x + 2) % 3;
        sum += (double)(corners[0].position[x] * (corners[1].position[y] * corners[2].position[z] -
                                                  corners[1].position[z] * corners[2].position[y]));
    }
    return sum / 6;
}

static measures measure(const model *shape)
{
    measures found = {.low = {HUGE_VAL, HUGE_VAL, HUGE_VAL}, .high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    for (int tile = 0; tile < FFL_MAX_TILES; tile++) {
        const model_part *part = &shape->parts[tile];
        found.triangles[tile] = part->count / 3;
        for (size_t i = 0; i < part->count; i++) {
            const ffl_vertex *corner = &part->vertices[i];
            found.volume += i % 3 ? 0 : volume_under(corner);
            for (int axis = 0; axis < 3; axis++) {
                const double at = (double)corner->position[axis];
                found.low[axis] = fmin(found.low[axis], at);
                found.high[axis] = fmax(found.high[axis], at);
                found.moments[axis] += (at + 1) * (double)(corner->uv[0] + 2 * corner->uv[1]);
            }
        }
    }
    return found;
}

static void assert_agrees(const measures *found, const measures *expected)
{
    print_message("%s\n", expected->file);
    assert_memory_equal(found->triangles, expected->triangles, sizeof found->triangles);
    for (int axis = 0; axis < 3; axis++) {
        assert_float_equal(found->low[axis], expected->low[axis], 0.001);
        assert_float_equal(found->high[axis], expected->high[axis], 0.001);
        assert_float_equal(found->moments[axis], expected->moments[axis], 0.01);
    }
    assert_float_equal(found->volume, expected->volume, 0.001);
}

static void every_model_loads_as_in_the_engine(void **state)
{
    (void)state;
    const char *game = getenv("MINETEST_GAME");
    char pattern[PACK_PATH_SIZE];
    (void)snprintf(pattern, sizeof pattern, "%s/mods/*/models/*.{obj,b3d,x,gltf,glb}",
                   game ? game : "/usr/share/games/minetest/games/minetest_game");
    glob_t files;
    if (glob(pattern, GLOB_BRACE, NULL, &files) != 0)
        skip();
    size_t compared = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        model shape;
        const char *fault = mesh_file_load(files.gl_pathv[i], &shape);
        assert_string_equal(fault ? fault : "", "");
        const measures found = measure(&shape);
        for (const measures *row = known; row < known + COUNT_OF(known); row++) {
            if (strcmp(strrchr(files.gl_pathv[i], '/') + 1, row->file) == 0) {
                assert_agrees(&found, row);
                compared++;
            }
        }
        model_free(&shape);
    }
    assert_int_equal(compared, COUNT_OF(known));
    globfree(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_model_loads_as_in_the_engine)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
