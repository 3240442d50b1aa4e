/* What fireflame is timed against: the same quads and art, drawn without it. Both baselines are
   instanced, and get their quads culled and sorted outside the timing. */
#ifndef BENCH_BASELINE_H
#define BENCH_BASELINE_H

#include "bench/field.h"

enum {
    PASS_CUTOUT,
    PASS_FLAME,
    PASS_HALO,
    PASS_SHIMMER,
    PASS_COUNT
};

typedef struct baseline {
    GLuint programs[PASS_COUNT];
    GLuint vertex_array, quad_buffer, art;
    GLsizei quad_count;
    framebuffer screen_copy;
    ffl_material_info info;
    float eye[3];
} baseline;

/* For a field of that side, seen from `view`. */
baseline baseline_new(const flame_art *art, int side, const ffl_view *view, const float eye[3],
                      const framebuffer *target);
void baseline_free(baseline *rival);
/* One alpha-tested pass. */
void baseline_draw_cutout(const baseline *rival, const ffl_view *view);
/* Goanna's design: a full screen copy, then flame, halo and stencil-gated shimmer, each over every
   quad, with heat, colour, fog and absorption worked out at each pixel. */
void baseline_draw_three_passes(const baseline *rival, const ffl_view *view, const framebuffer *target);

#endif
