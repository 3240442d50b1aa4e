/* Meshes for the manes' tests. */
#ifndef TESTS_MANE_SHAPES_H
#define TESTS_MANE_SHAPES_H

#include "mane/mane_api.h"
#include "support/fixtures.h"

#define MOB_BOX                                                                                              \
    {                                                                                                        \
        -0.3f, -0.9f, -0.3f, 0.3f, 0.9f, 0.3f                                                                \
    }
#define GENERATED ((ffl_image){0})
#define SHIFTED(x, y, z)                                                                                     \
    {                                                                                                        \
        1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, (x), (y), (z), 1                                                 \
    }

static const ffl_ramp red_ramp = {.core = {1, 0, 0}, .tip = {0.5f, 0, 0}};
static const ffl_ramp blue_ramp = {.core = {0, 0, 1}, .tip = {0, 0, 0.5f}};

static inline ffl_image flat_image(uint32_t color)
{
    const canvas art = canvas_new(4, 4);
    canvas_fill(art, 0, 0, 4, 4, color);
    return art_desc(art, STILL).image;
}

/* In the plane z = 0. Bone 0 moves its foot, and bone 1 its top. */
static inline ffl_mane_mesh rectangle_mesh(ffl_world *world, float half_width, float half_height,
                                           ffl_image texture)
{
    const ffl_mane_vertex corners[4] = {{{-half_width, -half_height, 0}, {0, 1}, {0}, {1}},
                                        {{half_width, -half_height, 0}, {1, 1}, {0}, {1}},
                                        {{half_width, half_height, 0}, {1, 0}, {1}, {2}},
                                        {{-half_width, half_height, 0}, {0, 0}, {1}, {2}}};
    ffl_mane_mesh mesh;
    assert_ok(ffl_mane_mesh_create(
        world, &(ffl_mane_mesh_desc){corners, 4, (uint32_t[6]){0, 1, 2, 0, 2, 3}, 6, texture}, &mesh));
    return mesh;
}

/* With its corners this far from the centre. */
static inline ffl_mane_mesh octahedron_mesh(ffl_world *world, float radius, bool inside_out,
                                            ffl_image texture)
{
    ffl_mane_vertex corners[24] = {0};
    for (int face = 0; face < 8; face++) {
        const bool reversed = ((face ^ face >> 1 ^ face >> 2) & 1) != inside_out;
        for (int axis = 0; axis < 3; axis++) {
            ffl_mane_vertex *corner = &corners[3 * face + (reversed ? 2 - axis : axis)];
            corner->position[axis] = face >> axis & 1 ? -radius : radius;
            corner->uv[0] = corner->position[0] + 0.3f * corner->position[2];
            corner->uv[1] = 0.5f - 0.5f * corner->position[1] / radius;
        }
    }
    ffl_mane_mesh mesh;
    assert_ok(ffl_mane_mesh_create(world, &(ffl_mane_mesh_desc){corners, 24, NULL, 0, texture}, &mesh));
    return mesh;
}

/* One strip, a node square, in a volume that reaches far beyond it. */
static inline ffl_mane_desc simple_mane(ffl_world *world, ffl_image strip_texture)
{
    return (ffl_mane_desc){
        .look = {.smooth = true},
        .parts = {[FFL_MANE_STRIPS] = {.mesh = rectangle_mesh(world, 0.5f, 0.5f, strip_texture)},
                  [FFL_MANE_VOLUME] = {.mesh = octahedron_mesh(world, 3, false, GENERATED)}},
        .phase = 1};
}

static inline ffl_fire mane_new(ffl_world *world, ffl_mane_desc desc)
{
    ffl_fire fire;
    assert_ok(ffl_mane_place(world, &desc, &fire));
    return fire;
}

static inline ffl_fire ignite(ffl_world *world, ffl_entity_desc desc)
{
    ffl_fire fire;
    assert_ok(ffl_entity_ignite(world, &desc, &fire));
    return fire;
}

#endif
