#ifndef FFL_RENDER_EFFECTS_LIST_H
#define FFL_RENDER_EFFECTS_LIST_H

#include "render/effects_choice.h"

/* In the order that they are drawn. */
enum {
    FFL__EFFECT_BED,
    FFL__EFFECT_SMOKE,
    FFL__EFFECT_FLAME,
    FFL__EFFECT_EMBER,
    FFL__EFFECT_PARTS
};

/* One instance, as shaders/effects_vertex.glsl reads it. The three numbers are, for
   a bed:    -, -, its share;
   a puff:   its place in the chain, the chain's length, the smoke's density;
   a flame:  the piece of its first tongue, the count of tongues, its share;
   a tongue: x, z and height;
   an ember: its slot, the share of its turns that the slot takes, the embers' share. */
typedef struct ffl__piece {
    uint32_t effect;
    float index, count, weight;
} ffl__piece;

typedef struct ffl__effects_list {
    ffl__effect_choice choice;
    ffl__array order;  /* of ffl__ranked effects, farthest first */
    ffl__array pieces; /* the tongues, and then each part's in that order */
    size_t first[FFL__EFFECT_PARTS], count[FFL__EFFECT_PARTS];
    bool any_fades;
} ffl__effects_list;

FFL__PRIVATE ffl_result ffl__effects_list_build(const ffl__frame *frame, ffl__effects_list *list);
FFL__PRIVATE void ffl__effects_list_release(const ffl_hooks *hooks, ffl__effects_list *list);

#endif
