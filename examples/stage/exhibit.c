#include "common/report.h"
#include "pack/model_load.h"
#include "stage/stage.h"

#include <cglm/cglm.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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
        const flame_art *art =
            flame_arts_get(&scene->arts, item->entity->name, &item->entity->sides[side], true);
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
    burning_part part[2 * FFL_MAX_TILES];
    int count;
} burning_parts;

static const flame_art *art_of(stage *scene, const pack_tile *tile)
{
    return flame_arts_get(&scene->arts, tile->node->name, tile, !tile->node->blends_alpha);
}

static void gather_face(stage *scene, const pack_tile *tile, const model_part *face, burning_parts *parts)
{
    const flame_art *art = tile && tile->verdict.is_flame ? art_of(scene, tile) : NULL;
    if (!art)
        return;
    burning_part own = {.tile = tile, .desc = {.material = art->material}};
    pack_tile_tint(scene->arts.game, tile->node, tile, own.desc.tint);
    burning_part *part = parts->part;
    while (part < parts->part + parts->count && !(part->desc.material.id == art->material.id &&
                                                  part->tile->culls_back_faces == tile->culls_back_faces &&
                                                  glm_vec3_eqv(part->desc.tint, own.desc.tint)))
        part++;
    if (part == parts->part + parts->count)
        parts->part[parts->count++] = own;
    for (size_t i = 0; i < face->count; i++)
        part_add_vertex(&part->triangles, face->vertices[i]);
}

/* Wind would peel such a flame off its face. */
static bool lies_on_a_solid(const pack_tile *tile)
{
    const char *drawtype = tile->node->drawtype;
    return strcmp(drawtype, "normal") == 0 || strcmp(drawtype, "nodebox") == 0 ||
           tile->verdict.reason == FFL_REASON_HEARTH;
}

static void load_flames(stage *scene, exhibit *item, ffl_shape_type type)
{
    const pack_node *node = item->node;
    burning_parts parts = {0};
    for (int face = 0; face < FFL_MAX_TILES; face++) {
        if (face > 0 && item->shape.parts[face].count == 0)
            continue;
        gather_face(scene, pack_face_tile(&node->tiles, face), &item->shape.parts[face], &parts);
        gather_face(scene, pack_face_tile(&node->overlays, face), &item->shape.parts[face], &parts);
    }
    for (burning_part *part = parts.part; part < parts.part + parts.count; part++) {
        part->desc.shape = (ffl_shape){
            .type = type, .visual_scale = node->visual_scale, .sheltered = lies_on_a_solid(part->tile)};
        const ffl_mesh_desc mesh = {.vertices = part->triangles.vertices,
                                    .vertex_count = (int32_t)part->triangles.count,
                                    .one_sided = part->tile->culls_back_faces};
        if (item->fire_count == (int)COUNT_OF(item->fires))
            warn("%s: only its first %d different flames are shown", node->name, item->fire_count);
        else if (type == FFL_SHAPE_MESH &&
                 ffl_mesh_create(scene->arts.world, &mesh, &part->desc.shape.mesh) != FFL_OK)
            warn("%s: %s", node->name, library_error());
        else
            add_fire(item, art_of(scene, part->tile), part->desc);
        free(part->triangles.vertices);
    }
}

static void measure_model(exhibit *item)
{
    const float scale = item->node->visual_scale;
    item->bottom = FLT_MAX;
    item->top = -FLT_MAX;
    for (const model_part *part = item->shape.parts; part < item->shape.parts + FFL_MAX_TILES; part++) {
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
    solid_batch *batch = solids_find(&scene->solids, art ? art->name : tile->texture);
    bitmap image = {0};
    if (!batch && art) {
        const ffl_image *rest = &art->parts.rest;
        batch =
            add_batch(scene, tile, art->name, &(bitmap){(uint8_t *)rest->pixels, rest->width, rest->height});
    } else if (!batch && pack_load_texture(scene->arts.game, tile->node->name, tile->texture, &image)) {
        batch = add_batch(scene, tile, tile->texture, &image);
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
    for (int face = 0; face < FFL_MAX_TILES; face++) {
        load_solid_part(scene, item, face, pack_face_tile(&item->node->tiles, face));
        load_solid_part(scene, item, face, pack_face_tile(&item->node->overlays, face));
    }
}

bool exhibit_load(stage *scene, const pack_node *node, const pack_entity *entity, exhibit *out)
{
    *out = (exhibit){.node = node, .entity = entity, .bottom = -0.5f};
    if (!node) {
        load_sprite(scene, out);
    } else if (!(node->visual_scale > 0 && node->visual_scale <= 64)) {
        warn("%s: its visual_scale is %g; the viewer shows those above 0 and up to 64", node->name,
             (double)node->visual_scale);
    } else if (strcmp(node->drawtype, "firelike") == 0) {
        load_flames(scene, out, FFL_SHAPE_FIRELIKE);
        out->top = node->visual_scale - 0.5f;
        out->radius = fmaxf(node->visual_scale / 2, 0.5f);
    } else if (pack_load_model(scene->arts.game, node, &out->shape)) {
        load_flames(scene, out,
                    strcmp(node->drawtype, "plantlike") == 0 ? FFL_SHAPE_PLANTLIKE : FFL_SHAPE_MESH);
        measure_model(out);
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
