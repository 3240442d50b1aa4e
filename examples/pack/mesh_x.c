/* In a text .x, Assimp takes "1,5" for one number with a decimal comma. Luanti reads two. */
#include "pack/mesh_source.h"

#include "common/report.h"

#include <stdlib.h>
#include <string.h>

const char *rewrite_x(mesh_source *source)
{
    const char *start = strstr(source->bytes, "xof ");
    if (!start || strlen(start) < 12 || strncmp(start + 8, "txt ", 4) != 0)
        return NULL;
    char *spaced = allocate(2 * source->size + 1, 1);
    size_t size = 0;
    for (const char *letter = start; *letter; letter++) {
        spaced[size++] = *letter;
        if (*letter == ',')
            spaced[size++] = ' ';
    }
    free(source->bytes);
    *source = (mesh_source){.bytes = spaced, .size = size};
    return NULL;
}
