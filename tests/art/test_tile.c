#include "art/tiles.h"

static void a_torch_comes_apart_at_any_size(void **state)
{
    (void)state;
    for (int unit = 1; unit <= 8; unit *= 2) {
        assert_int_equal(split(tile_of(torch(16 * unit, WOOD, YELLOW), "mesh", 12)), FFL_REASON_OPEN_FLAME);
        assert_near((double)parts.mask_fraction, 36.0 / 100, 1e-6);
        assert_int_equal(texel(parts.flame, 7 * unit, 5 * unit), YELLOW);
        assert_int_equal(texel(parts.flame, 7 * unit, 8 * unit), CLEAR);
        assert_int_equal(texel(parts.rest, 7 * unit, 5 * unit), CLEAR);
        assert_int_equal(texel(parts.rest, 7 * unit, 8 * unit), WOOD);
    }
}

static void bright_wax_is_not_flame(void **state)
{
    (void)state;
    const uint32_t waxes[] = {WAX, ORANGE, LEAF};
    for (size_t i = 0; i < COUNT_OF(waxes); i++) {
        assert_int_equal(split(tile_of(torch(16, waxes[i], YELLOW), "plantlike", 3)), FFL_REASON_OPEN_FLAME);
        assert_int_equal(texel(parts.rest, 7, 8), waxes[i]);
        assert_near((double)parts.mask_fraction, 0.36, 1e-6);
    }
}

static void a_torch_that_barely_changes_is_taken_and_a_lantern_is_not(void **state)
{
    (void)state;
    const canvas art = steady_torch(YELLOW);
    assert_int_equal(split(tile_of(art, "mesh", 14)), FFL_REASON_TORCH);
    assert_near((double)parts.mask_fraction, 4.0 / 26, 1e-6);
    assert_int_equal(texel(parts.rest, 7, 6), 0xA58C34FFU); /* darkened, and no hole */
    paint(art, -1, 6, 4, 4, 2, IRON);
    paint(art, 2, 7, 6, 2, 2, ORANGE);
    assert_int_equal(split(tile_of(art, "mesh", 14)), FFL_REASON_ENCLOSED);
    assert_null(parts.flame.pixels);
    assert_int_equal(split(tile_of(steady_torch(0xF01010FFU), "mesh", 7)), FFL_REASON_DIM); /* redstone */
}

static void a_torch_of_any_colour_is_taken_unless_it_is_a_plant(void **state)
{
    (void)state;
    assert_int_equal(split(tile_of(torch(16, WOOD, CYAN), "mesh", 5)), FFL_REASON_OPEN_FLAME);
    const ffl_tile_desc desc = tile_of(torch(16, LEAF, CYAN), "plantlike", 10);
    assert_int_equal(split(desc), FFL_REASON_OPEN_FLAME);
    node.groups = "snappy flower attached_node";
    assert_int_equal(split(desc), FFL_REASON_NAMED_OTHER);
}

/* Streamers from a ball on a stalk, as in a plasma globe. */
static void what_crackles_is_no_flame(void **state)
{
    (void)state;
    const canvas art = canvas_new(48, 48 * FRAMES);
    paint(art, -1, 7, 9, 2, 7, IRON);
    for (int frame = 0; frame < FRAMES; frame++) {
        paint(art, frame, 7, 7, 2, 2, 0xFF80F0FFU);
        for (int ray = 0; ray < 14; ray++)
            for (int step = 0; step < 20 + frame && (ray + frame) % 3; step++)
                canvas_fill(art, 24 + (int)(step * cos(0.24 * ray)),
                            48 * frame + 23 - (int)(step * sin(0.24 * ray)), 1, 1, 0xA0A0FFFFU);
    }
    assert_int_equal(split(tile_of(art, "mesh", 12)), FFL_REASON_DRIFTS);
    assert_int_equal(split_named("lab:tesla_coil", torch(16, IRON, CYAN), "mesh", 12),
                     FFL_REASON_NAMED_OTHER);
}

static void a_named_flame_burns_whole_with_its_dark_foot(void **state)
{
    (void)state;
    const canvas art = canvas_new(16, 16 * FRAMES);
    paint(art, -1, 4, 13, 8, 3, 0x400400FFU);
    for (int frame = 0; frame < FRAMES; frame++)
        paint(art, frame, 4, 6 - frame, 8, 7 + frame, YELLOW);
    const ffl_tile_desc desc = tile_of(art, "mesh", 12);
    node.tiles[5].texture = "a_flame.png";
    assert_int_equal(split(desc), FFL_REASON_NAMED_TILE);
    assert_true(parts.mask_fraction == 1 && !parts.rest.pixels);
    paint(art, -1, 4, 13, 8, 3, IRON); /* a grate */
    assert_int_equal(split(desc), FFL_REASON_NAMED_TILE);
    assert_int_equal(texel(parts.rest, 7, 14), IRON);
}

static void a_stove_s_name_vouches_for_its_side_alone(void **state)
{
    (void)state;
    for (int frames = 1; frames <= FRAMES; frames += FRAMES - 1) {
        assert_int_equal(split_named("a:b", furnace(frames, 3), NULL, 8), FFL_REASON_SPREAD);
        assert_int_equal(split_named("a:kiln_active", furnace(frames, 3), NULL, 4), FFL_REASON_HEARTH);
        assert_int_equal(split_named("a:electric_furnace", furnace(frames, 9), NULL, 8),
                         FFL_REASON_NAMED_OTHER);
    }
    ffl_tile_desc hob = tile_of(furnace(FRAMES, 5), NULL, 8);
    node.name = "a:stove";
    node.tiles[0] = node.tiles[5];
    hob.tile = 0;
    assert_int_equal(split(hob), FFL_REASON_SPREAD);
    const canvas pilot = furnace(1, 9);
    paint(pilot, -1, 4, 9, 8, 5, IRON);
    paint(pilot, -1, 12, 12, 2, 1, ORANGE);
    assert_int_equal(split_named("a:oven", pilot, NULL, 8), FFL_REASON_NO_GLOW);
}

static void what_bobs_or_drifts_is_no_flame(void **state)
{
    (void)state;
    for (int size = 2; size <= 8; size += 6) {
        const canvas art = canvas_new(16, 16 * FRAMES);
        for (int frame = 0; frame < FRAMES; frame++)
            paint(art, frame, 4, 2 + frame, size, size, YELLOW);
        assert_int_equal(split(tile_of(art, "plantlike", 12)), FFL_REASON_DRIFTS);
    }
}

static void a_fire_low_in_a_face_is_a_hearth(void **state)
{
    (void)state;
    assert_int_equal(split(tile_of(furnace(FRAMES, 9), NULL, 8)), FFL_REASON_HEARTH);
    assert_near((double)parts.mask_fraction, 24.0 / 256, 1e-6);
    for (int i = 0; i < 16 * 16 * FRAMES; i++)
        assert_int_equal(texel(parts.rest, i % 16, i / 16) & 255, 255);
    assert_int_equal(split(tile_of(furnace(1, 9), NULL, 13)), FFL_REASON_HEARTH);
    assert_int_equal(split(tile_of(furnace(FRAMES, 5), NULL, 8)), FFL_REASON_SPREAD);
    assert_int_equal(split(tile_of(furnace(FRAMES, 9), "mesh", 8)), FFL_REASON_ENCLOSED);
    assert_int_equal(split(tile_of(furnace(FRAMES, 9), "liquid", 8)), FFL_REASON_SURFACE);

    const ffl_tile_desc named = tile_of(furnace(FRAMES, 2), NULL, 4);
    node.tiles[5].texture = "lamp.png^lamp_flame.png";
    assert_int_equal(split(named), FFL_REASON_HEARTH);

    const canvas lava = canvas_new(16, 16 * FRAMES);
    paint(lava, -1, 0, 0, 16, 16, 0xE04010FFU);
    paint(lava, 1, 0, 0, 16, 16, YELLOW);
    assert_int_equal(split(tile_of(lava, NULL, 13)), FFL_REASON_SPREAD);
}

static void the_definition_settles_most_tiles(void **state)
{
    (void)state;
    const canvas art = torch(16, WOOD, YELLOW);
    assert_int_equal(split(tile_of(art, "mesh", 0)), FFL_REASON_NO_LIGHT);
    assert_int_equal(ffl_node_may_burn(&node), 0);
    assert_int_equal(split(tile_of(furnace(1, 9), "firelike", 0)), FFL_REASON_NO_LIGHT);
    assert_int_equal(split(tile_of(furnace(1, 9), "firelike", 12)), FFL_REASON_STILL);
    assert_int_equal(split(tile_of(art, "firelike", 12)), FFL_REASON_FIRELIKE);
    assert_true(parts.mask_fraction == 1 && !parts.rest.pixels);
    assert_int_equal(ffl_node_may_burn(&node), 63); /* five of them have a NULL texture */

    ffl_tile_desc desc = tile_of(art, "mesh", 12);
    assert_int_equal(ffl_node_may_burn(&node), 1 << 5);
    assert_int_equal(ffl_node_may_burn(NULL), 0);
    desc.image = (ffl_image){0};
    assert_int_equal(split(desc), FFL_REASON_NO_ART);
    node.tiles[5].texture = "a_flame.png";
    assert_int_equal(split(desc), FFL_REASON_NAMED_TILE);
}

static void the_host_has_the_last_word(void **state)
{
    (void)state;
    ffl_tile_desc desc = tile_of(torch(16, WOOD, YELLOW), "mesh", 0);
    node.tiles[5].host_override = FFL_OVERRIDE_FORCE;
    assert_int_equal(split(desc), FFL_REASON_FORCED);
    assert_near((double)parts.mask_fraction, 0.36, 1e-6);
    uint8_t mask[16 * 16] = {0};
    memset(mask, 1, 10 * 16);
    desc.mask = mask;
    assert_int_equal(split(desc), FFL_REASON_HOST_MASK);
    assert_int_equal(texel(parts.flame, 7, 9), WOOD);
    node.tiles[5].host_override = FFL_OVERRIDE_VETO;
    assert_int_equal(split(desc), FFL_REASON_VETOED);
}

static void a_point_or_a_mask_makes_a_still_torch_move(void **state)
{
    (void)state;
    const canvas art = still_torch(16, WOOD, YELLOW);
    uint8_t mask[16 * 16] = {0};
    memset(mask, 1, 8 * 16);
    for (int by_point = 0; by_point < 2; by_point++) {
        ffl_tile_desc desc = tile_of(art, "torchlike", 0);
        desc.mask = by_point ? NULL : mask;
        desc.has_point = by_point;
        desc.point[0] = desc.point[1] = 0.49f;
        assert_int_equal(split(desc), by_point ? FFL_REASON_HOST_POINT : FFL_REASON_HOST_MASK);
        assert_near((double)parts.mask_fraction, 0.2, 1e-6);
        assert_int_equal(texel(parts.rest, 7, 8), WOOD);
        assert_int_equal(parts.rest.height, 16);
        assert_int_equal(texel(parts.flame, 7, 9), CLEAR);
        assert_int_equal(texel(parts.flame, 7, 4) & 255, by_point ? 255 : 0);
        const uint8_t *frames = parts.flame.pixels;
        assert_true(memcmp(frames, frames + 4 * 256, 4 * 256) != 0);
        ffl_material material;
        assert_ok(ffl_material_create(
            world_new(), &(ffl_material_desc){.image = parts.flame, .animation = parts.flame_animation},
            &material));
    }
}

static void frames_listed_in_an_atlas_come_back_as_a_strip(void **state)
{
    (void)state;
    const canvas art = torch(16, WOOD, YELLOW);
    const ffl_frame frames[] = {{{4, 48, 8, 16}, 0.25}, {{4, 0, 8, 16}, 0.5}};
    ffl_tile_desc desc = tile_of(art, "mesh", 12);
    desc.animation = ffl_frame_list(frames, 2);
    assert_int_equal(split(desc), FFL_REASON_OPEN_FLAME);
    assert_true(parts.flame.width == 8 && parts.flame.height == 32);
    assert_true(parts.rest_animation.frames[1].rect.y == 16 && parts.rest_animation.frames[1].seconds == 0.5);
    assert_int_equal(texel(parts.flame, 3, 2), YELLOW);
    assert_int_equal(texel(parts.flame, 3, 18), CLEAR);
}

static void assert_same_texels(ffl_image image, ffl_image expected)
{
    assert_true(image.width == expected.width && image.height == expected.height);
    for (int i = 0; i < image.width * image.height; i++)
        assert_int_equal(texel(image, i % image.width, i / image.width),
                         texel(expected, i % image.width, i / image.width));
}

static void bgra_tiles_come_apart_as_rgba_ones_do(void **state)
{
    (void)state;
    const canvas still = still_torch(16, WOOD, ORANGE);
    const canvas arts[] = {torch(16, WOOD, YELLOW), torch(16, WOOD, CYAN), steady_torch(YELLOW),
                           furnace(4, 9), still};
    for (size_t i = 0; i < COUNT_OF(arts); i++) {
        ffl_tile_desc desc = tile_of(arts[i], i == 3 ? "normal" : "mesh", i == 1 ? 13 : 8);
        desc.has_point = arts[i].pixels == still.pixels;
        desc.point[0] = desc.point[1] = 0.45f;
        ffl_tile_parts expected;
        assert_ok(ffl_tile_split(&desc, NULL, &expected));
        desc.image.pixels = canvas_swapped(arts[i]).pixels;
        desc.image.bgra = true;
        assert_int_equal(split(desc), expected.verdict.reason);
        assert_near(parts.verdict.confidence, expected.verdict.confidence, 0);
        assert_true(parts.verdict.is_flame && parts.rest.bgra && !expected.rest.bgra);
        assert_same_texels(parts.flame, expected.flame);
        assert_same_texels(parts.rest, expected.rest);
        ffl_tile_release(&expected, NULL);
    }
}

static void bad_input_is_refused_by_name(void **state)
{
    (void)state;
    const ffl_hooks hooks = test_hooks();
    ffl_tile_parts out;
    ffl_tile_desc desc = tile_of(torch(16, WOOD, YELLOW), "mesh", 12);
    assert_refused(ffl_tile_split(NULL, &hooks, &out), FFL_ERROR_INVALID_ARGUMENT, "NULL");
    desc.has_point = true;
    desc.point[1] = NAN;
    assert_refused(ffl_tile_split(&desc, &hooks, &out), FFL_ERROR_INVALID_ARGUMENT, "from 0 to 1");
    static const uint8_t mask[16 * 16] = {0};
    desc.mask = mask;
    assert_refused(ffl_tile_split(&desc, &hooks, &out), FFL_ERROR_INVALID_ARGUMENT, "not both");
    desc.has_point = false;
    assert_refused(ffl_tile_split(&desc, &hooks, &out), FFL_ERROR_INVALID_ARGUMENT, "no visible texel");
    desc.image.row_stride = (size_t)-64;
    assert_refused(ffl_tile_split(&desc, &hooks, &out), FFL_ERROR_INVALID_ARGUMENT, "bottom_up");
    desc.tile = 6;
    assert_refused(ffl_tile_split(&desc, &hooks, &out), FFL_ERROR_INVALID_ARGUMENT, "no tile 6");

    static char long_name[FFL_MAX_TEXTURE_LENGTH + 2];
    memset(long_name, 'a', FFL_MAX_TEXTURE_LENGTH + 1);
    node.tiles[0].texture = long_name;
    ffl_node_verdict verdict;
    assert_refused(ffl_tile_split(&desc, &hooks, &out), FFL_ERROR_LIMIT, "65535 bytes");
    assert_refused(ffl_recognise_node(&node, &hooks, &verdict), FFL_ERROR_LIMIT, "65535 bytes");
    assert_refused(ffl_recognise_entity(&(ffl_entity_def){.texture = long_name}, &hooks, verdict.tiles),
                   FFL_ERROR_LIMIT, "65535 bytes");
    node.tiles[0].texture++;
    assert_ok(ffl_recognise_node(&node, &hooks, &verdict));
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    const ffl_hooks hooks = test_hooks();
    const ffl_frame frames[] = {{{0, 48, 16, 16}, 0.25}, {{0, 0, 16, 16}, 0.5}};
    ffl_tile_desc desc = tile_of(torch(16, WOOD, YELLOW), "mesh", 12);
    desc.animation = ffl_frame_list(frames, 2);
    ffl_world *world = world_new();
    const ffl_material material = flame_material(world);
    long failures = 0;
    for (ffl_result result = FFL_ERROR_OUT_OF_MEMORY; result != FFL_OK; failures++) {
        const long live = allocations.live;
        allocations.fail_at = allocations.made + failures + 1;
        ffl_tile_parts out;
        result = ffl_tile_split(&desc, &hooks, &out);
        if (result == FFL_OK)
            result = ffl_material_replace(
                world, material, &(ffl_material_desc){.image = out.flame, .animation = out.flame_animation});
        ffl_tile_release(&out, &hooks);
        ffl_material_info info;
        assert_ok(ffl_material_get_info(world, material, &info));
        assert_int_equal(info.layout.frame_count, result == FFL_OK ? 2 : 1);
        assert_true(result == FFL_OK || (result == FFL_ERROR_OUT_OF_MEMORY && allocations.live == live));
    }
    allocations.fail_at = 0;
    assert_true(failures > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_torch_comes_apart_at_any_size),
        TEST(bright_wax_is_not_flame),
        TEST(a_torch_that_barely_changes_is_taken_and_a_lantern_is_not),
        TEST(a_torch_of_any_colour_is_taken_unless_it_is_a_plant),
        TEST(what_crackles_is_no_flame),
        TEST(a_named_flame_burns_whole_with_its_dark_foot),
        TEST(a_stove_s_name_vouches_for_its_side_alone),
        TEST(what_bobs_or_drifts_is_no_flame),
        TEST(a_fire_low_in_a_face_is_a_hearth),
        TEST(the_definition_settles_most_tiles),
        TEST(the_host_has_the_last_word),
        TEST(a_point_or_a_mask_makes_a_still_torch_move),
        TEST(frames_listed_in_an_atlas_come_back_as_a_strip),
        TEST(bgra_tiles_come_apart_as_rgba_ones_do),
        TEST(bad_input_is_refused_by_name),
        TEST(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, release_parts);
}
