/* What is kept for each of a host's views. A host does not name its views, so each is known again by its
   layer, its viewport and its camera. A wrong guess costs time, and changes no pixel unless a budget is set.
 */
#ifndef FFL_VIEW_VIEWS_H
#define FFL_VIEW_VIEWS_H

#include "view/far_cards.h"

typedef struct ffl__known_view {
    uint64_t serial; /* 0 = unused */
    uint64_t last_list;
    uint8_t layer;
    uint32_t target;
    ffl_rect pixels;
    double time;
    ffl__camera camera;

    ffl__far_cache far_cache;
    float budget_ms;
    float shed;            /* 0 to 1: how much detail the budget has taken */
    float ms[FFL__TIMERS]; /* of its newest draw that has finished */
} ffl__known_view;

typedef struct ffl__views {
    ffl__known_view known[FFL__MOST_VIEWS];
    uint64_t last_serial;
} ffl__views;

/* The one that this frame continues, or else a new one in place of the longest idle. */
FFL__PRIVATE ffl__known_view *ffl__views_find(const ffl__frame *frame, ffl__views *views);
/* Steers a view's detail by what one of its draws took. */
FFL__PRIVATE void ffl__views_take_times(ffl__views *views, uint64_t serial, const float ms[FFL__TIMERS]);
FFL__PRIVATE void ffl__views_release(const ffl_hooks *hooks, ffl__views *views);
/* One step of the budget, after a draw that took `ms`. */
FFL__PRIVATE float ffl__shed_after(float shed, float ms, float budget_ms);

#endif
