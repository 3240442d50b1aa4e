/* The host's calls that create, replace and destroy materials. */
#include "art/ramp.h"
#include "fires/fire.h"
#include "fires/models.h"

#include <string.h>

static ffl_result ffl__material_bake(const ffl_hooks *hooks, const ffl_material_desc *desc,
                                     ffl__material *baked)
{
    memset(baked, 0, sizeof *baked);
    ffl__source source;
    FFL__TRY(ffl__source_open(hooks, &desc->image, &desc->animation, desc->clip_alpha, &source));
    FFL__TRY(ffl__ramp_measure(hooks, &source, &baked->info.ramp));
    FFL__TRY(ffl__sheet_bake(hooks, &source, &baked->info.ramp, &baked->sheet));
    baked->info.layout = source.layout;
    baked->image_width = desc->image.width;
    baked->image_height = desc->image.height;
    if (source.layout.frames) {
        const size_t count = (size_t)source.layout.frame_count;
        baked->frames = (ffl_frame *)ffl__allocate(hooks, count, sizeof(ffl_frame));
        if (!baked->frames) {
            ffl__material_release(hooks, baked);
            return FFL_ERROR_OUT_OF_MEMORY;
        }
        memcpy(baked->frames, source.layout.frames, count * sizeof(ffl_frame));
        baked->info.layout.frames = baked->frames;
    }
    return FFL_OK;
}

static void ffl__material_store(ffl_world *world, uint32_t index, ffl__material *baked)
{
    ffl__material *material = ffl__material_at(world, index);
    ffl__material_release(&world->hooks, material);
    baked->slot = material->slot;
    baked->revision = ++world->material_revision;
    *material = *baked;
}

ffl_result ffl_material_create(ffl_world *world, const ffl_material_desc *desc, ffl_material *out)
{
    FFL__REQUIRE(world, desc && out);
    out->id = 0;
    ffl__material baked;
    FFL__TRY(ffl__material_bake(&world->hooks, desc, &baked));
    uint32_t index = 0;
    if (ffl__pool_add(&world->hooks, &world->materials, &index) != FFL_OK) {
        ffl__material_release(&world->hooks, &baked);
        return FFL_ERROR_OUT_OF_MEMORY;
    }
    ffl__material_store(world, index, &baked);
    out->id = ffl__pool_id(&world->materials, index);
    return FFL_OK;
}

ffl_result ffl_material_replace(ffl_world *world, ffl_material material, const ffl_material_desc *desc)
{
    FFL__REQUIRE(world, desc);
    uint32_t index = 0;
    FFL__TRY(ffl__pool_find(&world->hooks, &world->materials, material.id, "material", &index));
    ffl__material baked;
    FFL__TRY(ffl__material_bake(&world->hooks, desc, &baked));
    ffl__material_store(world, index, &baked);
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
                             "fires still use the material; remove them first");
    ffl__material_release(&world->hooks, ffl__material_at(world, index));
    ffl__pool_remove(&world->materials, index);
    world->material_revision++;
    return FFL_OK;
}
