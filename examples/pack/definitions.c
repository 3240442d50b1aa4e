#include "pack/definitions.h"

#include "common/report.h"
#include "pack/colors.h"
#include "pack/fields.h"

#include <math.h>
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

/* As in Luanti, a bad colour is none, so a tile then takes its node's. */
static const cJSON *read_color(const char *owner, const cJSON *json)
{
    const cJSON *color = field(json, "color");
    uint8_t rgba[4];
    if (!color || parse_color(color, rgba))
        return color;
    warn("%s: a \"color\" is not hexadecimal, a CSS name, a table or a number, so it is ignored", owner);
    return NULL;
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
        tile.color = read_color(owner, json);
        tile.culls_back_faces = flag_field(owner, json, "backface_culling", culls_by_default);
        read_flame_field(owner, field(json, "flame"), &tile);
    } else if (!cJSON_IsNull(json)) {
        warn("%s: a tile is neither a string nor an object, so it is left blank", owner);
    }
    tile.texture = within_length(owner, tile.texture);
    return tile;
}

typedef enum alpha_mode {
    ALPHA_OPAQUE,
    ALPHA_CLIP,
    ALPHA_BLEND
} alpha_mode;

static alpha_mode read_alpha_mode(const pack_node *node, const cJSON *json)
{
    static const char *const modes[] = {"opaque", "clip", "blend"};
    const cJSON *given = field(json, "use_texture_alpha");
    bool uses_alpha = false;
    if (!as_flag(given, &uses_alpha) && given) {
        for (size_t mode = 0; mode < COUNT_OF(modes); mode++)
            if (cJSON_IsString(given) && strcmp(given->valuestring, modes[mode]) == 0)
                return (alpha_mode)mode;
        warn("%s: \"use_texture_alpha\" is not \"opaque\", \"clip\" or \"blend\", so it is ignored",
             node->name);
    }
    if (uses_alpha)
        return strcmp(node->rules->name, "normal") == 0 ? ALPHA_CLIP : ALPHA_BLEND;
    if (number_field(node->name, json, "alpha", 255) != 255) /* the field that it replaced */
        return ALPHA_BLEND;
    return node->rules->is_opaque ? ALPHA_OPAQUE : ALPHA_CLIP;
}

/* Luanti's shaders for waving plants and leaves clip alpha, whatever the node asks for. */
static bool waves_as_a_plant(const pack_node *node, const cJSON *json)
{
    const int waving = (int)number_field(node->name, json, "waving", 0);
    const ffl_shape_type shape = node->rules->shape;
    if (shape == FFL_SHAPE_PLANTLIKE || strcmp(node->drawtype, "allfaces_optional") == 0)
        return waving >= 1;
    return (waving == 1 || waving == 2) &&
           (shape == FFL_SHAPE_MESH || shape == FFL_SHAPE_NODEBOX || shape == FFL_SHAPE_PLANTLIKE_ROOTED);
}

static pack_tiles read_tiles(const pack_node *node, const cJSON *json, tile_list which, bool is_opaque)
{
    const cJSON *list = typed_field(node->name, json, tile_list_keys[which], cJSON_IsArray, "a list");
    const int listed = cJSON_GetArraySize(list);
    const int most = which == LIST_SPECIALS ? 1 : FFL_MAX_TILES;
    pack_tiles tiles = {.count = listed < most ? listed : most};
    if (tiles.count > 0)
        tiles.tile = allocate((size_t)tiles.count, sizeof *tiles.tile);
    const culling back_faces = which == LIST_SPECIALS ? CULLS_IF_ASKED : node->rules->back_faces;
    for (int i = 0; i < tiles.count; i++) {
        pack_tile *tile = &tiles.tile[i];
        *tile = read_tile(node->name, cJSON_GetArrayItem(list, i), back_faces == CULLS_BY_DEFAULT);
        if (back_faces == CULLS_ALWAYS || back_faces == CULLS_NEVER)
            tile->culls_back_faces = back_faces == CULLS_ALWAYS;
        tile->is_opaque = is_opaque;
        tile->node = node;
        tile->number = i;
        tile->list = which;
        tile->is_unused = i >= node->rules->drawn_tiles;
    }
    return tiles;
}

static void read_tile_lists(const cJSON *json, pack_node *node)
{
    const alpha_mode asked = read_alpha_mode(node, json);
    const alpha_mode mode = waves_as_a_plant(node, json) ? ALPHA_CLIP : asked;
    const bool is_rooted = node->rules->shape == FFL_SHAPE_PLANTLIKE_ROOTED;
    node->blends_alpha = mode == ALPHA_BLEND;
    node->tiles = read_tiles(node, json, LIST_TILES, (is_rooted ? asked : mode) == ALPHA_OPAQUE);
    node->overlays = read_tiles(node, json, LIST_OVERLAYS, false);
    if (is_rooted)
        node->specials = read_tiles(node, json, LIST_SPECIALS, mode == ALPHA_OPAQUE);
}

ffl_node_def node_def_of(const pack_node *node, const pack_tiles *tiles)
{
    ffl_node_def def = {.drawtype = tiles == &node->specials ? "plantlike" : node->drawtype,
                        .light_source = node->light_source,
                        .tile_count = tiles->count,
                        .name = node->name,
                        .groups = node->groups};
    for (int i = 0; i < tiles->count; i++) {
        const pack_tile *tile = &tiles->tile[i];
        def.tiles[i] =
            (ffl_tile_def){tile->texture, tile->animation.type != FFL_ANIMATION_NONE, tile->host_override};
    }
    return def;
}

/* The names of those that the node is in, for the caller to free. */
static char *read_groups(const cJSON *json)
{
    const cJSON *groups = cJSON_IsObject(field(json, "groups")) ? field(json, "groups") : NULL, *group = NULL;
    size_t size = 1;
    cJSON_ArrayForEach(group, groups) size += strlen(group->string) + 1;
    char *names = allocate(size, 1), *end = names;
    cJSON_ArrayForEach(group, groups)
    {
        double rating = 1;
        if (!as_number(group, &rating) || rating != 0)
            end = stpcpy(stpcpy(end, group->string), " ");
    }
    return names;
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
    const char *drawtype = text_field(name, json, "drawtype", "normal");
    const drawtype_rules *rules = drawtype_rules_of(drawtype);
    const char *paramtype2 = text_field(name, json, "paramtype2", "none");
    const bool picks_color = strncmp(paramtype2, "color", strlen("color")) == 0;
    *node =
        (pack_node){.name = name,
                    .drawtype = drawtype,
                    .rules = rules,
                    .mesh = text_field(name, json, "mesh", ""),
                    .palette = picks_color ? text_field(name, json, "palette", "") : "",
                    .color = read_color(name, json),
                    .node_box = field(json, "node_box"),
                    .light_source = (int)number_field(name, json, "light_source", 0),
                    .level = (int)fmin(number_field(name, json, "leveled", 0),
                                       number_field(name, json, "leveled_max", 127)),
                    .visual_scale = rules->scales ? (float)number_field(name, json, "visual_scale", 1) : 1,
                    .is_wallmounted = strstr(paramtype2, "wallmounted") != NULL};
    node->groups = read_groups(json);
    read_tile_lists(json, node);

    const ffl_node_def def = node_def_of(node, &node->tiles);
    const ffl_hooks hooks = report_hooks();
    require(ffl_recognise_node(&def, &hooks, &node->verdict));
    for (int i = 0; i < node->tiles.count; i++)
        node->tiles.tile[i].verdict = node->verdict.tiles[i];
    return true;
}

/* A sprite runs down one column of its sheet, which repeats to either side. */
static pack_tile read_sprite_sheet(const char *name, const cJSON *json)
{
    const cJSON *cells = typed_field(name, json, "spritediv", cJSON_IsObject, "an object");
    const cJSON *first = typed_field(name, json, "initial_sprite_basepos", cJSON_IsObject, "an object");
    int columns = (int)number_field(name, cells, "x", 1);
    if (columns < 1) {
        warn("%s: its spritediv has %d columns, so it is given one", name, columns);
        columns = 1;
    }
    const int column = (int)number_field(name, first, "x", 0) % columns;
    return (pack_tile){.animation =
                           ffl_sheet_2d(1, (int32_t)number_field(name, cells, "y", 1), SPRITE_FRAME_SECONDS),
                       .column = column < 0 ? column + columns : column,
                       .columns = columns};
}

bool read_entity(const cJSON *json, size_t index, pack_entity *entity)
{
    const char *name = read_name(json, "entities", index);
    if (!name)
        return false;
    const cJSON *textures = typed_field(name, json, "textures", cJSON_IsArray, "a list");
    const char *front = within_length(name, cJSON_GetStringValue(cJSON_GetArrayItem(textures, 0)));
    const char *back = cJSON_GetStringValue(cJSON_GetArrayItem(textures, 1));
    *entity = (pack_entity){.name = name, .blends_alpha = flag_field(name, json, "use_texture_alpha", false)};
    entity->sides[0] = entity->sides[1] = read_sprite_sheet(name, json);
    entity->sides[0].texture = front;
    entity->sides[1].texture = back ? within_length(name, back) : front;

    const ffl_entity_def def = {.visual = text_field(name, json, "visual", NULL), .texture = front};
    const ffl_hooks hooks = report_hooks();
    require(ffl_recognise_entity(&def, &hooks, &entity->verdict));
    entity->sides[0].verdict = entity->verdict;
    return true;
}
