#ifndef FFL_RENDER_RENDERER_H
#define FFL_RENDER_RENDERER_H

#include "render/flame_pass.h"
#include "render/passes.h"
#include "render/reduced.h"
#include "render/shimmer_pass.h"
#include "render/state.h"
#include "render/surfaces.h"
#include "render/timer.h"

struct ffl_renderer {
    ffl_world *world;
    ffl__gl gl;
    ffl_custom_fog custom_fog;
    uint32_t parts_off;
    unsigned vertex_array; /* empty: the shaders fetch their own data */
    unsigned plain_sampler;
    ffl__flame_pass flames;
    ffl__shimmer_pass shimmer;
    ffl__scene_copy scene;
    ffl__reduced reduced;
    ffl__surfaces surfaces;
    ffl__timer timer;
    ffl__pass passes[FFL__PASS_COUNT];
    void *pass_states[FFL__PASS_COUNT];
    ffl__draw_list list;
    ffl_draw_stats stats;
};

/* Saves the host's state, unless the view says not to, and sets that of ffl__frame_reset_state. */
FFL__PRIVATE void ffl__frame_take_state(const ffl__frame *frame, ffl__state *host_state);
FFL__PRIVATE void ffl__frame_give_state(const ffl__frame *frame, const ffl__state *host_state);

#endif
