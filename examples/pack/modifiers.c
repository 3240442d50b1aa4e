#include "pack/modifiers.h"

#include "common/report.h"
#include "pack/colors.h"
#include "pack/pixels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool take_number(char **text, char next, int *number)
{
    char *end = NULL;
    const double value = strtod(*text, &end); /* Lua's arithmetic leaves fractions, which Luanti drops */
    if (end == *text || *end != next || !(fabs(value) <= 1e6))
        return false;
    *number = (int)value;
    *text = end + (next != '\0');
    return true;
}

static uint8_t to_byte(int number)
{
    return (uint8_t)(number < 0 ? 0 : number > 255 ? 255 : number);
}

static bool multiply(char *arguments, bitmap *image)
{
    uint8_t color[4];
    arguments[strcspn(arguments, ":")] = '\0';
    if (!parse_color_text(arguments, color))
        return false;
    color[3] = 255;
    pixels_multiply(image, color);
    return true;
}

static bool opacity(char *arguments, bitmap *image)
{
    int ratio = 0;
    if (!take_number(&arguments, '\0', &ratio))
        return false;
    pixels_multiply(image, (uint8_t[4]){255, 255, 255, to_byte(ratio)});
    return true;
}

static bool colorize(char *arguments, bitmap *image)
{
    char *amount = arguments + strcspn(arguments, ":");
    if (*amount)
        *amount++ = '\0';
    uint8_t color[4];
    if (!parse_color_text(arguments, color))
        return false;
    int ratio = color[3];
    if (strcmp(amount, "alpha") == 0)
        pixels_recolor(image, color);
    else if (!*amount || take_number(&amount, '\0', &ratio))
        pixels_colorize(image, color, to_byte(ratio));
    else
        return false;
    return true;
}

static bool vertical_frame(char *arguments, bitmap *image)
{
    int count = 0;
    int index = 0;
    if (!take_number(&arguments, ':', &count) || !take_number(&arguments, '\0', &index) || count < 1 ||
        count > image->height || index < 0)
        return false;
    const int height = image->height / count;
    pixels_resample(image, (ffl_rect){0, (index < count ? index : count - 1) * height, image->width, height},
                    image->width, height);
    return true;
}

/* A run of digits and names, applied in order. */
static bool transform(char *arguments, bitmap *image)
{
    static const char *const names[] = {"I", "R90", "R180", "R270", "FX", NULL, "FY", NULL};
    int turns = 0;
    bool flipped = false;
    while (*arguments) {
        int step = *arguments >= '0' && *arguments <= '7' ? *arguments - '0' : -1;
        size_t length = 1;
        for (int i = 0; i < (int)COUNT_OF(names); i++) {
            if (names[i] && strncasecmp(arguments, names[i], strlen(names[i])) == 0) {
                step = i;
                length = strlen(names[i]);
            }
        }
        if (step < 0)
            return false;
        turns = ((step >= 4 ? 4 - turns : turns) + step) % 4; /* a flip reverses the turns before it */
        flipped = flipped != (step >= 4);
        arguments += length;
    }
    pixels_transform(image, turns + (flipped ? 4 : 0));
    return true;
}

modifier_result apply_modifier(char *part, bitmap *image)
{
    static const struct {
        const char *start;
        bool (*apply)(char *arguments, bitmap *image);
    } modifiers[] = {{"[multiply:", multiply},
                     {"[colorize:", colorize},
                     {"[opacity:", opacity},
                     {"[verticalframe:", vertical_frame},
                     {"[transform", transform}};
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        const size_t length = strlen(modifiers[i].start);
        if (strncmp(part, modifiers[i].start, length) == 0)
            return image->pixels && modifiers[i].apply(part + length, image) ? MODIFIER_APPLIED
                                                                             : MODIFIER_MALFORMED;
    }
    return MODIFIER_UNKNOWN;
}
