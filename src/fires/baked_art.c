/* Finds art that is already baked, or else bakes it, and counts its users. */
#include "fires/baked_art.h"

#include "art/ramp.h"
#include "fires/material_api.h"

struct ffl_baked {
    ffl_hooks hooks;
    ffl__art art;
};

static ffl_result ffl__art_bake(const ffl_hooks *hooks, const ffl__source *source, ffl__art *art)
{
    FFL__TRY(ffl__ramp_measure(hooks, source, &art->ramp, &art->palette));
    return ffl__sheet_bake(hooks, source, &art->ramp, &art->sheet);
}

ffl_result ffl_bake(const ffl_material_desc *desc, const ffl_hooks *hooks, ffl_baked **out)
{
    if (out)
        *out = NULL;
    if (!desc || !out)
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT, "ffl_bake needs desc and out, and got NULL");
    ffl_hooks own;
    ffl__source source;
    FFL__TRY(ffl__hooks_adopt(hooks, &own));
    FFL__TRY(ffl__source_open(&own, &desc->image, &desc->animation, desc->clip_alpha, &source));
    ffl_baked *baked = (ffl_baked *)ffl__allocate(&own, 1, sizeof *baked);
    if (!baked)
        return FFL_ERROR_OUT_OF_MEMORY;
    baked->hooks = own;
    baked->art.hash = ffl__source_hash(&source);
    const ffl_result result = ffl__art_bake(&own, &source, &baked->art);
    if (result == FFL_OK)
        *out = baked;
    else
        ffl_baked_destroy(baked);
    return result;
}

void ffl_baked_destroy(ffl_baked *baked)
{
    if (!baked)
        return;
    const ffl_hooks hooks = baked->hooks;
    ffl__sheet_release(&hooks, &baked->art.sheet);
    ffl__release(&hooks, baked);
}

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

ffl_result ffl__art_exchange(ffl_world *world, const ffl__source *source, const ffl_baked *baked,
                             uint32_t *index)
{
    ffl__art art;
    memset(&art, 0, sizeof art);
    art.hash = ffl__source_hash(source);
    if (baked && baked->art.hash != art.hash)
        return FFL__FAIL(&world->hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "`baked` was made from other art: the image, its animation and clip_alpha must be "
                         "those that ffl_bake had");
    const uint32_t found = ffl__art_find(world, art.hash);
    if (found != FFL__NONE) {
        ffl__art_at(world, found)->users++;
        ffl__art_release(world, *index);
        *index = found;
        return FFL_OK;
    }
    FFL__TRY(ffl__pool_reserve(&world->hooks, &world->arts, 1));
    if (baked)
        art = baked->art;
    FFL__TRY(baked ? ffl__sheet_copy(&world->hooks, &baked->art.sheet, &art.sheet)
                   : ffl__art_bake(&world->hooks, source, &art));
    /* In this order, new art takes over the slot of the old, and so its place in the atlas. */
    ffl__art_release(world, *index);
    (void)ffl__pool_add(&world->hooks, &world->arts, index);
    art.slot = ffl__art_at(world, *index)->slot;
    art.users = 1;
    art.revision = ++world->material_revision;
    art.image_width = source->image.width;
    art.image_height = source->image.height;
    *ffl__art_at(world, *index) = art;
    return FFL_OK;
}
