#ifndef FFL_RENDER_TIMER_H
#define FFL_RENDER_TIMER_H

#include "render/gl.h"

/* What the GPU's time goes to. The passes of passes.h come first, in their order. */
typedef enum ffl__timed {
    FFL__TIMED_EFFECTS,
    FFL__TIMED_MANES,
    FFL__TIMED_FLAMES,
    FFL__TIMED_SHIMMER,
    FFL__TIMED_COPIES,
    FFL__TIMED_COUNT
} ffl__timed;

#define FFL__TIMED_DRAWS 8 /* that may be in flight; more go unmeasured */
#define FFL__MARKS_A_DRAW 32

typedef struct ffl__timed_draw {
    unsigned queries[FFL__MARKS_A_DRAW];
    ffl__timed spent_on[FFL__MARKS_A_DRAW]; /* from each mark to the next */
    int marks;
    float budget_ms;
} ffl__timed_draw;

/* Timestamps, which leave the host's own elapsed-time query alone, read without ever waiting. Zeroed,
   it is ready. */
typedef struct ffl__timer {
    ffl__timed_draw draws[FFL__TIMED_DRAWS];
    uint32_t begun, read;
    bool running;
    float ms[FFL__TIMED_COUNT]; /* of the newest draw that has finished */
    float shed;                 /* 0 to 1: how much detail the budget has taken */
} ffl__timer;

FFL__PRIVATE void ffl__timer_destroy(const ffl__gl *gl, ffl__timer *timer);
/* Reads the draws that have finished, and steers `shed` by them. */
FFL__PRIVATE void ffl__timer_poll(const ffl__gl *gl, ffl__timer *timer);
FFL__PRIVATE void ffl__timer_begin(const ffl__gl *gl, float budget_ms, ffl__timer *timer);
/* What follows is spent on this. Returns what came before. */
FFL__PRIVATE ffl__timed ffl__timer_mark(const ffl__gl *gl, ffl__timer *timer, ffl__timed spent_on);
FFL__PRIVATE void ffl__timer_end(const ffl__gl *gl, ffl__timer *timer);
/* For a draw with nothing in it. */
FFL__PRIVATE void ffl__timer_idle(float budget_ms, ffl__timer *timer);
/* One step of the budget, after a draw that took `ms`. */
FFL__PRIVATE float ffl__shed_after(float shed, float ms, float budget_ms);

#endif
