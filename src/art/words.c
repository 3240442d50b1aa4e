/* Splits names into words, and looks those up. */
#include "art/words.h"

#include <string.h>

#define FFL__LONGEST_WORD 40

/* Not tolower or isalnum: the host's locale must not change what is a flame. */
static char ffl__ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static bool ffl__is_letter(char letter)
{
    return ffl__ascii_lower(letter) >= 'a' && ffl__ascii_lower(letter) <= 'z';
}

static bool ffl__word_is(const char *start, size_t length, const char *word)
{
    if (length != strlen(word))
        return false;
    for (size_t i = 0; i < length; i++)
        if (ffl__ascii_lower(start[i]) != word[i])
            return false;
    return true;
}

bool ffl__has_flame_word(ffl_text image)
{
    size_t stem = image.length;
    for (size_t i = 0; i < image.length; i++)
        if (image.start[i] == '.')
            stem = i;
    size_t word = 0;
    for (size_t end = 0; end <= stem; end++) {
        if (end < stem &&
            (ffl__is_letter(image.start[end]) || (image.start[end] >= '0' && image.start[end] <= '9')))
            continue;
        const char *start = image.start + word;
        if (ffl__word_is(start, end - word, "fire") || ffl__word_is(start, end - word, "flame") ||
            ffl__word_is(start, end - word, "flames"))
            return true;
        word = end + 1;
    }
    return false;
}

/* Of a word in lower case. One of five letters or more may end a compound, as in "walltorch", and a cold
   one may start it, as in "redstonetorch". */
static ffl__naming ffl__word_naming(const char *word, size_t length)
{
    static const struct {
        const char *word;
        size_t length;
        ffl__naming naming;
    } known[] = {
#define FFL__WORD(word, naming) {#word, sizeof #word - 1, FFL__NAMED_##naming}
        FFL__WORD(redstone, COLD),     FFL__WORD(bluestone, COLD),   FFL__WORD(mesecon, COLD),
        FFL__WORD(electr, COLD),       FFL__WORD(plasma, COLD),      FFL__WORD(tesla, COLD),
        FFL__WORD(lightning, COLD),    FFL__WORD(laser, COLD),       FFL__WORD(microwave, COLD),
        FFL__WORD(neon, COLD),         FFL__WORD(led, COLD),         FFL__WORD(arc, COLD),
        FFL__WORD(flower, PLANT),      FFL__WORD(flora, PLANT),      FFL__WORD(plant, PLANT),
        FFL__WORD(shroom, PLANT),      FFL__WORD(fungus, PLANT),     FFL__WORD(lily, PLANT),
        FFL__WORD(vine, PLANT),        FFL__WORD(sapling, PLANT),    FFL__WORD(leaves, PLANT),
        FFL__WORD(cactus, PLANT),      FFL__WORD(coral, PLANT),      FFL__WORD(pickle, PLANT),
        FFL__WORD(crystal, COLD),      FFL__WORD(gem, COLD),         FFL__WORD(glowstone, COLD),
        FFL__WORD(torch, TORCH),       FFL__WORD(torches, TORCH),    FFL__WORD(candle, TORCH),
        FFL__WORD(candlestick, TORCH), FFL__WORD(candelabra, TORCH), FFL__WORD(chandelier, TORCH),
        FFL__WORD(furnace, STOVE),     FFL__WORD(stove, STOVE),      FFL__WORD(oven, STOVE),
        FFL__WORD(kiln, STOVE),        FFL__WORD(forge, STOVE),      FFL__WORD(smoker, STOVE),
        FFL__WORD(smelter, STOVE),     FFL__WORD(hearth, STOVE),     FFL__WORD(fireplace, STOVE),
        FFL__WORD(campfire, CAMPFIRE), FFL__WORD(bonfire, CAMPFIRE), FFL__WORD(firepit, CAMPFIRE),
        FFL__WORD(brazier, CAMPFIRE),  FFL__WORD(lamp, LAMP),        FFL__WORD(lantern, LAMP),
        FFL__WORD(bulb, LAMP),         FFL__WORD(rod, LAMP)
#undef FFL__WORD
    };
    const size_t singular = length - (word[length - 1] == 's' ? 1 : 0);
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        const size_t size = known[i].length;
        if (size > length || (size < 5 && size != singular))
            continue;
        const size_t starts[3] = {length - size, singular > size ? singular - size : 0, 0};
        for (int place = 0; place < (known[i].naming == FFL__NAMED_COLD ? 3 : 2); place++)
            if (word[starts[place]] == known[i].word[0] &&
                memcmp(word + starts[place], known[i].word, size) == 0)
                return known[i].naming;
    }
    return FFL__UNNAMED;
}

/* A word ends at anything but a letter, and at a capital after a small letter. */
static ffl__naming ffl__text_naming(const char *text)
{
    ffl__naming last = FFL__UNNAMED;
    char word[FFL__LONGEST_WORD];
    size_t length = 0;
    for (; text && *text && last != FFL__NAMED_COLD; text++) {
        if (!ffl__is_letter(*text))
            continue;
        if (length < sizeof word)
            word[length++] = ffl__ascii_lower(*text);
        if (ffl__is_letter(text[1]) && (text[0] < 'a' || text[1] >= 'a'))
            continue;
        const ffl__naming own = ffl__word_naming(word, length);
        last = own ? own : last;
        length = 0;
    }
    return last;
}

ffl__naming ffl__naming_of(const ffl_node_def *node, int32_t tile)
{
    const char *colon = node->name ? strchr(node->name, ':') : NULL;
    const ffl__naming name = ffl__text_naming(colon ? colon : node->name);
    const ffl__naming texture = name == FFL__NAMED_COLD ? name : ffl__text_naming(node->tiles[tile].texture);
    if (texture == FFL__NAMED_COLD || name == FFL__NAMED_PLANT)
        return name == FFL__NAMED_PLANT ? name : texture;
    const ffl__naming groups = ffl__text_naming(node->groups);
    if (groups >= FFL__NAMED_PLANT)
        return groups;
    return name ? name : texture ? texture : groups ? groups : colon ? ffl__text_naming(node->name) : name;
}
