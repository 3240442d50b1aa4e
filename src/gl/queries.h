/* What the GPU reports of earlier lists, read without ever waiting: their times, and whether it drew them.
   ES has neither timestamps nor conditional rendering, so all of this is for the desktop. */
#ifndef FFL_GL_QUERIES_H
#define FFL_GL_QUERIES_H

#include "gl/functions.h"
#include "view/commands.h"

#define FFL__LISTS_IN_FLIGHT 16 /* more go unmeasured */
#define FFL__MARKS_A_LIST 96

typedef struct ffl__timed_list {
    unsigned queries[FFL__MARKS_A_LIST];
    uint8_t timers[FFL__MARKS_A_LIST]; /* from each mark to the next */
    int marks;
    uint64_t tag;
} ffl__timed_list;

/* Timestamps leave the host's own elapsed-time query alone. Zeroed, it is ready. */
typedef struct ffl__gl_queries {
    ffl__timed_list timed[FFL__LISTS_IN_FLIGHT];
    uint32_t timings_begun, timings_read;
    bool is_timing;
    unsigned checks[FFL__LISTS_IN_FLIGHT];
    uint32_t checks_begun, checks_read;
    bool is_checking, missed_a_check;
} ffl__gl_queries;

FFL__PRIVATE void ffl__gl_queries_destroy(const ffl__gl *gl, ffl__gl_queries *queries);

static inline bool ffl__gl_queries_are_waiting(const ffl__gl_queries *queries)
{
    return queries->timings_read != queries->timings_begun || queries->checks_read != queries->checks_begun ||
           queries->missed_a_check;
}

/* The tag comes back with the times. */
FFL__PRIVATE void ffl__gl_timing_begin(const ffl__gl *gl, uint64_t tag, ffl__gl_queries *queries);
/* What follows goes to this timer. */
FFL__PRIVATE void ffl__gl_timing_mark(const ffl__gl *gl, int timer, ffl__gl_queries *queries);
FFL__PRIVATE void ffl__gl_timing_end(const ffl__gl *gl, ffl__gl_queries *queries);
/* Takes the oldest list's times, if the GPU has finished it. No query buffer may be bound. */
FFL__PRIVATE bool ffl__gl_timing_read(const ffl__gl *gl, ffl__gl_queries *queries, uint64_t *tag,
                                      float ms[FFL__TIMERS]);

/* A host's conditional render can drop our draws, and cannot be queried. These go round a draw that later
   lists count on. */
FFL__PRIVATE void ffl__gl_check_begin(const ffl__gl *gl, ffl__gl_queries *queries);
FFL__PRIVATE void ffl__gl_check_end(const ffl__gl *gl, ffl__gl_queries *queries);
/* Whether one was dropped or could not be checked, since the last call. No query buffer may be bound. */
FFL__PRIVATE bool ffl__gl_draws_were_lost(const ffl__gl *gl, ffl__gl_queries *queries);

#endif
