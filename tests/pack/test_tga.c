/* TGA files of 16-bit colours, whose top bit is alpha. */
#include "common/bitmap.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

/* Of a picture one texel wide and three high, with a note of one byte. */
#define HEADER(type, colors, color_bits, texel_bits, flags)                                                  \
    1, (colors) > 0, type, 0, 0, colors, 0, color_bits, 0, 0, 0, 0, 1, 0, 3, 0, texel_bits, flags, 0xff
#define TOP_FIRST 0x20
/* Five bits each: 31, 4, 0, and opaque; 0, 0, 31, and clear. */
#define ORANGE 0x80, 0xfc
#define CLEAR_BLUE 0x1f, 0x00

static void assert_two_orange_over_a_clear_blue(uint8_t *bytes, size_t size)
{
    static const uint8_t expected[] = {255, 33, 0, 255, 255, 33, 0, 255, 0, 0, 255, 0};
    FILE *file = fmemopen(bytes, size, "rb");
    bitmap image;
    assert_null(bitmap_read(file, &image));
    assert_int_equal(image.width, 1);
    assert_int_equal(image.height, 3);
    assert_memory_equal(image.pixels, expected, sizeof expected);
    bitmap_free(&image);
    (void)fclose(file);
}

#define ASSERT_PICTURE(...)                                                                                  \
    assert_two_orange_over_a_clear_blue((uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static void each_layout_matches_the_32_bit_file(void **state)
{
    (void)state;
    ASSERT_PICTURE(HEADER(2, 0, 0, 32, TOP_FIRST | 8), 0, 33, 255, 255, 0, 33, 255, 255, 255, 0, 0, 0);
    ASSERT_PICTURE(HEADER(2, 0, 0, 16, TOP_FIRST | 1), ORANGE, ORANGE, CLEAR_BLUE);
    ASSERT_PICTURE(HEADER(2, 0, 0, 16, 0), CLEAR_BLUE, ORANGE, ORANGE);
    ASSERT_PICTURE(HEADER(10, 0, 0, 16, TOP_FIRST | 1), 0x81, ORANGE, 0x00, CLEAR_BLUE);
    ASSERT_PICTURE(HEADER(1, 2, 16, 8, TOP_FIRST | 1), CLEAR_BLUE, ORANGE, 1, 1, 0);
    ASSERT_PICTURE(HEADER(9, 2, 16, 8, 1), ORANGE, CLEAR_BLUE, 0x00, 1, 0x81, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_layout_matches_the_32_bit_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
