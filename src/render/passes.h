#ifndef FFL_RENDER_PASSES_H
#define FFL_RENDER_PASSES_H

#include "render/program.h"

/* In the order that a draw reaches them. */
typedef enum ffl__stage {
    FFL__STAGE_UNDER, /* no flame is drawn yet */
    FFL__STAGE_AMONG, /* whatever is left of the art's flames is drawn after this */
    FFL__STAGE_OVER,
    FFL__STAGE_COUNT
} ffl__stage;

/* A pass beside the art's flames and the shimmer. The renderer owns its state, which starts zeroed. */
typedef struct ffl__pass {
    size_t state_size;
    /* Compiles all that it will need, and nothing for the parts that are off. It binds nothing. */
    ffl_result (*create)(const ffl__setup *setup, void *state);
    /* Whatever create returned. */
    void (*destroy)(const ffl_hooks *hooks, const ffl__gl *gl, void *state);
    /* All that can fail: culls, orders, allocates and uploads, but changes no OpenGL state. It sets a bit
       of *stages for each stage that it has something to draw in. */
    ffl_result (*list)(const ffl__frame *frame, void *state, uint32_t *stages);
    /* Starts from ffl__frame_reset_state, and need not go back to it. */
    void (*draw)(const ffl__frame *frame, void *state, ffl__stage stage);
} ffl__pass;

enum {
    FFL__PASS_EFFECTS,
    FFL__PASS_MANE,
    FFL__PASS_COUNT
};

FFL__PRIVATE ffl__pass ffl__effects_pass_hooks(void);
FFL__PRIVATE ffl__pass ffl__mane_pass_hooks(void);

#endif
