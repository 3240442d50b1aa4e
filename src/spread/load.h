/* Loading for a caller that keeps more about some cells, so that the host's chunk is read only once. */
#ifndef FFL_SPREAD_LOAD_H
#define FFL_SPREAD_LOAD_H

#include "spread/chunk.h"

typedef struct ffl__load_watch {
    const uint8_t *watched; /* by id: not 0 for the cells to visit */
    /* The chunk is not in the world yet, and a failure ends the load. `place` is that of the cell's id. */
    ffl_result (*visit)(void *context, ffl__site site, uint32_t id, int64_t place);
    void *context;
} ffl__load_watch;

/* ffl_spread_load. The watch may be NULL. */
FFL__PRIVATE ffl_result ffl__spread_load(ffl_spread *spread, const ffl_spread_load_desc *desc,
                                         const ffl__load_watch *watch);

#endif
