/* What the light pool's tests share. */
#ifndef TESTS_LIGHTS_SCATTER_H
#define TESTS_LIGHTS_SCATTER_H

#include "lights/lights_api.h"
#include "support/fixtures.h"

#define FRAME (1.0 / 60)

static inline ffl_light_pool *pool_new(ffl_world *world, ffl_light_pool_desc desc)
{
    ffl_light_pool *pool = NULL;
    assert_ok(ffl_light_pool_create(world, &desc, &pool));
    return pool;
}

/* Steady light, in the world's own coordinates. */
static inline ffl_lights seen_from(ffl_light_pool *pool, double time, double x, double z)
{
    ffl_lights lights;
    const double viewer[3] = {x, 1, z};
    assert_ok(ffl_light_pool_update(
        pool, &(ffl_light_frame){.time = time, .viewers = viewer, .viewer_count = 1, .steady = true},
        &lights));
    return lights;
}

static inline double total_red(ffl_lights lights)
{
    double sum = 0;
    for (int i = 0; i < lights.count; i++)
        sum += lights.items[i].color[0];
    return sum;
}

static inline ffl_fire_light light_of(const ffl_world *world, ffl_fire fire, double time)
{
    ffl_fire_light light;
    assert_ok(ffl_fire_get_light(world, fire, time, &light));
    return light;
}

static inline double candela_of(const ffl_world *world, ffl_fire fire)
{
    return light_of(world, fire, 0).mean_lumens / 12.566370614;
}

/* 0 to 1. */
static inline double next_random(uint32_t *seed)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (*seed >> 8) / 16777216.0;
}

#endif
