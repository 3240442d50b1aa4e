/* ---- What a host says of each type of block, once ---- */
#ifndef FFL_BLOCK_TYPE_API_H
#define FFL_BLOCK_TYPE_API_H

#include "art/tile_api.h"
#include "living/living_api.h"
#include "spread/spread_api.h"

/* The flame that a type of block has of its own. */
typedef enum FFL__32_BITS ffl_flame_type {
    FFL_FLAME_NONE = 0,
    FFL_FLAME_FIRE = 1,     /* air that clings to its neighbours, lights their fuel, goes out without any */
    FFL_FLAME_TORCH = 2,    /* lights nothing */
    FFL_FLAME_CAMPFIRE = 3, /* lights the entities that stand in it */
    FFL_FLAME_FURNACE = 4,  /* lights nothing, and no weather reaches it */
    FFL__WIDEN(ffl_flame_type)
} ffl_flame_type;

/* What one of the host's block ids is. Zeroed, it is air. */
typedef struct ffl_block_type {
    bool solid;  /* fills its node: flames cling to it, and it keeps off rain */
    bool opaque; /* no light passes */
    bool water;  /* puts out fire, and keeps off rain */
    /* How it burns, by a preset; zeroed = it does not. Whether the preset is solid or water is not read. */
    ffl_spread_preset fuel;
    ffl_spread_cell own_fuel; /* your own numbers, in place of the preset if its health is above 0 */
    bool leaves_coals;        /* when it burns away; the wood, planks and coal presets always do */

    ffl_flame_type flame; /* its own flame; the fields below are read only if it has one */
    bool permanent;       /* it needs no fuel, and neither rain nor water puts it out */
    /* The tile as the host has it; `node` may be NULL. A fire's tile is all flame. The art rule takes the
       flame out of any other, and a block with no image, or no flame in it, gets a procedural flame. */
    ffl_tile_desc tile;
    /* For a torchlike shape: two more tiles, for a ceiling and for a wall, or one for both if tile.node has
       just two tiles. NULL = `tile` everywhere. */
    const ffl_tile_desc *mounted_tiles;
    /* What the tile is drawn on, turned by paramtype2 and each block's param2. Zeroed, a fire is firelike, a
       torch or campfire is plantlike, and a furnace is the -z face of a cube. */
    ffl_shape shape;
    ffl_mesh_desc mesh; /* if it has vertices, the shape is this mesh */
    /* Where a procedural flame stands, in nodes from the block's centre; zeroed = usual for its type. */
    float foot[3];
    ffl_nature nature; /* its light, smoke and embers; zeroed = what suits the flame */
} ffl_block_type;

/* Fills in a type from a Luanti node, all but the shape's paramtype2 and visual_scale, its boxes and its
   mesh. `tiles` has the image and animation of each of the node's tiles; they may be zeroed where
   ffl_node_may_burn rules them out, and NULL on a server. `out` points to the node and the tiles. hooks may
   be NULL. */
FFL_API ffl_result ffl_block_type_from_node(const ffl_node_def *node, ffl_spread_groups groups,
                                            const ffl_tile_desc *tiles, const ffl_hooks *hooks,
                                            ffl_block_type *out);

#endif
