/* A renderer's copy of the firelight round an eye: one texture and a few settings. */
#ifndef FFL_VIEW_LIGHT_ATLAS_H
#define FFL_VIEW_LIGHT_ATLAS_H

#include "firelight/firelight.h"
#include "view/frame.h"

/* Laid out as shaders/firelight.glsl reads it. Positions are in cells from the first of the eye's tiles. */
typedef struct ffl__light_settings {
    float offset[3], scale; /* from the shader's position to those */
    float eye[3], over_reach_squared;
    float texel[2], tiles_across, daylight;
    struct {
        float position[3], range; /* 0 = there are no more */
        float color[3], gain;     /* the colour has the gain in it */
    } traced[FFL__TRACED_LIGHTS];
} ffl__light_settings;

/* What a view reads its light from. */
typedef struct ffl__light_inputs {
    uint32_t image;
    bool is_dark;
    ffl__light_settings settings; /* for positions from the view's eye */
} ffl__light_inputs;

/* Zeroed, it has sent nothing. */
typedef struct ffl__light_atlas {
    uint32_t image;
    ffl__array sent; /* by berth */
    uint64_t revision, traced_stamps[FFL__TRACED_LIGHTS];
    int32_t first_tile[3];
    size_t lit_tiles;
    bool has_warned;
} ffl__light_atlas;

/* Brings the world's light up to the frame's eye and time, and uploads what has changed. The frame needs its
   camera's eye, and no target. */
FFL__PRIVATE ffl_result ffl__light_atlas_update(const ffl__frame *frame,
                                                ffl__light_atlas atlases[FFL__MOST_EYES],
                                                ffl__light_inputs *inputs);
/* Before that, until it adds no command: sends some of the tiles if there are many to send, so that no list
   has to hold them all. */
FFL__PRIVATE ffl_result ffl__light_atlas_send_backlog(const ffl__frame *frame,
                                                      ffl__light_atlas atlases[FFL__MOST_EYES]);
/* Forgets their images too. */
FFL__PRIVATE void ffl__light_atlases_release(const ffl_hooks *hooks,
                                             ffl__light_atlas atlases[FFL__MOST_EYES]);

#endif
