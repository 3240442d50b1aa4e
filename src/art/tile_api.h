/* ---- The art rule: the flame inside a torch's or a furnace's tile. Safe on any thread. ---- */
#ifndef FFL_ART_TILE_API_H
#define FFL_ART_TILE_API_H

#include "art/art_api.h"
#include "art/recognise_api.h"

/* A tile with its art, for the art rule to judge. */
typedef struct ffl_tile_desc {
    const ffl_node_def *node; /* for an overlay tile, one that lists the overlay tiles as its tiles */
    int32_t tile;             /* into node->tiles */
    ffl_image image;          /* the composed texture; zeroed = missing, so judge by the definition alone */
    ffl_animation animation;  /* zeroed = the whole image, still */
    bool clip_alpha;          /* alpha is all or nothing, at 128 */
    /* The host's own answer, in place of the rule's. Either gives a still tile a moving flame. */
    const uint8_t *mask; /* a byte for each texel of one frame, from its top left; not 0 = flame */
    bool has_point;      /* `point` is read */
    float point[2]; /* on the flame, or where its foot should be: 0 to 1 over a frame, from its top left */
} ffl_tile_desc;

/* A tile taken apart. Place the flame with the shape that shows the tile. Images keep the tile's frame size,
   but a flame that stands on a still tile has at least 16 texels a side. Each says its channel order in
   `bgra`: the tile's, but for a flame that is painted. */
typedef struct ffl_tile_parts {
    ffl_verdict verdict; /* whether it has a flame, and why */
    float mask_fraction; /* the share of the visible texels, over all frames, that are flame */
    ffl_image flame;     /* for ffl_material_create; zeroed if the tile is no flame or has no image */
    ffl_animation flame_animation; /* how `flame` plays */
    /* For the host to draw in place of the tile; zeroed if it is no flame, or all flame. Where flame lay
       on something solid, the texel stays, darkened, so that no box gets a hole. */
    ffl_image rest;
    ffl_animation rest_animation; /* how `rest` plays */
    void *memory;                 /* holds both, until ffl_tile_release */
} ffl_tile_parts;

/* Bit i is set unless the definition alone rules tile i out. It is 0 for nearly every node, whose images then
   need not be decoded. */
FFL_API uint32_t ffl_node_may_burn(const ffl_node_def *node);
/* Judges a tile, and takes a flame apart. Keeps no pointer to pixels or mask. hooks may be NULL. */
FFL_API ffl_result ffl_tile_split(const ffl_tile_desc *desc, const ffl_hooks *hooks, ffl_tile_parts *out);
/* Frees the parts, with the hooks that made them. Zeroes them, so a second release does nothing. */
FFL_API void ffl_tile_release(ffl_tile_parts *parts, const ffl_hooks *hooks);

#endif
