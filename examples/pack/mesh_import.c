#include "pack/mesh_import.h"

#include "common/report.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum mesh_format {
    FORMAT_OBJ,
    FORMAT_B3D,
    FORMAT_X,
    FORMAT_GLTF,
    FORMAT_OTHER /* Luanti reads no other; these are placed as an .obj is */
} mesh_format;

typedef struct import {
    const struct aiScene *scene;
    mesh_format format;
    float axes[3];      /* from Assimp's right-handed units to Luanti's left-handed nodes */
    unsigned next_tile; /* for a mesh that names none */
    model *out;
} import;

static unsigned tile_of(import *job, unsigned index)
{
    const struct aiMesh *mesh = job->scene->mMeshes[index];
    struct aiString name;
    switch (job->format) {
    case FORMAT_OBJ:
        return (unsigned)strtoul(mesh->mName.data, NULL, 10);
    case FORMAT_GLTF:
        job->next_tile++;
        if (aiGetMaterialString(job->scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_NAME, &name) ==
                AI_SUCCESS &&
            isdigit((unsigned char)name.data[0]))
            return (unsigned)strtoul(name.data, NULL, 10);
        return job->next_tile - 1;
    case FORMAT_X:
        /* A material with no faces has a tile, though Assimp makes no mesh for it. */
        if (job->next_tile < mesh->mMaterialIndex)
            job->next_tile = mesh->mMaterialIndex;
        return job->next_tile++;
    default:
        return index;
    }
}

static bool add_corner(const import *job, const struct aiMesh *mesh, unsigned index,
                       const struct aiMatrix4x4 *pose, model_part *part)
{
    if (index >= mesh->mNumVertices)
        return false;
    struct aiVector3D at = mesh->mVertices[index];
    aiTransformVecByMatrix4(&at, pose);
    ffl_vertex vertex = {.position = {at.x * job->axes[0], at.y * job->axes[1], at.z * job->axes[2]}};
    if (mesh->mTextureCoords[0]) {
        vertex.uv[0] = mesh->mTextureCoords[0][index].x;
        vertex.uv[1] = 1 - mesh->mTextureCoords[0][index].y;
    } else if (job->format == FORMAT_GLTF && mesh->mColors[0]) {
        vertex.uv[0] = mesh->mColors[0][index].r;
        vertex.uv[1] = mesh->mColors[0][index].g;
    }
    part_add_vertex(part, vertex);
    return isfinite(at.x + at.y + at.z + vertex.uv[0] + vertex.uv[1]);
}

/* Luanti makes a fan about a face's first corner, which in an .x Assimp has put last. The corners are
   taken backwards, since an axis is mirrored. */
static bool add_faces(const import *job, const struct aiMesh *mesh, const struct aiMatrix4x4 *pose,
                      model_part *part)
{
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        const unsigned hub = job->format == FORMAT_X ? face->mNumIndices - 1 : 0;
        for (unsigned step = 1; step + 1 < face->mNumIndices; step++) {
            const unsigned corners[3] = {hub + step + 1, hub + step, hub};
            for (int corner = 0; corner < 3; corner++)
                if (!add_corner(job, mesh, face->mIndices[corners[corner] % face->mNumIndices], pose, part))
                    return false;
        }
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than Assimp went to build the nodes */
static bool add_node(import *job, const struct aiNode *node, struct aiMatrix4x4 pose)
{
    struct aiMatrix4x4 unmoved;
    aiIdentityMatrix4(&unmoved);
    aiMultiplyMatrix4(&pose, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = job->scene->mMeshes[node->mMeshes[i]];
        const unsigned tile = tile_of(job, node->mMeshes[i]);
        /* Only its bones move a skinned .x or glTF mesh, and on a node they never do. */
        const bool ignores_pose = (job->format == FORMAT_X && mesh->mNumBones > 0) ||
                                  (job->format == FORMAT_GLTF && strcmp(node->mName.data, GLTF_SKINNED) == 0);
        if (!add_faces(job, mesh, ignores_pose ? &unmoved : &pose,
                       &job->out->parts[tile < FFL_MAX_TILES ? tile : FFL_MAX_TILES - 1]))
            return false;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!add_node(job, node->mChildren[i], pose))
            return false;
    return true;
}

static bool is_animated(const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mNumBones > 0)
            return true;
    return scene->mNumAnimations > 0;
}

static const char *add_scene(const struct aiScene *scene, mesh_format format, bool has_keys, model *out)
{
    const bool can_animate = format == FORMAT_B3D || format == FORMAT_X;
    const float size = format == FORMAT_GLTF || has_keys || (can_animate && is_animated(scene)) ? 0.1f : 1;
/* Luanti mirrors an .obj in x and a glTF in z. It leaves a .b3d or an .x, which Assimp mirrored in z. */
import job = {.scene = scene, .format = format, .axes = {size, size, size }, .out = out };
    job.axes[can_animate || format == FORMAT_GLTF ? 2 : 0] = -size;
    struct aiMatrix4x4 pose;
    aiIdentityMatrix4(&pose);
    return add_node(&job, scene->mRootNode, pose) ? NULL : "it has a vertex that is missing or not finite";
}

const char *mesh_import(mesh_source *source, const char *extension, model *out)
{
    static const struct {
        const char *extension;
        mesh_format format;
        const char *(*rewrite)(mesh_source *source);
    } formats[] = {{"obj", FORMAT_OBJ, rewrite_obj},  {"b3d", FORMAT_B3D, rewrite_b3d},
                   {"x", FORMAT_X, rewrite_x},        {"gltf", FORMAT_GLTF, rewrite_gltf},
                   {"glb", FORMAT_GLTF, rewrite_glb}, {NULL, FORMAT_OTHER, NULL}};
    size_t row = 0;
    while (formats[row].extension && strcasecmp(extension, formats[row].extension) != 0)
        row++;
    if (source->size == 0)
        return "it is empty";
    const char *fault = formats[row].rewrite ? formats[row].rewrite(source) : NULL;
    if (fault)
        return fault;
    /* No steps after loading: Assimp's validation refuses files that Luanti draws. */
    const struct aiScene *scene = aiImportFileFromMemory(source->bytes, (unsigned)source->size, 0, extension);
    if (!scene)
        return aiGetErrorString();
    fault = add_scene(scene, formats[row].format, source->has_keys, out);
    aiReleaseImport(scene);
    return fault;
}
