/* Errors, logging, allocation and growing arrays, all through the host's hooks. */
#ifndef FFL_CORE_HOOKS_H
#define FFL_CORE_HOOKS_H

#include "core/core_api.h"

/* The single header makes these static; the files of src/ link them when compiled alone. */
#ifndef FFL__PRIVATE
#define FFL__PRIVATE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define FFL__PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define FFL__PRINTF(format_at)
#endif

/* Asks for memory that will soon be read. */
static inline void ffl__prefetch(const void *from, size_t bytes)
{
#ifdef __GNUC__
    for (size_t at = 0; at < bytes; at += 64)
        __builtin_prefetch((const char *)from + at);
    __builtin_prefetch((const char *)from + bytes - 1);
#else
    (void)from, (void)bytes;
#endif
}

/* Returns the result of a call that failed from the calling function. */
#define FFL__TRY(call)                                                                                       \
    do {                                                                                                     \
        const ffl_result ffl__tried = (call);                                                                \
        if (ffl__tried != FFL_OK)                                                                            \
            return ffl__tried;                                                                               \
    } while (0)

/* Logs the cause and evaluates to the result. */
#define FFL__FAIL(hooks, result, ...) (ffl__log((hooks), (result), __VA_ARGS__), (result))

FFL__PRIVATE void ffl__log(const ffl_hooks *hooks, ffl_result result, const char *format, ...) FFL__PRINTF(3);

/* The two arguments of a "%.*g", for a number that may be only just past its limit. */
#define FFL__EXACT(value) ffl__exact_digits((double)(value)), (double)(value)
/* The fewest, from %g's 6, that tell it from every other float, or from every double if it is no float. */
FFL__PRIVATE int ffl__exact_digits(double value);

/* Checks and copies a host's hooks, which may be NULL. */
FFL__PRIVATE ffl_result ffl__hooks_adopt(const ffl_hooks *given, ffl_hooks *own);

/* For an allocation whose failure is no error. */
static inline ffl_hooks ffl__unlogged(const ffl_hooks *hooks)
{
    ffl_hooks quiet = *hooks;
    quiet.log = NULL;
    return quiet;
}

/* Zeroed memory, or NULL with the failure logged. */
FFL__PRIVATE void *ffl__allocate(const ffl_hooks *hooks, size_t count, size_t size);
FFL__PRIVATE void ffl__release(const ffl_hooks *hooks, void *memory);

#define FFL__SPARE_BYTES 32768 /* a container keeps this much, rather than give it back */

/* Grows until it is trimmed, so that a steady frame allocates nothing. */
typedef struct ffl__array {
    void *items;
    size_t count;
    size_t capacity;
} ffl__array;

FFL__PRIVATE ffl_result ffl__array_reserve(const ffl_hooks *hooks, ffl__array *array, size_t capacity,
                                           size_t item_size);
/* If far more than `capacity` items have room, gives the rest back. That may take a small allocation, and it
   stays as it is if that fails. */
FFL__PRIVATE void ffl__array_trim(const ffl_hooks *hooks, ffl__array *array, size_t capacity,
                                  size_t item_size);
/* Leaves it empty, with no room. */
FFL__PRIVATE void ffl__array_release(const ffl_hooks *hooks, ffl__array *array);
/* Adds a copy of the item. */
FFL__PRIVATE ffl_result ffl__array_push(const ffl_hooks *hooks, ffl__array *array, const void *item,
                                        size_t item_size);

#endif
