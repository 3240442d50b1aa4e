/* Assimp keeps only a .b3d's first root node, and drops its keys unless it has exactly one ANIM chunk. */
#include "pack/mesh_source.h"

#include "common/report.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

/* In bytes. A chunk's header is a tag and a length; a node's body starts with a name and a pose. */
enum {
    HEADER = 8,
    VERSION = 4,
    KEY_FLAGS = 4,
    POSE = 10 * sizeof(float)
};

static size_t length_of(const char *chunk)
{
    uint32_t length = 0;
    memcpy(&length, chunk + 4, sizeof length);
    return le32toh(length);
}

static void set_length(char *chunk, size_t length)
{
    memcpy(chunk + 4, &(uint32_t){htole32((uint32_t)length)}, 4);
}

/* Puts a node that moves nothing around all from `first` to `end`. */
static void add_root(mesh_source *source, size_t first, size_t end)
{
    const size_t added = HEADER + 1 + POSE;
    char *bytes = allocate(end + added + 1, 1);
    memcpy(bytes, source->bytes, first);
    memcpy(bytes + first + added, source->bytes + first, end - first);
    set_length(bytes, end + added - HEADER);
    char *root = memcpy(bytes + first, "NODE", sizeof "NODE");
    set_length(root, end + added - first - HEADER);
    for (size_t i = 3; i < 7; i++) /* the scale, and the rotation's w, are 1 */
        memcpy(root + HEADER + 1 + 4 * i, &(uint32_t){htole32(0x3f800000)}, 4);
    free(source->bytes);
    source->bytes = bytes;
    source->size = end + added;
}

const char *rewrite_b3d(mesh_source *source)
{
    if (source->size < HEADER + VERSION || memcmp(source->bytes, "BB3D", 4) != 0)
        return "it does not start with BB3D";
    const size_t end = HEADER + length_of(source->bytes);
    if (end > source->size)
        return "it is cut short";
    size_t first_node = 0;
    for (size_t at = HEADER + VERSION; at + HEADER <= end;) {
        const char *chunk = source->bytes + at;
        if (length_of(chunk) > end - at - HEADER)
            return "one of its chunks runs past its end";
        const bool is_node = memcmp(chunk, "NODE", 4) == 0;
        first_node = is_node && !first_node ? at : first_node;
        source->has_keys |= memcmp(chunk, "KEYS", 4) == 0 && length_of(chunk) > KEY_FLAGS;
        at += HEADER + (is_node ? strlen(chunk + HEADER) + 1 + POSE : length_of(chunk));
    }
    if (first_node)
        add_root(source, first_node, end);
    return NULL;
}
