/* Threads to lend to the library, as a host's job system would. */
#ifndef COMMON_WORKERS_H
#define COMMON_WORKERS_H

#include "fireflame.h"

enum {
    MOST_WORKERS = 64
};

/* The count includes the calling thread, so 1 gives a zeroed one. Exits if a thread cannot start. */
ffl_parallel_for workers_start(int count);
void workers_stop(ffl_parallel_for workers);

#endif
