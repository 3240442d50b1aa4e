#include "common/report.h"
#include "pack/compose.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* An image is named by its texels: WIDTH, then -RRGGBBAA for each. */
static bool spelled_image(const void *user, const char *owner, const char *name, bitmap *out)
{
    (void)user;
    (void)owner;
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
    assert_composes("1-00000080^[colorize:#10203080:alpha", "1-10203040");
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
    assert_composes("[combine:3x1:-1,0=2" A B ":2,0=1" C D "\\^[verticalframe\\:2\\:1", "3" B NONE D);
    assert_composes("2" A B "^[combine:2x1:1,0=1" C, "2" A C);
    assert_composes("[combine:1x1:0,0=[combine\\:1x1\\:0,0=1" A "\\\\\\^1" B, "1" B);
}

static void a_bad_modifier_is_left_out_and_a_bad_string_refused(void **state)
{
    (void)state;
    assert_composes("1" A "^[invert:r^[opacity:0", "1-0a000000");
    assert_composes("1" A "^[verticalframe:0:0^[multiply:nocolor^[transformQ", "1" A);
    static const char *const refused[] = {"",
                                          "absent",
                                          "1" A "^absent",
                                          "(1" A,
                                          "1" A ")(",
                                          "[opacity:3",
                                          "[combine:0x1",
                                          "[combine:1x1:oops",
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlays_blend_and_only_files_are_enlarged),
        cmocka_unit_test(colour_modifiers),
        cmocka_unit_test(transforms_turn_anticlockwise_after_a_flip),
        cmocka_unit_test(frames_and_combinations),
        cmocka_unit_test(a_bad_modifier_is_left_out_and_a_bad_string_refused),
        cmocka_unit_test(the_limits_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
