#include "pack/materials.h"

#include "common/report.h"
#include "pack/art_rule.h"
#include "pack/tiles.h"

#include <stdlib.h>

flame_arts flame_arts_new(const pack *game)
{
    flame_arts arts = {.game = game};
    require(ffl_world_create(&(ffl_world_desc){.hooks = report_hooks()}, &arts.world));
    return arts;
}

static void free_pixels(flame_art *art)
{
    bitmap_free(&art->image);
    ffl_tile_release(&art->parts, NULL);
}

void flame_arts_free(flame_arts *arts)
{
    for (size_t i = 0; i < arts->count; i++)
        free_pixels(&arts->items[i]);
    free(arts->items);
    tile_index_free(&arts->index);
    ffl_world_destroy(arts->world);
    *arts = (flame_arts){0};
}

static bool bake(const flame_arts *arts, flame_art *art)
{
    const bool is_split = art->tile->is_split;
    if (!pack_load_tile(arts->game, art->owner, art->tile, &art->image) ||
        (is_split && !pack_split_tile(arts->game, art->tile, &art->image, &art->parts)))
        return false;
    const ffl_material_desc desc = {.image = is_split ? art->parts.flame : bitmap_as_image(&art->image),
                                    .animation = is_split ? art->parts.flame_animation : art->tile->animation,
                                    .clip_alpha = art->clip_alpha};
    const ffl_result result = art->material.id ? ffl_material_replace(arts->world, art->material, &desc)
                                               : ffl_material_create(arts->world, &desc, &art->material);
    if (result == FFL_OK)
        require(ffl_material_get_info(arts->world, art->material, &art->info));
    else
        warn("%s: %s: %s", art->owner, art->tile->texture, library_error());
    return result == FFL_OK;
}

/* On failure the art stays as it was. */
static void load_art(const flame_arts *arts, flame_art *art)
{
    flame_art fresh = *art;
    fresh.image = (bitmap){0};
    fresh.parts = (ffl_tile_parts){0};
    const bool baked = bake(arts, &fresh);
    free_pixels(baked ? art : &fresh);
    if (baked)
        *art = fresh;
}

const flame_art *flame_arts_get(flame_arts *arts, const char *owner, const pack_tile *tile, bool clip_alpha)
{
    if (tile->is_broken)
        return NULL;
    const size_t number = tile_index_number(&arts->index, tile, clip_alpha, tile->is_split);
    if (number == arts->count) {
        arts->items = grow(arts->items, arts->count, sizeof *arts->items);
        arts->items[arts->count++] = (flame_art){.tile = tile,
                                                 .owner = owner,
                                                 .name = tile_index_name(&arts->index, number),
                                                 .clip_alpha = clip_alpha};
        load_art(arts, &arts->items[number]);
    }
    const flame_art *art = &arts->items[number];
    if (!art->material.id && art->owner != owner)
        warn("%s: %.80s cannot be used, as for %s", owner, tile->texture, art->owner);
    return art->material.id ? art : NULL;
}

void flame_arts_reload(flame_arts *arts)
{
    for (size_t i = 0; i < arts->count; i++)
        load_art(arts, &arts->items[i]);
}
