#include "lights/scatter.h"
#include "living/living_api.h"
#include "mane/mane_api.h"
#include "model/model_api.h"
#include "model/puff_api.h"

/* A whole flame for a second, and then only its lower half. */
static ffl_material two_frames(ffl_world *world)
{
    const canvas art = canvas_new(16, 32);
    canvas_flame(art, 0, 0, 16);
    canvas_flame(art, 0, 16, 16);
    canvas_fill(art, 0, 16, 16, 12, CLEAR);
    return material_new(
        world, art,
        (ffl_animation){.type = FFL_ANIMATION_VERTICAL_FRAMES, .aspect_w = 16, .aspect_h = 16, .length = 2});
}

static double swing_of(const ffl_world *world, ffl_fire fire)
{
    double lowest = 1e9;
    double highest = 0;
    double mean = 0;
    for (int i = 0; i < 1200; i++) {
        const ffl_fire_light light = light_of(world, fire, 0.05 * i + 0.01);
        lowest = fmin(lowest, light.lumens / light.mean_lumens);
        highest = fmax(highest, light.lumens / light.mean_lumens);
        mean += light.lumens / light.mean_lumens / 1200;
    }
    assert_near(mean, 1, 0.002);
    return highest - lowest;
}

static void light_follows_the_frame_and_calm_stills_it(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = place(world, two_frames(world), ON_FLOOR, 0, 0, 0);
    assert_ok(ffl_world_set_full_flicker(world, true));
    assert_true(light_of(world, fire, 0.5).lumens > 1.3f * light_of(world, fire, 1.5).lumens);
    const double swing = swing_of(world, fire);
    assert_ok(ffl_world_set_calm(world, 0.75f));
    assert_near(swing_of(world, fire), swing / 4, 1e-4);
    assert_ok(ffl_world_set_calm(world, 1));
    assert_refused(ffl_world_set_calm(world, NAN), FFL_ERROR_INVALID_ARGUMENT, "calm");
    assert_refused(ffl_world_set_calm(world, -0.1f), FFL_ERROR_INVALID_ARGUMENT, "calm");
    assert_near(swing_of(world, fire), 0, 0);
}

static void colour_comes_from_the_ramp_and_the_tint(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    ffl_fire_desc desc = {.material = flame_material(world)};
    ffl_fire fire;
    assert_ok(ffl_fire_place(world, &desc, &fire));
    const ffl_fire_light warm = light_of(world, fire, 0);
    assert_true(warm.color[0] == 1 && warm.color[1] > 0.3f && warm.color[1] < 0.7f && warm.color[2] < 0.15f);
    assert_between(warm.mean_lumens, 150, 350);
    desc.tint[0] = desc.tint[2] = 0.25f;
    desc.tint[1] = 1;
    desc.intensity = 0.5f;
    assert_ok(ffl_fire_update(world, fire, &desc));
    const ffl_fire_light tinted = light_of(world, fire, 0);
    for (int channel = 0; channel < 3; channel++)
        assert_near(tinted.color[channel] * tinted.lumens,
                    0.5 * desc.tint[channel] * warm.color[channel] * warm.lumens, 0.01);
}

static void new_art_recolours_a_pooled_light(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    place(world, material, ON_FLOOR, 0, 0, 0);
    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){0});
    const ffl_light before = seen_from(pool, 0, 0, 0).items[0];
    const canvas blue = canvas_new(16, 16);
    canvas_fill(blue, 2, 2, 12, 14, 0x2060FFFFU);
    const ffl_material_desc desc = art_desc(blue, STILL);
    assert_ok(ffl_material_replace(world, material, &desc));
    const ffl_light after = seen_from(pool, 1, 0, 0).items[0];
    assert_true(before.color[0] > 5 * before.color[2] && after.color[2] > 5 * after.color[0]);
    ffl_light_pool_destroy(pool);
}

static void wind_carries_the_light_with_the_flame(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = place(world, flame_material(world), ON_FLOOR, 0, 0, 0);
    const ffl_fire_light still = light_of(world, fire, 0);
    assert_ok(ffl_world_set_wind(world, &(ffl_wind){.velocity = {0, -3}}));
    const ffl_fire_light blown = light_of(world, fire, 0);
    assert_near(blown.position[0], still.position[0], 1e-6);
    assert_between(still.position[2] - blown.position[2], 0.2, 0.5);
    /* A turn by an angle moves the middle along by its sine, and down by 1 less its cosine. */
    ffl_fire_info info;
    assert_ok(ffl_fire_get_info(world, fire, &info));
    const double sine = -0.7 * info.axis[2];
    assert_near((still.position[1] - blown.position[1]) / (still.position[2] - blown.position[2]),
                (1 - sqrt(1 - sine * sine)) / sine, 1e-4);
}

static void a_whole_fire_gives_the_light_of_its_nature(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    assert_ok(ffl_world_set_full_flicker(world, true));
    ffl_fire fire;
    ffl_nature nature = {.kind = FFL_KIND_TORCH, .color = {0.2f, 0.4f, 2}};
    assert_ok(ffl_fire_place_whole(world, &(ffl_fire_desc){0}, &nature, &fire));
    const ffl_fire_light light = light_of(world, fire, 0);
    assert_near(light.mean_lumens, ffl_kind_traits(FFL_KIND_TORCH).lumens, 1e-3);
    assert_true(light.color[0] == 0.1f && light.color[2] == 1);
    assert_near(light.position[1], 0.175, 1e-3);
    assert_near(swing_of(world, fire), 0.6 / ffl_puff_mean(0.3f), 0.03);
    assert_ok(ffl_world_set_calm(world, 1));
    assert_near(swing_of(world, fire), 0, 0);

    ffl_light_pool *pool = pool_new(world, (ffl_light_pool_desc){0});
    assert_ok(ffl_world_advance(world, 0));
    const double full = total_red(seen_from(pool, 0, 0, 0));
    assert_ok(ffl_fire_snuff(world, fire));
    assert_ok(ffl_world_advance(world, 0.6));
    assert_near(total_red(seen_from(pool, 0.6, 0, 0)) / full, 0.5, 1e-3);
    assert_ok(ffl_world_advance(world, 2));
    assert_near(total_red(seen_from(pool, 2, 0, 0)), 0, 0);
    assert_ok(ffl_fire_kindle(world, fire));
    for (int frame = 1; frame <= 40; frame++) {
        assert_ok(ffl_world_advance(world, 2 + frame * FRAME));
        (void)seen_from(pool, 2 + frame * FRAME, 0, 0);
    }
    assert_near(total_red(seen_from(pool, 3, 0, 0)) / full, 1, 1e-3);
    nature.without = FFL_WITHOUT_LIGHT;
    assert_ok(ffl_fire_set_nature(world, fire, &nature));
    const ffl_lights none = seen_from(pool, 4, 0, 0);
    assert_true(none.count == 0 && none.starved == 0);
    ffl_light_pool_destroy(pool);
}

static void a_burning_entity_flickers_as_it_is_drawn(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    assert_ok(ffl_world_set_full_flicker(world, true));
    ffl_fire fire;
    assert_ok(ffl_entity_ignite(world, &(ffl_entity_desc){.box = {0, 0, 0, 1, 2, 1}, .phase = 3}, &fire));
    const ffl_fire_light light = light_of(world, fire, 0.7);
    assert_true(light.mean_lumens > 100 && light.color[0] == 1 && light.color[2] < 0.4f);
    assert_near(light.lumens / light.mean_lumens, 1 + ffl_flicker(0.7, 3, 0.5f), 1e-5);
    assert_true(swing_of(world, fire) > 0.15);
}

static void bad_input_is_refused(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl_fire fire = place(world, flame_material(world), ON_FLOOR, 0, 0, 0);
    ffl_fire_light light;
    assert_refused(ffl_fire_get_light(world, fire, NAN, &light), FFL_ERROR_INVALID_ARGUMENT, "time");
    assert_refused(ffl_fire_get_light(world, fire, 0, NULL), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    assert_ok(ffl_fire_remove(world, fire));
    assert_refused(ffl_fire_get_light(world, fire, 0, &light), FFL_ERROR_STALE_HANDLE, "fire");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(light_follows_the_frame_and_calm_stills_it),
        TEST(colour_comes_from_the_ramp_and_the_tint),
        TEST(new_art_recolours_a_pooled_light),
        TEST(wind_carries_the_light_with_the_flame),
        TEST(a_whole_fire_gives_the_light_of_its_nature),
        TEST(a_burning_entity_flickers_as_it_is_drawn),
        TEST(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
