/* Assimp reads only a glTF's default scene, hides its textures' indices, and misreads whole-number UVs. */
#include "pack/mesh_source.h"

#include "common/report.h"

#include <endian.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MODE_TRIANGLES = 4,
    COMPONENT_FLOAT = 5126
};

/* Offsets in a .glb. */
enum {
    FILE_LENGTH = 8,
    JSON_LENGTH = 12,
    JSON_START = 20
};

static cJSON *field(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

static int number_or(const cJSON *number, int otherwise)
{
    return cJSON_IsNumber(number) ? number->valueint : otherwise;
}

/* NULL removes the name. */
static void rename_to(cJSON *object, const char *name)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, "name");
    if (name)
        cJSON_AddStringToObject(object, "name", name);
}

static void put_all_nodes_in_one_scene(cJSON *gltf)
{
    const int count = cJSON_GetArraySize(field(gltf, "nodes"));
    bool *is_child = allocate((size_t)count, sizeof *is_child);
    cJSON *node = NULL;
    cJSON_ArrayForEach(node, field(gltf, "nodes"))
    {
        const cJSON *child = NULL;
        cJSON_ArrayForEach(child,
                           field(node, "children")) if (child->valueint >= 0 && child->valueint < count)
            is_child[child->valueint] = true;
        rename_to(node, field(node, "skin") ? GLTF_SKINNED : NULL);
        cJSON_DeleteItemFromObjectCaseSensitive(node, "skin");
    }
    cJSON *scene = cJSON_CreateObject();
    cJSON *roots = cJSON_AddArrayToObject(scene, "nodes");
    for (int i = 0; i < count; i++)
        if (!is_child[i])
            cJSON_AddItemToArray(roots, cJSON_CreateNumber(i));
    cJSON_AddItemToArray(cJSON_AddArrayToObject(gltf, "scenes"), scene);
    free(is_child);
}

static void name_materials_by_texture(cJSON *gltf)
{
    cJSON *material = NULL;
    cJSON_ArrayForEach(material, field(gltf, "materials"))
    {
        const cJSON *texture = field(field(material, "pbrMetallicRoughness"), "baseColorTexture");
        const int index = number_or(field(texture, "index"), -1);
        char name[16];
        (void)snprintf(name, sizeof name, "%d", index);
        while (material->child)
            cJSON_DeleteItemFromArray(material, 0);
        rename_to(material, index >= 0 ? name : NULL);
    }
}

/* Keeps the positions and the first UVs. Assimp does scale colours that are whole numbers. */
static void trim_attributes(const cJSON *gltf, cJSON *primitive)
{
    cJSON *old = cJSON_DetachItemFromObjectCaseSensitive(primitive, "attributes");
    cJSON *kept = cJSON_AddObjectToObject(primitive, "attributes");
    cJSON_AddNumberToObject(kept, "POSITION", number_or(field(old, "POSITION"), -1));
    const int uvs = number_or(field(old, "TEXCOORD_0"), -1);
    const cJSON *type = field(cJSON_GetArrayItem(field(gltf, "accessors"), uvs), "componentType");
    if (uvs >= 0)
        cJSON_AddNumberToObject(kept, number_or(type, 0) == COMPONENT_FLOAT ? "TEXCOORD_0" : "COLOR_0", uvs);
    cJSON_Delete(old);
}

static void keep_only_triangles(const cJSON *gltf, cJSON *primitives)
{
    for (cJSON *next = primitives ? primitives->child : NULL; next;) {
        cJSON *primitive = next;
        next = next->next;
        cJSON_DeleteItemFromObjectCaseSensitive(primitive, "targets");
        if (number_or(field(primitive, "mode"), MODE_TRIANGLES) == MODE_TRIANGLES &&
            field(field(primitive, "attributes"), "POSITION"))
            trim_attributes(gltf, primitive);
        else
            cJSON_Delete(cJSON_DetachItemViaPointer(primitives, primitive));
    }
}

/* For the caller to free. NULL if it is not a JSON object. */
static char *rewrite_json(const char *text, size_t size)
{
    static const char *const unused[] = {"scene", "scenes", "skins", "animations"};
    cJSON *gltf = cJSON_ParseWithLength(text, size);
    char *rewritten = NULL;
    if (cJSON_IsObject(gltf)) {
        for (size_t i = 0; i < COUNT_OF(unused); i++)
            cJSON_DeleteItemFromObjectCaseSensitive(gltf, unused[i]);
        put_all_nodes_in_one_scene(gltf);
        name_materials_by_texture(gltf);
        const cJSON *mesh = NULL;
        cJSON_ArrayForEach(mesh, field(gltf, "meshes")) keep_only_triangles(gltf, field(mesh, "primitives"));
        rewritten = cJSON_PrintUnformatted(gltf);
    }
    cJSON_Delete(gltf);
    return rewritten;
}

const char *rewrite_gltf(mesh_source *source)
{
    char *json = rewrite_json(source->bytes, source->size);
    if (!json)
        return "it is not a JSON object";
    free(source->bytes);
    *source = (mesh_source){.bytes = json, .size = strlen(json)};
    return NULL;
}

const char *rewrite_glb(mesh_source *source)
{
    if (source->size < JSON_START || memcmp(source->bytes, "glTF", 4) != 0)
        return "it does not start with glTF";
    uint32_t stored = 0;
    memcpy(&stored, source->bytes + JSON_LENGTH, sizeof stored);
    const size_t old_length = le32toh(stored);
    if (old_length > source->size - JSON_START)
        return "it is cut short";
    char *json = rewrite_json(source->bytes + JSON_START, old_length);
    if (!json)
        return "its first chunk is not a JSON object";
    const size_t length = (strlen(json) + 3) / 4 * 4;
    const size_t rest = source->size - JSON_START - old_length;
    const size_t size = JSON_START + length + rest;
    char *bytes = memcpy(allocate(size + 1, 1), source->bytes, JSON_START);
    memcpy(bytes + FILE_LENGTH, &(uint32_t){htole32((uint32_t)size)}, 4);
    memcpy(bytes + JSON_LENGTH, &(uint32_t){htole32((uint32_t)length)}, 4);
    (void)snprintf(bytes + JSON_START, length + 1, "%-*s", (int)length, json);
    memcpy(bytes + JSON_START + length, source->bytes + JSON_START + old_length, rest);
    free(json);
    free(source->bytes);
    *source = (mesh_source){.bytes = bytes, .size = size};
    return NULL;
}
