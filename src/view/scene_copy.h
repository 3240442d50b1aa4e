/* Copies of the host's colour and depth, for the draws that read them. */
#ifndef FFL_VIEW_SCENE_COPY_H
#define FFL_VIEW_SCENE_COPY_H

#include "view/frame.h"

/* Zeroed, it has none. */
typedef struct ffl__scene_copy {
    ffl__attachments captured; /* the opaque scene, from ffl_capture_opaque */
    ffl_rect captured_region;  /* of its colour */
    ffl_rect depth_region;     /* that this list has copied of the present depth */
} ffl__scene_copy;

/* With `whole_depth`, the depth is taken over all of the viewport. The region may be empty. */
FFL__PRIVATE void ffl__scene_capture(const ffl__frame *frame, ffl_rect region, bool whole_depth,
                                     ffl__scene_copy *scene);
FFL__PRIVATE bool ffl__scene_is_captured(const ffl__scene_copy *scene, ffl_rect region);
/* What the target holds now, with one sample. The depth is FFL__NO_IMAGE if it has none. */
FFL__PRIVATE ffl__attachments ffl__scene_take(const ffl__frame *frame, ffl_rect region, bool with_color,
                                              bool with_depth, ffl__scene_copy *scene);

static inline uint32_t ffl__scene_depth(const ffl__frame *frame, ffl_rect region, ffl__scene_copy *scene)
{
    return ffl__scene_take(frame, region, false, true, scene).depth;
}

#endif
