/* Command lines. A bad one ends the program with one line that names the cause. */
#ifndef COMMON_FLAGS_H
#define COMMON_FLAGS_H

#include <getopt.h>
#include <stddef.h>

enum {
    FLAG_HELP = 256,
    FLAG_VERSION,
    FIRST_OWN_FLAG
};
/* Ends each program's table of flags. */
#define COMMON_FLAGS                                                                                         \
    {"help", no_argument, NULL, FLAG_HELP}, {"version", no_argument, NULL, FLAG_VERSION},                    \
    {                                                                                                        \
        NULL, 0, NULL, 0                                                                                     \
    }

/* The next flag, or -1. Answers --help and --version itself. */
int next_flag(int argc, char **argv, const struct option *flags, const char *program, const char *usage);
/* The one argument left after the flags, or NULL. */
const char *optional_argument_left(int argc, char **argv);

double parse_number(const char *flag, const char *text);
int parse_count(const char *flag, const char *text, int most);
void parse_size(const char *text, int *width, int *height);
void parse_point(const char *flag, const char *text, float point[3]);
/* The index of `text` among names that end in NULL. */
int parse_choice(const char *flag, const char *text, const char *const *names);

#endif
