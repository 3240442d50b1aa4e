/* Finds and frees manes and their meshes, and resolves a mane's look. */
#include "mane/manes.h"

#include "fires/fire.h"

ffl_result ffl__manes_open(ffl_world *world)
{
    if (ffl__manes_of(world))
        return FFL_OK;
    ffl__manes *all = (ffl__manes *)ffl__allocate(&world->hooks, 1, sizeof *all);
    if (!all)
        return FFL_ERROR_OUT_OF_MEMORY;
    ffl__pool_init(&all->meshes, sizeof(ffl__mane_mesh));
    ffl__pool_init(&all->manes, sizeof(ffl__mane));
    world->manes = all;
    return FFL_OK;
}

void ffl__manes_destroy(ffl_world *world)
{
    ffl__manes *all = ffl__manes_of(world);
    if (!all)
        return;
    for (uint32_t i = 0; i < ffl__pool_end(&all->manes); i++)
        ffl__release(&world->hooks, ((ffl__mane *)ffl__pool_at(&all->manes, i))->joints);
    for (uint32_t i = 0; i < ffl__pool_end(&all->meshes); i++)
        ffl__mane_mesh_release(&world->hooks, (ffl__mane_mesh *)ffl__pool_at(&all->meshes, i));
    ffl__pool_release(&world->hooks, &all->manes);
    ffl__pool_release(&world->hooks, &all->meshes);
    ffl__release(&world->hooks, all);
}

ffl_result ffl__mane_mesh_find(const ffl_world *world, ffl_mane_mesh mesh, uint32_t *index)
{
    ffl__pool none;
    ffl__pool_init(&none, 1);
    return ffl__pool_find(&world->hooks, ffl__manes_of(world) ? &ffl__manes_of(world)->meshes : &none,
                          mesh.id, "mane mesh", index);
}

void ffl__mane_mesh_release(const ffl_hooks *hooks, ffl__mane_mesh *mesh)
{
    ffl__release(hooks, mesh->corners);
    ffl__release(hooks, mesh->boxes);
    ffl__release(hooks, mesh->pattern);
}

ffl_result ffl__mane_find(const ffl_world *world, ffl_fire fire, uint32_t *index)
{
    FFL__TRY(ffl__pool_find(&world->hooks, &world->fires, fire.id, "fire", index));
    const ffl__fire_state *extra = ffl__fire_extra_of(world, ffl__fire_at(world, *index));
    *index = extra ? extra->mane : FFL__NONE;
    if (*index == FFL__NONE)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT, "the fire is not a mane");
    return FFL_OK;
}

void ffl__mane_remove(ffl_world *world, uint32_t index)
{
    ffl__mane *mane = ffl__mane_at(world, index);
    for (int part = 0; part < FFL_MANE_PARTS; part++)
        if (mane->meshes[part] != FFL__NONE)
            ffl__mane_mesh_at(world, mane->meshes[part])->users--;
    ffl__release(&world->hooks, mane->joints);
    ffl__pool_remove(&ffl__manes_of(world)->manes, index);
}

ffl_mane_look ffl__mane_look_now(const ffl_world *world, const ffl__mane *mane)
{
    ffl_mane_look look = mane->look;
    const uint32_t index = (uint32_t)look.material.id;
    int32_t frame_width = 0;
    if (look.material.id && ffl__pool_id(&world->materials, index) == look.material.id) {
        look.ramp = ffl__material_at(world, index)->info.ramp;
        frame_width = ffl__material_at(world, index)->info.layout.frame_width;
    }
    if (look.texels_per_node == 0)
        look.texels_per_node = ffl__clamp((float)frame_width, 16, 64);
    return look;
}

float ffl__mane_texel(const ffl_world *world, uint32_t index)
{
    const ffl__mane *mane = ffl__mane_at(world, index);
    if (mane->look.smooth)
        return 0;
    /* A small flame needs finer texels than its game's to have a shape. */
    return ffl__min(1 / ffl__mane_look_now(world, mane).texels_per_node, ffl__tongue_width(mane->box) / 11);
}
