/* A square field of a pack's plain fire, with a host to draw it. */
#ifndef BENCH_FIELD_H
#define BENCH_FIELD_H

#include "bench/bench.h"
#include "stage/painter.h"

typedef struct field {
    pack game;
    stage scene;
    painter host;
    look style;
    ffl_renderer *fire;
    ffl_fire_desc desc; /* of each fire, but for its position */
    ffl_fire *handles;
    int side;
} field;

/* It grows from the viewer's field of 9, sideways and away from that scene's camera. */
void field_node(int side, int index, float node[3]);
/* Seen from the viewer's pose, with flame, halo and shimmer on. */
void field_open(field *out, const bench *run, int side, int width, int height);
void field_close(field *fires);
/* Draws the opaque scene for the round's time, and waits for it. */
ffl_view field_start_frame(field *fires, int round);

#endif
