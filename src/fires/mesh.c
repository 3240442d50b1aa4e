/* The host's calls that create and destroy meshes. */
#include "fires/geometry.h"
#include "fires/triangles.h"

ffl_result ffl_mesh_create(ffl_world *world, const ffl_mesh_desc *desc, ffl_mesh *out)
{
    FFL__REQUIRE(world, desc && out);
    out->id = 0;
    ffl__array faces = {NULL, 0, 0};
    uint32_t geometry = 0;
    ffl_result result = ffl__triangles_to_faces(&world->hooks, desc, &faces);
    if (result == FFL_OK)
        result = ffl__pool_reserve(&world->hooks, &world->meshes, 1);
    if (result == FFL_OK) {
        const ffl__face_run run = ffl__face_run_of(&faces, 0);
        result = ffl__geometry_acquire(world, &run, &geometry);
    }
    ffl__release(&world->hooks, faces.items);
    FFL__TRY(result);
    uint32_t index = 0;
    (void)ffl__pool_add(&world->hooks, &world->meshes, &index);
    ffl__mesh_at(world, index)->geometry = geometry;
    out->id = ffl__pool_id(&world->meshes, index);
    return FFL_OK;
}

ffl_result ffl_mesh_destroy(ffl_world *world, ffl_mesh mesh)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->meshes, mesh.id, "mesh", &index));
    if (ffl__mesh_at(world, index)->aliases > 0)
        return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE, "fires still use the mesh; remove them first");
    ffl__geometry_release(world, ffl__mesh_at(world, index)->geometry);
    ffl__pool_remove(&world->meshes, index);
    return FFL_OK;
}
