#include "common/report.h"
#include "pack/compose.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* An image is named by its texels: WIDTH, then -RRGGBBAA for each. The crack has two stages. */
static bool spelled_image(const void *user, const char *owner, const char *name, bitmap *out)
{
    (void)user;
    (void)owner;
    if (strcmp(name, "crack_anylength.png") == 0)
        name = "1-00000080-ffffffff";
    const int count = (int)strlen(name) / 9;
    if (count == 0)
        return false;
    *out = bitmap_new(name[0] - '0', count / (name[0] - '0'));
    for (int i = 0; i < 4 * count; i++)
        out->pixels[i] = (uint8_t)(strtoul(name + 2 + i / 4 * 9, NULL, 16) >> (24 - i % 4 * 8));
    return true;
}

/* NULL expects a refusal. */
static void assert_composes(const char *texture, const char *expected)
{
    bitmap image;
    assert_int_equal(compose_texture("test", texture, spelled_image, NULL, &image), expected != NULL);
    char spelled[200];
    assert_in_range(image.width * image.height, 0, 20);
    int used = snprintf(spelled, sizeof spelled, "%d", image.width);
    for (int i = 0; i < 4 * image.width * image.height; i++)
        used += snprintf(spelled + used, sizeof spelled - (size_t)used, "%s%02x", i % 4 ? "" : "-",
                         image.pixels[i]);
    assert_string_equal(spelled, expected ? expected : "0");
    bitmap_free(&image);
}

#define A "-0a0000ff"
#define B "-0b0000ff"
#define C "-0c0000ff"
#define D "-0d0000ff"
#define NONE "-00000000"

static void overlays_blend_and_only_files_are_enlarged(void **state)
{
    (void)state;
    assert_composes("1-ff000080^1-0000ff80", "1-7f00809f");
    assert_composes("1-ff000000^1-0000ff80", "1-0000ff80");
    assert_composes("2" A B "^1" C, "2" C C);
    assert_composes("1" A "^2" NONE C, "2" A C);
    assert_composes("2" A B "^(1" C ")", "2" C B);
    assert_composes("2" A B "^(2" NONE "-ffffffff^[multiply:lime)", "2" A "-00ff00ff");
}

static void colour_modifiers(void **state)
{
    (void)state;
    assert_composes("1-80ff40c0^[multiply:#ff800010", "1-808000c0");
    assert_composes("1-80ff40c0^[opacity:127.5", "1-80ff405f");
    assert_composes("2-00000080" NONE "^[colorize:#f00", "2-ff0000ff" NONE);
    assert_composes("1-000000ff^[colorize:White:51", "1-333333ff");
    assert_composes("1-000000ff^[colorize:white#3", "1-333333d6");
    assert_composes("1-804020c0^[screen:#ff8000", "1-ffa020c0");
    assert_composes("1-00ff0280^[brighten", "1-7fff8080");
    assert_composes("1-01020300^[noalpha", "1-010203ff");
    assert_composes("2-010203ff-010204ff^[makealpha:1,2,3", "2-01020300-010204ff");
    assert_composes("1-01020304^[invert:ag", "1-01fd03fb");
    assert_composes("1" A "^[applyfiltersformesh", "1" A);
}

static void colorize_takes_only_a_whole_ratio_and_alpha_only_when_opaque(void **state)
{
    (void)state;
    assert_composes("1-0000c8ff^[colorize:#ff0000:127.5", "1-ff0000ff");
    assert_composes("1-0000c8ff^[colorize:#ff0000:-1", "1-ff0000ff");
    assert_composes("1-0000c8ff^[colorize:#ff0000:127", "1-7f0064ff");
    assert_composes("1-0000c8ff^[colorize:#ff000080:999", "1-ff000080");
    assert_composes("1-0000c8ff^[colorize:#ff000080:alpha", "1-800064bf");
    assert_composes("2-0000c840" NONE "^[colorize:#ff0000:alpha", "2-ff000040" NONE);
}

/* The values are those that Luanti 5.18's imagesource.cpp gives. */
static void modifiers_that_work_in_float(void **state)
{
    (void)state;
    assert_composes("1-804020c0^[hsl:120", "1-208040c0");
    assert_composes("1-804020c0^[hsl:-90:50:-20", "1-66067ac0");
    assert_composes("1-804020c0^[hsl:0:-100:40", "1-969696c0");
    assert_composes("1-80402040^[colorizehsl:240", "1-282878ff");
    assert_composes("1-804020ff^[colorizehsl:30:100:-50", "1-502800ff");
    assert_composes("1-c06420c0^[contrast:64", "1-ff3d00c0");
    assert_composes("1-c06420c0^[contrast:-40:30", "1-bd9070c0");
    assert_composes("1-c06420c0^[contrast:90:-20", "1-ff0000c0");
    assert_composes("1-40c0ff80^[overlay:1-804020ff", "1-40a0ff80");
    assert_composes("1-40c0ff80^[hardlight:1-804020ff", "1-406040ff");
}

static void scaling_keeps_the_ends_unless_it_is_by_a_whole_multiple(void **state)
{
    (void)state;
    assert_composes("2" A B "^[resize:4x1", "4" A A B B);
    assert_composes("2" A B "^[resize:3x1", "3" A B B);
    assert_composes("4" A B C D "^[resize:2x1", "2" A D);
    assert_composes("1" A B C "^[resize:2x1", "2" A A);
    assert_composes("2" A B "^3" NONE NONE NONE, "3" A B B);
    assert_composes("2" NONE NONE "^1" A B, "2" A A);
}

static void fills_masks_and_low_parts(void **state)
{
    (void)state;
    assert_composes("[fill:2x1:5,5:#01020300", "2-01020300-01020300");
    assert_composes("2" A B C D "^[fill:9x1:1,1:#0b0000", "2" A B C B);
    assert_composes("2-000000ff" B "^[fill:1x1:#ffffff80", "2-808080ff" B);
    assert_composes("1-f0f0ffff^[mask:2-3c0f0180-ffffff00", "2-30000180-f0f0ff00");
    assert_composes("1-ffffffff^[mask:1-ffffffff\\^[opacity\\:7", "1-ffffff07");
    assert_composes("1" A A A A "^[lowpart:50:1" A B C D, "1" A A C D);
    assert_composes("[lowpart:1:1" A B C, "1" NONE NONE C);
    assert_composes("1" A "^[lowpart:0:1" B, "1" A);
}

static void cracks_cover_each_frame(void **state)
{
    (void)state;
    assert_composes("2-ffffffff" NONE "^[crack:1:0", "2-7f7f7fff-00000080");
    assert_composes("2-ffffffff" NONE "^[cracko:1:0", "2-7f7f7fff" NONE);
    assert_composes("1" A B C "^[crack:2:9", "1-ffffffff-ffffffff" C);
    assert_composes("3" A A A B B B "^[crack:2:1:1", "3-ffffffff-ffffffff" A "-ffffffff-ffffffff" B);
    assert_composes("1" A "^[crack:1:-1^[crack:0:1:1^[crack:2:1:1", "1" A);
}

static void an_inventory_cube_shades_three_faces(void **state)
{
    (void)state;
#define CUBE "[inventorycube{1-ffffffff{1-ffffffff&[multiply:red{1-0000ffff^[sheet:"
    assert_composes(CUBE "36x36:18,8", "1-ffffffff");
    assert_composes(CUBE "18x36:8,34", "2-d50000ff-d50000ff");
    assert_composes(CUBE "9x36:4,20", "4-d50000ff-d50000ff-0000aaff-0000aaff");
    assert_composes(CUBE "9x36:0,20", "4" NONE NONE "-d50000ff-d50000ff");
    assert_composes("1" A "^[inventorycube{1" B "{1" B "{1" B, "1" A);
}

static void a_png_can_be_in_the_string(void **state)
{
    (void)state;
/* B, then NONE. */
#define PNG                                                                                                  \
    "[png:iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAYAAAD0In+KAAAAFElEQVR4AQEJ"                                      \
    "APb/AAsAAP8AAAAABVwBCxnjgz4AAAAASUVORK5CYII"
    assert_composes(PNG "=", "2" B NONE);
    assert_composes(PNG, "2" B NONE);
    assert_composes("1" A "^" PNG, "2" B A);
    assert_composes("1" A "^[png:!^[png:^[png:AAAA", "1" A);
}

static void transforms_turn_anticlockwise_after_a_flip(void **state)
{
    (void)state;
    assert_composes("2" A B C D "^[transformR90", "2" B D A C);
    assert_composes("2" A B "^[transform3", "1" A B);
    assert_composes("2" A B C D "^[transformFX", "2" B A D C);
    assert_composes("2" A B C D "^[transformFY", "2" C D A B);
    assert_composes("2" A B C D "^[transformFXR90", "2" A C B D);
    assert_composes("2" A B C D "^[transform7", "2" D B C A);
    assert_composes("2" A B C D "^[transformR90FX", "2" D B C A);
}

static void frames_and_combinations(void **state)
{
    (void)state;
    assert_composes("1" A B C "^[verticalframe:3:1", "1" B);
    assert_composes("1" A B C "^[verticalframe:3:-1", "1" C);
    assert_composes("1" A B "^[verticalframe:5:3", "1" B);
    assert_composes("2" A B C D "^[sheet:2x2:0,1", "1" C);
    assert_composes("3" A B C "^[sheet:2x1:1.5,0", "1" B);
    assert_composes("[combine:1x1:0,0=:2,0=absent:0,0=1" A ":", "1" A);
    assert_composes("[combine:3x1:-1,0=2" A B ":2,0=1" C D "\\^[verticalframe\\:2\\:1", "3" B NONE D);
    assert_composes("2" A B "^[combine:2x1:1,0=1" C, "2" A C);
    assert_composes("[combine:1x1:0,0=[combine\\:1x1\\:0,0=1" A "\\\\\\^1" B, "1" B);
}

static void a_bad_modifier_is_left_out_and_a_bad_string_refused(void **state)
{
    (void)state;
    assert_composes("1" A "^[sparkle:r^[opacity:0", "1-0a000000");
    assert_composes("1" A "^[verticalframe:0:0^[multiply:nocolor^[transformQ", "1" A);
    assert_composes("1" A "^[sheet:2x2:2,0^[resize:0x4^[fill:1x1:1,0:red^[fill:1x1:nocolor^[mask:", "1" A);
    static const char *const refused[] = {"",
                                          "absent",
                                          "1" A "^absent",
                                          "(1" A,
                                          "1" A ")(",
                                          "[opacity:3",
                                          "[combine:0x1",
                                          "1" A "^()",
                                          "1" A "^[mask:absent",
                                          "[inventorycube{1" A "{absent{1" A,
                                          "[fill:4097x4096:red",
                                          "1" A "^[resize:4097x4096",
                                          "[combine:4097x4096"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_composes(refused[i], NULL);
}

static void the_limits_are_exact(void **state)
{
    (void)state;
    for (int over = 0; over < 2; over++) {
        const int depth = COMPOSE_MAX_DEPTH + over;
        char text[2 * COMPOSE_MAX_PARTS];
        (void)snprintf(text, sizeof text, "%.*s1" A "%.*s", depth, "((((((((((((((((((((", depth,
                       "))))))))))))))))))))");
        assert_composes(text, over ? NULL : "1" A);
        memset(text, 0, sizeof text);
        memcpy((char *)memset(text, '^', (size_t)COMPOSE_MAX_PARTS + (size_t)over) + COMPOSE_MAX_PARTS +
                   over - 1,
               "1" A, sizeof "1" A);
        assert_composes(text, over ? NULL : "1" A);
    }
}

static void parts_within_a_modifier_count_towards_the_limit(void **state)
{
    (void)state;
    static const char *const starts[] = {
        "[mask:", "[overlay:", "[hardlight:", "[lowpart:9:", "[combine:1x1:0,0="};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        for (int over = 0; over < 2; over++) {
            char text[4 * COMPOSE_MAX_PARTS];
            int used = snprintf(text, sizeof text, "1-000000ff^%s1-000000ff", starts[i]);
            for (int part = 3; part < COMPOSE_MAX_PARTS + over; part++)
                used += snprintf(text + used, sizeof text - (size_t)used, "\\^");
            assert_composes(text, over ? NULL : "1-000000ff");
        }
    }
}

static void work_is_summed_over_the_parts(void **state)
{
    (void)state;
    assert_composes("[combine:4096x4096^^^^^^^^^^^^^^^[resize:1x1", "1" NONE);
    assert_composes("[combine:4096x4096^^^^^^^^^^^^^^^^[resize:1x1", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlays_blend_and_only_files_are_enlarged),
        cmocka_unit_test(colour_modifiers),
        cmocka_unit_test(colorize_takes_only_a_whole_ratio_and_alpha_only_when_opaque),
        cmocka_unit_test(modifiers_that_work_in_float),
        cmocka_unit_test(scaling_keeps_the_ends_unless_it_is_by_a_whole_multiple),
        cmocka_unit_test(fills_masks_and_low_parts),
        cmocka_unit_test(cracks_cover_each_frame),
        cmocka_unit_test(an_inventory_cube_shades_three_faces),
        cmocka_unit_test(a_png_can_be_in_the_string),
        cmocka_unit_test(transforms_turn_anticlockwise_after_a_flip),
        cmocka_unit_test(frames_and_combinations),
        cmocka_unit_test(a_bad_modifier_is_left_out_and_a_bad_string_refused),
        cmocka_unit_test(the_limits_are_exact),
        cmocka_unit_test(parts_within_a_modifier_count_towards_the_limit),
        cmocka_unit_test(work_is_summed_over_the_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
