/* ---- Materials: a flame's art, ready to draw ---- */
#ifndef FFL_MATERIAL_API_H
#define FFL_MATERIAL_API_H

#include "art/art_api.h"
#include "fires/world_api.h"

typedef struct ffl_material_desc {
    ffl_image image;
    ffl_animation animation; /* zeroed = the whole image, still */
    bool clip_alpha;         /* alpha is all or nothing, at 128; otherwise it thins the flame */
} ffl_material_desc;

typedef struct ffl_material_info {
    ffl_layout layout; /* a frame list in it lasts until the material is replaced or destroyed */
    ffl_ramp ramp;
} ffl_material_info;

/* Measures and bakes the art. Keeps no pointer into desc. Materials whose frames have the same texels
   share one baked copy; each is still replaced and destroyed by itself. */
FFL_API ffl_result ffl_material_create(ffl_world *world, const ffl_material_desc *desc, ffl_material *out);
/* Gives placed fires new art of any size or frame count, as for a change of texture pack. */
FFL_API ffl_result ffl_material_replace(ffl_world *world, ffl_material material,
                                        const ffl_material_desc *desc);
FFL_API ffl_result ffl_material_get_info(const ffl_world *world, ffl_material material,
                                         ffl_material_info *out);
FFL_API ffl_result ffl_material_destroy(ffl_world *world, ffl_material material);

#endif
