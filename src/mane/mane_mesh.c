/* The host's calls that create and destroy a mane's meshes. */
#include "fires/triangles.h"
#include "mane/manes.h"
#include "mane/pattern.h"

#include <string.h>

static const ffl_mane_vertex *ffl__mane_vertex_at(const ffl_mane_mesh_desc *desc, int32_t corner)
{
    return &desc->vertices[desc->indices ? desc->indices[corner] : (uint32_t)corner];
}

/* Also counts the corners and the bones. */
static ffl_result ffl__mane_mesh_check(const ffl_hooks *hooks, const ffl_mane_mesh_desc *desc,
                                       ffl__mane_mesh *mesh)
{
    mesh->corner_count = desc->indices ? desc->index_count : desc->vertex_count;
    FFL__TRY(
        ffl__triangles_check(hooks, desc->vertices, desc->vertex_count, desc->indices, mesh->corner_count));
    for (int32_t corner = 0; corner < mesh->corner_count; corner++) {
        const ffl_mane_vertex *vertex = ffl__mane_vertex_at(desc, corner);
        bool valid = ffl__all_within(vertex->position, 3, FFL_MAX_SIZE) &&
                     ffl__all_within(vertex->uv, 2, FFL_MAX_SIZE) &&
                     ffl__all_within(vertex->weights, 4, FFL_MAX_SIZE);
        for (int i = 0; valid && i < 4; i++) {
            valid = vertex->weights[i] >= 0;
            if (vertex->weights[i] > 0)
                mesh->bone_count = ffl__max_int(mesh->bone_count, vertex->bones[i] + 1);
        }
        if (!valid)
            return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                             "vertex %d has a negative weight, or a number that is not finite or is past %g",
                             (int)(vertex - desc->vertices), (double)FFL_MAX_SIZE);
    }
    return FFL_OK;
}

static void ffl__mane_corner_read(const ffl_mane_vertex *vertex, ffl__box *boxes, ffl__mane_corner *corner)
{
    const float total = vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3];
    memcpy(corner->position, vertex->position, sizeof corner->position);
    memcpy(corner->uv, vertex->uv, sizeof corner->uv);
    if (total == 0)
        ffl__box_add(&boxes[0], ffl__vec_from(vertex->position));
    for (int i = 0; i < 4; i++) {
        if (vertex->weights[i] == 0)
            continue;
        corner->bones |= (uint32_t)vertex->bones[i] << 8 * i;
        corner->weights[i / 2] |= (uint32_t)lroundf(vertex->weights[i] / total * 65535) << 16 * (i % 2);
        ffl__box_add(&boxes[1 + vertex->bones[i]], ffl__vec_from(vertex->position));
    }
}

static bool ffl__mane_mesh_is_inside_out(const ffl__mane_mesh *mesh)
{
    const ffl__vec3 first = ffl__vec_from(mesh->corners[0].position);
    float volume = 0;
    for (int32_t corner = 0; corner < mesh->corner_count; corner += 3) {
        ffl__vec3 edges[3];
        for (int i = 0; i < 3; i++)
            edges[i] = ffl__sub(ffl__vec_from(mesh->corners[corner + i].position), first);
        volume += ffl__basis_volume(edges);
    }
    return volume < 0;
}

static ffl_result ffl__mane_mesh_read(const ffl_hooks *hooks, const ffl_mane_mesh_desc *desc,
                                      ffl__mane_mesh *mesh)
{
    FFL__TRY(ffl__mane_mesh_check(hooks, desc, mesh));
    if (desc->texture.pixels || desc->texture.width || desc->texture.height)
        FFL__TRY(ffl__pattern_read(hooks, &desc->texture, &mesh->pattern));
    mesh->pattern_width = desc->texture.width;
    mesh->pattern_height = desc->texture.height;
    mesh->corners =
        (ffl__mane_corner *)ffl__allocate(hooks, (size_t)mesh->corner_count, sizeof *mesh->corners);
    mesh->boxes = (ffl__box *)ffl__allocate(hooks, (size_t)mesh->bone_count + 1, sizeof *mesh->boxes);
    if (!mesh->corners || !mesh->boxes)
        return FFL_ERROR_OUT_OF_MEMORY;
    for (int32_t i = 0; i <= mesh->bone_count; i++)
        mesh->boxes[i] = ffl__box_empty();
    for (int32_t i = 0; i < mesh->corner_count; i++)
        ffl__mane_corner_read(ffl__mane_vertex_at(desc, i), mesh->boxes, &mesh->corners[i]);
    mesh->inside_out = ffl__mane_mesh_is_inside_out(mesh);
    return FFL_OK;
}

ffl_result ffl_mane_mesh_create(ffl_world *world, const ffl_mane_mesh_desc *desc, ffl_mane_mesh *out)
{
    FFL__REQUIRE(world, desc && out);
    out->id = 0;
    FFL__TRY(ffl__manes_open(world));
    ffl__mane_mesh mesh;
    memset(&mesh, 0, sizeof mesh);
    uint32_t index = 0;
    ffl_result result = ffl__mane_mesh_read(&world->hooks, desc, &mesh);
    if (result == FFL_OK)
        result = ffl__pool_add(&world->hooks, &ffl__manes_of(world)->meshes, &index);
    if (result != FFL_OK) {
        ffl__mane_mesh_release(&world->hooks, &mesh);
        return result;
    }
    mesh.slot = ffl__mane_mesh_at(world, index)->slot;
    *ffl__mane_mesh_at(world, index) = mesh;
    out->id = ffl__pool_id(&ffl__manes_of(world)->meshes, index);
    return FFL_OK;
}

ffl_result ffl_mane_mesh_destroy(ffl_world *world, ffl_mane_mesh mesh)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__mane_mesh_find(world, mesh, &index));
    if (ffl__mane_mesh_at(world, index)->users > 0)
        return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE, "manes still use the mesh; remove them first");
    ffl__mane_mesh_release(&world->hooks, ffl__mane_mesh_at(world, index));
    ffl__pool_remove(&ffl__manes_of(world)->meshes, index);
    return FFL_OK;
}
