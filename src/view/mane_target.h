/* Where manes are drawn: the host's target if it lends a stencil bit, and otherwise a stand-in for it. */
#ifndef FFL_VIEW_MANE_TARGET_H
#define FFL_VIEW_MANE_TARGET_H

#include "view/mane_list.h"
#include "view/scene_copy.h"

/* The frame for drawing these places in the list: its pipeline has their rectangle and a stencil bit. */
FFL__PRIVATE ffl__frame ffl__mane_target_enter(const ffl__frame *frame, const ffl__mane_list *list,
                                               size_t first, size_t end, ffl__scene_copy *scene);
/* Lays what was drawn in a stand-in over the host's target. */
FFL__PRIVATE void ffl__mane_target_leave(const ffl__frame *frame, const ffl__frame *inner);

#endif
