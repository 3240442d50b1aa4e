/* What the steps that list a blaze's sprites share. */
#ifndef FFL_VIEW_BLAZE_VIEW_H
#define FFL_VIEW_BLAZE_VIEW_H

#include "blaze/patches.h"
#include "view/sprites.h"

/* One patch, as a view has it. */
typedef struct ffl__patch_view {
    const ffl__frame *frame;
    ffl__sprites *sprites;
    const ffl__patch *patch;
    ffl__vec3 middle; /* from the eye */
    float distance;   /* that its detail goes by */
    float minute;     /* how far through it the clock is */
    float granted;    /* 0 to 1: the share of the detail that the quality and the budget leave */
} ffl__patch_view;

/* Zeroes a tongue but for its palette, tint and texel. False if the art has gone. */
static inline bool ffl__tongue_dress(const ffl_world *world, const ffl__blaze_look *look,
                                     ffl__tongue_sprite *tongue)
{
    if (!ffl__pool_holds(&world->materials, look->material.id))
        return false;
    const ffl__material *material = ffl__material_at(world, (uint32_t)look->material.id);
    memset(tongue, 0, sizeof *tongue);
    tongue->palette = ffl__art_at(world, material->art)->palette;
    tongue->texel = 1 / ffl__material_texels(material);
    memcpy(tongue->tint, look->tint, sizeof tongue->tint);
    return true;
}

#endif
