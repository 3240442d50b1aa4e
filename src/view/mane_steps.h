/* The steps of drawing manes: strips into the stencil, the body out of it, the halo, and the volume. */
#ifndef FFL_VIEW_MANE_STEPS_H
#define FFL_VIEW_MANE_STEPS_H

#include "view/mane_list.h"
#include "view/mane_meshes.h"

/* One of the nested silhouettes, and the heat that the volume has within it. */
typedef struct ffl__mane_cut {
    float threshold;
    float heat[2];
    float opacity;
} ffl__mane_cut;

/* A mane takes a mix of the two, by its closeness. */
typedef struct ffl__mane_band {
    ffl__mane_cut distant, close;
} ffl__mane_band;

/* Manes that are apart on the screen, and all that it takes to draw them. */
typedef struct ffl__mane_layer {
    const ffl__frame *frame; /* from ffl__mane_target_enter */
    const ffl__mane_meshes *meshes;
    const ffl__mane_list *list;
    int32_t first_instance, first_shape; /* the list's rows in the frame's table */
    size_t first, end;                   /* places in the list */
} ffl__mane_layer;

/* Adds the list to the frame's table, and returns the whole of it as one layer. */
FFL__PRIVATE ffl__mane_layer ffl__mane_layer_of(const ffl__frame *frame, const ffl__mane_list *list,
                                                const ffl__mane_meshes *meshes);
/* What a part's drawing needs of the stencil, the depth and the colour, whoever draws it. */
FFL__PRIVATE ffl__draw_call ffl__mane_part_call(const ffl__mane_layer *layer, int program,
                                                ffl_mane_part part);

/* The steps, in order. The volume leaves the bit clear where it draws. */
FFL__PRIVATE void ffl__mane_clear(const ffl__mane_layer *layer);
/* As far as they are not close, or else in full. It needs no stencil, so the manes may overlap. */
FFL__PRIVATE void ffl__mane_round_halo(const ffl__mane_layer *layer, bool in_full);
FFL__PRIVATE void ffl__mane_stencil(const ffl__mane_layer *layer, ffl_mane_part part, ffl__mane_band band);
/* That of the tongues, as far as they are close. */
FFL__PRIVATE void ffl__mane_halo(const ffl__mane_layer *layer);
FFL__PRIVATE void ffl__mane_volume(const ffl__mane_layer *layer, ffl__mane_band band);

FFL__PRIVATE void ffl__mane_show_alone(const ffl__mane_layer *layer, ffl_mane_inspection inspection);
/* All the heat in one band, for the lowest quality and for a mane that the host helps to draw. */
FFL__PRIVATE ffl__mane_band ffl__mane_whole_band(void);

#endif
