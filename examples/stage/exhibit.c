#include "common/report.h"
#include "pack/model_load.h"
#include "pack/tiles.h"
#include "stage/stage.h"

#include <cglm/cglm.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

/* Games size a burning mob's sprite at run time; this suits the viewer's figure. */
#define SPRITE_WIDTH 1.9f
#define SPRITE_HEIGHT 2.5f

static void add_fire(exhibit *item, const flame_art *art, ffl_fire_desc desc)
{
    desc.material = art->material;
    item->fires[item->fire_count++] = desc;
}

static void load_sprite(stage *scene, exhibit *item)
{
    for (int side = 0; side < 2; side++) {
        const flame_art *art = flame_arts_get(&scene->arts, item->entity->name, &item->entity->sides[side],
                                              !item->entity->blends_alpha);
        if (!art)
            return;
        const ffl_shape shape = {.type = FFL_SHAPE_SPRITE,
                                 .width = SPRITE_WIDTH,
                                 .height = SPRITE_HEIGHT,
                                 .sides = side ? FFL_SIDES_BACK : FFL_SIDES_FRONT};
        add_fire(item, art,
                 (ffl_fire_desc){
                     .shape = shape, .position = {0, (double)SPRITE_HEIGHT / 2 - 0.5, 0}, .tint = {1, 1, 1}});
    }
    item->top = SPRITE_HEIGHT - 0.5f;
    item->radius = SPRITE_WIDTH / 2;
}

/* Faces with the same art burn as one fire, so that a torch has one light and one shimmer. */
typedef struct burning_part {
    const pack_tile *tile;
    ffl_fire_desc desc;
    model_part triangles;
} burning_part;

typedef struct burning_parts {
    burning_part part[2 * MODEL_PARTS];
    int count;
} burning_parts;

static const flame_art *art_of(stage *scene, const pack_tile *tile)
{
    return flame_arts_get(&scene->arts, tile->node->name, tile, !tile->node->blends_alpha);
}

/* Fire and plants have the library's own shapes. Any other flame is a mesh of the model's triangles. */
static ffl_shape shape_of(const pack_tile *tile, bool culls_back_faces)
{
    const ffl_shape_type own = tile->node->rules->shape;
    const bool is_upright =
        own == FFL_SHAPE_FIRELIKE || own == FFL_SHAPE_PLANTLIKE || tile->list == LIST_SPECIALS;
    /* Wind would peel such a flame off its face. */
    const bool lies_on_a_solid = !is_upright && own != FFL_SHAPE_MESH && own != FFL_SHAPE_TORCHLIKE;
    return (ffl_shape){.type = is_upright ? own : FFL_SHAPE_MESH,
                       .visual_scale = tile->node->visual_scale,
                       .sheltered = lies_on_a_solid || tile->verdict.reason == FFL_REASON_HEARTH,
                       .backface_culling = culls_back_faces};
}

static bool burn_alike(ffl_fire_desc *a, ffl_fire_desc *b)
{
    return a->material.id == b->material.id && a->shape.type == b->shape.type &&
           a->shape.backface_culling == b->shape.backface_culling && glm_vec3_eqv(a->tint, b->tint);
}

static void gather_face(stage *scene, const pack_tile *tile, bool culls_back_faces, const model_part *face,
                        burning_parts *parts)
{
    const flame_art *art = tile && tile->verdict.is_flame ? art_of(scene, tile) : NULL;
    if (!art)
        return;
    burning_part own = {.tile = tile,
                        .desc = {.material = art->material, .shape = shape_of(tile, culls_back_faces)}};
    pack_tile_tint(scene->arts.game, tile->node, tile, own.desc.tint);
    burning_part *part = parts->part;
    while (part < parts->part + parts->count && !burn_alike(&part->desc, &own.desc))
        part++;
    if (part == parts->part + parts->count)
        parts->part[parts->count++] = own;
    for (size_t i = 0; i < face->count; i++)
        part_add_vertex(&part->triangles, face->vertices[i]);
}

static void load_flames(stage *scene, exhibit *item)
{
    const pack_node *node = item->node;
    burning_parts parts = {0};
    for (int face = 0; face < MODEL_PARTS; face++) {
        if (face > 0 && item->shape.parts[face].count == 0)
            continue;
        const tile_layers layers = pack_part_tiles(node, face);
        gather_face(scene, layers.base, layers.culls_back_faces, &item->shape.parts[face], &parts);
        gather_face(scene, layers.overlay, layers.culls_back_faces, &item->shape.parts[face], &parts);
    }
    for (burning_part *part = parts.part; part < parts.part + parts.count; part++) {
        const ffl_mesh_desc mesh = {.vertices = part->triangles.vertices,
                                    .vertex_count = (int32_t)part->triangles.count,
                                    .one_sided = part->desc.shape.backface_culling};
        if (item->fire_count == (int)COUNT_OF(item->fires))
            warn("%s: only its first %d different flames are shown", node->name, item->fire_count);
        else if (part->desc.shape.type == FFL_SHAPE_MESH &&
                 ffl_mesh_create(scene->arts.world, &mesh, &part->desc.shape.mesh) != FFL_OK)
            warn("%s: %s", node->name, library_error());
        else
            add_fire(item, art_of(scene, part->tile), part->desc);
        free(part->triangles.vertices);
    }
}

/* Such a flame rises above a mesh or a node box, but within a plant's quads. */
static bool has_standing_flame(const pack_node *node)
{
    const pack_tile *tile = NULL;
    for (int i = 0; (tile = pack_nth_tile(node, i)); i++)
        if (tile->verdict.reason == FFL_REASON_STILL_TORCH || tile->has_point)
            return node->rules->shape == FFL_SHAPE_MESH || node->rules->shape == FFL_SHAPE_NODEBOX;
    return false;
}

static void measure_model(exhibit *item)
{
    const float scale = item->node->visual_scale;
    item->bottom = FLT_MAX;
    item->top = -FLT_MAX;
    for (const model_part *part = item->shape.parts; part < item->shape.parts + MODEL_PARTS; part++) {
        for (size_t i = 0; i < part->count; i++) {
            const float *position = part->vertices[i].position;
            item->bottom = fminf(item->bottom, scale * position[1]);
            item->top = fmaxf(item->top, scale * position[1]);
            item->radius = fmaxf(item->radius, scale * fmaxf(fabsf(position[0]), fabsf(position[2])));
        }
    }
}

static solid_batch *add_batch(stage *scene, const pack_tile *tile, const char *name, const bitmap *image)
{
    const ffl_hooks hooks = report_hooks();
    ffl_layout layout;
    if (ffl_layout_fit(&tile->animation, image->width, image->height, &hooks, &layout) == FFL_OK)
        return solids_add_batch(&scene->solids, name, image, &layout);
    warn("%s: %s: %s", tile->node->name, tile->texture, library_error());
    return NULL;
}

/* The batch for all of a tile that is no flame, or for what a flame leaves of one. NULL if that is nothing.
 */
static solid_batch *find_batch(stage *scene, const pack_tile *tile)
{
    const flame_art *art = tile->is_split ? art_of(scene, tile) : NULL;
    if (tile->is_broken || (tile->verdict.is_flame && !(art && art->parts.rest.pixels)))
        return NULL;
    tile_index *index = &scene->solid_tiles;
    const char *name = art ? art->name : tile_index_name(index, tile_index_number(index, tile, true, false));
    solid_batch *batch = solids_find(&scene->solids, name);
    bitmap image = {0};
    if (!batch && art) {
        const ffl_image *rest = &art->parts.rest;
        batch = add_batch(scene, tile, name, &(bitmap){(uint8_t *)rest->pixels, rest->width, rest->height});
    } else if (!batch && pack_load_tile(scene->arts.game, tile->node->name, tile, &image)) {
        batch = add_batch(scene, tile, name, &image);
    }
    bitmap_free(&image);
    return batch;
}

static void load_solid_part(stage *scene, exhibit *item, int face, const pack_tile *tile)
{
    const solid_batch *batch = tile && item->shape.parts[face].count > 0 ? find_batch(scene, tile) : NULL;
    if (!batch)
        return;
    solid_part *part = &item->solid_parts[item->solid_part_count++];
    *part = (solid_part){.face = face, .batch = (size_t)(batch - scene->solids.batches)};
    pack_tile_tint(scene->arts.game, item->node, tile, part->tint);
}

static void load_solid_parts(stage *scene, exhibit *item)
{
    for (int face = 0; face < MODEL_PARTS; face++) {
        const tile_layers layers = pack_part_tiles(item->node, face);
        load_solid_part(scene, item, face, layers.base);
        load_solid_part(scene, item, face, layers.overlay);
    }
}

bool exhibit_load(stage *scene, const pack_node *node, const pack_entity *entity, exhibit *out)
{
    *out = (exhibit){.node = node, .entity = entity, .bottom = -0.5f};
    if (!node) {
        load_sprite(scene, out);
    } else if (!pack_scale_is_usable(node)) {
        return false;
    } else if (node->rules->shape == FFL_SHAPE_FIRELIKE) {
        load_flames(scene, out);
        out->top = node->visual_scale - 0.5f;
        out->radius = fmaxf(node->visual_scale / 2, 0.5f);
    } else if (pack_load_model(scene->arts.game, node, &out->shape)) {
        load_flames(scene, out);
        measure_model(out);
        out->top += has_standing_flame(node) ? node->visual_scale / 3 : 0;
    }
    if (out->fire_count == 0)
        exhibit_free(out);
    else if (node)
        load_solid_parts(scene, out);
    return out->fire_count > 0;
}

void exhibit_free(exhibit *item)
{
    model_free(&item->shape);
}

void exhibit_place(stage *scene, const exhibit *item, float x, float y, float z, uint32_t neighbours)
{
    const float position[3] = {x, y, z};
    for (int i = 0; i < item->fire_count; i++) {
        sprite_fire placed = {.desc = item->fires[i]};
        placed.desc.shape.neighbours = neighbours;
        for (int axis = 0; axis < 3; axis++)
            placed.desc.position[axis] += (double)position[axis];
        require(ffl_fire_place(scene->arts.world, &placed.desc, &placed.fire));
        if (item->entity) {
            placed.sheet = item->entity->sides[i].animation;
            scene->sprites = grow(scene->sprites, scene->sprite_count, sizeof placed);
            scene->sprites[scene->sprite_count++] = placed;
        }
    }
    for (int i = 0; i < item->solid_part_count; i++) {
        const solid_part *part = &item->solid_parts[i];
        solid_batch_add(&scene->solids.batches[part->batch], &item->shape.parts[part->face], position,
                        item->node->visual_scale, part->tint);
    }
}
