/* Finds art that is already baked, or else bakes it, and counts its users. */
#include "fires/baked_art.h"

#include "art/ramp.h"

static uint32_t ffl__art_find(const ffl_world *world, uint64_t hash)
{
    for (uint32_t i = 0; i < ffl__pool_end(&world->arts); i++)
        if (ffl__pool_live(&world->arts, i) && ffl__art_at(world, i)->hash == hash)
            return i;
    return FFL__NONE;
}

void ffl__art_release(ffl_world *world, uint32_t index)
{
    if (index == FFL__NONE || --ffl__art_at(world, index)->users > 0)
        return;
    ffl__sheet_release(&world->hooks, &ffl__art_at(world, index)->sheet);
    ffl__pool_remove(&world->arts, index);
}

ffl_result ffl__art_exchange(ffl_world *world, const ffl__source *source, uint32_t *index)
{
    ffl__art art;
    memset(&art, 0, sizeof art);
    art.hash = ffl__source_hash(source);
    const uint32_t found = ffl__art_find(world, art.hash);
    if (found != FFL__NONE) {
        ffl__art_at(world, found)->users++;
        ffl__art_release(world, *index);
        *index = found;
        return FFL_OK;
    }
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->arts, 1));
    FFL__TRY(ffl__ramp_measure(&world->hooks, source, &art.ramp, &art.palette));
    FFL__TRY(ffl__sheet_bake(&world->hooks, source, &art.ramp, &art.sheet));
    /* In this order, new art takes over the slot of the old, and so its place in the atlas. */
    ffl__art_release(world, *index);
    (void)ffl__pool_add(&world->hooks, &world->arts, index);
    art.slot = ffl__art_at(world, *index)->slot;
    art.users = 1;
    art.revision = ++world->material_revision;
    art.frame_count = source->layout.frame_count;
    art.image_width = source->image.width;
    art.image_height = source->image.height;
    *ffl__art_at(world, *index) = art;
    return FFL_OK;
}
