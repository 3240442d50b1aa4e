/* Draws runs of entries: every flame of a game's art, with its own halo. */
#ifndef FFL_VIEW_CARD_DRAWS_H
#define FFL_VIEW_CARD_DRAWS_H

#include "view/entries.h"
#include "view/gpu_copy.h"

/* What all of a frame's draws of cards share. */
typedef struct ffl__card_inputs {
    const ffl__atlas *atlas;
    int32_t first_material;
    uint32_t pictures; /* the impostors' */
    int picture_slots;
    bool takes_pictures;
    /* From ffl__card_inputs_stage, once the rest is set. */
    ffl__staged settings;
    int32_t eye_node[3];
} ffl__card_inputs;

FFL__PRIVATE void ffl__card_inputs_stage(const ffl__frame *frame, ffl__card_inputs *inputs);
/* A draw for each long stretch of runs that are outlined or are not. */
FFL__PRIVATE void ffl__draw_cards(const ffl__frame *frame, const ffl__card_inputs *inputs, uint32_t table,
                                  const ffl__entry_run *runs, size_t run_count);

#endif
