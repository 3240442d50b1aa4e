/* The hot air over each near fire, as quads that face the eye. */
#ifndef FFL_VIEW_SHIMMER_LIST_H
#define FFL_VIEW_SHIMMER_LIST_H

#include "core/sort.h"
#include "view/cull.h"

/* Laid out as shaders/shimmer.vert reads it. */
typedef struct ffl__shimmer_quad {
    ffl__vec3 centre; /* from the eye */
    float bend;       /* share of the screen's height */
    ffl__vec3 right;  /* half the width */
    float phase;      /* cycles */
    ffl__vec3 up;     /* half the height */
    float distance;
} ffl__shimmer_quad;

typedef struct ffl__shimmer_list {
    ffl__array quads;
    ffl__array ranked; /* nearest first */
    ffl__screen_box screen;
    float margin; /* pixels: the largest bend, and the filter's reach */
} ffl__shimmer_list;

FFL__PRIVATE ffl_result ffl__shimmer_list_build(const ffl__frame *frame, const ffl__cull *cull,
                                                ffl__shimmer_list *list);
FFL__PRIVATE void ffl__shimmer_list_release(const ffl_hooks *hooks, ffl__shimmer_list *list);

/* The pixels that it can read or write. */
static inline ffl_rect ffl__shimmer_region(const ffl__frame *frame, const ffl__shimmer_list *list)
{
    return ffl__frame_region(frame, list->screen, list->margin);
}

#endif
