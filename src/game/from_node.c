/* Fills in a block type from a Luanti node. */
#include "art/recognise.h"
#include "core/maths.h"
#include "game/block_type_api.h"

#include <string.h>

typedef struct ffl__drawtype {
    const char *name;
    ffl_shape_type shape;
    int32_t drawn_tiles; /* Luanti never draws those after */
} ffl__drawtype;

static ffl__drawtype ffl__drawtype_of(const ffl_node_def *node)
{
    static const ffl__drawtype drawtypes[] = {
        {"normal", FFL_SHAPE_CUBE, FFL_MAX_TILES},     {"glasslike", FFL_SHAPE_CUBE, 1},
        {"firelike", FFL_SHAPE_FIRELIKE, 1},           {"plantlike", FFL_SHAPE_PLANTLIKE, 1},
        {"signlike", FFL_SHAPE_SIGNLIKE, 1},           {"torchlike", FFL_SHAPE_TORCHLIKE, 3},
        {"nodebox", FFL_SHAPE_NODEBOX, FFL_MAX_TILES}, {"mesh", FFL_SHAPE_MESH, FFL_MAX_TILES}};
    for (size_t i = 0; i < sizeof drawtypes / sizeof *drawtypes; i++)
        if (ffl__text_is(node->drawtype, drawtypes[i].name))
            return drawtypes[i];
    return drawtypes[0];
}

/* The last of the `drawn` tiles goes on all the faces that are left, and a tile may be listed twice. */
static uint32_t ffl__faces_of_tile(const ffl_node_def *node, int32_t drawn, int32_t tile)
{
    static const uint32_t in_order[FFL_MAX_TILES] = {FFL_FACE_POSITIVE_Y, FFL_FACE_NEGATIVE_Y,
                                                     FFL_FACE_POSITIVE_X, FFL_FACE_NEGATIVE_X,
                                                     FFL_FACE_POSITIVE_Z, FFL_FACE_NEGATIVE_Z};
    const ffl_tile_def *own = &node->tiles[tile];
    uint32_t faces = 0;
    for (int32_t face = tile; face < FFL_MAX_TILES; face++) {
        const ffl_tile_def *other = &node->tiles[ffl__min_int(face, drawn - 1)];
        if (other == own || (own->texture && ffl__text_is(other->texture, own->texture) &&
                             other->animated == own->animated && other->host_override == own->host_override))
            faces |= in_order[face];
    }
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
    type.opaque = !node->drawtype || ffl__text_is(node->drawtype, "normal") ||
                  ffl__text_is(node->drawtype, "plantlike_rooted");
    type.water = groups.puts_out_fire > 0;
    type.own_fuel = ffl_spread_cell_from_groups(groups);
    type.leaves_coals = type.solid && type.opaque;
    const ffl__drawtype drawtype = ffl__drawtype_of(node);
    const int32_t drawn = ffl__min_int(node->tile_count, drawtype.drawn_tiles);
    type.shape.type = drawtype.shape;
    const uint32_t may_burn = ffl_node_may_burn(node);
    for (int32_t index = 0; !type.flame && index < drawn; index++) {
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
            type.shape.faces = ffl__faces_of_tile(node, drawn, index);
        }
        ffl_tile_release(&parts, hooks);
    }
    if (tiles && type.shape.type == FFL_SHAPE_TORCHLIKE && drawn > 1) {
        type.tile = tiles[0]; /* on the floor, whichever tile had the flame */
        type.tile.node = node;
        type.tile.tile = 0;
        type.mounted_tiles = tiles + 1;
    }
    if (ffl__text_is(node->drawtype, "allfaces")) { /* the one cube that takes a visual_scale */
        static const float whole_node[6] = {-0.5f, -0.5f, -0.5f, 0.5f, 0.5f, 0.5f};
        type.shape.type = FFL_SHAPE_NODEBOX;
        type.shape.boxes = whole_node;
        type.shape.box_count = 1;
    }
    *out = type;
    return FFL_OK;
}
