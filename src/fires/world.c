#include "fires/world.h"

#include <string.h>

ffl_result ffl_world_create(const ffl_world_desc *desc, ffl_world **out)
{
    ffl_hooks hooks;
    memset(&hooks, 0, sizeof hooks);
    if (desc)
        hooks = desc->hooks;
    if (!out)
        return FFL__FAIL(&hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_world_create: out is NULL");
    *out = NULL;
    if (!hooks.allocator.allocate != !hooks.allocator.release)
        return FFL__FAIL(&hooks, FFL_ERROR_INVALID_ARGUMENT, "an allocator needs both allocate and release");
    ffl_world *world = (ffl_world *)ffl__allocate(&hooks, 1, sizeof *world);
    if (!world)
        return FFL_ERROR_OUT_OF_MEMORY;
    world->hooks = hooks;
    ffl__pool_init(&world->materials, sizeof(ffl__material));
    ffl__pool_init(&world->meshes, sizeof(ffl__mesh));
    ffl__pool_init(&world->models, sizeof(ffl__model));
    ffl__pool_init(&world->groups, sizeof(ffl__group));
    ffl__pool_init(&world->fires, sizeof(ffl__fire));
    for (int i = 0; i < FFL__MODEL_BUCKETS; i++)
        world->model_buckets[i] = FFL__NONE;

    ffl_group own_group; /* index 0 */
    const ffl_result result = ffl_group_create(world, &own_group);
    if (result == FFL_OK)
        *out = world;
    else
        ffl_world_destroy(world);
    return result;
}

void ffl_world_destroy(ffl_world *world)
{
    if (!world)
        return;
    const ffl_hooks hooks = world->hooks;
    /* Free slots are zeroed, so they need no test. */
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++)
        ffl__material_release(&hooks, ffl__material_at(world, i));
    for (uint32_t i = 0; i < ffl__pool_end(&world->meshes); i++)
        ffl__release(&hooks, ffl__mesh_at(world, i)->faces.items);
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++)
        ffl__release(&hooks, ffl__model_at(world, i)->cards);
    ffl__release(&hooks, world->materials.slots.items);
    ffl__release(&hooks, world->meshes.slots.items);
    ffl__release(&hooks, world->models.slots.items);
    ffl__release(&hooks, world->groups.slots.items);
    ffl__release(&hooks, world->fires.slots.items);
    ffl__release(&hooks, world->page_revisions.items);
    ffl__release(&hooks, world);
}
