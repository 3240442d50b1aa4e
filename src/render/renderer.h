/* A renderer is a planner of lists, and a back end that runs them. */
#ifndef FFL_RENDER_RENDERER_H
#define FFL_RENDER_RENDERER_H

#include "gl/backend.h"
#include "render/render_api.h"
#include "view/planner.h"

/* From ffl_mane_begin to ffl_mane_end. */
typedef struct ffl__host_mane {
    bool is_open;
    ffl_fire mane;
    int next_part;
    ffl_view view;
    ffl__gl_target target;
    ffl__frame frame, inner; /* the host's target, and the one that the parts go to */
    ffl_draw_stats stats;    /* the renderer's are ffl_draw's alone */
    ffl__gl_state host_state;
} ffl__host_mane;

struct ffl_renderer {
    ffl_world *world;
    ffl__planner planner;
    ffl__backend backend;
    ffl__host_mane host_mane;
    bool warms_up; /* its lists are dry runs */
};

/* Checks the view, and asks what it is to be drawn to. */
FFL__PRIVATE ffl_result ffl__renderer_aim(const ffl_renderer *renderer, const ffl_view *view,
                                          ffl__gl_target *target);
/* Runs the planner's list if `planned` is FFL_OK, and leaves the OpenGL state. The view and the target are
   NULL for uploads alone. */
FFL__PRIVATE ffl_result ffl__renderer_run(ffl_renderer *renderer, ffl_result planned, const ffl_view *view,
                                          const ffl__gl_target *target, uint64_t timing_tag);
/* Sends most of a game's firelight ahead of a checked view's own list, if there is much. */
FFL__PRIVATE ffl_result ffl__renderer_send_light(ffl_renderer *renderer, const ffl_view *view);

#endif
