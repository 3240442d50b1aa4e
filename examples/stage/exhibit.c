#include "common/report.h"
#include "pack/model_load.h"
#include "stage/stage.h"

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
    float peak = 1e-3f;
    for (int channel = 0; channel < 3; channel++) {
        item->lamp_color[channel] =
            (art->info.ramp.core[channel] + art->info.ramp.tip[channel]) * desc.tint[channel];
        peak = fmaxf(peak, item->lamp_color[channel]);
    }
    for (int channel = 0; channel < 3; channel++)
        item->lamp_color[channel] /= peak;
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

static void load_face(stage *scene, exhibit *item, int face, ffl_shape_type type)
{
    const pack_node *node = item->node;
    const pack_tile *tile = pack_face_tile(&node->tiles, face);
    const flame_art *art = tile ? flame_arts_get(&scene->arts, node->name, tile, !node->blends_alpha) : NULL;
    if (!art)
        return;
    ffl_fire_desc desc = {.shape = {.type = type, .visual_scale = node->visual_scale}};
    pack_tile_tint(scene->arts.game, node, tile, desc.tint);
    const model_part *part = &item->shape.parts[face];
    const ffl_mesh_desc mesh = {.vertices = part->vertices,
                                .vertex_count = (int32_t)part->count,
                                .one_sided = tile->culls_back_faces};
    if (type == FFL_SHAPE_MESH && ffl_mesh_create(scene->arts.world, &mesh, &desc.shape.mesh) != FFL_OK)
        warn("%s: %s", node->name, library_error());
    else
        add_fire(item, art, desc);
}

static void load_modelled_node(stage *scene, exhibit *item)
{
    const float scale = item->node->visual_scale;
    item->bottom = HUGE_VALF;
    item->top = -HUGE_VALF;
    for (int face = 0; face < FFL_MAX_TILES; face++) {
        const model_part *part = &item->shape.parts[face];
        if (part->count > 0 && item->node->verdict.leave_out[face])
            load_face(scene, item, face, FFL_SHAPE_MESH);
        for (size_t i = 0; i < part->count; i++) {
            const float *position = part->vertices[i].position;
            item->bottom = fminf(item->bottom, scale * position[1]);
            item->top = fmaxf(item->top, scale * position[1]);
            item->radius = fmaxf(item->radius, scale * fmaxf(fabsf(position[0]), fabsf(position[2])));
        }
    }
}

static void load_solid_part(stage *scene, exhibit *item, int face, const pack_tile *tile)
{
    const pack_node *node = item->node;
    if (!tile || item->shape.parts[face].count == 0)
        return;
    solid_batch *batch = solids_find(&scene->solids, tile->texture);
    bitmap image;
    if (!batch && pack_load_texture(scene->arts.game, node->name, tile->texture, &image)) {
        const ffl_hooks hooks = report_hooks();
        ffl_layout layout;
        if (ffl_layout_fit(&tile->animation, image.width, image.height, &hooks, &layout) == FFL_OK)
            batch = solids_add_batch(&scene->solids, tile->texture, &image, &layout);
        else
            warn("%s: %s: %s", node->name, tile->texture, library_error());
        bitmap_free(&image);
    }
    if (!batch)
        return;
    solid_part *part = &item->solid_parts[item->solid_part_count++];
    *part = (solid_part){.face = face, .batch = (size_t)(batch - scene->solids.batches)};
    pack_tile_tint(scene->arts.game, node, tile, part->tint);
}

static void load_solid_parts(stage *scene, exhibit *item)
{
    for (int face = 0; face < FFL_MAX_TILES; face++) {
        if (!item->node->verdict.leave_out[face])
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
    } else if (strcmp(node->drawtype, "firelike") == 0 || strcmp(node->drawtype, "plantlike") == 0) {
        const bool is_firelike = strcmp(node->drawtype, "firelike") == 0;
        if (node->verdict.leave_out[0])
            load_face(scene, out, 0, is_firelike ? FFL_SHAPE_FIRELIKE : FFL_SHAPE_PLANTLIKE);
        out->top = node->visual_scale - 0.5f;
        out->radius = fmaxf(node->visual_scale / 2, 0.5f);
    } else if (pack_load_model(scene->arts.game, node, &out->shape)) {
        load_modelled_node(scene, out);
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
    const int level = item->node ? item->node->light_source : 12;
    if (level > 0)
        solids_add_lamp(&scene->solids,
                        (lamp){{x, y + 0.2f, z},
                               {item->lamp_color[0], item->lamp_color[1], item->lamp_color[2]},
                               level < 14 ? level : 14});
}
