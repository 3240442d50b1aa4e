/* Creates and destroys a world, and ends its fires and groups with all that they own. */
#include "fires/lifecycle.h"

#include "blaze/patches.h"
#include "fires/fire.h"
#include "living/record.h"
#include "mane/mane.h"
#include "mane/manes.h"

ffl_result ffl_world_create(const ffl_world_desc *desc, ffl_world **out)
{
    const ffl_hooks *given = desc ? &desc->hooks : NULL;
    if (!out)
        return FFL__FAIL(given, FFL_ERROR_INVALID_ARGUMENT, "ffl_world_create: out is NULL");
    *out = NULL;
    ffl_hooks hooks;
    FFL__TRY(ffl__hooks_adopt(given, &hooks));
    ffl_world *world = (ffl_world *)ffl__allocate(&hooks, 1, sizeof *world);
    if (!world)
        return FFL_ERROR_OUT_OF_MEMORY;
    world->hooks = hooks;
    if (ffl__blazes_create(world) != FFL_OK) {
        ffl__release(&hooks, world);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    world->srgb_colors = desc && desc->srgb_colors;
    ffl__pool_init(&world->arts, sizeof(ffl__art));
    ffl__pool_init(&world->materials, sizeof(ffl__material));
    ffl__pool_init(&world->geometries, sizeof(ffl__geometry));
    ffl__pool_init(&world->meshes, sizeof(ffl__mesh));
    ffl__pool_init(&world->models, sizeof(ffl__model));
    ffl__pool_init(&world->groups, sizeof(ffl__group));
    ffl__pool_init(&world->fires, sizeof(ffl__fire_slot));
    ffl__pool_init(&world->pages, sizeof(ffl__page));
    ffl__pool_init(&world->extras, sizeof(ffl__fire_extra));
    ffl__pool_init(&world->bricks, sizeof(ffl__brick));
    ffl__pool_init(&world->regions, sizeof(ffl__brick));
    for (int i = 0; i < FFL__MODEL_BUCKETS; i++)
        world->model_buckets[i] = world->geometry_buckets[i] = FFL__NONE;
    *out = world;
    return FFL_OK;
}

void ffl_world_destroy(ffl_world *world)
{
    if (!world)
        return;
    const ffl_hooks hooks = world->hooks;
    ffl__blazes_destroy(world);
    ffl__manes_destroy(world);
    ffl__living_destroy(world);
    /* Free slots are zeroed, so they need no test. */
    for (uint32_t i = 0; i < ffl__pool_end(&world->materials); i++)
        ffl__release(&hooks, ffl__material_at(world, i)->frames);
    for (uint32_t i = 0; i < ffl__pool_end(&world->arts); i++)
        ffl__sheet_release(&hooks, &ffl__art_at(world, i)->sheet);
    for (uint32_t i = 0; i < ffl__pool_end(&world->geometries); i++)
        ffl__release(&hooks, ffl__geometry_at(world, i)->run.faces);
    ffl__release(&hooks, world->box_faces.items);
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++)
        if (!ffl__model_at(world, i)->original)
            ffl__release(&hooks, ffl__model_at(world, i)->cards);
    ffl__pool *pools[] = {&world->arts,   &world->materials, &world->geometries, &world->meshes,
                          &world->models, &world->groups,    &world->fires,      &world->extras,
                          &world->bricks, &world->regions,   &world->pages};
    for (size_t i = 0; i < sizeof pools / sizeof pools[0]; i++)
        ffl__pool_release(&hooks, pools[i]);
    ffl__release(&hooks, world->brick_places.entries);
    ffl__release(&hooks, world->region_places.entries);
    ffl__release(&hooks, world->chunk_groups.entries);
    ffl__release(&hooks, world);
}

void ffl__world_trim(ffl_world *world)
{
    const ffl_hooks *hooks = &world->hooks;
    if (2 * world->fires.live_count >= world->fires.peak &&
        2 * world->extras.live_count >= world->extras.peak)
        return;
    ffl__pool *pools[] = {&world->fires,  &world->pages,   &world->extras,
                          &world->bricks, &world->regions, &world->groups};
    for (size_t i = 0; i < sizeof pools / sizeof pools[0]; i++)
        (void)ffl__pool_trim(hooks, pools[i]);
    ffl__key_map_trim(hooks, &world->brick_places);
    ffl__key_map_trim(hooks, &world->region_places);
    ffl__key_map_trim(hooks, &world->chunk_groups);
    if (world->living)
        ffl__living_trim(world);
    if (world->manes)
        (void)ffl__pool_trim(hooks, &ffl__manes_of(world)->manes);
}

void ffl__fire_moved(ffl_world *world, uint32_t index)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, ffl__fire_at(world, index));
    if (extra && extra->record != FFL__NONE)
        ffl__record_wake(world, extra);
    if (extra && extra->mane != FFL__NONE)
        ffl__mane_follow_material(world, extra->mane);
}

void ffl__fire_changed(ffl_world *world, uint32_t index)
{
    const ffl__fire_state *extra = ffl__fire_extra_of(world, ffl__fire_at(world, index));
    if (!extra)
        return;
    const uint32_t record = extra->record, mane = extra->mane; /* either call rewrites the extra */
    if (record != FFL__NONE)
        ffl__record_follow_host(world, record);
    if (mane != FFL__NONE)
        ffl__mane_follow_material(world, mane);
}

void ffl__fire_end(ffl_world *world, uint32_t index)
{
    ffl__prefetch(ffl__brick_of(world, index), sizeof(ffl__brick));
    const ffl__fire_state *extra = ffl__fire_extra_of(world, ffl__fire_at(world, index));
    if (extra && extra->record != FFL__NONE)
        ffl__record_remove(world, extra->record);
    if (extra && extra->mane != FFL__NONE)
        ffl__mane_remove(world, extra->mane);
    ffl__fire_erase(world, index);
}

void ffl__fire_discard(ffl_world *world, ffl_fire *fire)
{
    if (ffl__pool_holds(&world->fires, fire->id))
        ffl__fire_end(world, (uint32_t)fire->id);
    fire->id = 0;
}

void ffl__group_clear(ffl_world *world, uint32_t index)
{
    while (ffl__group_at(world, index)->first_fire != FFL__NONE)
        ffl__fire_end(world, ffl__group_at(world, index)->first_fire);
    ffl__world_trim(world);
}

void ffl__group_end(ffl_world *world, uint32_t index)
{
    ffl__group_clear(world, index);
    ffl__pool_remove(&world->groups, index);
}
