#include "lights/scatter.h"

static const ffl_light *held_by(ffl_lights lights, ffl_fire fire)
{
    for (int i = 0; i < lights.count; i++)
        if (lights.items[i].fire.id == fire.id && !lights.items[i].leaving)
            return &lights.items[i];
    return NULL;
}

/* Along x, from 0. */
static ffl_world *row_of(int count, double spacing, ffl_fire *fires)
{
    ffl_world *world = world_new();
    const ffl_material art = flame_material(world);
    for (int i = 0; i < count; i++)
        fires[i] = place(world, art, ON_FLOOR, spacing * i, 0, 0);
    return world;
}

static void the_choice_is_that_of_ranking_every_fire(void **state)
{
    (void)state;
    enum {
        COUNT = 600
    };
    static ffl_fire fires[COUNT];
    ffl_world *world = world_new();
    const ffl_material art = flame_material(world);
    uint32_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        const double x = 120 * next_random(&seed) - 60;
        fires[i] = place(world, art, ON_FLOOR, x, i % 9, 120 * next_random(&seed) - 60);
        assert_ok(ffl_fire_set_intensity(world, fires[i], (float)pow(0.2 + 0.8 * next_random(&seed), 4)));
    }
    for (int trial = 0; trial < 40; trial++) {
        const ffl_rank rank = (ffl_rank)(trial % 2);
        ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){.rank = rank, .reach = 40});
        const double x = 4.1 * trial - 70;
        const ffl_lights lights = seen_from(pool, 0, x, 3.3);
        double worst_held = 1e9;
        double best_other = 0;
        int in_reach = 0;
        for (int i = 0; i < COUNT; i++) {
            const ffl_fire_light own = light_of(world, fires[i], 0);
            const double squared =
                pow(own.position[0] - x, 2) + pow(own.position[1] - 1, 2) + pow(own.position[2] - 3.3, 2);
            const double score = squared > 1600 ? 0
                                 : rank         ? 1 / squared
                                                : own.mean_lumens / (squared + own.radius * own.radius);
            in_reach += score > 0;
            if (held_by(lights, fires[i]))
                worst_held = fmin(worst_held, score);
            else
                best_other = fmax(best_other, score);
        }
        assert_true(worst_held > best_other);
        assert_int_equal(lights.count, in_reach < 16 ? in_reach : 16);
        assert_int_equal(lights.starved, in_reach - lights.count);
        ffl_light_pool_destroy(pool);
    }
}

static void a_challenger_must_beat_the_hysteresis(void **state)
{
    (void)state;
    ffl_fire fires[2];
    ffl_world *world = row_of(2, 40, fires);
    /* The tie is at 20. Light is 1.15 times better from 20.70, and distance from 21.40. */
    const double turns[2] = {20.70, 21.40};
    for (int rank = 0; rank < 2; rank++) {
        ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){.size = 1, .rank = (ffl_rank)rank});
        assert_non_null(held_by(seen_from(pool, 0, 19, 0), fires[0]));
        assert_non_null(held_by(seen_from(pool, 1, turns[rank] - 0.05, 0), fires[0]));
        assert_non_null(held_by(seen_from(pool, 2, turns[rank] + 0.05, 0), fires[1]));
        assert_non_null(held_by(seen_from(pool, 3, 19.5, 0), fires[1]));
        ffl_light_pool_destroy(pool);
    }
}

static void total_light_holds_through_hand_offs_and_shadows_fade(void **state)
{
    (void)state;
    ffl_fire fires[60];
    ffl_world *world = row_of(60, 2, fires);
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){.size = 6, .shadows = 2});
    float before[60][2] = {{0}};
    int most_leaving = 0;
    int shadows_given = 0;
    for (int frame = 0; frame < 1200; frame++) {
        /* At times faster than the reserve can follow. The clock wraps on the way. */
        const double x = 60 + 25 * sin(frame * frame * 1e-5);
        const ffl_lights lights = seen_from(pool, fmod(55 + frame * FRAME, 60), x, 2);
        assert_near(total_red(lights) / candela_of(world, fires[0]), 6, 1e-3);
        float now[60][2] = {{0}};
        int leaving = 0;
        unsigned maps = 0;
        for (int i = 0; i < lights.count; i++) {
            const ffl_light *light = &lights.items[i];
            const long fire = lroundf(light->position[0] / 2);
            now[fire][0] = light->fade;
            now[fire][1] = light->fade * light->shadow;
            leaving += light->leaving;
            assert_between(light->shadow_map, light->shadow > 0 ? 0 : -1, 1);
            assert_int_equal(maps & 2U << (light->shadow_map + 1) & ~2U, 0);
            maps |= 2U << (light->shadow_map + 1);
        }
        for (int i = 0; frame > 0 && i < 60; i++) {
            assert_near(now[i][0], before[i][0], 0.075);
            assert_near(now[i][1], before[i][1], 0.11);
            shadows_given += now[i][1] > 0 && before[i][1] == 0;
        }
        memcpy(before, now, sizeof now);
        most_leaving = leaving > most_leaving ? leaving : most_leaving;
    }
    assert_int_equal(most_leaving, 2);
    assert_true(shadows_given > 10);
    ffl_light_pool_destroy(pool);
}

static void the_best_lights_cast_and_a_setting_applies_at_once(void **state)
{
    (void)state;
    ffl_fire fires[8];
    ffl_light_pool *pool = pool_new(row_of(8, 3, fires), (ffl_light_pool_desc){.shadows = 3});
    for (int shadows = 3; shadows >= 0; shadows--) {
        assert_ok(
            ffl_light_pool_configure(pool, &(ffl_light_pool_desc){.size = 4 + shadows, .shadows = shadows}));
        const ffl_lights lights = seen_from(pool, 0, 0, 0);
        assert_int_equal(lights.count, 4 + shadows);
        for (int i = 0; i < lights.count; i++)
            assert_near(held_by(lights, fires[i])->shadow, i < shadows, 0);
    }
    ffl_light_pool_destroy(pool);
}

static void viewers_share_fairly_and_pass_on_what_they_cannot_use(void **state)
{
    (void)state;
    ffl_fire crowd[20];
    ffl_world *world = row_of(20, 0.3, crowd);
    const ffl_material art = flame_material(world);
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){.size = 8, .reach = 30});
    const double viewers[6] = {3, 1, 0, 500, 1, 0};
    for (int few = 1; few <= 6; few++) {
        place(world, art, ON_FLOOR, 510 + few, 0, 0);
        ffl_lights lights;
        assert_ok(ffl_light_pool_update(
            pool, &(ffl_light_frame){.viewers = viewers, .viewer_count = 2, .snap = true}, &lights));
        int far_lights = 0;
        for (int i = 0; i < lights.count; i++)
            far_lights += lights.items[i].position[0] > 100;
        assert_int_equal(lights.count, 8);
        assert_int_equal(far_lights, few < 4 ? few : 4);
        assert_int_equal(lights.starved, 12 + few);
    }
    ffl_light_pool_destroy(pool);
}

static void a_light_follows_its_fire_and_fades_when_that_is_removed(void **state)
{
    (void)state;
    ffl_fire fire;
    ffl_world *world = row_of(1, 0, &fire);
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){0});
    const double full = total_red(seen_from(pool, 0, 0, 0));
    assert_ok(ffl_fire_move(world, fire, (double[3]){20.25, 0, 0}, NULL));
    assert_ok(ffl_fire_set_intensity(world, fire, 0.5f));
    ffl_lights lights = seen_from(pool, 1, 0, 0);
    assert_near(lights.items[0].position[0], 20.25, 0.01);
    assert_near(total_red(lights) / full, 0.5, 1e-4);
    assert_ok(ffl_fire_remove(world, fire));
    assert_true(seen_from(pool, 2, 0, 0).items[0].leaving);
    assert_near(total_red(seen_from(pool, 2.175, 0, 0)) / full, 0.25, 1e-4);
    assert_int_equal(seen_from(pool, 2.36, 0, 0).count, 0);
    ffl_light_pool_destroy(pool);
}

static void after_a_teleport_all_lights_arrive_within_two_fades(void **state)
{
    (void)state;
    ffl_fire fires[200];
    ffl_light_pool *pool = pool_new(row_of(200, 2, fires), (ffl_light_pool_desc){0});
    const double full = total_red(seen_from(pool, 0, 30, 0));
    ffl_lights lights;
    for (int frame = 1; frame <= 46; frame++)
        lights = seen_from(pool, frame * FRAME, 300, 0);
    assert_near(total_red(lights), full, 1e-3);
    for (int i = 0; i < lights.count; i++)
        assert_near(lights.items[i].position[0], 300, 17);
    ffl_light_pool_destroy(pool);
}

static void lights_keep_their_precision_far_from_the_origin(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    place(world, flame_material(world), ON_FLOOR, 3e7 + 0.125, 0, -1e9);
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){.merge_distance = 2});
    ffl_lights lights;
    assert_ok(ffl_light_pool_update(pool, &(ffl_light_frame){.origin = {3e7, 0, -1e9}}, &lights));
    assert_int_equal(lights.count, 1);
    assert_near(lights.items[0].position[0], 0.125, 1e-4);
    ffl_light_pool_destroy(pool);
}

static void bad_input_is_refused(void **state)
{
    (void)state;
    ffl_fire fire;
    ffl_world *world = row_of(1, 0, &fire);
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){0});
    const struct {
        ffl_light_pool_desc desc;
        const char *words;
    } descs[] = {{{.size = -1}, "size -1"},
                 {{.reserve = -1}, "reserve -1"},
                 {{.shadows = 17}, "17 shadows"},
                 {{.rank = (ffl_rank)2}, "ffl_rank"},
                 {{.reach = NAN}, "reach"},
                 {{.hysteresis = 0.5f}, "hysteresis"},
                 {{.fade_seconds = -1}, "fade_seconds"},
                 {{.merge_distance = INFINITY}, "merge_distance"}};
    for (size_t i = 0; i < COUNT_OF(descs); i++)
        assert_refused(ffl_light_pool_configure(pool, &descs[i].desc), FFL_ERROR_INVALID_ARGUMENT,
                       descs[i].words);
    ffl_light_pool *other = pool;
    assert_refused(ffl_light_pool_create(world, &(ffl_light_pool_desc){.size = INT32_MAX}, &other),
                   FFL_ERROR_LIMIT, "256");
    assert_null(other);
    ffl_lights lights;
    const double lost[3] = {0, NAN, 0};
    const struct {
        ffl_light_frame frame;
        const char *words;
    } frames[] = {{{.time = NAN}, "time"},
                  {{.origin = {0, 0, INFINITY}}, "origin"},
                  {{.viewer_count = 1}, "viewer_count"},
                  {{.viewers = lost, .viewer_count = 1}, "viewer"}};
    for (size_t i = 0; i < COUNT_OF(frames); i++)
        assert_refused(ffl_light_pool_update(pool, &frames[i].frame, &lights), FFL_ERROR_INVALID_ARGUMENT,
                       frames[i].words);
    assert_refused(ffl_light_pool_update(pool, &(ffl_light_frame){.viewer_count = 9}, &lights),
                   FFL_ERROR_LIMIT, "9 viewers");
    assert_refused(ffl_light_pool_update(pool, NULL, &lights), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    assert_int_equal(ffl_light_pool_update(NULL, &frames[0].frame, &lights), FFL_ERROR_INVALID_ARGUMENT);
    assert_int_equal(seen_from(pool, 0, 0, 0).count, 1);
    ffl_light_pool_destroy(pool);
    ffl_light_pool_destroy(NULL);
}

static void each_allocation_may_fail_and_a_steady_frame_makes_none(void **state)
{
    (void)state;
    ffl_fire fires[100];
    ffl_world *world = row_of(100, 0.5, fires);
    for (long failing = 1, failures = 1; failures > 0; failing++) {
        const long before = allocations.made;
        allocations.fail_at = before + failing;
        ffl_light_pool *pool = NULL;
        ffl_lights lights;
        failures =
            ffl_light_pool_create(world, &(ffl_light_pool_desc){.merge_distance = 1}, &pool) != FFL_OK ||
            ffl_light_pool_update(pool, &(ffl_light_frame){0}, &lights) == FFL_ERROR_OUT_OF_MEMORY;
        allocations.fail_at = 0;
        if (!pool)
            continue;
        assert_near(total_red(seen_from(pool, 0, 0, 0)) / candela_of(world, fires[0]), 100, 0.01);
        const long settled = allocations.made;
        (void)seen_from(pool, 1, 0, 0);
        assert_int_equal(allocations.made, settled);
        assert_true(failures > 0 || failing > 8);
        ffl_light_pool_destroy(pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_choice_is_that_of_ranking_every_fire),
        TEST(a_challenger_must_beat_the_hysteresis),
        TEST(total_light_holds_through_hand_offs_and_shadows_fade),
        TEST(the_best_lights_cast_and_a_setting_applies_at_once),
        TEST(viewers_share_fairly_and_pass_on_what_they_cannot_use),
        TEST(a_light_follows_its_fire_and_fades_when_that_is_removed),
        TEST(after_a_teleport_all_lights_arrive_within_two_fades),
        TEST(lights_keep_their_precision_far_from_the_origin),
        TEST(bad_input_is_refused),
        TEST(each_allocation_may_fail_and_a_steady_frame_makes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
