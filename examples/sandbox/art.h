/* What the blocks look like and how they burn: a pack's word where it has one, and our own elsewhere. */
#ifndef SANDBOX_ART_H
#define SANDBOX_ART_H

#include "common/bitmap.h"
#include "pack/model.h"
#include "sandbox/blocks.h"

enum {
    TILE_SIDE = 64,                      /* every tile is resampled to this */
    MOST_PIECES = 2 * FFL_MAX_TILES + 1, /* tiles, overlays and a rooted plant */
    PROP_COUNT = BLOCK_COUNT - BLOCK_TORCH,
    /* Tiles: the top, bottom and side of each block, then these. */
    TILE_WHITE = 3 * BLOCK_COUNT,
    TILE_FLEECE,
    FIRST_PIECE_TILE,
    TILE_COUNT = FIRST_PIECE_TILE + PROP_COUNT * MOST_PIECES
};

/* The triangles of a prop that share a texture. */
typedef struct piece {
    const pack_tile *tile;
    ffl_node_def node; /* its tile's, as the library takes it */
    bitmap image;
    model_part triangles;
    int drawn_tile; /* shows what is not flame */
    bool is_drawn;
} piece;

typedef struct prop {
    piece pieces[MOST_PIECES];
    int count;
} prop;

typedef struct art {
    pack own, given;
    bitmap tiles; /* one above another */
    bool has_groups[BLOCK_COUNT];
    ffl_spread_groups groups[BLOCK_COUNT];
    bitmap flame;
    const pack_tile *flame_tile;
    prop props[PROP_COUNT]; /* from BLOCK_TORCH */
} art;

/* The folder may be NULL. */
art *art_new(const char *pack_folder);
void art_free(art *looks);
/* Shows a frame of an image on a piece. */
void art_show_piece(art *looks, piece *part, ffl_image image, ffl_rect frame);

static inline int tile_of(block kind, int face)
{
    return 3 * (int)kind + (face < FACE_POSITIVE_X ? face : 2);
}

/* Our own, 16 texels a side, for a tile below FIRST_PIECE_TILE. */
bitmap paint_tile(int tile);

#endif
