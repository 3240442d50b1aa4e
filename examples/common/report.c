#include "common/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *program_name = "fireflame";
static char last_error[1024];

void report_as(const char *program)
{
    program_name = program;
}

static void print_line(const char *kind, const char *format, va_list arguments)
{
    char line[2048];
    (void)vsnprintf(line, sizeof line, format, arguments);
    /* Names come from files, and drivers' logs have line breaks. */
    for (char *letter = line; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            *letter = ' ';
    (void)fprintf(stderr, "%s: %s%s\n", program_name, kind, line);
}

void warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("warning: ", format, arguments);
    va_end(arguments);
}

void fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
    /* Not exit: a leak check would count what the callers still hold, whenever their pointers are gone. */
    (void)fflush(NULL);
    _Exit(status);
}

static void on_library_message(void *user, ffl_result result, const char *message)
{
    (void)user;
    if (result == FFL_OK)
        warn("%s", message);
    else
        (void)snprintf(last_error, sizeof last_error, "%s (%s)", message, ffl_result_name(result));
}

ffl_hooks report_hooks(void)
{
    return (ffl_hooks){.log = on_library_message};
}

const char *library_error(void)
{
    return last_error;
}

void require(ffl_result result)
{
    if (result != FFL_OK)
        fail(EXIT_FAILURE, "%s", last_error);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail(EXIT_FAILURE, "out of memory");
    return memory;
}

void *grow(void *items, size_t count, size_t size)
{
    if (count & (count - 1))
        return items; /* full only at powers of two */
    void *grown = realloc(items, (count ? 2 * count : 1) * size);
    if (!grown)
        fail(EXIT_FAILURE, "out of memory");
    return grown;
}

void print_json(cJSON *json)
{
    char *text = cJSON_Print(json);
    if (!text)
        fail(EXIT_FAILURE, "out of memory");
    puts(text);
    free(text);
    cJSON_Delete(json);
}
