#include "pack/definitions.h"

#include "common/report.h"

#include <math.h>
#include <string.h>

/* A definition cannot say how fast a sprite runs; Mineclonia and VoxeLibre set this at run time. */
#define SPRITE_FRAME_SECONDS 0.125f

typedef cJSON_bool (*type_test)(const cJSON *value);

static const cJSON *field(const cJSON *object, const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static const cJSON *typed_field(const char *owner, const cJSON *object, const char *key, type_test has_type,
                                const char *type)
{
    const cJSON *value = field(object, key);
    if (!value || has_type(value))
        return value;
    warn("%s: \"%s\" is not %s, so it is ignored", owner, key, type);
    return NULL;
}

static const char *text_field(const char *owner, const cJSON *object, const char *key, const char *absent)
{
    const cJSON *value = typed_field(owner, object, key, cJSON_IsString, "a string");
    return value ? value->valuestring : absent;
}

/* Held to a range that converts safely to int and to float. */
static double number_field(const char *owner, const cJSON *object, const char *key, double absent)
{
    const cJSON *value = typed_field(owner, object, key, cJSON_IsNumber, "a number");
    return value ? fmin(fmax(value->valuedouble, -2e9), 2e9) : absent;
}

static ffl_animation read_animation(const char *owner, const cJSON *json)
{
    const char *type = text_field(owner, json, "type", "none");
    if (strcmp(type, "vertical_frames") == 0)
        return ffl_vertical_frames((int32_t)number_field(owner, json, "aspect_w", 16),
                                   (int32_t)number_field(owner, json, "aspect_h", 16),
                                   (float)number_field(owner, json, "length", 1));
    if (strcmp(type, "sheet_2d") == 0)
        return ffl_sheet_2d((int32_t)number_field(owner, json, "frames_w", 0),
                            (int32_t)number_field(owner, json, "frames_h", 0),
                            (float)number_field(owner, json, "frame_length", 0));
    if (strcmp(type, "none") != 0)
        warn("%s: \"%s\" is not an animation type, so the tile is still", owner, type);
    return (ffl_animation){0};
}

static pack_tile read_tile(const char *owner, const cJSON *json, bool culls_by_default)
{
    pack_tile tile = {.texture = "", .culls_back_faces = culls_by_default};
    if (cJSON_IsString(json)) {
        tile.texture = json->valuestring;
    } else if (cJSON_IsObject(json)) {
        tile.texture = text_field(owner, json, "image", text_field(owner, json, "name", ""));
        tile.animation =
            read_animation(owner, typed_field(owner, json, "animation", cJSON_IsObject, "an object"));
        tile.color = field(json, "color");
        const cJSON *culling = typed_field(owner, json, "backface_culling", cJSON_IsBool, "true or false");
        tile.culls_back_faces = culling ? cJSON_IsTrue(culling) : culls_by_default;
    } else if (!cJSON_IsNull(json)) {
        warn("%s: a tile is neither a string nor an object, so it is left blank", owner);
    }
    return tile;
}

static pack_tiles read_tiles(const pack_node *node, const cJSON *json, const char *key)
{
    pack_tiles tiles = {0};
    const cJSON *list = typed_field(node->name, json, key, cJSON_IsArray, "a list");
    for (const cJSON *tile = list ? list->child : NULL; tile && tiles.count < FFL_MAX_TILES;
         tile = tile->next)
        tiles.tile[tiles.count++] = read_tile(node->name, tile, strcmp(node->drawtype, "nodebox") == 0);
    return tiles;
}

static const char *read_name(const cJSON *json, const char *list, size_t index)
{
    const char *name = cJSON_GetStringValue(field(json, "name"));
    if (!name)
        warn("%s[%zu] has no \"name\" string, so it is skipped", list, index);
    return name;
}

bool read_node(const cJSON *json, size_t index, pack_node *node)
{
    const char *name = read_name(json, "nodes", index);
    if (!name)
        return false;
    const cJSON *alpha = field(json, "use_texture_alpha");
    *node = (pack_node){.name = name,
                        .drawtype = text_field(name, json, "drawtype", "normal"),
                        .mesh = text_field(name, json, "mesh", ""),
                        .palette = text_field(name, json, "palette", ""),
                        .color = field(json, "color"),
                        .node_box = field(json, "node_box"),
                        .light_source = (int)number_field(name, json, "light_source", 0),
                        .visual_scale = (float)number_field(name, json, "visual_scale", 1),
                        .blends_alpha = cJSON_IsTrue(alpha) ||
                                        (cJSON_IsString(alpha) && strcmp(alpha->valuestring, "blend") == 0)};
    node->tiles = read_tiles(node, json, "tiles");
    node->overlays = read_tiles(node, json, "overlay_tiles");

    ffl_node_def def = {
        .drawtype = node->drawtype, .light_source = node->light_source, .tile_count = node->tiles.count};
    for (int i = 0; i < node->tiles.count; i++) {
        def.tiles[i].texture = node->tiles.tile[i].texture;
        def.tiles[i].animated = node->tiles.tile[i].animation.type != FFL_ANIMATION_NONE;
    }
    const ffl_hooks hooks = report_hooks();
    require(ffl_recognise_node(&def, &hooks, &node->verdict));
    return true;
}

bool read_entity(const cJSON *json, size_t index, pack_entity *entity)
{
    const char *name = read_name(json, "entities", index);
    if (!name)
        return false;
    const cJSON *textures = typed_field(name, json, "textures", cJSON_IsArray, "a list");
    const cJSON *cells = typed_field(name, json, "spritediv", cJSON_IsObject, "an object");
    const ffl_animation sheet =
        ffl_sheet_2d((int32_t)number_field(name, cells, "x", 1), (int32_t)number_field(name, cells, "y", 1),
                     SPRITE_FRAME_SECONDS);
    const char *front = cJSON_GetStringValue(cJSON_GetArrayItem(textures, 0));
    const char *back = cJSON_GetStringValue(cJSON_GetArrayItem(textures, 1));
    *entity = (pack_entity){.name = name};
    entity->sides[0] = (pack_tile){.texture = front ? front : "", .animation = sheet};
    entity->sides[1] = (pack_tile){.texture = back ? back : entity->sides[0].texture, .animation = sheet};

    const ffl_entity_def def = {.visual = text_field(name, json, "visual", NULL), .texture = front};
    const ffl_hooks hooks = report_hooks();
    require(ffl_recognise_entity(&def, &hooks, &entity->verdict));
    return true;
}
