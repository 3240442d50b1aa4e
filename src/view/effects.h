/* Draws beds, smoke, procedural flames and embers. */
#ifndef FFL_VIEW_EFFECTS_H
#define FFL_VIEW_EFFECTS_H

#include "view/effects_list.h"
#include "view/light_atlas.h"
#include "view/scene_copy.h"

#define FFL__COAL_STEPS 9

/* What all of a frame's draws of effects share. Zeroed, it is ready. */
typedef struct ffl__effect_inputs {
    float coal_ramp[FFL__COAL_STEPS][4];
    int32_t first_pieces[FFL__EFFECT_PARTS], first_effect, first_tongue,
        first_place;         /* rows of the frame's table */
    ffl__light_inputs light; /* the caller's to fill in; zeroed = none */
    ffl__staged settings, smoke_settings;
    uint32_t scene_depth;
} ffl__effect_inputs;

/* Before anything is drawn, and once the frame's stats count its sprites. */
FFL__PRIVATE void ffl__effects_prepare(const ffl__frame *frame, const ffl__effects_list *list,
                                       ffl__scene_copy *scene, ffl__effect_inputs *inputs);
/* Some of one part's sorted pieces. */
FFL__PRIVATE void ffl__draw_effects(const ffl__frame *frame, const ffl__effect_inputs *inputs, int part,
                                    uint32_t first, uint32_t end);
/* For ffl__draw_sprites. */
FFL__PRIVATE ffl__draw_call ffl__sprites_call(const ffl__frame *frame, const ffl__effect_inputs *inputs,
                                              uint32_t noise);

#endif
