#include "pack/tiles.h"

#include "common/report.h"
#include "pack/color_filters.h"
#include "pack/pixels.h"

tile_layers pack_part_tiles(const pack_node *node, int part)
{
    tile_layers layers = {0};
    const int last = node->rules->drawn_tiles - 1;
    const int face = part < last ? part : last;
    if (part == ROOTED_PLANT) {
        layers.base = pack_face_tile(&node->specials, 0);
    } else if (face >= 0) {
        layers.base = pack_face_tile(&node->tiles, face);
        layers.overlay = pack_face_tile(&node->overlays, face);
    }
    layers.culls_back_faces = layers.base && layers.base->culls_back_faces;
    return layers;
}

const pack_tile *pack_nth_tile(const pack_node *node, int n)
{
    const pack_tiles *lists[] = {&node->tiles, &node->overlays, &node->specials};
    for (size_t i = 0; i < COUNT_OF(lists); n -= lists[i++]->count)
        if (n < lists[i]->count)
            return &lists[i]->tile[n];
    return NULL;
}

bool pack_load_tile(const pack *game, const char *owner, const pack_tile *tile, bitmap *out)
{
    if (!pack_load_texture(game, owner, tile->texture, out))
        return false;
    if (tile->columns > out->width) {
        warn("%s: its spritediv has %d columns, but %.80s is only %d texels wide", owner, tile->columns,
             tile->texture, out->width);
        bitmap_free(out);
        return false;
    }
    if (tile->columns > 1) {
        const int left = (int)((int64_t)tile->column * out->width / tile->columns);
        pixels_crop(out, (ffl_rect){left, 0, out->width / tile->columns, out->height});
    }
    if (tile->is_opaque)
        filter_make_opaque(out);
    return true;
}
