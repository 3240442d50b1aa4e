#include "pack/materials.h"

#include "common/report.h"

#include <stdlib.h>
#include <string.h>

flame_arts flame_arts_new(const pack *game)
{
    flame_arts arts = {.game = game};
    require(ffl_world_create(&(ffl_world_desc){.hooks = report_hooks()}, &arts.world));
    return arts;
}

void flame_arts_free(flame_arts *arts)
{
    for (size_t i = 0; i < arts->count; i++)
        bitmap_free(&arts->items[i].image);
    free(arts->items);
    ffl_world_destroy(arts->world);
    *arts = (flame_arts){0};
}

static bool same_tile(const pack_tile *a, const pack_tile *b)
{
    const ffl_animation *first = &a->animation;
    const ffl_animation *second = &b->animation;
    return strcmp(a->texture, b->texture) == 0 && first->type == second->type &&
           first->aspect_w == second->aspect_w && first->aspect_h == second->aspect_h &&
           first->length == second->length && first->frames_w == second->frames_w &&
           first->frames_h == second->frames_h && first->frame_length == second->frame_length;
}

/* On failure the art stays as it was. */
static bool load_art(const flame_arts *arts, flame_art *art)
{
    bitmap image;
    if (!pack_load_texture(arts->game, art->owner, art->tile->texture, &image))
        return false;
    const ffl_material_desc desc = {
        .image = {.pixels = image.pixels, .width = image.width, .height = image.height},
        .animation = art->tile->animation,
        .clip_alpha = art->clip_alpha};
    const ffl_result result = art->material.id ? ffl_material_replace(arts->world, art->material, &desc)
                                               : ffl_material_create(arts->world, &desc, &art->material);
    if (result != FFL_OK) {
        warn("%s: %s: %s", art->owner, art->tile->texture, library_error());
        bitmap_free(&image);
        return false;
    }
    bitmap_free(&art->image);
    art->image = image;
    require(ffl_material_get_info(arts->world, art->material, &art->info));
    return true;
}

const flame_art *flame_arts_get(flame_arts *arts, const char *owner, const pack_tile *tile, bool clip_alpha)
{
    for (size_t i = 0; i < arts->count; i++)
        if (arts->items[i].clip_alpha == clip_alpha && same_tile(arts->items[i].tile, tile))
            return &arts->items[i];
    flame_art art = {.tile = tile, .owner = owner, .clip_alpha = clip_alpha};
    if (!load_art(arts, &art))
        return NULL;
    arts->items = grow(arts->items, arts->count, sizeof art);
    arts->items[arts->count] = art;
    return &arts->items[arts->count++];
}

void flame_arts_reload(flame_arts *arts)
{
    for (size_t i = 0; i < arts->count; i++)
        (void)load_art(arts, &arts->items[i]);
}
