#include "pack/pack.h"

#include "common/report.h"
#include "pack/builtin.h"
#include "pack/definitions.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    enum {
        BLOCK = 65536
    };
    char *text = NULL;
    *size = 0;
    for (size_t blocks = 0; *size == blocks * BLOCK; blocks++) {
        text = grow(text, blocks, BLOCK);
        *size += fread(text + *size, 1, BLOCK, file);
    }
    text[*size] = '\0';
    const int error = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (!error)
        return text;
    free(text);
    errno = error;
    return NULL;
}

bool pack_path(const pack *game, const char *subfolder, ffl_text name, char path[PACK_PATH_SIZE])
{
    return name.length > 0 && name.length < PACK_PATH_SIZE && !memchr(name.start, '/', name.length) &&
           snprintf(path, PACK_PATH_SIZE, "%s/%s/%.*s", game->folder, subfolder, (int)name.length,
                    name.start) < PACK_PATH_SIZE;
}

static cJSON *parse_file(const char *path)
{
    size_t size = 0;
    char *text = read_file(path, &size);
    if (!text)
        fail(EXIT_BAD_FILE, "cannot read %s: %s; a pack is a folder that holds nodes.json", path,
             strerror(errno));
    const char *stopped = text;
    cJSON *json = cJSON_ParseWithOpts(text, &stopped, true);
    if (!json) {
        int line = 1;
        for (const char *letter = text; letter < stopped; letter++)
            line += *letter == '\n';
        char nearby[25];
        (void)snprintf(nearby, sizeof nearby, "%s", stopped > text ? stopped - 1 : text);
        free(text);
        if (size == 0)
            fail(EXIT_BAD_FILE, "%s is empty", path);
        fail(EXIT_BAD_FILE, "%s is not valid UTF-8 JSON at line %d, near '%s'", path, line, nearby);
    }
    free(text);
    return json;
}

/* The engine writes an empty list as null. */
static bool is_list(const cJSON *value)
{
    return cJSON_IsArray(value) || cJSON_IsNull(value);
}

pack pack_open(const char *folder)
{
    char path[PACK_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/nodes.json", folder ? folder : "");
    pack game = {.folder = folder, .json = folder ? parse_file(path) : builtin_definitions()};
    const cJSON *nodes = cJSON_GetObjectItemCaseSensitive(game.json, "nodes");
    const cJSON *entities = cJSON_GetObjectItemCaseSensitive(game.json, "entities");
    if (!is_list(nodes) || (entities && !is_list(entities))) {
        const char *key = is_list(nodes) ? "entities" : "nodes";
        cJSON_Delete(game.json);
        fail(EXIT_BAD_FILE, "%s needs a list called \"%s\" in its top object", path, key);
    }

    game.nodes = allocate((size_t)cJSON_GetArraySize(nodes), sizeof *game.nodes);
    game.entities = allocate((size_t)cJSON_GetArraySize(entities), sizeof *game.entities);
    size_t index = 0;
    for (const cJSON *node = nodes->child; node; node = node->next)
        game.node_count += read_node(node, index++, &game.nodes[game.node_count]);
    index = 0;
    for (const cJSON *entity = entities ? entities->child : NULL; entity; entity = entity->next)
        game.entity_count += read_entity(entity, index++, &game.entities[game.entity_count]);
    return game;
}

void pack_close(pack *game)
{
    cJSON_Delete(game->json);
    free(game->nodes);
    free(game->entities);
    *game = (pack){0};
}

pack_entry pack_look_up(const pack *game, const char *name)
{
    for (size_t i = 0; i < game->node_count; i++)
        if (strcmp(game->nodes[i].name, name) == 0)
            return (pack_entry){.node = &game->nodes[i]};
    for (size_t i = 0; i < game->entity_count; i++)
        if (strcmp(game->entities[i].name, name) == 0)
            return (pack_entry){.entity = &game->entities[i]};
    fail(EXIT_BAD_USAGE, "the pack has no node or entity named '%s'; fireflame-inspect lists its flames",
         name);
}

const pack_tile *pack_face_tile(const pack_tiles *tiles, int face)
{
    if (tiles->count == 0)
        return NULL;
    const pack_tile *tile = &tiles->tile[face < tiles->count ? face : tiles->count - 1];
    return tile->texture[0] ? tile : NULL;
}
