#include "common/flags.h"

#include "common/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_PICTURE = 8192
};

int next_flag(int argc, char **argv, const struct option *flags, const char *program, const char *usage)
{
    report_as(program);
    opterr = 0;
    const int flag = getopt_long(argc, argv, ":", flags, NULL);
    if (flag == FLAG_HELP || flag == FLAG_VERSION) {
        if (flag == FLAG_HELP)
            printf("Usage: %s %s", program, usage);
        else
            printf("%s %s\n", program, FFL_VERSION_STRING);
        exit(EXIT_SUCCESS);
    }
    if (flag == ':')
        fail(EXIT_BAD_USAGE, "%s needs a value", argv[optind - 1]);
    if (flag == '?' && optopt > 0 && optopt < FLAG_HELP)
        fail(EXIT_BAD_USAGE, "unknown flag -%c; see --help", optopt);
    if (flag == '?')
        fail(EXIT_BAD_USAGE, "unknown flag %s; see --help", argv[optind - 1]);
    return flag;
}

const char *optional_argument_left(int argc, char **argv)
{
    if (optind + 1 < argc)
        fail(EXIT_BAD_USAGE, "unexpected argument '%s' after '%s'", argv[optind + 1], argv[optind]);
    return optind < argc ? argv[optind] : NULL;
}

/* Exactly `count` finite numbers with one separator between each two. */
static bool read_numbers(const char *text, char separator, int count, double *numbers)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        numbers[i] = strtod(text, &end);
        if (end == text || !isfinite(numbers[i]) || *end != (i + 1 < count ? separator : '\0'))
            return false;
        text = end + 1;
    }
    return true;
}

static bool is_count(double number, int most)
{
    return number >= 1 && number <= most && number == floor(number);
}

double parse_number(const char *flag, const char *text)
{
    double number = 0;
    if (!read_numbers(text, 0, 1, &number))
        fail(EXIT_BAD_USAGE, "%s takes a number, not '%s'", flag, text);
    return number;
}

int parse_count(const char *flag, const char *text, int most)
{
    double number = 0;
    if (!read_numbers(text, 0, 1, &number) || !is_count(number, most))
        fail(EXIT_BAD_USAGE, "%s takes a whole number from 1 to %d, not '%s'", flag, most, text);
    return (int)number;
}

void parse_size(const char *text, int *width, int *height)
{
    double size[2] = {0, 0};
    if (!read_numbers(text, 'x', 2, size) || !is_count(size[0], LARGEST_PICTURE) ||
        !is_count(size[1], LARGEST_PICTURE))
        fail(EXIT_BAD_USAGE, "--size takes WxH, each from 1 to %d, not '%s'", LARGEST_PICTURE, text);
    *width = (int)size[0];
    *height = (int)size[1];
}

void parse_point(const char *flag, const char *text, float point[3])
{
    double numbers[3] = {0, 0, 0};
    if (!read_numbers(text, ',', 3, numbers) || fabs(numbers[0]) + fabs(numbers[1]) + fabs(numbers[2]) > 1e4)
        fail(EXIT_BAD_USAGE, "%s takes X,Y,Z within 10000 nodes of the scene, not '%s'", flag, text);
    for (int axis = 0; axis < 3; axis++)
        point[axis] = (float)numbers[axis];
}

int parse_choice(const char *flag, const char *text, const char *const *names)
{
    char listed[256] = "";
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0)
            return i;
        const size_t used = strlen(listed);
        (void)snprintf(listed + used, sizeof listed - used, "%s%s", i ? ", " : "", names[i]);
    }
    fail(EXIT_BAD_USAGE, "%s takes %s, not '%s'", flag, listed, text);
}
