/* Which tile Luanti draws on each part of a node, and its pixels as drawn. */
#ifndef PACK_TILES_H
#define PACK_TILES_H

#include "pack/model.h"
#include "pack/textures.h"

/* Either is NULL if there is none. */
typedef struct tile_layers {
    const pack_tile *base, *overlay;
    bool culls_back_faces; /* the base tile decides for both */
} tile_layers;

/* `part` counts a model's parts. */
tile_layers pack_part_tiles(const pack_node *node, int part);
/* A node's tiles, then its overlays, then its rooted plant; NULL after the last. */
const pack_tile *pack_nth_tile(const pack_node *node, int n);

/* Composes its texture. An opaque tile loses its alpha, and a sprite keeps only its column of the sheet.
   A fault is a warning that names `owner`. */
bool pack_load_tile(const pack *game, const char *owner, const pack_tile *tile, bitmap *out);

#endif
