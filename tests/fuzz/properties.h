/* What must hold for any input. The fuzzers and the seeded tests share these; a breach aborts. */
#ifndef TESTS_FUZZ_PROPERTIES_H
#define TESTS_FUZZ_PROPERTIES_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HOLDS(condition) holds((condition), #condition, __FILE__, __LINE__)

static inline void holds(int is_true, const char *condition, const char *file, int line)
{
    if (!is_true) {
        (void)printf("%s:%d: %s does not hold\n", file, line, condition);
        (void)fflush(stdout);
        abort();
    }
}

typedef struct input {
    const uint8_t *bytes;
    size_t left;
} input;

/* Zeroes once the input has run out. */
static inline void take_bytes(input *from, void *out, size_t count)
{
    const size_t taken = count < from->left ? count : from->left;
    memset(out, 0, count);
    if (taken > 0)
        memcpy(out, from->bytes, taken);
    from->bytes += taken;
    from->left -= taken;
}

static inline int take_below(input *from, int end)
{
    uint8_t byte = 0;
    take_bytes(from, &byte, 1);
    return byte % end;
}

/* All that is left, for the caller to free. */
static inline char *take_text(input *from)
{
    char *text = calloc(from->left + 1, 1);
    HOLDS(text != NULL);
    take_bytes(from, text, from->left);
    return text;
}

#endif
