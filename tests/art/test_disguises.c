/* A verdict must survive a change of hue, brightness and resolution. */
#include "art/tiles.h"
#include "core/hash.h"

enum {
    SEEDS = 200
};

typedef struct disguise {
    int multiply[3], colorize[3], ratio; /* as Luanti's modifiers take them */
    int first_channel, scale;
} disguise;

static disguise disguise_of(uint32_t seed)
{
    const uint32_t luck = ffl__hash_add(1, seed), more = ffl__hash_add(2, seed);
    disguise made = {.ratio = seed % 2 ? (int)(luck % 129) : 0,
                     .first_channel = (int)(more % 3),
                     .scale = 1 + (int)(seed % 5)};
    for (int channel = 0; channel < 3; channel++) {
        made.multiply[channel] = seed % 2 ? 255 : (int)(luck >> (8 * channel) & 255);
        made.colorize[channel] = (int)(more >> (8 * channel + 8) & 255);
    }
    /* Darker than this, the art is black on any screen. */
    made.multiply[0] = made.multiply[0] < 96 ? 96 + made.multiply[0] : made.multiply[0];
    return made;
}

static canvas disguised(canvas art, disguise change)
{
    const canvas out = canvas_new(art.width * change.scale, art.height * change.scale);
    for (int i = 0; i < out.width * out.height; i++) {
        const uint8_t *from =
            art.pixels + 4 * (i / out.width / change.scale * art.width + i % out.width / change.scale);
        for (int channel = 0; channel < 3; channel++)
            out.pixels[4 * i + (channel + change.first_channel) % 3] =
                (uint8_t)((from[channel] * change.multiply[channel] / 255 * (255 - change.ratio) +
                           change.colorize[channel] * change.ratio) /
                          255);
        out.pixels[4 * i + 3] = from[3];
    }
    return out;
}

/* A pale flame whose every texel changes, on a stick that catches a little of its light. */
static canvas flickering_torch(void)
{
    static const uint32_t shades[FRAMES] = {0xF0E8D0FFU, 0xC09040FFU, 0xE8D090FFU, 0x806030FFU};
    const canvas art = torch(16, WOOD, YELLOW);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int y = 5 - frame; y < 8; y++)
            paint(art, frame, 7, y, 2, 1, shades[(frame + y) % FRAMES]);
        paint(art, frame, 7, 8, 2, 1, WOOD + 0x02020200U * (uint32_t)frame);
    }
    return art;
}

static void a_tinted_torch_has_the_plain_one_s_mask_with_no_name_to_help(void **state)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const disguise change = disguise_of(seed);
        const canvas art = disguised(flickering_torch(), change);
        assert_int_equal(split(tile_of(art, "mesh", 12)), FFL_REASON_OPEN_FLAME);
        for (int i = 0; i < art.width * art.height; i++)
            assert_int_equal(texel(parts.flame, i % art.width, i / art.width),
                             i / art.width % art.width < 8 * change.scale
                                 ? texel(art_desc(art, STILL).image, i % art.width, i / art.width) *
                                       (art.pixels[4 * i + 3] > 0)
                                 : CLEAR);
        assert_int_equal(free_fixtures(state), 0);
    }
}

static canvas lantern(void)
{
    const canvas art = steady_torch(YELLOW);
    paint(art, -1, 6, 4, 4, 2, IRON);
    paint(art, 2, 7, 6, 2, 2, DARK_RED);
    return art;
}

static canvas bobbing_gem(void)
{
    const canvas art = canvas_new(16, 16 * FRAMES);
    for (int frame = 0; frame < FRAMES; frame++)
        paint(art, frame, 5, 2 + frame, 6, 8, YELLOW);
    return art;
}

static canvas lava(void)
{
    const canvas art = canvas_new(16, 16 * FRAMES);
    paint(art, -1, 0, 0, 16, 16, DARK_RED);
    paint(art, 1, 0, 0, 16, 16, YELLOW);
    return art;
}

static void every_kind_keeps_its_verdict(void **state)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const struct {
            const char *name, *drawtype;
            canvas art;
            bool is_flame;
        } kinds[] = {{"a:torch", "mesh", still_torch(16, WOOD, YELLOW), true},
                     {"a:b", "plantlike", torch(16, WAX, YELLOW), true},
                     {"a:furnace", NULL, furnace(FRAMES, 9), true},
                     {"a:b", "mesh", lantern(), false},
                     {"a:b", "plantlike", bobbing_gem(), false},
                     {"a:b", NULL, lava(), false}};
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            const ffl_reason reason =
                split_named(kinds[i].name, disguised(kinds[i].art, disguise_of(seed)), kinds[i].drawtype, 12);
            if (parts.verdict.is_flame != kinds[i].is_flame)
                fail_msg("kind %d with seed %d: %s", (int)i, (int)seed, ffl_reason_text(reason));
        }
        assert_int_equal(free_fixtures(state), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(a_tinted_torch_has_the_plain_one_s_mask_with_no_name_to_help),
                                       TEST(every_kind_keeps_its_verdict)};
    return cmocka_run_group_tests(tests, NULL, release_parts);
}
