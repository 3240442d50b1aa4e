/* Every bed, puff, procedural flame and ember in one view, each kind from far to near. */
#ifndef FFL_VIEW_EFFECTS_LIST_H
#define FFL_VIEW_EFFECTS_LIST_H

#include "core/sort.h"
#include "view/plumes.h"

enum {
    FFL__EFFECT_BED,
    FFL__EFFECT_SMOKE,
    FFL__EFFECT_FLAME,
    FFL__EFFECT_EMBER,
    FFL__EFFECT_PARTS
};

/* One instance, as shaders/effects_vertex.glsl reads it. The three numbers are, for
   a bed:    0, or a node of it as x + 8 + 16 * (z + 8); its height; its share;
   a puff:   its place in the chain, the chain's length, the smoke's density;
   a flame:  its first tongue, the count of tongues, its share;
   a tongue: x, z and height;
   an ember: its slot, the share of its turns that the slot takes, the embers' share. */
typedef struct ffl__piece {
    uint32_t effect;
    float index, count, weight;
} ffl__piece;

typedef struct ffl__effects_list {
    ffl__effect_choice choice;
    ffl__array pieces;                    /* of every part, as they were made */
    ffl__array ranked[FFL__EFFECT_PARTS]; /* of those, farthest first; the order is the inverted depth */
    ffl__array tongues;
    ffl__array places; /* among blocks: of ffl__puff_place, where `pieces` has a puff */
    ffl__draughts draughts;
    bool any_fades;
} ffl__effects_list;

FFL__PRIVATE ffl_result ffl__effects_list_build(const ffl__frame *frame, const ffl__cull *cull,
                                                ffl__ranks *ranks, ffl__effects_list *list);
FFL__PRIVATE void ffl__effects_list_release(const ffl_hooks *hooks, ffl__effects_list *list);

#endif
