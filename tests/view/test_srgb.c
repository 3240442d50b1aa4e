/* A world that takes sRGB colours draws and lights as a linear one does with the same colours decoded. */
#include "core/bytes.h"
#include "fires/chunk_api.h"
#include "lights/lights_api.h"
#include "mane/mane_api.h"
#include "view/plans.h"

#define GIVEN(r, g, b)                                                                                       \
    {                                                                                                        \
        given(r), given(g), given(b)                                                                         \
    }

static float given(float srgb)
{
    return world->srgb_colors ? srgb : ffl__srgb_decode(srgb);
}

static ffl_world *world_taking(bool srgb_colors)
{
    ffl_world *made = NULL;
    assert_ok(ffl_world_create(&(ffl_world_desc){.hooks = test_hooks(), .srgb_colors = srgb_colors}, &made));
    return made;
}

static ffl_fire_light light_of(const ffl_world *in, ffl_fire fire)
{
    ffl_fire_light light = {0};
    assert_ok(ffl_fire_get_light(in, fire, 0, &light));
    return light;
}

/* Each fire is also changed in a way that would decode its colour again. */
static void place_every_kind_of_colour(void)
{
    ffl_fire_desc desc = {
        .material = flame_material(world), .position = {0, 0, -4}, .tint = GIVEN(0.5f, 0.8f, 1.5f)};
    const ffl_nature nature = {.kind = FFL_KIND_CAMPFIRE, .color = GIVEN(0.2f, 0.5f, 0.9f)};
    ffl_fire_list *list = NULL;
    assert_ok(ffl_fire_list_create(NULL, &list));
    assert_ok(ffl_fire_list_add(list, &desc));
    for (int twice = 0; twice < 2; twice++)
        assert_ok(ffl_chunk_replace(world, 1, list));
    ffl_fire_list_destroy(list);
    for (int i = 0; i < 3; i++) {
        ffl_fire fire;
        desc.position[0] = i - 1.5;
        desc.material.id = i < 2 ? desc.material.id : 0;
        assert_ok(i ? ffl_fire_place_whole(world, &desc, &nature, &fire)
                    : ffl_fire_place(world, &desc, &fire));
        assert_ok(ffl_fire_update(world, fire, &desc));
        assert_ok(ffl_fire_move(world, fire, desc.position, NULL));
        ffl_fire_info info;
        assert_ok(ffl_fire_get_info(world, fire, &info));
        assert_near(info.nature.color[1], i ? nature.color[1] : 0, 0);
        assert_ok(ffl_fire_set_nature(world, fire, &info.nature));
        uint8_t bytes[FFL_SAVED_FIRE_BYTES];
        size_t size = 0;
        assert_ok(ffl_fire_save(world, fire, bytes, sizeof bytes, &size));
        assert_ok(ffl_fire_restore(world, bytes, size, &desc, NULL));
    }
    ffl_entity_desc entity = {
        .box = {0, 0, 0, 1, 1, 1}, .position = {0, 1, -5}, .tint = GIVEN(0.7f, 0.6f, 0.5f)};
    assert_ok(ffl_entity_ignite(world, &entity, NULL));
    entity.look.ramp = (ffl_ramp){.core = GIVEN(0.9f, 0.8f, 0.4f), .tip = GIVEN(0.1f, 0.5f, 0.02f)};
    assert_ok(ffl_entity_ignite(world, &entity, NULL));
    entity.look.material = flame_material(world);
    assert_ok(ffl_entity_ignite(world, &entity, NULL));
}

/* Of all the numbers that a frame hands to the GPU. */
static uint32_t checksum_of_frame(bool srgb_colors)
{
    const ffl__setup setup = planner.setup;
    ffl__planner own = {0};
    world = world_taking(srgb_colors);
    ffl__planner_start(world, &setup, &own);
    place_every_kind_of_colour();
    view.fog = (ffl_fog){.color = GIVEN(0.5f, 0.6f, 0.7f),
                         .end = 50,
                         .absorption = {0.1f, 0.2f, 0.3f},
                         .water_color = GIVEN(0.1f, 0.3f, 0.4f)};
    view.ambient[1] = given(0.4f);
    assert_ok(ffl__plan_draw(&own, &view, &target));
    assert_true(own.stats.fires >= 5);
    const ffl__array *rows = &own.commands.frame_rows, *staged = &own.commands.staged;
    const uint32_t checksum = ffl__crc32(rows->items, rows->count * sizeof(ffl__row)) ^
                              ffl__crc32(staged->items, staged->count * sizeof(ffl__row));
    ffl__planner_release(&own);
    ffl_world_destroy(world);
    return checksum;
}

static void every_colour_is_decoded_once(void **state)
{
    (void)state;
    assert_int_equal(checksum_of_frame(true), checksum_of_frame(false));
}

static void light_is_linear_and_a_saved_fire_keeps_its_colour_in_the_other_kind_of_world(void **state)
{
    (void)state;
    ffl_world *worlds[2] = {world_taking(true), world_taking(false)};
    ffl_fire fire;
    assert_ok(ffl_fire_place_whole(worlds[0], &(ffl_fire_desc){.tint = {1, 1, 0.5f}},
                                   &(ffl_nature){.color = {1, 0.5f, 1}}, &fire));
    for (int turn = 0; turn < 3; turn++) {
        const ffl_fire_light light = light_of(worlds[turn % 2], fire);
        assert_near(light.color[1], 0.214, 1e-3);
        assert_near(light.color[2], 0.214, 1e-3);
        uint8_t bytes[FFL_SAVED_FIRE_BYTES];
        size_t size = 0;
        assert_ok(ffl_fire_save(worlds[turn % 2], fire, bytes, sizeof bytes, &size));
        assert_ok(ffl_fire_restore(worlds[1 - turn % 2], bytes, size, NULL, &fire));
    }
    ffl_world_destroy(worlds[0]);
    ffl_world_destroy(worlds[1]);
}

static void above_white_the_curve_goes_on_as_far_as_the_limit(void **state)
{
    (void)state;
    ffl_world *srgb = world_taking(true);
    float color[3] = {1, 2, FFL_MAX_SIZE};
    ffl__linear_color(srgb, color, color);
    assert_near(color[0], 1, 0);
    assert_near(color[1], 4.954, 1e-3);
    assert_near(color[2], FFL_MAX_SIZE, 0);
    ffl_world_destroy(srgb);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAN_TEST(every_colour_is_decoded_once),
        TEST(light_is_linear_and_a_saved_fire_keeps_its_colour_in_the_other_kind_of_world),
        TEST(above_white_the_curve_goes_on_as_far_as_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
