#include "pack/pack.h"

#include "common/report.h"
#include "pack/builtin.h"
#include "pack/definitions.h"
#include "pack/overrides.h"
#include "pack/strip.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *const tile_list_keys[3] = {"tiles", "overlay_tiles", "special_tiles"};

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    enum {
        BLOCK = 65536
    };
    struct stat facts;
    const bool too_large = fstat(fileno(file), &facts) == 0 && facts.st_size > PACK_MAX_FILE_BYTES;
    char *text = NULL;
    *size = 0;
    for (size_t blocks = 0; *size == blocks * BLOCK && *size <= PACK_MAX_FILE_BYTES; blocks++) {
        text = grow(text, blocks, BLOCK);
        *size += too_large ? 1 : fread(text + *size, 1, BLOCK, file);
    }
    const int error = ferror(file) ? errno : too_large || *size > PACK_MAX_FILE_BYTES ? EFBIG : 0;
    (void)fclose(file);
    if (!error) {
        text[*size] = '\0';
        return text;
    }
    free(text);
    errno = error;
    return NULL;
}

bool pack_path(const pack *game, const char *subfolder, const char *name, char path[PACK_PATH_SIZE])
{
    return name[0] && !strchr(name, '/') &&
           snprintf(path, PACK_PATH_SIZE, "%s/%s/%s", game->folder, subfolder, name) < PACK_PATH_SIZE;
}

static void describe_bad_json(const char *text, const char *stopped, char fault[PACK_FAULT_SIZE])
{
    int line = 1;
    int depth = 0;
    bool quoted = false;
    for (const char *letter = text; letter < stopped; letter++) {
        line += *letter == '\n';
        quoted = quoted != (*letter == '"');
        if (*letter == '\\')
            letter++;
        else if (!quoted)
            depth += (*letter == '[' || *letter == '{') - (*letter == ']' || *letter == '}');
    }
    if (depth >= CJSON_NESTING_LIMIT)
        (void)snprintf(fault, PACK_FAULT_SIZE, "is past the limit of %d levels of nesting at line %d",
                       CJSON_NESTING_LIMIT, line);
    else
        (void)snprintf(fault, PACK_FAULT_SIZE, "is not valid UTF-8 JSON at line %d, near '%.24s'", line,
                       stopped > text ? stopped - 1 : text);
}

/* The engine writes an empty list as null. */
static bool is_list(const cJSON *value)
{
    return cJSON_IsArray(value) || cJSON_IsNull(value);
}

/* Takes `json`. */
static bool read_definitions(const char *folder, cJSON *json, pack *game, char fault[PACK_FAULT_SIZE])
{
    const cJSON *nodes = cJSON_GetObjectItemCaseSensitive(json, "nodes");
    const cJSON *entities = cJSON_GetObjectItemCaseSensitive(json, "entities");
    if (!is_list(nodes) || (entities && !is_list(entities))) {
        (void)snprintf(fault, PACK_FAULT_SIZE, "needs a list called \"%s\" in its top object",
                       is_list(nodes) ? "entities" : "nodes");
        cJSON_Delete(json);
        return false;
    }
    if (folder)
        apply_overrides(folder, json);
    *game = (pack){.folder = folder,
                   .json = json,
                   .nodes = allocate((size_t)cJSON_GetArraySize(nodes), sizeof *game->nodes),
                   .entities = allocate((size_t)cJSON_GetArraySize(entities), sizeof *game->entities)};
    size_t index = 0;
    for (const cJSON *node = nodes->child; node; node = node->next)
        game->node_count += read_node(node, index++, &game->nodes[game->node_count]);
    index = 0;
    for (const cJSON *entity = entities ? entities->child : NULL; entity; entity = entity->next)
        game->entity_count += read_entity(entity, index++, &game->entities[game->entity_count]);
    return true;
}

bool pack_parse(const char *folder, const char *text, size_t size, pack *out, char fault[PACK_FAULT_SIZE])
{
    *out = (pack){0};
    const char *stopped = text;
    cJSON *json = cJSON_ParseWithOpts(text, &stopped, true);
    if (json && stopped == text + size)
        return read_definitions(folder, json, out, fault);
    cJSON_Delete(json);
    if (size == 0)
        (void)snprintf(fault, PACK_FAULT_SIZE, "is empty");
    else
        describe_bad_json(text, stopped, fault);
    return false;
}

pack pack_open(const char *folder)
{
    pack game;
    char fault[PACK_FAULT_SIZE];
    if (!folder) {
        if (!read_definitions(NULL, builtin_definitions(), &game, fault))
            fail(EXIT_FAILURE, "the built-in pack %s", fault);
        return game;
    }
    if (is_strip_path(folder)) {
        char message[STRIP_MESSAGE_SIZE];
        if (!strip_open(folder, &game, message))
            fail(EXIT_BAD_FILE, "%s", message);
        return game;
    }
    char path[PACK_PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s/nodes.json", folder);
    size_t size = 0;
    char *text = read_file(path, &size);
    if (!text && errno == EFBIG)
        fail(EXIT_BAD_FILE, "%s is past the limit of %d MiB", path, PACK_MAX_FILE_BYTES >> 20);
    if (!text)
        fail(EXIT_BAD_FILE, "cannot read %s: %s; a pack is a folder that holds nodes.json", path,
             strerror(errno));
    const bool parsed = pack_parse(folder, text, size, &game, fault);
    free(text);
    if (!parsed)
        fail(EXIT_BAD_FILE, "%s %s", path, fault);
    return game;
}

void pack_close(pack *game)
{
    for (size_t i = 0; i < game->node_count; i++) {
        free(game->nodes[i].tiles.tile);
        free(game->nodes[i].overlays.tile);
        free(game->nodes[i].specials.tile);
        free(game->nodes[i].groups);
    }
    strip_free(game->strip);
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

bool pack_scale_is_usable(const pack_node *node)
{
    const bool is_usable = node->visual_scale > 0 && node->visual_scale <= 64;
    if (!is_usable)
        warn("%s: its visual_scale is %g; only those above 0 and up to 64 are shown", node->name,
             (double)node->visual_scale);
    return is_usable;
}

const pack_tile *pack_face_tile(const pack_tiles *tiles, int face)
{
    if (tiles->count == 0)
        return NULL;
    const pack_tile *tile = &tiles->tile[face < tiles->count ? face : tiles->count - 1];
    return tile->texture[0] ? tile : NULL;
}
