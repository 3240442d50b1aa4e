/* For timing the CPU alone. The driver gets every call but a frame's draws, copies and clears, which llvmpipe
   would carry out on the CPU. */
#ifndef BENCH_NO_DRAWING_H
#define BENCH_NO_DRAWING_H

#include "bench/field.h"

/* A copy of the run, whose renderers draw nothing. */
bench without_drawing(const bench *run);
void open_without_drawing(field *out, const bench *run, int side);
/* Likewise, and gpu_bytes counts their data on the GPU, less the targets. Its queries would spoil a
   timing. */
bench counting_gpu_bytes(const bench *run);
size_t gpu_bytes(void);

/* 6 nodes a second at 60 frames, over the field and turning. */
pose running_pose(int round);
/* Binds the target and waits for the GPU. The view has no fog, which would cull most of a large field. */
ffl_view view_without_drawing(field *fires, pose camera, int round);

#endif
