/* The fuzzers' properties, on seeded input, so that they run wherever the tests do. */
#include "../fuzz/art_properties.h"
#include "../fuzz/pack_properties.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static unsigned seed = 1;

/* Returns how many inputs got past the refusals: a property of nothing proves nothing. */
static int on_random_bytes(bool (*check)(input), int rounds)
{
    int accepted = 0;
    for (int round = 0; round < rounds; round++) {
        uint8_t bytes[700];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (uint8_t)(rand_r(&seed) >> 8);
        accepted += check((input){bytes, sizeof bytes});
    }
    return accepted;
}

static int on_random_words(bool (*check)(input), const char *start, const char *const *words,
                           size_t word_count, const char *end)
{
    int accepted = 0;
    for (int round = 0; round < 1000; round++) {
        char text[2048];
        int used = snprintf(text, sizeof text, "%s", start);
        for (int left = rand_r(&seed) % 7; left >= 0; left--)
            used += snprintf(text + used, sizeof text - (size_t)used, "%s",
                             left ? words[(size_t)rand_r(&seed) % word_count] : end);
        accepted += check((input){(const uint8_t *)text, (size_t)used});
    }
    return accepted;
}

static void any_animation_stays_inside_its_image(void **state)
{
    (void)state;
    assert_in_range(on_random_bytes(check_animation, 20000), 2000, 18000);
}

static void any_art_splits_and_bakes(void **state)
{
    (void)state;
    assert_in_range(on_random_bytes(check_art, 1500), 200, 1300);
}

static void any_texture_composes_or_is_refused(void **state)
{
    (void)state;
    static const char *const words[] = {"^a.png",
                                        "^d.png",
                                        "^(c.png",
                                        ")",
                                        "^(b.png^[opacity:77)",
                                        "\\",
                                        "^",
                                        "^[combine:3x5",
                                        ":-1,2=c.png",
                                        "^[multiply:#4a8",
                                        "^[colorize:teal#8",
                                        ":alpha",
                                        "^[verticalframe:2:9",
                                        "^[transformFYR90",
                                        "^[mask:a.png",
                                        "^[hardlight:d.png",
                                        "^[overlay:c.png\\^[brighten",
                                        "^[lowpart:40:d.png",
                                        "^[fill:2x9:1,1:#f008",
                                        "^[resize:5x2",
                                        "^[sheet:3x2:2,1",
                                        "^[cracko:2:1:3",
                                        "^[hsl:-70:40:9",
                                        "^[colorizehsl:200",
                                        "^[contrast:99:-30",
                                        "^([inventorycube{a{b&[noalpha{c)",
                                        "^[other"};
    assert_in_range(on_random_words(check_texture, "b.png", words, COUNT_OF(words), ""), 300, 900);
}

static void any_definition_loads_or_is_refused(void **state)
{
    (void)state;
    static const char *const words[] = {
        ",\"drawtype\":\"firelike\"",
        ",\"drawtype\":7",
        ",\"light_source\":1e999",
        ",\"light_source\":\"9\"",
        ",\"tiles\":[{\"name\":\"[combine:2x2\",\"flame\":{\"point\":[1,0]}}]",
        ",\"tiles\":[1,[],null,{},\"\",\"a\",\"b\"]",
        ",\"overlay_tiles\":[{\"image\":\"blank.png\",\"animation\":{\"type\":\"sheet_2d\"}}]",
        ",\"color\":-1",
        ",\"color\":\"#12\"",
        ",\"palette\":\"blank.png\"",
        "},{\"name\":\"m\"",
        "]"};
    assert_in_range(on_random_words(check_pack, "{\"nodes\":[{\"name\":\"n\"", words, COUNT_OF(words), "}]}"),
                    300, 900);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_animation_stays_inside_its_image),
        cmocka_unit_test(any_art_splits_and_bakes),
        cmocka_unit_test(any_texture_composes_or_is_refused),
        cmocka_unit_test(any_definition_loads_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
