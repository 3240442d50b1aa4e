/* How the programs report, fail and allocate. */
#ifndef COMMON_REPORT_H
#define COMMON_REPORT_H

#include "fireflame.h"

#include <cjson/cJSON.h>

enum {
    EXIT_BAD_FILE = 1,
    EXIT_BAD_USAGE = 2
};

void report_as(const char *program);
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Prints one line and exits. */
void fail(int status, const char *format, ...) __attribute__((format(printf, 2, 3), noreturn));

/* Hooks that print the library's warnings and keep its last error for library_error. */
ffl_hooks report_hooks(void);
const char *library_error(void);
/* Exits with the library's message unless the result is FFL_OK. */
void require(ffl_result result);

/* Both exit when memory runs out. The first zeroes. */
void *allocate(size_t count, size_t size);
/* Returns the array with room for item number `count`. Arrays start as NULL and grow one at a time. */
void *grow(void *items, size_t count, size_t size);

/* To standard output. Deletes the tree. */
void print_json(cJSON *json);

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
