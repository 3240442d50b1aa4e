/* Where smoke and embers go among a game's blocks. With no blocks, the shaders place them alone. */
#ifndef FFL_VIEW_PLUMES_H
#define FFL_VIEW_PLUMES_H

#include "blocks/draughts.h"
#include "view/effects_choice.h"

/* As in shaders/smoke.vert. */
#define FFL__PUFF_SECONDS 3.75f
#define FFL__TRAIL_STEPS 12

/* Where one puff is, as shaders/smoke.vert reads it. Positions are from the eye. */
typedef struct ffl__puff_place {
    ffl__vec3 centre;
    float daylight; /* the share of the view's that it gets */
    ffl__vec3 velocity;
    float is_free; /* 0 under a roof, where it neither wanders nor grows past its cell's neighbours */
    ffl__vec3 cell_middle;
    uint32_t open_cells; /* a bit for each of the 27 round it that it can get to, with x fastest and then z */
} ffl__puff_place;

/* One fire among the blocks. */
typedef struct ffl__plume {
    const ffl__effect *effect;
    const ffl__effect_choice *choice;
    ffl__walls walls;
    int32_t source[3];       /* the cell that its smoke starts in */
    ffl__vec3 source_corner; /* from the eye; the positions below are from here */
    ffl__vec3 start;
    const ffl__draught *draught;           /* NULL in the open */
    ffl__vec3 trail[FFL__TRAIL_STEPS + 1]; /* of its smoke in the open air, from the flame or from an exit */
    float trail_share;                     /* of its smoke that gets there */
} ffl__plume;

/* False if the fire is buried in solid blocks. */
FFL__PRIVATE bool ffl__plume_start(const ffl__frame *frame, const ffl__effect_choice *choice,
                                   const ffl__effect *effect, ffl__plume *plume);
/* Finds the ways of its smoke, for the next two. */
FFL__PRIVATE ffl_result ffl__plume_lay(const ffl_world *world, ffl__draughts *draughts, ffl__plume *plume);
/* `spent` is the share of the puff's life. */
FFL__PRIVATE ffl__puff_place ffl__puff_on_trail(ffl__plume *plume, float spent);
/* With a draught. `luck` is the puff's own for this life. */
FFL__PRIVATE ffl__puff_place ffl__puff_under_roof(ffl__plume *plume, float spent, uint32_t luck);
/* Whether an ember has come so far without meeting a block. `luck` is `ember` in shaders/ember.vert. */
FFL__PRIVATE bool ffl__ember_is_clear(ffl__plume *plume, uint32_t luck, float age);

/* The twin of scramble in shaders/effects.glsl. */
static inline uint32_t ffl__scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

#endif
