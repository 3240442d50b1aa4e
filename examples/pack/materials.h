/* A pack's flame tiles as fireflame materials, one for each distinct image and animation. */
#ifndef PACK_MATERIALS_H
#define PACK_MATERIALS_H

#include "pack/textures.h"
#include "pack/tile_index.h"

typedef struct flame_art {
    const pack_tile *tile;
    const char *owner;
    const char *name; /* unlike any other art's or texture's */
    bool clip_alpha;
    bitmap image;          /* the whole tile */
    ffl_tile_parts parts;  /* zeroed unless the tile is split */
    ffl_material material; /* zeroed if the art cannot be used */
    ffl_material_info info;
} flame_art;

typedef struct flame_arts {
    const pack *game;
    ffl_world *world;
    flame_art *items;
    size_t count;
    tile_index index;
} flame_arts;

/* With an empty world. */
flame_arts flame_arts_new(const pack *game);
void flame_arts_free(flame_arts *arts);
/* Good until the next call. NULL, with a warning that names `owner`, if the art cannot be used. */
const flame_art *flame_arts_get(flame_arts *arts, const char *owner, const pack_tile *tile, bool clip_alpha);
/* Reads the images again and swaps them in under the placed fires. */
void flame_arts_reload(flame_arts *arts);

#endif
