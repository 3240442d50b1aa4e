/* Counts the memory that the library holds. */
#ifndef COMMON_TALLY_H
#define COMMON_TALLY_H

#include "fireflame.h"

/* report_hooks, with an allocator. For one thread. */
ffl_hooks tally_hooks(void);
size_t tally_bytes(void);

#endif
