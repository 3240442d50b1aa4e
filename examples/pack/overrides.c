#include "pack/overrides.h"

#include "common/report.h"
#include "pack/fields.h"
#include "pack/pack.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\f\v"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* A bit for each tile. 0 if it is not the name of any. */
static unsigned faces_named(const char *name)
{
    static const struct {
        const char *name;
        unsigned faces;
    } names[] = {{"top", 1},    {"bottom", 2}, {"right", 4}, {"left", 8}, {"back", 16},
                 {"front", 32}, {"sides", 60}, {"all", 63},  {"*", 63}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(names[i].name, name) == 0)
            return names[i].faces;
    return 0;
}

/* Luanti overrides a list once its last tile has filled it. Only the texture changes, so the animation stays.
   The list then grows no more than it must, to keep the numbers that tiles were registered with. */
static void override_tiles(cJSON *node, tile_list which, unsigned faces, const char *texture)
{
    const char *key = tile_list_keys[which];
    const cJSON *old = cJSON_IsArray(field(node, key)) ? field(node, key) : NULL;
    const int listed = cJSON_GetArraySize(old);
    cJSON *tiles = cJSON_CreateArray();
    for (int face = 0; face < FFL_MAX_TILES; face++) {
        const cJSON *before = cJSON_GetArrayItem(old, face < listed ? face : listed - 1);
        cJSON *tile = before ? cJSON_Duplicate(before, true) : cJSON_CreateString("");
        if (faces >> face & 1U && cJSON_IsObject(tile)) {
            cJSON_DeleteItemFromObjectCaseSensitive(tile, "image");
            cJSON_DeleteItemFromObjectCaseSensitive(tile, "name");
            cJSON_AddStringToObject(tile, "name", texture);
        } else if (faces >> face & 1U) {
            cJSON_Delete(tile);
            tile = cJSON_CreateString(texture);
        }
        cJSON_AddItemToArray(tiles, tile);
    }
    for (int last = FFL_MAX_TILES - 1;
         last >= listed &&
         cJSON_Compare(cJSON_GetArrayItem(tiles, last), cJSON_GetArrayItem(tiles, last - 1), true);
         last--)
        cJSON_DeleteItemFromArray(tiles, last);
    cJSON_DeleteItemFromObjectCaseSensitive(node, key);
    cJSON_AddItemToObject(node, key, tiles);
}

/* False if Luanti has no such target. `node` may be NULL, as for an item that is no node. */
static bool override_target(cJSON *node, const char *target, const char *texture)
{
    tile_list list = starts_with(target, "overlay_") ? LIST_OVERLAYS : LIST_TILES;
    unsigned faces = faces_named(list == LIST_OVERLAYS ? target + strlen("overlay_") : target);
    if (starts_with(target, "special") && strspn(target + 7, "123456") == 1 && !target[8]) {
        list = LIST_SPECIALS;
        faces = 1U << (target[7] - '1');
    }
    if (node && faces)
        override_tiles(node, list, faces, texture);
    return faces || strcmp(target, "inventory") == 0 || strcmp(target, "wield") == 0 ||
           starts_with(target, "align_world=");
}

static cJSON *find_node(const cJSON *json, const char *name)
{
    const char *aliased = cJSON_GetStringValue(field(field(json, "aliases"), name));
    cJSON *node = NULL;
    cJSON_ArrayForEach(node, field(json, "nodes"))
    {
        const char *own = cJSON_GetStringValue(field(node, "name"));
        if (own && strcmp(own, aliased ? aliased : name) == 0)
            break;
    }
    return node;
}

static void apply_line(const char *path, int number, char *line, cJSON *json)
{
    char *rest = NULL;
    const char *name = strtok_r(line, SPACES, &rest);
    if (!name || name[0] == '#')
        return;
    char *targets = strtok_r(NULL, SPACES, &rest);
    const char *texture = strtok_r(NULL, SPACES, &rest);
    if (!texture) {
        warn("%s, line %d: %.80s needs targets and a texture after it, so the line is ignored", path, number,
             name);
        return;
    }
    cJSON *node = find_node(json, name);
    for (const char *target = strtok_r(targets, ",", &rest); target; target = strtok_r(NULL, ",", &rest))
        if (!override_target(node, target, texture))
            warn("%s, line %d: %.80s: \"%.40s\" is not a target, so it is ignored", path, number, name,
                 target);
}

void apply_overrides(const char *folder, cJSON *json)
{
    char path[PACK_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/textures/override.txt", folder);
    size_t size = 0;
    char *text = read_file(path, &size);
    if (!text && errno != ENOENT)
        warn("cannot read %s: %s", path, strerror(errno));
    char *rest = text && starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
    for (int number = 1; rest; number++)
        apply_line(path, number, strsep(&rest, "\n"), json);
    free(text);
}
