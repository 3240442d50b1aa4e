/* The host's renderer: sky and solids, then fireflame, then tone mapping. */
#ifndef STAGE_PAINTER_H
#define STAGE_PAINTER_H

#include "stage/firelight.h"

#include <cglm/types.h>

typedef struct look {
    pose camera;
    double time;
    ffl_quality quality;
    uint32_t parts_off;
    float split; /* the share of the width, from the left, that shows the cut-out */
    bool cutout, night, calm, full_flicker;
    bool eight_bit; /* draw straight into RGBA8, as a simple host does; otherwise RGBA16F */
    int samples;
    bool sets_own_state; /* after the fire, so that the library need not ask for it: slow in a browser */
    bool measure_gpu;
    float gpu_budget_ms;
} look;

typedef struct painter {
    GLuint solid_programs[2][2]; /* by whether a game lights it, and then by whether it is translucent */
    GLuint sky_program, present_program, empty_vertex_array;
    firelight lighting;
    int view_left, view_width; /* the columns of the target that are being drawn */
    framebuffer target, resolved;
    framebuffer picture; /* the finished frame, RGBA8 */
    bool eight_bit;
    int samples;
} painter;

painter painter_new(void);
void painter_free(painter *host);
void painter_resize(painter *host, const look *style, int width, int height);

/* Moves the scene and its lights on to a time, and draws nothing. */
void painter_advance(stage *scene, const look *style, double time);
/* A whole frame, into host->picture. */
void painter_draw(painter *host, stage *scene, ffl_renderer *fire, const look *style);

/* The steps of a frame, for a caller that draws the fire its own way. */
ffl_view painter_view(const painter *host, const stage *scene, const look *style);
void clip_from_world(const ffl_view *view, mat4 out);
void painter_draw_opaque(const painter *host, const stage *scene, const look *style, const ffl_view *view);
/* Tone maps the columns from `left` on into host->picture. */
void painter_present(const painter *host, int left);

#endif
