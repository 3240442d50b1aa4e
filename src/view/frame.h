/* What all the steps that plan one view share, and the draw that each of theirs starts from. */
#ifndef FFL_VIEW_FRAME_H
#define FFL_VIEW_FRAME_H

#include "fires/world.h"
#include "view/command_list.h"
#include "view/programs.h"
#include "view/screen_box.h"

#define FFL__MOST_VIEWS 8 /* that keep their own far cards and detail */

enum {
    FFL__FRAME_TABLE,
    FFL__CARD_TABLE,
    FFL__OUTLINE_TABLE,
    FFL__FIRST_IMPOSTOR_TABLE,
    FFL__FIRST_FAR_TABLE = FFL__FIRST_IMPOSTOR_TABLE + FFL__IMPOSTOR_SLOTS,
    FFL__FIRST_MESH_TABLE = FFL__FIRST_FAR_TABLE + FFL__MOST_VIEWS
};

enum {
    FFL__FLAMES_TIMER,
    FFL__SHIMMER_TIMER,
    FFL__COPIES_TIMER,
    FFL__EFFECTS_TIMER,
    FFL__MANES_TIMER,
    FFL__LIGHT_TIMER
};

/* The roles of scratch images. Each has a texel for each of the target's pixels, at the same position. */
typedef enum ffl__scratch {
    FFL__SCENE_COLOR = 1,
    FFL__SCENE_DEPTH,
    FFL__CAPTURED_DEPTH,
    FFL__SAVED_DEPTH,
    FFL__SURFACE_RECORD,
    FFL__OWN_COLOR, /* with the next, a stand-in for a target that lends no stencil bit */
    FFL__OWN_STENCIL,
    /* These have one for every four. */
    FFL__HALF_SCENE_COLOR,
    FFL__HALF_LAYERS,
    FFL__HALF_DEPTH,
    FFL__HALF_STENCIL,
    FFL__LIGHT_SURROUND /* of a size of its own */
} ffl__scratch;

typedef struct ffl__frame {
    const ffl_world *world;
    const ffl_view *view;
    const ffl__setup *setup;
    ffl__commands *commands;
    ffl_draw_stats *stats;
    ffl__target target;
    ffl__camera camera;
    uint32_t parts_off; /* the view's, and those that the renderer was made without */
    float detail;       /* 1, or down to 0 as the GPU budget sheds work; it moves smoothly */
    float fade_nodes;   /* over which fire fades out, up to the camera's range */
    bool encodes_srgb;  /* our shaders do */
    bool has_surfaces;  /* the host has recorded its water and glass for this draw */
    float pixel_size;   /* 2 at half resolution */
    /* What a draw starts from. Call ffl__frame_stage_view after changing any of the above. */
    ffl__pipeline pipeline;
    ffl__staged view_settings;
} ffl__frame;

typedef struct ffl__draw_call {
    ffl__pipeline pipeline;
    ffl__draw draw;
} ffl__draw_call;

FFL__PRIVATE ffl_result ffl__view_check(const ffl_hooks *hooks, const ffl__setup *setup,
                                        const ffl_view *view);
/* For a checked view and a target that is not empty. The first five fields must be set. */
FFL__PRIVATE ffl_result ffl__frame_aim(const ffl__target *target, ffl__frame *frame);
FFL__PRIVATE void ffl__frame_stage_view(ffl__frame *frame);

FFL__PRIVATE uint32_t ffl__frame_scratch(const ffl__frame *frame, ffl__scratch role, ffl__format format,
                                         int32_t samples);
/* The target's pixels under a part of the screen and a margin; its width or height is 0 if there are none. */
FFL__PRIVATE ffl_rect ffl__frame_region(const ffl__frame *frame, ffl__screen_box box, float margin);
/* A strip of one quad, with no blending and no test. */
FFL__PRIVATE ffl__draw_call ffl__frame_call(const ffl__frame *frame, int program);
/* Blended over what is there, and hidden by what is nearer. */
FFL__PRIVATE ffl__draw_call ffl__frame_blended_call(const ffl__frame *frame, int program);
FFL__PRIVATE void ffl__frame_draw(const ffl__frame *frame, const ffl__draw_call *call);
/* To the same pixels, of those of `to` that are set. */
FFL__PRIVATE void ffl__frame_copy(const ffl__frame *frame, ffl__attachments from, ffl__attachments to,
                                  ffl_rect region);
/* Copies an image by drawing it: its colour is blended, or else it is a depth. */
FFL__PRIVATE void ffl__frame_draw_image(const ffl__frame *frame, int program, uint32_t image,
                                        ffl__attachments to, ffl_rect region);

static inline ffl__attachments ffl__attach(uint32_t color, uint32_t depth)
{
    const ffl__attachments attachments = {color, depth};
    return attachments;
}

#define FFL__HOST ffl__attach(FFL__HOST_COLOR, FFL__HOST_DEPTH)

static inline bool ffl__rect_is_empty(ffl_rect rect)
{
    return rect.width <= 0 || rect.height <= 0;
}

static inline void ffl__pipeline_scissor(ffl__pipeline *pipeline, ffl_rect region)
{
    pipeline->scissored = true;
    pipeline->scissor = region;
}

/* The part of it at or above zero. */
static inline ffl_rect ffl__frame_viewport(const ffl__frame *frame)
{
    const ffl__screen_box whole = {{-1, -1}, {1, 1}};
    return ffl__frame_region(frame, whole, 0);
}

/* The target stops at 1. */
static inline bool ffl__frame_is_for_display(const ffl__frame *frame)
{
    return frame->encodes_srgb || !frame->target.is_float;
}

/* Whether it may have cards of fires that have joined, to be drawn each in its own way. */
static inline bool ffl__frame_varies(const ffl__frame *frame)
{
    return frame->world->joining_models > 0 && !frame->view->cutout && !(frame->parts_off & FFL_PART_VARIETY);
}

/* Pixels to a node, at a clip w of 1. */
static inline float ffl__frame_focal(const ffl__frame *frame)
{
    return ffl__camera_focal(&frame->camera) * (float)frame->target.pixels.height;
}

/* Makes a draw win over a surface in its own plane. */
static inline void ffl__frame_bias(const ffl__frame *frame, float by_slope, float steps, ffl__draw_call *call)
{
    const float nearer = frame->view->reversed_depth ? 1.0f : -1.0f;
    call->pipeline.depth_bias[0] = nearer * by_slope;
    call->pipeline.depth_bias[1] = nearer * steps;
}

/* The one that we use, or 0 if the host has none to lend. */
static inline uint8_t ffl__frame_lent_bit(const ffl__frame *frame)
{
    const unsigned lent = frame->view->lent_stencil_bits & frame->target.stencil_bits;
    return (uint8_t)(lent & (0U - lent));
}

#endif
