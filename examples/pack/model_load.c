#include "pack/model_load.h"

#include "common/report.h"
#include "pack/builtin.h"
#include "pack/node_faces.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* An .obj's parts are marked by g and usemtl. Assimp would also split at o, and look for the .mtl. */
static void comment_out_objects(char *text)
{
    for (char *line = text; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        if (strncmp(line, "o ", 2) == 0 || strncmp(line, "mtllib", 6) == 0)
            *line = '#';
    }
}

/* Luanti mirrors x on loading, which also turns the triangles round. */
static void add_assimp_mesh(const struct aiMesh *mesh, float scale, model_part *part)
{
    for (unsigned face = 0; face < mesh->mNumFaces; face++) {
        for (int corner = 2; mesh->mFaces[face].mNumIndices == 3 && corner >= 0; corner--) {
            const unsigned index = mesh->mFaces[face].mIndices[corner];
            const struct aiVector3D position = mesh->mVertices[index];
            const struct aiVector3D uv =
                mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][index] : (struct aiVector3D){0, 1, 0};
            part_add_vertex(part, (ffl_vertex){{-position.x * scale, position.y * scale, position.z * scale},
                                               {uv.x, 1 - uv.y}});
        }
    }
}

/* NULL, or why it failed. */
static const char *add_mesh_file(const char *path, model *out)
{
    size_t size = 0;
    char *bytes = read_file(path, &size);
    if (!bytes)
        return strerror(errno);
    const char *dot = strrchr(path, '.');
    const char *format = dot ? dot + 1 : "";
    if (strcasecmp(format, "obj") == 0)
        comment_out_objects(bytes);
    const struct aiScene *scene = aiImportFileFromMemory(
        bytes, (unsigned)size, aiProcess_Triangulate | aiProcess_ValidateDataStructure, format);
    free(bytes);
    if (!scene)
        return aiGetErrorString();
    const float scale = strncasecmp(format, "gl", 2) == 0 ? 0.1f : 1; /* a node is ten units of glTF */
    int part = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        add_assimp_mesh(scene->mMeshes[i], scale, &out->parts[part]);
        part += part + 1 < FFL_MAX_TILES && out->parts[part].count > 0;
    }
    aiReleaseImport(scene);
    return NULL;
}

bool pack_load_model(const pack *game, const pack_node *node, model *out)
{
    *out = (model){0};
    char path[PACK_PATH_SIZE];
    const char *fault = NULL;
    const bool is_mesh = strcmp(node->drawtype, "mesh") == 0;
    if (!is_mesh)
        add_drawtype(node, out);
    else if (!game->folder)
        *out = builtin_model(node->mesh);
    else if (pack_path(game, "models", node->mesh, path))
        fault = add_mesh_file(path, out);
    else
        fault = "that is not a plain file name";
    if (!fault && out->parts[0].count == 0)
        fault = "it has no faces";
    if (fault)
        warn("%s: cannot load its %s '%s': %s", node->name, is_mesh ? "mesh" : "node_box", node->mesh, fault);
    return !fault;
}
