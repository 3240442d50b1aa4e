#ifndef FFL_FIRES_DRAW_LIST_H
#define FFL_FIRES_DRAW_LIST_H

#include "fires/shimmer_quad.h"
#include "fires/world.h"

/* Laid out as shaders/flame.vert reads it. */
typedef struct ffl__listed_card {
    uint32_t fire;
    uint32_t card;  /* with all models' cards laid end to end */
    uint32_t order; /* smallest first */
} ffl__listed_card;

/* What one view draws. */
typedef struct ffl__draw_list {
    ffl__array cards;    /* of ffl__listed_card, farthest first */
    ffl__array shimmers; /* of ffl__shimmer_quad, nearest first */
    ffl__screen_box shimmer_screen;
    uint32_t fire_count;
    ffl__array spare; /* of ffl__listed_card, for sorting */
    ffl__array unsorted_shimmers;
} ffl__draw_list;

/* A shimmer_range of 0 lists no shimmer. */
FFL__PRIVATE ffl_result ffl__draw_list_build(ffl_world *world, const ffl__camera *camera, bool with_cards,
                                             float shimmer_range, ffl__draw_list *list);
FFL__PRIVATE void ffl__draw_list_release(const ffl_hooks *hooks, ffl__draw_list *list);

#endif
