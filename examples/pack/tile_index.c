#include "pack/tile_index.h"

#include "common/report.h"

#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>

struct tile_entry {
    char *key;
    char value; /* unused: an entry's place is its number */
};

size_t tile_index_number(tile_index *index, const pack_tile *tile, bool clip_alpha, bool by_verdict)
{
    const ffl_animation *moves = &tile->animation;
    const size_t room = strlen(tile->texture) + (tile->mask ? strlen(tile->mask) : 0) + 512;
    char *key = allocate(room, 1);
    size_t used = (size_t)snprintf(key, room, "%s\n%d %d %d %a %d %d %a %d", tile->texture, moves->type,
                                   moves->aspect_w, moves->aspect_h, (double)moves->length, moves->frames_w,
                                   moves->frames_h, (double)moves->frame_length, clip_alpha);
    used += (size_t)snprintf(key + used, room - used, " %d %d %d %d", tile->is_opaque, tile->column,
                             tile->columns, tile->list == LIST_SPECIALS);
    /* The light level is nothing to a flame taken by its name. The confidence stands for the node's words. */
    if (by_verdict)
        (void)snprintf(key + used, room - used, " %.40s %d %a %d %d %a %a %s", tile->node->drawtype,
                       tile->verdict.reason == FFL_REASON_NAMED_TILE ? 0 : tile->node->light_source,
                       (double)tile->verdict.confidence, tile->host_override, tile->has_point,
                       (double)tile->point[0], (double)tile->point[1], tile->mask ? tile->mask : "");
    if (!index->entries)
        sh_new_arena(index->entries);
    const ptrdiff_t number = shputi(index->entries, key, 0);
    free(key);
    return (size_t)number;
}

const char *tile_index_name(const tile_index *index, size_t number)
{
    return index->entries[number].key;
}

void tile_index_free(tile_index *index)
{
    shfree(index->entries);
}
