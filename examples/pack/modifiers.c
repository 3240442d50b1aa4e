#include "pack/modifiers.h"

#include "common/report.h"
#include "pack/arguments.h"
#include "pack/color_filters.h"
#include "pack/colors.h"
#include "pack/pixels.h"

#include <string.h>
#include <strings.h>

static bool multiply(char *arguments, bitmap *image)
{
    uint8_t color[4];
    if (!parse_color_text(take_field(&arguments, ':'), color))
        return false;
    color[3] = 255;
    filter_multiply(image, color);
    return true;
}

static bool screen(char *arguments, bitmap *image)
{
    uint8_t color[4];
    if (!parse_color_text(take_field(&arguments, ':'), color))
        return false;
    filter_screen(image, color);
    return true;
}

static bool opacity(char *arguments, bitmap *image)
{
    filter_multiply(image, (uint8_t[4]){255, 255, 255, (uint8_t)take_clamped(&arguments, '\0', 0, 255)});
    return true;
}

/* A ratio counts only if it is all digits, and "alpha" only beside an opaque colour. */
static bool colorize(char *arguments, bitmap *image)
{
    uint8_t color[4];
    if (!parse_color_text(take_field(&arguments, ':'), color))
        return false;
    char *ratio = take_field(&arguments, ':');
    const bool keeps_alpha = strcmp(ratio, "alpha") == 0 && color[3] == 255;
    const bool is_number = *ratio && !ratio[strspn(ratio, "0123456789")];
    filter_colorize(image, color, is_number ? take_clamped(&ratio, '\0', 0, 255) : color[3], keeps_alpha);
    return true;
}

static bool brighten(char *arguments, bitmap *image)
{
    (void)arguments;
    filter_brighten(image);
    return true;
}

static bool no_alpha(char *arguments, bitmap *image)
{
    (void)arguments;
    filter_make_opaque(image);
    return true;
}

static bool make_alpha(char *arguments, bitmap *image)
{
    int key[3];
    for (int channel = 0; channel < 3; channel++)
        key[channel] = take_number(&arguments, ',');
    filter_hide_color(image, key);
    return true;
}

static bool invert(char *arguments, bitmap *image)
{
    for (int channel = 0; channel < 4; channel++)
        if (strchr(arguments, "rgba"[channel]))
            filter_invert(image, channel);
    return true;
}

static hsl_change take_hsl(char *arguments, int default_saturation)
{
    hsl_change change;
    change.hue = take_clamped(&arguments, ':', -180, 360);
    change.saturation = *arguments ? take_clamped(&arguments, ':', -100, 1000) : default_saturation;
    change.lightness = take_clamped(&arguments, ':', -100, 100);
    return change;
}

static bool shift_hsl(char *arguments, bitmap *image)
{
    filter_shift_hsl(image, take_hsl(arguments, 0));
    return true;
}

static bool colorize_hsl(char *arguments, bitmap *image)
{
    filter_colorize_hsl(image, take_hsl(arguments, 50));
    return true;
}

static bool contrast(char *arguments, bitmap *image)
{
    const int amount = take_clamped(&arguments, ':', -127, 127);
    filter_contrast(image, amount, take_clamped(&arguments, ':', -127, 127));
    return true;
}

/* Cuts a length into cells of at least one texel. A cell past its end is its last texel. */
static void find_cell(int length, uint32_t count, uint32_t index, int *start, int *size)
{
    *size = count < (uint32_t)length ? length / (int)count : 1;
    *start = index < (uint32_t)length ? (int)index * *size : length - 1;
}

/* Luanti reads both numbers as unsigned, so the frame -1 is the last. */
static bool vertical_frame(char *arguments, bitmap *image)
{
    uint32_t count = (uint32_t)take_number(&arguments, ':');
    const uint32_t index = (uint32_t)take_number(&arguments, ':');
    count += count == 0;
    ffl_rect frame = {.width = image->width};
    find_cell(image->height, count, index < count ? index : count - 1, &frame.y, &frame.height);
    pixels_crop(image, frame);
    return true;
}

static bool sheet(char *arguments, bitmap *image)
{
    const int columns = take_number(&arguments, 'x');
    const int rows = take_number(&arguments, ':');
    const int column = take_number(&arguments, ',');
    const int row = take_number(&arguments, ':');
    if (column < 0 || column >= columns || row < 0 || row >= rows)
        return false;
    ffl_rect cell;
    find_cell(image->width, (uint32_t)columns, (uint32_t)column, &cell.x, &cell.width);
    find_cell(image->height, (uint32_t)rows, (uint32_t)row, &cell.y, &cell.height);
    pixels_crop(image, cell);
    return true;
}

/* A run of digits and names, applied in order. Anything else ends it. */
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
            break;
        turns = ((step >= 4 ? 4 - turns : turns) + step) % 4; /* a flip reverses the turns before it */
        flipped = flipped != (step >= 4);
        arguments += length;
    }
    pixels_transform(image, turns + (flipped ? 4 : 0));
    return true;
}

/* It prepares an image for a client's texture filters, which are off by default. */
static bool filters_for_mesh(char *arguments, bitmap *image)
{
    (void)arguments;
    (void)image;
    return true;
}

modifier_result apply_modifier(char *part, bitmap *image)
{
    static const struct {
        const char *start;
        bool (*apply)(char *arguments, bitmap *image);
    } modifiers[] = {
        {"[multiply:", multiply},
        {"[screen:", screen},
        {"[opacity:", opacity},
        {"[colorize:", colorize},
        {"[brighten", brighten},
        {"[noalpha", no_alpha},
        {"[makealpha:", make_alpha},
        {"[invert:", invert},
        {"[hsl:", shift_hsl},
        {"[colorizehsl:", colorize_hsl},
        {"[contrast:", contrast},
        {"[verticalframe:", vertical_frame},
        {"[sheet:", sheet},
        {"[transform", transform},
        {"[applyfiltersformesh", filters_for_mesh},
    };
    for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
        const size_t length = strlen(modifiers[i].start);
        if (strncmp(part, modifiers[i].start, length) == 0)
            return image->pixels && modifiers[i].apply(part + length, image) ? MODIFIER_APPLIED
                                                                             : MODIFIER_MALFORMED;
    }
    return MODIFIER_UNKNOWN;
}
