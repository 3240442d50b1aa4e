#include "lights/scatter.h"

/* ffl_light_lux on the floor. tests/stage/firelight.c checks the GLSL itself. */
static double floor_lux(ffl_lights lights, double x, double z)
{
    double sum = 0;
    for (int i = 0; i < lights.count; i++) {
        const ffl_light *light = &lights.items[i];
        const double up = light->position[1] + 0.5;
        const double squared = pow(light->position[0] - x, 2) + up * up + pow(light->position[2] - z, 2);
        const double softened = squared + light->radius * light->radius;
        sum += light->color[0] * pow(fmax(1 - pow(squared / (light->range * light->range), 2), 0), 2) *
               fmin((up + light->radius) / sqrt(softened), 1) / softened;
    }
    return sum;
}

static ffl_fire fill_square(ffl_world *world, int first_x, int first_z, int side)
{
    const ffl_material art = flame_material(world);
    ffl_fire fire = {0};
    for (int z = 0; z < side; z++)
        for (int x = 0; x < side; x++)
            fire = place(world, art, ON_FLOOR, first_x + x, 0, first_z + z);
    return fire;
}

static void a_field_of_100000_fires_glows_as_a_whole(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const double one = candela_of(world, fill_square(world, -100, -37, 317));
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){.reach = 500, .merge_distance = 2});
    for (int trial = 0; trial < 3; trial++) {
        ffl_lights lights;
        for (int step = 0; step < 20; step++)
            lights = seen_from(pool, 20 * trial + step, -110 + 130 * trial, 100);
        assert_int_equal(lights.count, 16);
        assert_int_equal(lights.starved, 0);
        assert_near(total_red(lights) / one, 317 * 317, 20);
        /* Under an endless plane of such fires, the floor gets 2 pi times one's candela. An edge gets less.
         */
        for (int z = -30; z < 275; z += 10)
            for (int x = -93; x < 212; x += 10)
                assert_between(floor_lux(lights, x, z) / (6.2832 * one),
                               abs(x - 58) < 120 && abs(z - 121) < 120 ? 0.3 : 0.08, 1.3);
    }
    ffl_light_pool_destroy(pool);
}

static void total_light_holds_as_clusters_divide_and_join(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const double one = candela_of(world, fill_square(world, -20, -11, 50));
    ffl_light_pool *pool =
        pool_new(world, (ffl_light_pool_desc){.reach = 200, .merge_distance = 2, .shadows = 1});
    int changing = 0;
    double lux_before = 0;
    for (int frame = 0; frame < 1500; frame++) {
        const ffl_lights lights =
            seen_from(pool, frame * FRAME, 5 + 30 * sin(frame * 0.01), 14 + 30 * sin(frame * 0.0037));
        assert_near(total_red(lights) / one, 2500, 0.5);
        assert_between(lights.count, 8, 18);
        const double lux = floor_lux(lights, 3, 3);
        assert_near(lux / (frame ? lux_before : lux), 1, 0.05);
        lux_before = lux;
        changing += lights.count != 16;
    }
    assert_true(changing > 100);
    ffl_light_pool_destroy(pool);
}

static void fires_merge_only_when_close_and_short_of_lights(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    (void)fill_square(world, 1, 1, 3);
    const ffl_fire apart = fill_square(world, 30, 1, 1);
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){.merge_distance = 2});
    assert_int_equal(seen_from(pool, 0, 0, 0).count, 10);
    assert_ok(ffl_light_pool_configure(pool, &(ffl_light_pool_desc){.size = 1, .merge_distance = 2}));
    ffl_lights lights = seen_from(pool, 0, 0, 0);
    assert_true(lights.count == 1 && lights.starved == 1 && lights.items[0].fire_count == 9 &&
                lights.items[0].fire.id == 0);
    assert_near(lights.items[0].position[0], 2, 0.01);
    (void)seen_from(pool, 1, 30, 0);
    lights = seen_from(pool, 2, 30, 0);
    assert_true(lights.count == 1 && lights.starved == 9 && lights.items[0].fire.id == apart.id);
    ffl_light_pool_destroy(pool);
}

static void light_keeps_up_with_a_spreading_ring(void **state)
{
    (void)state;
    enum {
        SIDE = 90
    };
    static ffl_fire fires[SIDE * SIDE];
    ffl_world *world = world_new();
    const ffl_material art = flame_material(world);
    const ffl_fire sample = place(world, art, ON_FLOOR, 1000, 0, 0);
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){.reach = 200, .merge_distance = 2.5f});
    double before = 0;

    for (int frame = 0; frame < 1800; frame++) {
        int burning = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE - 40;
            const int z = i / SIDE - 37;
            const bool burns = fabs(hypot(x - 5, z - 8) + 0.8 * sin(i) - 8 - frame * FRAME) < 2;
            if (burns && !fires[i].id) {
                fires[i] = place(world, art, ON_FLOOR, x, 0, z);
            } else if (!burns && fires[i].id) {
                assert_ok(ffl_fire_remove(world, fires[i]));
                fires[i].id = 0;
            }
            burning += burns;
        }
        const double total = total_red(seen_from(pool, frame * FRAME, 0, -5)) / candela_of(world, sample);
        assert_between(total / burning, 0.85, 1.1);
        assert_near(total / (frame ? before : total), 1, 0.015);
        before = total;
    }

    ffl_light_pool_destroy(pool);
}

/* Fires come, go and move at random; once they stop, the pool must end up with every light that it can use.
 */
static void churn_keeps_the_budget_settles_and_repeats_exactly(void **state)
{
    (void)state;
    enum {
        COUNT = 300
    };
    ffl_world *world = world_new();
    const ffl_material art = flame_material(world);
    const ffl_light_pool_desc desc = {
        .size = 7, .reserve = 1, .shadows = 2, .merge_distance = 1.5f, .reach = 25};
    ffl_light_pool *pools[2] = {pool_new(world, desc), pool_new(world, desc)};
    ffl_fire fires[COUNT] = {{0}};
    uint32_t seed = 7;
    double x = 0;
    for (int frame = 0; frame < 6000; frame++) {
        for (int change = 0; frame % 300 < 150 && change < 3; change++) {
            ffl_fire *fire = &fires[(int)(COUNT * next_random(&seed))];
            if (fire->id)
                assert_ok(ffl_fire_remove(world, *fire));
            const double spread = 4 + frame % 1700 * 0.03;
            const double across = spread * (next_random(&seed) - 0.4);
            *fire = place(world, art, ON_FLOOR, across, -change, spread * (next_random(&seed) - 0.3));
            x = 15 * sin(frame * 0.02);
        }
        const ffl_lights lights = seen_from(pools[0], frame / 30.0, x, 0);
        const ffl_lights twin = seen_from(pools[1], frame / 30.0, x, 0);
        assert_int_equal(twin.count, lights.count);
        assert_memory_equal(twin.items, lights.items, (size_t)lights.count * sizeof(ffl_light));
        int held = 0;
        int settled = 0;
        for (int i = 0; i < lights.count; i++) {
            held += !lights.items[i].leaving;
            settled += lights.items[i].fade == 1 && !lights.items[i].leaving;
        }
        assert_true(held <= 7 && lights.count <= 8);
        if (frame % 300 == 299)
            assert_true(settled == 7 && lights.count == 7);
    }
    ffl_light_pool_destroy(pools[0]);
    ffl_light_pool_destroy(pools[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_field_of_100000_fires_glows_as_a_whole),
        TEST(total_light_holds_as_clusters_divide_and_join),
        TEST(fires_merge_only_when_close_and_short_of_lights),
        TEST(light_keeps_up_with_a_spreading_ring),
        TEST(churn_keeps_the_budget_settles_and_repeats_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
