#include "pack/definitions.h"

#include "common/report.h"
#include "pack/fields.h"

#include <string.h>

/* A definition cannot say how fast a sprite runs; Mineclonia and VoxeLibre set this at run time. */
#define SPRITE_FRAME_SECONDS 0.125f

static const char *within_length(const char *owner, const char *texture)
{
    if (!texture || strlen(texture) <= FFL_MAX_TEXTURE_LENGTH)
        return texture ? texture : "";
    warn("%s: the texture '%.24s...' is past the limit of %d bytes, so it is left blank", owner, texture,
         FFL_MAX_TEXTURE_LENGTH);
    return "";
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

static void read_flame_field(const char *owner, const cJSON *json, pack_tile *tile)
{
    bool is_flame = false;
    double point[2];
    const cJSON *listed = field(json, "point");
    if (as_flag(json, &is_flame)) {
        tile->host_override = is_flame ? FFL_OVERRIDE_FORCE : FFL_OVERRIDE_VETO;
    } else if (cJSON_IsString(field(json, "mask"))) {
        tile->mask = field(json, "mask")->valuestring;
    } else if (as_number(cJSON_GetArrayItem(listed, 0), &point[0]) &&
               as_number(cJSON_GetArrayItem(listed, 1), &point[1]) && point[0] >= 0 && point[0] <= 1 &&
               point[1] >= 0 && point[1] <= 1) {
        tile->has_point = true;
        tile->point[0] = (float)point[0];
        tile->point[1] = (float)point[1];
    } else if (json) {
        warn("%s: \"flame\" is not true, false, a \"mask\" or a \"point\" of two numbers from 0 to 1, so it "
             "is ignored",
             owner);
    }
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
        tile.culls_back_faces = flag_field(owner, json, "backface_culling", culls_by_default);
        read_flame_field(owner, field(json, "flame"), &tile);
    } else if (!cJSON_IsNull(json)) {
        warn("%s: a tile is neither a string nor an object, so it is left blank", owner);
    }
    tile.texture = within_length(owner, tile.texture);
    return tile;
}

static pack_tiles read_tiles(const pack_node *node, const cJSON *json, bool is_overlay)
{
    const cJSON *list =
        typed_field(node->name, json, is_overlay ? "overlay_tiles" : "tiles", cJSON_IsArray, "a list");
    const int listed = cJSON_GetArraySize(list);
    pack_tiles tiles = {.count = listed < FFL_MAX_TILES ? listed : FFL_MAX_TILES};
    if (tiles.count > 0)
        tiles.tile = allocate((size_t)tiles.count, sizeof *tiles.tile);
    const bool is_boxes = strcmp(node->drawtype, "nodebox") == 0 || strcmp(node->drawtype, "normal") == 0;
    for (int i = 0; i < tiles.count; i++) {
        tiles.tile[i] = read_tile(node->name, cJSON_GetArrayItem(list, i), is_boxes);
        tiles.tile[i].node = node;
        tiles.tile[i].number = i;
        tiles.tile[i].is_overlay = is_overlay;
    }
    return tiles;
}

ffl_node_def node_def_of(const pack_node *node, const pack_tiles *tiles)
{
    ffl_node_def def = {
        .drawtype = node->drawtype, .light_source = node->light_source, .tile_count = tiles->count};
    for (int i = 0; i < tiles->count; i++) {
        const pack_tile *tile = &tiles->tile[i];
        def.tiles[i] =
            (ffl_tile_def){tile->texture, tile->animation.type != FFL_ANIMATION_NONE, tile->host_override};
    }
    return def;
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
    bool uses_alpha = false;
    *node = (pack_node){.name = name,
                        .drawtype = text_field(name, json, "drawtype", "normal"),
                        .mesh = text_field(name, json, "mesh", ""),
                        .palette = text_field(name, json, "palette", ""),
                        .color = field(json, "color"),
                        .node_box = field(json, "node_box"),
                        .light_source = (int)number_field(name, json, "light_source", 0),
                        .visual_scale = (float)number_field(name, json, "visual_scale", 1),
                        .blends_alpha = (as_flag(alpha, &uses_alpha) && uses_alpha) ||
                                        (cJSON_IsString(alpha) && strcmp(alpha->valuestring, "blend") == 0)};
    node->tiles = read_tiles(node, json, false);
    node->overlays = read_tiles(node, json, true);

    const ffl_node_def def = node_def_of(node, &node->tiles);
    const ffl_hooks hooks = report_hooks();
    require(ffl_recognise_node(&def, &hooks, &node->verdict));
    for (int i = 0; i < node->tiles.count; i++)
        node->tiles.tile[i].verdict = node->verdict.tiles[i];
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
    const char *front = within_length(name, cJSON_GetStringValue(cJSON_GetArrayItem(textures, 0)));
    const char *back = cJSON_GetStringValue(cJSON_GetArrayItem(textures, 1));
    *entity = (pack_entity){.name = name};
    entity->sides[0] = (pack_tile){.texture = front, .animation = sheet};
    entity->sides[1] = (pack_tile){.texture = back ? within_length(name, back) : front, .animation = sheet};

    const ffl_entity_def def = {.visual = text_field(name, json, "visual", NULL), .texture = front};
    const ffl_hooks hooks = report_hooks();
    require(ffl_recognise_entity(&def, &hooks, &entity->verdict));
    entity->sides[0].verdict = entity->verdict;
    return true;
}
