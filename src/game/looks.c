/* Makes a block type's look from its tile and shape, and poses it. */
#include "game/looks.h"

#include "fires/chunk_fades.h"
#include "fires/lifecycle.h"
#include "fires/turning.h"
#include "living/nature.h"

#include <string.h>

/* What the art rule would be told of such a block by a host that has definitions. The tile is its last,
   which is a cube's front. */
static ffl_node_def ffl__node_like(const ffl_block_type *type, const ffl_tile_desc *tile)
{
    const ffl_flame_type flame = type->flame;
    ffl_node_def node;
    memset(&node, 0, sizeof node);
    node.drawtype = flame == FFL_FLAME_FIRE      ? "firelike"
                    : flame == FFL_FLAME_FURNACE ? "normal"
                                                 : "plantlike";
    /* Given a foot, a bare stick has its flame there, and not on its top. */
    node.name = flame == FFL_FLAME_FURNACE          ? "furnace"
                : flame == FFL_FLAME_CAMPFIRE       ? "campfire"
                : ffl__all_within(type->foot, 3, 0) ? "torch"
                                                    : "";
    node.light_source = 14;
    node.tile_count = flame == FFL_FLAME_FURNACE ? FFL_MAX_TILES : 1;
    ffl_tile_def *last = &node.tiles[node.tile_count - 1];
    last->texture = "fire";
    ffl_layout layout;
    last->animated =
        ffl_layout_fit(&tile->animation, tile->image.width, tile->image.height, NULL, &layout) != FFL_OK ||
        layout.frame_count > 1;
    return node;
}

/* A node's last tile stands in for those that it lacks. */
static ffl_tile_desc ffl__look_tile(const ffl_block_type *type, int which)
{
    if (!which)
        return type->tile;
    const int32_t number = type->tile.node && type->tile.node->tile_count == 2 ? 1 : which;
    ffl_tile_desc tile = type->mounted_tiles[number - 1];
    tile.tile = number;
    return tile;
}

static ffl_result ffl__look_take_tile(ffl_world *world, const ffl_block_type *type, int which,
                                      ffl__look *look)
{
    ffl_tile_desc tile = ffl__look_tile(type, which);
    const ffl_node_def invented = ffl__node_like(type, &tile);
    const bool is_defined = type->tile.node && type->flame != FFL_FLAME_FIRE;
    tile.node = is_defined ? type->tile.node : &invented;
    tile.tile = is_defined ? tile.tile : invented.tile_count - 1;
    ffl_tile_parts *parts = &look->parts[which];
    FFL__TRY(ffl_tile_split(&tile, &world->hooks, parts));
    memset(&parts->verdict.image, 0, sizeof parts->verdict.image); /* it points to the host's text */
    if (!parts->flame.pixels)
        return FFL_OK;
    const ffl_material_desc art = {parts->flame, parts->flame_animation, tile.clip_alpha, NULL};
    return ffl_material_create(world, &art, &look->materials[which]);
}

static ffl_result ffl__look_take_shape(ffl_world *world, const ffl_block_type *type, ffl__look *look)
{
    ffl_shape *shape = &look->shape;
    /* Wind would lean the flame off what holds it. */
    shape->sheltered = shape->sheltered || look->parts[0].rest.pixels || type->flame == FFL_FLAME_FURNACE;
    if (!look->materials[0].id && !look->materials[1].id && !look->materials[2].id)
        return FFL_OK;
    if (type->mesh.vertices || shape->type == FFL_SHAPE_MESH) {
        shape->type = FFL_SHAPE_MESH;
        return ffl_mesh_create(world, &type->mesh, &shape->mesh);
    }
    if (shape->type == FFL_SHAPE_FIRELIKE && type->flame == FFL_FLAME_FURNACE) {
        shape->type = FFL_SHAPE_CUBE;
        shape->faces = shape->faces ? shape->faces : (uint32_t)FFL_FACE_NEGATIVE_Z;
    } else if (shape->type == FFL_SHAPE_FIRELIKE && type->flame != FFL_FLAME_FIRE) {
        shape->type = FFL_SHAPE_PLANTLIKE;
    }
    if (shape->type != FFL_SHAPE_NODEBOX || !type->shape.boxes || shape->box_count <= 0)
        return FFL_OK;
    shape->boxes = look->boxes =
        (float *)ffl__allocate(&world->hooks, (size_t)shape->box_count, 6 * sizeof(float));
    if (!look->boxes)
        return FFL_ERROR_OUT_OF_MEMORY;
    memcpy(look->boxes, type->shape.boxes, (size_t)shape->box_count * 6 * sizeof(float));
    return FFL_OK;
}

static bool ffl__nature_is_given(const ffl_nature *nature)
{
    const ffl_traits *traits = &nature->traits;
    const float numbers[] = {
        traits->height,      traits->diameter,      traits->flicker_depth,  traits->lumens,
        traits->reach,       traits->ember_rate,    traits->smoke_density,  traits->bed_diameter,
        traits->bed_cooling, traits->tongue_spread, nature->color[0],       nature->color[1],
        nature->color[2],    nature->motion_gain,   nature->motion_seconds, nature->pixel_art_texels};
    return nature->kind || nature->without || traits->tongues || nature->fade_when_hidden ||
           ffl__nature_has_ramp(nature) || !ffl__all_within(numbers, sizeof numbers / sizeof *numbers, 0);
}

static void ffl__look_take_nature(const ffl_block_type *type, ffl__look *look)
{
    look->nature = type->nature;
    look->nature.starts_out = false;
    look->has_nature = ffl__nature_is_given(&type->nature);
    if (!look->materials[0].id && !look->nature.kind)
        look->nature.kind = type->flame == FFL_FLAME_CAMPFIRE ? FFL_KIND_CAMPFIRE : FFL_KIND_TORCH;
    if (!look->has_nature && type->flame != FFL_FLAME_CAMPFIRE)
        look->nature.without = FFL_WITHOUT_BED;
}

ffl_result ffl__look_make(ffl_world *world, const ffl_block_type *type, ffl_material fire_art,
                          ffl__look *look)
{
    if (!ffl__all_within(type->foot, 3, 1))
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the foot must be within a node of the centre");
    memcpy(look->foot, type->foot, sizeof look->foot);
    look->shape = type->shape;
    look->shape.boxes = NULL;
    for (int which = 0; which < FFL__LOOK_TILES; which++) {
        if (which && !type->mounted_tiles)
            look->materials[which] = look->materials[0];
        else if (ffl__look_tile(type, which).image.pixels)
            FFL__TRY(ffl__look_take_tile(world, type, which, look));
        else if (type->flame == FFL_FLAME_FIRE)
            look->materials[which] = fire_art;
    }
    FFL__TRY(ffl__look_take_shape(world, type, look));
    ffl__look_take_nature(type, look);
    /* Trial fires find a bad shape or nature now, and not in an update. Wallmounted, 1 is the floor. */
    for (uint8_t param2 = 0; param2 < FFL__LOOK_TILES; param2++) {
        ffl__posed_look posed;
        ffl_fire trial;
        ffl__look_pose(look, param2, &posed);
        FFL__TRY(ffl_fire_place_whole(world, &posed.desc, &look->nature, &trial));
        ffl__fire_discard(world, &trial);
    }
    return FFL_OK;
}

ffl__look ffl__look_of_coals(void)
{
    ffl__look look;
    memset(&look, 0, sizeof look);
    look.foot[1] = -0.5f;
    look.nature.kind = FFL_KIND_CAMPFIRE;
    look.nature.without = FFL_WITHOUT_FLAME;
    ffl_traits *traits = &look.nature.traits;
    traits->height = 1;
    traits->lumens = 25;
    traits->ember_rate = 0.7f;
    traits->smoke_density = 2;
    traits->bed_diameter = 1.8f;
    traits->bed_cooling = 20;
    return look;
}

void ffl__look_release(const ffl_hooks *hooks, ffl__look *look)
{
    for (int which = 0; which < FFL__LOOK_TILES; which++)
        ffl_tile_release(&look->parts[which], hooks);
    ffl__release(hooks, look->boxes);
}

static ffl__vec3 ffl__look_foot(const ffl__look *look, uint8_t param2, bool on_wall)
{
    /* By ffl_flame_type. A furnace's front is towards -z, as in Luanti. */
    static const float usual[5][3] = {
        {0, 0, 0}, {0, -0.5f, 0}, {0, 0.125f, 0}, {0, -0.4f, 0}, {0, -0.35f, -0.5f}};
    const uint32_t facedir = ffl__facedir_of(look->shape.paramtype2, param2);
    if (!ffl__all_within(look->foot, 3, 0))
        return ffl__facedir_turn(facedir, ffl__vec_from(look->foot));
    if (on_wall && look->flame == FFL_FLAME_TORCH)
        return ffl__add(ffl__facedir_turn(facedir, ffl__vec(0, -0.27f, 0)), ffl__vec(0, 0.32f, 0));
    return ffl__facedir_turn(facedir, ffl__vec_from(usual[look->flame]));
}

void ffl__look_pose(const ffl__look *look, uint8_t param2, ffl__posed_look *out)
{
    static const uint8_t tile_of_wall[8] = {1, 0, 2, 2, 2, 2, 1, 0};
    const int tile = look->shape.paramtype2 == FFL_PARAMTYPE2_WALLMOUNTED ? tile_of_wall[param2 & 7U] : 0;
    memset(&out->desc, 0, sizeof out->desc);
    out->desc.material = look->materials[tile];
    out->desc.shape = look->shape;
    out->desc.shape.param2 = param2;
    const bool is_mesh = out->desc.material.id && look->shape.type == FFL_SHAPE_MESH;
    ffl_param2_transform(is_mesh ? look->shape.paramtype2 : FFL_PARAMTYPE2_NONE, param2, out->transform);
    if (!out->desc.material.id) {
        const ffl__vec3 foot = ffl__look_foot(look, param2, tile == 2);
        out->transform[12] = foot.x;
        out->transform[13] = foot.y;
        out->transform[14] = foot.z;
    }
    out->desc.transform = is_mesh || !out->desc.material.id ? out->transform : NULL;
}

void ffl__pose_carry(ffl__posed_look *posed, const float matrix[16])
{
    float product[16] = {0};
    for (int i = 0; i < 16; i++)
        for (int step = 0; step < 4; step++)
            product[i] += matrix[4 * step + i % 4] * posed->transform[i / 4 * 4 + step];
    posed->desc.transform = (const float *)memcpy(posed->transform, product, sizeof product);
}

ffl_result ffl__flame_place(ffl_world *world, const ffl_fire_desc *desc, const ffl_nature *nature,
                            bool kindles, ffl_fire *out)
{
    kindles = kindles && ffl__fades_can_run(world);
    if (kindles) {
        FFL__TRY(ffl__fades_reserve(world, 1));
        FFL__TRY(ffl__pool_reserve(&world->hooks, &world->extras, 1));
    }
    FFL__TRY(nature ? ffl_fire_place_whole(world, desc, nature, out) : ffl_fire_place(world, desc, out));
    if (kindles)
        ffl__fade_in(world, (uint32_t)out->id);
    return FFL_OK;
}
