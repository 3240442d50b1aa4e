/* Fills in a block type from a Luanti node. */
#include "art/recognise.h"
#include "game/block_type_api.h"

#include <string.h>

static ffl_shape_type ffl__shape_of_drawtype(const char *drawtype)
{
    static const struct {
        const char *drawtype;
        ffl_shape_type shape;
    } shapes[] = {{"firelike", FFL_SHAPE_FIRELIKE},  {"plantlike", FFL_SHAPE_PLANTLIKE},
                  {"signlike", FFL_SHAPE_PLANTLIKE}, {"torchlike", FFL_SHAPE_TORCHLIKE},
                  {"nodebox", FFL_SHAPE_NODEBOX},    {"mesh", FFL_SHAPE_MESH}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        if (ffl__text_is(drawtype, shapes[i].drawtype))
            return shapes[i].shape;
    return FFL_SHAPE_CUBE;
}

/* The last tile goes on all the faces that are left. */
static uint32_t ffl__faces_of_tile(const ffl_node_def *node, int32_t tile)
{
    static const uint32_t in_order[FFL_MAX_TILES] = {FFL_FACE_POSITIVE_Y, FFL_FACE_NEGATIVE_Y,
                                                     FFL_FACE_POSITIVE_X, FFL_FACE_NEGATIVE_X,
                                                     FFL_FACE_POSITIVE_Z, FFL_FACE_NEGATIVE_Z};
    uint32_t faces = 0;
    for (int32_t face = tile; face < (tile == node->tile_count - 1 ? FFL_MAX_TILES : tile + 1); face++)
        faces |= in_order[face];
    return faces;
}

static ffl_flame_type ffl__flame_of_verdict(const ffl_node_def *node, ffl_shape_type shape, ffl_reason reason)
{
    if (shape == FFL_SHAPE_FIRELIKE)
        return FFL_FLAME_FIRE;
    if (shape == FFL_SHAPE_CUBE || reason == FFL_REASON_HEARTH)
        return FFL_FLAME_FURNACE;
    for (int32_t tile = 0; tile < node->tile_count; tile++) {
        const char *texture = node->tiles[tile].texture;
        if (texture && (strstr(texture, "campfire") || strstr(texture, "bonfire")))
            return FFL_FLAME_CAMPFIRE;
    }
    return FFL_FLAME_TORCH;
}

ffl_result ffl_block_type_from_node(const ffl_node_def *node, ffl_spread_groups groups,
                                    const ffl_tile_desc *tiles, const ffl_hooks *hooks, ffl_block_type *out)
{
    if (!node || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_block_type_from_node: node or out is NULL");
    memset(out, 0, sizeof *out);
    FFL__TRY(ffl__node_check(hooks, node));
    ffl_block_type type = *out;
    type.solid = groups.walkable;
    type.opaque = !node->drawtype || ffl__text_is(node->drawtype, "normal");
    type.water = groups.puts_out_fire > 0;
    type.own_fuel = ffl_spread_cell_from_groups(groups);
    type.leaves_coals = type.solid && type.opaque;
    type.shape.type = ffl__shape_of_drawtype(node->drawtype);
    const uint32_t may_burn = ffl_node_may_burn(node);
    for (int32_t index = 0; !type.flame && index < node->tile_count; index++) {
        if (!(may_burn >> index & 1U))
            continue;
        ffl_tile_desc tile = tiles ? tiles[index] : type.tile;
        tile.node = node;
        tile.tile = index;
        ffl_tile_parts parts;
        FFL__TRY(ffl_tile_split(&tile, hooks, &parts));
        if (parts.verdict.is_flame) {
            type.flame = ffl__flame_of_verdict(node, type.shape.type, parts.verdict.reason);
            type.tile = tile;
            type.shape.faces = ffl__faces_of_tile(node, index);
        }
        ffl_tile_release(&parts, hooks);
    }
    if (tiles && type.shape.type == FFL_SHAPE_TORCHLIKE && node->tile_count >= 3)
        type.mounted_tiles = tiles + 1;
    *out = type;
    return FFL_OK;
}
