#include "art/flames.h"
#include "fires/world.h"
#include "support/fixtures.h"

static const uint8_t *texel_at(const ffl__sheet *sheet, int frame, int plane, int level, int x, int y)
{
    int32_t corner[2];
    ffl__sheet_locate(sheet, frame, plane, corner);
    return ffl__sheet_level(sheet, level) +
           4 * (((corner[1] >> level) + y) * (sheet->width >> level) + (corner[0] >> level) + x);
}

static void assert_bakes_as(ffl_world *world, const ffl_material_desc *desc, ffl_material expected)
{
    ffl_world *other = world_new(); /* in the same world it would be shared, not baked */
    ffl_material material;
    assert_ok(ffl_material_create(other, desc, &material));
    const ffl__sheet *sheet = &ffl__material_at(other, (uint32_t)material.id)->sheet;
    const ffl__sheet *clean = &ffl__material_at(world, (uint32_t)expected.id)->sheet;
    assert_int_equal(sheet->width * sheet->height, clean->width * clean->height);
    assert_memory_equal(sheet->texels, clean->texels,
                        (size_t)(ffl__sheet_level(clean, clean->levels) - clean->texels));
}

static canvas two_unlike_frames(void)
{
    const canvas strip = canvas_new(16, 32);
    canvas_flame(strip, 0, 0, 16);
    canvas_fill(strip, 2, 20, 5, 9, ORANGE);
    return strip;
}

static void any_layout_of_the_same_pixels_bakes_the_same(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const canvas strip = two_unlike_frames();
    const ffl_material clean = material_new(world, strip, ffl_vertical_frames(16, 16, 1));

    /* In an atlas among other tiles, keyed with magenta, in a wider buffer. */
    const canvas atlas = canvas_new(70, 40);
    canvas_fill(atlas, 0, 0, 70, 40, GREY);
    canvas_fill(atlas, 40, 3, 16, 16, 0xFF00C8FFU);
    canvas_fill(atlas, 5, 22, 16, 16, 0xFF00C8FFU);
    canvas_flame(atlas, 40, 3, 16);
    canvas_fill(atlas, 7, 26, 5, 9, ORANGE);
    const ffl_frame frames[] = {{{40, 3, 16, 16}, 0.1}, {{5, 22, 16, 16}, 0.7}};
    ffl_material_desc desc = {
        .image = {atlas.pixels, 64, 40, 4 * 70, false, true, {255, 0, 200}, false, {0, 0}},
        .animation = ffl_frame_list(frames, 2)};
    assert_bakes_as(world, &desc, clean);

    const canvas flipped = canvas_new(70, 40);
    for (int y = 0; y < 40; y++)
        memcpy(flipped.pixels + 4 * 70 * y, atlas.pixels + 4 * 70 * (39 - y), 4 * 70);
    desc.image.pixels = flipped.pixels;
    desc.image.bottom_up = true;
    assert_bakes_as(world, &desc, clean);

    desc.image.pixels = canvas_swapped(flipped).pixels;
    desc.image.bgra = true;
    assert_bakes_as(world, &desc, clean);

    for (int i = 0; i < 16 * 32; i++)
        strip.pixels[4 * i + 3] = strip.pixels[4 * i + 3] ? 128 : 127;
    desc = art_desc(strip, ffl_sheet_2d(1, 2, 1));
    desc.clip_alpha = true;
    assert_bakes_as(world, &desc, clean);

    desc.image.row_stride = 16;
    ffl_material refused;
    assert_refused(ffl_material_create(world, &desc, &refused), FFL_ERROR_INVALID_ARGUMENT,
                   "row_stride is 16 bytes");
}

static void art_baked_apart_makes_the_same_material_and_no_other(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const canvas strip = two_unlike_frames();
    const ffl_material usual = material_new(world, strip, ffl_vertical_frames(16, 16, 1));
    const ffl_hooks hooks = test_hooks();
    ffl_material_desc desc = art_desc(strip, ffl_vertical_frames(16, 16, 1));
    ffl_baked *baked = NULL;
    for (long failure = 1; !baked; failure++) {
        allocations.fail_at = allocations.made + failure;
        const ffl_result result = ffl_bake(&desc, &hooks, &baked);
        assert_int_equal(result, baked ? FFL_OK : FFL_ERROR_OUT_OF_MEMORY);
    }
    allocations.fail_at = 0;
    desc.baked = baked;
    assert_bakes_as(world, &desc, usual);
    canvas_fill(strip, 0, 0, 1, 1, ORANGE);
    assert_refused(ffl_material_replace(world, usual, &desc), FFL_ERROR_INVALID_ARGUMENT, "other art");
    ffl_baked_destroy(baked);
    desc.image.pixels = NULL;
    assert_refused(ffl_bake(&desc, &hooks, &baked), FFL_ERROR_INVALID_ARGUMENT, "pixels");
    assert_null(baked);
}

static void height_is_measured_up_each_flame(void **state)
{
    (void)state;
    const canvas art = canvas_new(32, 32);
    canvas_fill(art, 2, 2, 4, 10, ORANGE);
    canvas_fill(art, 2, 20, 4, 10, ORANGE);
    canvas_fill(art, 24, 8, 4, 20, ORANGE);
    canvas_fill(art, 3, 17, 1, 1, ORANGE); /* a spark between the two on the left */
    const ffl_hooks hooks = test_hooks();
    const ffl_material_desc desc = art_desc(art, STILL);
    ffl__source source;
    ffl__flames flames;
    static ffl__texel frame[32 * 32];
    assert_ok(ffl__source_open(&hooks, &desc.image, &desc.animation, false, &source));
    assert_ok(ffl__flames_find(&hooks, &source, 32, 32, frame, &flames));
    ffl__flames_measure(&flames, frame);
    assert_near(ffl__flames_height(&flames, 3, 11), 0.05, 1e-5);
    assert_near(ffl__flames_height(&flames, 3, 2), 0.95, 1e-5);
    assert_near(ffl__flames_height(&flames, 3, 29), 0.05, 1e-5);
    assert_near(ffl__flames_height(&flames, 3, 20), 0.95, 1e-5);
    assert_near(ffl__flames_height(&flames, 25, 27), 0.025, 1e-5);
    assert_near(ffl__flames_height(&flames, 3, 17), 1, 1e-5);
    ffl__flames_release(&hooks, &flames);
}

static void the_outline_holds_all_that_shows_and_little_else(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const ffl__sheet *sheet = &ffl__material_at(world, (uint32_t)flame_material(world).id)->sheet;
    const ffl__outline *outline = sheet->outlines;
    int shown = 0;
    int enclosed = 0;
    for (int y = 0; y < 2 * sheet->plane_height; y++) {
        const double along =
            ((y + 0.5) / 2 - outline->top) / (outline->bottom - outline->top) * (FFL__OUTLINE_ROWS - 1);
        const int row = (int)fmin(fmax(along, 0), FFL__OUTLINE_ROWS - 2);
        const double left =
            outline->sides[row][0] + (along - row) * (outline->sides[row + 1][0] - outline->sides[row][0]);
        const double right =
            outline->sides[row][1] + (along - row) * (outline->sides[row + 1][1] - outline->sides[row][1]);
        for (int x = 0; x < 2 * sheet->plane_width; x++) {
            const uint8_t *texel = texel_at(sheet, 0, FFL__PLANE_EDGE, 0, x, y);
            const bool shows = texel[3] > 0 || texel[0] > 9;
            const bool inside =
                along > 0 && along < FFL__OUTLINE_ROWS - 1 && x + 0.5 > 2 * left && x + 0.5 < 2 * right;
            assert_true(inside || !shows);
            shown += shows;
            enclosed += inside;
        }
    }
    assert_between(enclosed, 250, 1.4 * shown);
}

static void art_too_large_to_bake_whole_is_shrunk_with_a_warning(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const canvas art = canvas_new(4090, 200);
    canvas_fill(art, 1000, 50, 600, 100, ORANGE);
    const ffl_material_desc desc = art_desc(art, STILL);
    ffl_material material;
    assert_refused(ffl_material_create(world, &desc, &material), FFL_OK, "baked at 1023x50");
    ffl_material_info info;
    assert_ok(ffl_material_get_info(world, material, &info));
    assert_int_equal(info.layout.frame_width, 4090);
}

static void power_is_the_light_that_each_frame_draws(void **state)
{
    (void)state;
    ffl_world *world = world_new();
    const canvas strip = canvas_new(16, 48);
    canvas_flame(strip, 0, 0, 16);
    canvas_fill(strip, 6, 26, 4, 6, ORANGE);
    const ffl_material material = material_new(world, strip, ffl_vertical_frames(1, 1, 1));
    const ffl__sheet *sheet = &ffl__material_at(world, (uint32_t)material.id)->sheet;
    double red = 0;
    const int wide = sheet->plane_width, texels = wide * sheet->plane_height;
    for (int i = 0; i < 3 * texels; i++) {
        const uint8_t *flame = texel_at(sheet, i / texels, FFL__PLANE_FLAME, 0, i % wide, i % texels / wide);
        const uint8_t *edge = texel_at(sheet, i / texels, FFL__PLANE_EDGE, 1, i % wide, i % texels / wide);
        red += 2.8 * pow(flame[0] / 255.0, 2) * flame[3] / 255 * edge[3] / 255 +
               0.3 * pow(edge[0] / 255.0, 2) * (1 - edge[3] / 255.0);
    }
    red /= 3 * sheet->frame_width * sheet->frame_height;
    assert_near((double)sheet->mean_power.rgb[0], red, 0.01 * red);
    assert_true(sheet->powers[0].rgb[0] > 2 * sheet->powers[1].rgb[0] && sheet->powers[1].rgb[0] > 0);
    assert_true(sheet->powers[2].rgb[0] == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(any_layout_of_the_same_pixels_bakes_the_same),
        TEST(art_baked_apart_makes_the_same_material_and_no_other),
        TEST(power_is_the_light_that_each_frame_draws),
        TEST(height_is_measured_up_each_flame),
        TEST(the_outline_holds_all_that_shows_and_little_else),
        TEST(art_too_large_to_bake_whole_is_shrunk_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
