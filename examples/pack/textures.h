/* A pack's images and colours. Each fault is a warning that names `owner` or the node. */
#ifndef PACK_TEXTURES_H
#define PACK_TEXTURES_H

#include "common/bitmap.h"
#include "pack/pack.h"

/* Composes a texture string from the pack's files. */
bool pack_load_texture(const pack *game, const char *owner, const char *texture, bitmap *out);

/* The linear colour that a tile is multiplied by, with param2 at 0. */
void pack_tile_tint(const pack *game, const pack_node *node, const pack_tile *tile, float tint[3]);

#endif
