/* The host's calls that create and destroy meshes. */
#include "fires/triangles.h"
#include "fires/world.h"

ffl_result ffl_mesh_create(ffl_world *world, const ffl_mesh_desc *desc, ffl_mesh *out)
{
    FFL__REQUIRE(world, desc && out);
    out->id = 0;
    ffl__array faces = {NULL, 0, 0};
    uint32_t index = 0;
    ffl_result result = ffl__triangles_to_faces(&world->hooks, desc, &faces);
    if (result == FFL_OK)
        result = ffl__pool_add(&world->hooks, &world->meshes, &index);
    if (result != FFL_OK) {
        ffl__release(&world->hooks, faces.items);
        return result;
    }
    ffl__mesh_at(world, index)->faces = faces;
    out->id = ffl__pool_id(&world->meshes, index);
    return FFL_OK;
}

ffl_result ffl_mesh_destroy(ffl_world *world, ffl_mesh mesh)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->meshes, mesh.id, "mesh", &index));
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++) {
        const ffl__shape_key *key = &ffl__model_at(world, i)->key;
        if (key->type == FFL_SHAPE_MESH && key->mesh == index)
            return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE, "fires still use the mesh; remove them first");
    }
    ffl__release(&world->hooks, ffl__mesh_at(world, index)->faces.items);
    ffl__pool_remove(&world->meshes, index);
    return FFL_OK;
}
