/* Turns a world and a view into a list of commands. It knows no graphics API. */
#ifndef FFL_VIEW_PLANNER_H
#define FFL_VIEW_PLANNER_H

#include "view/effects.h"
#include "view/half_res.h"
#include "view/impostors.h"
#include "view/light_pass.h"
#include "view/mane_draws.h"
#include "view/surfaces.h"
#include "view/views.h"

/* What ffl_capture_opaque leaves for the draw of the same view. */
typedef struct ffl__capture {
    bool is_held;
    bool is_lit; /* the light pass has been over its scene */
    ffl_view view;
    ffl__frame frame;
    uint64_t fire_revision;
    ffl__scene_copy scene;
    ffl__surfaces surfaces;
} ffl__capture;

/* What a draw works out. They are kept for their memory. */
typedef struct ffl__lists {
    ffl__cull cull;
    ffl__ranks ranks;
    ffl__shimmer_list shimmers;
    ffl__card_list cards;
    ffl__far_cards far_cards;
    ffl__effects_list effects;
    ffl__mane_list manes;
    ffl__sprites sprites;
    ffl__order order;
} ffl__lists;

typedef struct ffl__planner {
    const ffl_world *world;
    ffl__setup setup;
    ffl__commands commands; /* the result of each call below */
    ffl_draw_stats stats;   /* of the last draw, but for its times */
    ffl__known_view *view;  /* of the last draw that had a target */

    /* What earlier lists have put on the GPU. */
    ffl__gpu_copy gpu_copy;
    ffl__impostors impostors;
    ffl__mane_meshes meshes;
    ffl__light_atlas light_atlases[FFL__MOST_EYES];
    ffl__views views;
    ffl__capture capture;

    ffl__effect_inputs effect_inputs;
    ffl__lists lists;
    uint32_t most_fires; /* in the world, since those were last given up */
} ffl__planner;

/* Starts from a zeroed planner. */
FFL__PRIVATE void ffl__planner_start(const ffl_world *world, const ffl__setup *setup, ffl__planner *planner);
FFL__PRIVATE void ffl__planner_release(ffl__planner *planner);
/* Call it if a list was made and not run: later lists count on it. A plan that fails does this itself. */
FFL__PRIVATE void ffl__planner_forget(ffl__planner *planner);

/* Only the uploads of new art. */
FFL__PRIVATE ffl_result ffl__plan_uploads(ffl__planner *planner);
/* These take a view that has passed ffl__view_check. */
FFL__PRIVATE ffl_result ffl__plan_capture(ffl__planner *planner, const ffl_view *view,
                                          const ffl__target *target);
FFL__PRIVATE ffl_result ffl__plan_draw(ffl__planner *planner, const ffl_view *view,
                                       const ffl__target *target);
/* Some of a game's firelight, if much is to be sent. Run it and plan it again until the list is empty. */
FFL__PRIVATE ffl_result ffl__plan_light_backlog(ffl__planner *planner, const ffl_view *view);
/* Only the uploads of a game's firelight. The settings take the positions that the view's matrices do. */
FFL__PRIVATE ffl_result ffl__plan_host_light(ffl__planner *planner, const ffl_view *view,
                                             ffl__light_inputs *light);

/* For other plans: begins a list, and a frame if the target is not empty; and ends the list. */
FFL__PRIVATE ffl_result ffl__plan_begin(ffl__planner *planner, const ffl_view *view,
                                        const ffl__target *target, ffl_draw_stats *stats, ffl__frame *frame);
FFL__PRIVATE ffl_result ffl__plan_end(ffl__planner *planner, ffl_result result);

#endif
