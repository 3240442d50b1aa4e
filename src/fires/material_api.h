/* ---- Materials: a flame's art, ready to draw ---- */
#ifndef FFL_MATERIAL_API_H
#define FFL_MATERIAL_API_H

#include "art/art_api.h"
#include "fires/world_api.h"

/* Art that ffl_bake has made ready. */
typedef struct ffl_baked ffl_baked;

/* A flame's art. */
typedef struct ffl_material_desc {
    ffl_image image;         /* the pixels of all its frames */
    ffl_animation animation; /* zeroed = the whole image, still */
    bool clip_alpha;         /* alpha is all or nothing, at 128; otherwise it thins the flame */
    const ffl_baked *baked;  /* from ffl_bake on the rest of this; NULL = bake it in the call */
} ffl_material_desc;

/* What a material's art measured as. */
typedef struct ffl_material_info {
    ffl_layout layout; /* a list or order in it lasts until the material is replaced or destroyed */
    ffl_ramp ramp;     /* its colours */
} ffl_material_info;

/* Measures and bakes the art. Keeps no pointer into desc. Materials whose frames have the same texels
   share one baked copy; each is still replaced and destroyed by itself. */
FFL_API ffl_result ffl_material_create(ffl_world *world, const ffl_material_desc *desc, ffl_material *out);
/* Gives placed fires new art of any size or frame count, as for a change of texture pack. */
FFL_API ffl_result ffl_material_replace(ffl_world *world, ffl_material material,
                                        const ffl_material_desc *desc);
/* Gives a material's layout and ramp. */
FFL_API ffl_result ffl_material_get_info(const ffl_world *world, ffl_material material,
                                         ffl_material_info *out);
/* Frees it. Gives FFL_ERROR_IN_USE while fires or a burn have it. */
FFL_API ffl_result ffl_material_destroy(ffl_world *world, ffl_material material);

/* The slow part of making a material. It needs no world, so any thread may run it, with hooks that are safe
   there; they may be NULL. On failure *out is NULL. A material keeps no pointer into the result. */
FFL_API ffl_result ffl_bake(const ffl_material_desc *desc, const ffl_hooks *hooks, ffl_baked **out);
/* Frees what ffl_bake made. Materials that were made from it stay. */
FFL_API void ffl_baked_destroy(ffl_baked *baked);

#endif
