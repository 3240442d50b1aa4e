/* Calls the host's log and allocator, or the defaults. */
#include "core/hooks.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ffl__log(const ffl_hooks *hooks, ffl_result result, const char *format, ...)
{
    if (!hooks || !hooks->log)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hooks->log(hooks->log_user, result, message);
}

int ffl__exact_digits(double value)
{
    const bool is_float = fabs(value) <= (double)FLT_MAX && (double)(float)value == value;
    int digits = 6;
    for (; digits < 17; digits++) {
        char text[32];
        (void)snprintf(text, sizeof text, "%.*g", digits, value);
        if ((is_float ? (double)strtof(text, NULL) : strtod(text, NULL)) == value)
            break;
    }
    return digits;
}

ffl_result ffl__hooks_adopt(const ffl_hooks *given, ffl_hooks *own)
{
    memset(own, 0, sizeof *own);
    if (given)
        *own = *given;
    if (!own->allocator.allocate != !own->allocator.release)
        return FFL__FAIL(own, FFL_ERROR_INVALID_ARGUMENT, "an allocator needs both allocate and release");
    return FFL_OK;
}

void *ffl__allocate(const ffl_hooks *hooks, size_t count, size_t size)
{
    const ffl_allocator *allocator = &hooks->allocator;
    void *memory = NULL;
    if (count == 0)
        count = 1; /* so that NULL always means failure */
    if (!allocator->allocate) {
        memory = calloc(count, size);
    } else if (count <= SIZE_MAX / size) {
        memory = allocator->allocate(allocator->user, count * size);
        if (memory)
            memset(memory, 0, count * size);
    }
    if (!memory)
        ffl__log(hooks, FFL_ERROR_OUT_OF_MEMORY, "could not allocate %.0f bytes",
                 (double)count * (double)size);
    return memory;
}

void ffl__release(const ffl_hooks *hooks, void *memory)
{
    if (!hooks->allocator.release)
        free(memory);
    else if (memory)
        hooks->allocator.release(hooks->allocator.user, memory);
}

ffl_result ffl__array_reserve(const ffl_hooks *hooks, ffl__array *array, size_t capacity, size_t item_size)
{
    if (capacity <= array->capacity)
        return FFL_OK;
    /* Large arrays grow by an eighth, so that their spare room adds little to the cost of an item. */
    const size_t step = array->capacity * item_size < 65536 ? array->capacity : array->capacity / 8;
    if (capacity < array->capacity + step)
        capacity = array->capacity + step;
    void *items = ffl__allocate(hooks, capacity, item_size);
    if (!items)
        return FFL_ERROR_OUT_OF_MEMORY;
    if (array->count)
        memcpy(items, array->items, array->count * item_size);
    ffl__release(hooks, array->items);
    array->items = items;
    array->capacity = capacity;
    return FFL_OK;
}

void ffl__array_trim(const ffl_hooks *hooks, ffl__array *array, size_t capacity, size_t item_size)
{
    if (array->capacity * item_size < 4 * capacity * item_size + FFL__SPARE_BYTES)
        return;
    const ffl_hooks quiet = ffl__unlogged(hooks);
    ffl__array smaller = {array->items, array->count, 0};
    if (ffl__array_reserve(&quiet, &smaller, capacity + 1, item_size) == FFL_OK)
        *array = smaller;
}

void ffl__array_release(const ffl_hooks *hooks, ffl__array *array)
{
    ffl__release(hooks, array->items);
    memset(array, 0, sizeof *array);
}

ffl_result ffl__array_push(const ffl_hooks *hooks, ffl__array *array, const void *item, size_t item_size)
{
    FFL__TRY(ffl__array_reserve(hooks, array, array->count + 1, item_size));
    memcpy((char *)array->items + array->count++ * item_size, item, item_size);
    return FFL_OK;
}
