/* Lights a host's picture with no change to its shaders. */
#ifndef FFL_VIEW_LIGHT_PASS_H
#define FFL_VIEW_LIGHT_PASS_H

#include "view/light_atlas.h"
#include "view/scene_copy.h"

/* Whether the view and its target call for one. */
static inline bool ffl__frame_has_light_pass(const ffl__frame *frame)
{
    const ffl_view *view = frame->view;
    return frame->world->firelight && !(frame->parts_off & FFL_PART_LIGHT) &&
           view->lighting != FFL_LIGHTING_HOST && view->layer == 0 && frame->target.depth_format;
}

/* Over the opaque scene. */
FFL__PRIVATE void ffl__draw_light_pass(const ffl__frame *frame, const ffl__light_inputs *light,
                                       ffl__scene_copy *scene);

#endif
