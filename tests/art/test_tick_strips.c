/* Minecraft's animation and interpolation, from the layout to the baked sheet. */
#include "art/tile_api.h"
#include "fires/world.h"
#include "game/game_api.h"
#include "support/fixtures.h"

static ffl_layout fitted;

static ffl_result fit(ffl_animation animation, int width, int height)
{
    const ffl_hooks hooks = test_hooks();
    return ffl_layout_fit(&animation, width, height, &hooks, &fitted);
}

static ffl_animation sized(int frame_width, int frame_height)
{
    ffl_animation strip = ffl_tick_strip(0, NULL, 0);
    strip.frame_width = frame_width;
    strip.frame_height = frame_height;
    return strip;
}

static ffl_animation fading(int ticks, const ffl_tick_frame *order, int count)
{
    ffl_animation strip = ffl_tick_strip(ticks, order, count);
    strip.interpolate = true;
    return strip;
}

static canvas different_frames(int size, int count)
{
    const canvas art = canvas_new(size, size * count);
    for (int frame = 0; frame < count; frame++) {
        canvas_flame(art, 0, frame * size, size);
        canvas_fill(art, frame % size, frame * size, 1, 3, ORANGE);
    }
    return art;
}

static const ffl__sheet *sheet_of(const ffl_world *world, ffl_material material)
{
    return &ffl__material_at(world, (uint32_t)material.id)->sheet;
}

static void frames_are_squares_unless_a_side_is_given(void **state)
{
    (void)state;
    const struct {
        int given[2], image[2], frames;
        ffl_rect last;
    } cases[] = {{{0, 0}, {16, 64}, 4, {0, 48, 16, 16}},  {{0, 0}, {64, 16}, 4, {48, 0, 16, 16}},
                 {{0, 8}, {16, 64}, 8, {0, 56, 16, 8}},   {{8, 0}, {16, 64}, 2, {8, 0, 8, 64}},
                 {{8, 16}, {24, 32}, 6, {16, 16, 8, 16}}, {{0, 0}, {16, 16}, 1, {0, 0, 16, 16}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(fit(sized(cases[i].given[0], cases[i].given[1]), cases[i].image[0], cases[i].image[1]));
        const ffl_rect last =
            ffl_layout_rect(&fitted, ffl_layout_frame_at(&fitted, 0.05 * (cases[i].frames - 1)));
        assert_int_equal(fitted.frame_count, cases[i].frames);
        assert_memory_equal(&last, &cases[i].last, sizeof last);
    }
}

static void an_order_keeps_its_ticks_past_the_minute(void **state)
{
    (void)state;
    const ffl_tick_frame order[] = {{3, 0}, {0, 1}, {3, 4}};
    const int turns[7] = {0, 0, 1, 2, 2, 2, 2};
    const double shares[7] = {0, 0.5, 0, 0, 0.25, 0.5, 0.75};
    assert_ok(fit(fading(2, order, 3), 16, 64));
    for (int tick = -700; tick < 3000; tick++) {
        const int within = (tick + 700) % 7;
        const ffl_frame_blend blend = ffl_layout_blend_at(&fitted, tick / 20.0);
        assert_int_equal(blend.frame, turns[within]);
        assert_int_equal(blend.next, (turns[within] + 1) % 3);
        assert_near(blend.share, shares[within], 1e-6);
        assert_int_equal(ffl_layout_rect(&fitted, blend.frame).y, 16 * order[blend.frame].index);
    }
}

static void only_interpolation_gives_the_next_frame_a_share(void **state)
{
    (void)state;
    ffl_animation strip = ffl_vertical_frames(1, 1, 1);
    for (int fades = 0; fades < 2; fades++) {
        strip.interpolate = fades;
        assert_ok(fit(strip, 16, 64));
        const ffl_frame_blend blend = ffl_layout_blend_at(&fitted, 0.85);
        assert_true(blend.frame == 3 && blend.next == 0);
        assert_near(blend.share, 0.4 * fades, 1e-4);
    }
    assert_true(ffl_layout_blend_at(&fitted, NAN).share == 0 && ffl_layout_blend_at(NULL, 1).next == 0);
}

static void a_bad_strip_is_a_named_error(void **state)
{
    (void)state;
    const ffl_result bad = FFL_ERROR_BAD_ANIMATION;
    const ffl_tick_frame order[] = {{0, 0}, {1, -1}, {4, 0}, {-1, 0}, {0, INT32_MAX}};
    assert_refused(fit(ffl_tick_strip(1, order, 2), 16, 64), bad, "order[1].ticks is -1");
    assert_refused(fit(ffl_tick_strip(1, order + 2, 1), 16, 64), bad, "order[0].index is 4");
    assert_refused(fit(ffl_tick_strip(1, order + 3, 1), 16, 64), bad, "order[0].index is -1");
    assert_refused(fit(ffl_tick_strip(1, order + 4, 1), 16, 64), bad, "order[0].ticks");
    assert_refused(fit(ffl_tick_strip(1, NULL, 2), 16, 64), bad, "frame_count is 2");
    assert_refused(fit(ffl_tick_strip(1, order, -1), 16, 64), bad, "frame_count is -1");
    assert_refused(fit(ffl_tick_strip(-1, NULL, 0), 16, 64), bad, "frame_ticks is -1");
    assert_refused(fit(ffl_tick_strip(INT32_MAX, NULL, 0), 16, 64), bad, "frame_ticks");
    assert_refused(fit(sized(0, 0), 16, 40), bad, "whole number of 16x16");
    assert_refused(fit(sized(-8, 8), 16, 40), bad, "whole number of -8x8");
    assert_refused(fit(sized(1, 1), 60000, 60000), FFL_ERROR_LIMIT, "past the limits");
}

static void materials_share_a_sheet_only_if_they_fade_alike(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const canvas art = different_frames(16, 2);
    ffl_animation like_four = ffl_sheet_2d(1, 2, 0.19f);
    like_four.interpolate = true;
    const uint8_t *plain = sheet_of(world, material_new(world, art, ffl_tick_strip(4, NULL, 0)))->texels;
    const uint8_t *four = sheet_of(world, material_new(world, art, fading(4, NULL, 0)))->texels;
    assert_true(four != plain);
    assert_true(sheet_of(world, material_new(world, art, fading(1, NULL, 0)))->texels == plain);
    assert_true(sheet_of(world, material_new(world, art, like_four))->texels == four);
    assert_int_equal(sheet_of(world, material_new(world, art, fading(3, NULL, 0)))->cell_count, 6);
}

static void repeats_that_are_copied_equal_those_that_are_baked(void **state)
{
    (void)state;
    const ffl_tick_frame order[] = {{0, 0}, {1, 0}, {0, 0}, {2, 0}, {0, 0}, {1, 0}, {0, 2}, {1, 0}};
    const canvas art = different_frames(32, 3), written_out = canvas_new(32, 32 * 8);
    ffl_tick_frame in_turn[8];
    for (int i = 0; i < 8; i++) {
        memcpy(written_out.pixels + 4096 * i, art.pixels + 4096 * order[i].index, 4096);
        in_turn[i] = (ffl_tick_frame){i, order[i].ticks};
    }
    ffl_world *world = world_new(), *other = world_new(); /* in one world they would be shared */
    const ffl__sheet *copied = sheet_of(world, material_new(world, art, fading(3, order, 8)));
    const ffl__sheet *baked = sheet_of(other, material_new(other, written_out, fading(3, in_turn, 8)));
    assert_true(copied->cell_count == 23 && baked->cell_count == 23 &&
                copied->dense_share == baked->dense_share);
    assert_memory_equal(copied->texels, baked->texels,
                        (size_t)(ffl__sheet_level(baked, baked->levels) - baked->texels));
    assert_memory_equal(copied->outlines, baked->outlines, 23 * sizeof *baked->outlines);
    assert_memory_equal(copied->powers, baked->powers, 23 * sizeof *baked->powers);
}

static void long_fades_lose_steps_before_the_art_loses_texels(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    assert_int_equal(
        sheet_of(world, material_new(world, different_frames(16, 2), fading(300, NULL, 0)))->cell_count, 64);
    const ffl__sheet *large =
        sheet_of(world, material_new(world, different_frames(128, 4), fading(300, NULL, 0)));
    assert_true(large->frame_width == 128 && large->width <= 2048 && large->height <= 2048);
    assert_between(large->cell_count, 4 * 8, 4 * 12);
}

static void a_fade_is_baked_apart_and_survives_any_failed_allocation(void **state)
{
    (void)state;
    const ffl_hooks hooks = test_hooks();
    const ffl_tick_frame order[] = {{1, 3}, {0, 0}};
    ffl_world *world = world_new();
    ffl_material_desc desc = art_desc(different_frames(16, 2), fading(2, order, 2));
    ffl_baked *baked = NULL;
    ffl_material material = {0};
    for (long failure = 1; !baked; failure++) {
        allocations.fail_at = allocations.made + failure;
        const ffl_result result = ffl_bake(&desc, &hooks, &baked);
        assert_int_equal(result, baked ? FFL_OK : FFL_ERROR_OUT_OF_MEMORY);
    }
    desc.baked = baked;
    for (long failure = 1; !material.id; failure++) {
        allocations.fail_at = allocations.made + failure;
        const ffl_result result = ffl_material_create(world, &desc, &material);
        assert_int_equal(result, material.id ? FFL_OK : FFL_ERROR_OUT_OF_MEMORY);
    }
    allocations.fail_at = 0;
    const ffl_layout *layout = &ffl__material_at(world, (uint32_t)material.id)->info.layout;
    desc.animation.interpolate = false;
    assert_refused(ffl_material_replace(world, material, &desc), FFL_ERROR_INVALID_ARGUMENT, "other art");
    ffl_baked_destroy(baked);
    for (int tick = 0; tick < 5000; tick++)
        assert_int_equal(ffl__sheet_cell_at(sheet_of(world, material), layout, tick / 20.0), tick % 5);
}

static void a_tiles_parts_keep_its_order_and_its_fade(void **state)
{
    (void)state;
    ffl_tick_frame order[] = {{2, 3}, {0, 0}, {2, 1}};
    uint8_t top_half[256] = {0};
    memset(top_half, 1, 128);
    const ffl_node_def node = {
        .drawtype = "plantlike", .light_source = 12, .tiles = {{"a.png", .animated = true}}, .tile_count = 1};
    const ffl_material_desc art = art_desc(different_frames(16, 3), fading(2, order, 3));
    ffl_tile_parts parts;
    assert_ok(
        ffl_tile_split(&(ffl_tile_desc){&node, 0, art.image, art.animation, .mask = top_half}, NULL, &parts));
    memset(order, 0, sizeof order);
    for (int part = 0; part < 2; part++) {
        const ffl_image image = part ? parts.rest : parts.flame;
        assert_ok(fit(part ? parts.rest_animation : parts.flame_animation, image.width, image.height));
        const ffl_frame_blend blend = ffl_layout_blend_at(&fitted, 0.1);
        const ffl_rect rect = ffl_layout_rect(&fitted, blend.frame);
        assert_near(blend.share, 2 / 3.0, 1e-6);
        assert_int_equal(((const uint8_t *)image.pixels)[4 * (rect.y * 16 + 2) + 3], part ? 0 : 255);
    }
    ffl_tile_release(&parts, NULL);

    const ffl_frame listed[] = {{{0, 0, 16, 16}, 0.2}, {{0, 16, 16, 16}, 0.2}};
    ffl_tile_desc desc = {&node, 0, art.image, ffl_frame_list(listed, 2), .mask = top_half};
    desc.animation.interpolate = true;
    assert_ok(ffl_tile_split(&desc, NULL, &parts));
    assert_true(parts.flame_animation.interpolate && parts.rest_animation.interpolate);
    ffl_tile_release(&parts, NULL);
}

static void a_games_fire_takes_a_tick_strip(void **state)
{
    (void)state;
    const ffl_tick_frame order[] = {{1, 3}, {0, 0}};
    const ffl_material_desc art = art_desc(different_frames(16, 2), fading(2, order, 2));
    const ffl_block_type types[2] = {{0},
                                     {.flame = FFL_FLAME_FIRE, .tile = {.image = art.image, art.animation}}};
    ffl_game *game = NULL;
    assert_ok(ffl_game_create(&(ffl_game_desc){.types = types, .type_count = 2}, &game));
    const ffl__material *material = ffl__material_at(ffl_game_get_info(game).world, 0);
    assert_int_equal(ffl__sheet_cell_at(&material->sheet, &material->info.layout, 0.2), 4);
    assert_int_equal(ffl_layout_rect(&material->info.layout, 0).y, 16);
    ffl_game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(frames_are_squares_unless_a_side_is_given),
        TEST(an_order_keeps_its_ticks_past_the_minute),
        TEST(only_interpolation_gives_the_next_frame_a_share),
        TEST(a_bad_strip_is_a_named_error),
        TEST(materials_share_a_sheet_only_if_they_fade_alike),
        TEST(repeats_that_are_copied_equal_those_that_are_baked),
        TEST(long_fades_lose_steps_before_the_art_loses_texels),
        TEST(a_fade_is_baked_apart_and_survives_any_failed_allocation),
        TEST(a_tiles_parts_keep_its_order_and_its_fade),
        TEST(a_games_fire_takes_a_tick_strip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
