#include "common/tally.h"

#include "common/report.h"

#include <stdlib.h>

typedef union heading {
    size_t size;
    long double alignment;
} heading;

static size_t held;

static void *take(void *user, size_t size)
{
    (void)user;
    heading *memory = malloc(sizeof *memory + size);
    if (!memory)
        return NULL;
    memory->size = size;
    held += size;
    return memory + 1;
}

static void give_back(void *user, void *memory)
{
    (void)user;
    if (!memory)
        return;
    heading *start = (heading *)memory - 1;
    held -= start->size;
    free(start);
}

ffl_hooks tally_hooks(void)
{
    ffl_hooks hooks = report_hooks();
    hooks.allocator = (ffl_allocator){.allocate = take, .release = give_back};
    return hooks;
}

size_t tally_bytes(void)
{
    return held;
}
