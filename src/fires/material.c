/* The host's calls that create, replace and destroy materials. */
#include "fires/baked_art.h"
#include "fires/fire.h"
#include "fires/models.h"

#include <string.h>

/* Gives a material, which may have no art yet, that of the description. On failure nothing changes. */
static ffl_result ffl__material_fill(ffl_world *world, const ffl_material_desc *desc, ffl__material *material)
{
    const ffl_hooks *hooks = &world->hooks;
    if (!ffl__all_within(desc->image.stands_on, 2, 1))
        return FFL__FAIL(hooks, FFL_ERROR_INVALID_ARGUMENT,
                         "the image's stands_on is not a point from 0 to 1");
    ffl__source source;
    FFL__TRY(ffl__source_open(hooks, &desc->image, &desc->animation, desc->clip_alpha, &source));
    const ffl_layout *layout = &source.layout;
    void *frames = NULL;
    if (layout->frames || layout->order) {
        const size_t size = layout->frames ? sizeof *layout->frames : sizeof *layout->order;
        frames = ffl__allocate(hooks, (size_t)layout->frame_count, size);
        if (!frames)
            return FFL_ERROR_OUT_OF_MEMORY;
        memcpy(frames, layout->frames ? (const void *)layout->frames : layout->order,
               (size_t)layout->frame_count * size);
    }
    const ffl_result result = ffl__art_exchange(world, &source, desc->baked, &material->art);
    ffl__release(hooks, result == FFL_OK ? material->frames : frames);
    FFL__TRY(result);
    material->frames = frames;
    material->info.layout = *layout;
    material->info.layout.frames = layout->frames ? (const ffl_frame *)frames : NULL;
    material->info.layout.order = layout->order ? (const ffl_tick_frame *)frames : NULL;
    material->info.ramp = ffl__art_at(world, material->art)->ramp;
    material->sheet = ffl__art_at(world, material->art)->sheet;
    material->image_width = desc->image.width;
    material->image_height = desc->image.height;
    memcpy(material->stands_on, desc->image.stands_on, sizeof material->stands_on);
    world->material_revision++;
    return FFL_OK;
}

static void ffl__material_release(ffl_world *world, const ffl__material *material)
{
    ffl__release(&world->hooks, material->frames);
    ffl__art_release(world, material->art);
}

ffl_result ffl_material_create(ffl_world *world, const ffl_material_desc *desc, ffl_material *out)
{
    FFL__REQUIRE(world, desc && out);
    out->id = 0;
    ffl__material material;
    memset(&material, 0, sizeof material);
    material.art = FFL__NONE;
    FFL__TRY(ffl__material_fill(world, desc, &material));
    uint32_t index = 0;
    if (ffl__pool_add(&world->hooks, &world->materials, &index) != FFL_OK) {
        ffl__material_release(world, &material);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    material.slot = ffl__material_at(world, index)->slot;
    *ffl__material_at(world, index) = material;
    out->id = ffl__pool_id(&world->materials, index);
    return FFL_OK;
}

ffl_result ffl_material_replace(ffl_world *world, ffl_material material, const ffl_material_desc *desc)
{
    FFL__REQUIRE(world, desc);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, material.id, "material", &index));
    FFL__TRY(ffl__material_fill(world, desc, ffl__material_at(world, index)));
    ffl__models_refit(world, index);
    ffl__fires_refit(world, index);
    return FFL_OK;
}

ffl_result ffl_material_get_info(const ffl_world *world, ffl_material material, ffl_material_info *out)
{
    FFL__REQUIRE(world, out);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, material.id, "material", &index));
    *out = ffl__material_at(world, index)->info;
    return FFL_OK;
}

ffl_result ffl_material_destroy(ffl_world *world, ffl_material material)
{
    FFL__REQUIRE(world, true);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, material.id, "material", &index));
    for (uint32_t i = 0; i < ffl__pool_end(&world->models); i++)
        if (ffl__pool_live(&world->models, i) && ffl__model_at(world, i)->key.material == index)
            return FFL__FAIL(&world->hooks, FFL_ERROR_IN_USE,
                             "fires or a burn still use the material; remove them first");
    ffl__material_release(world, ffl__material_at(world, index));
    ffl__pool_remove(&world->materials, index);
    world->material_revision++;
    return FFL_OK;
}
