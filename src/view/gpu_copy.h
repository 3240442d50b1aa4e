/* The GPU's copy of a world's art and models. Only what has changed is sent again. */
#ifndef FFL_VIEW_GPU_COPY_H
#define FFL_VIEW_GPU_COPY_H

#include "view/atlas.h"
#include "view/frame.h"

/* Zeroed, it holds nothing. */
typedef struct ffl__gpu_copy {
    ffl__atlas atlas;
    ffl__array outlines;                       /* where each art's are */
    uint32_t outlines_used, outlines_capacity; /* frames */
    uint32_t cards_sent, cards_capacity;
    uint64_t material_revision, model_revision, card_revision;
} ffl__gpu_copy;

FFL__PRIVATE ffl_result ffl__gpu_copy_update_art(const ffl_world *world, const ffl__setup *setup,
                                                 ffl__commands *commands, ffl__gpu_copy *copy);
FFL__PRIVATE void ffl__gpu_copy_update_models(const ffl__frame *frame, ffl__gpu_copy *copy);
/* Adds the materials, each with its present frame, to the frame's table. Returns their first row. */
FFL__PRIVATE int32_t ffl__gpu_copy_list_materials(const ffl__frame *frame, const ffl__gpu_copy *copy);
/* Leaves it zeroed. */
FFL__PRIVATE void ffl__gpu_copy_release(const ffl_hooks *hooks, ffl__gpu_copy *copy);

#endif
