/* The automaton's table of chunks, and its queues of them. */
#ifndef FFL_SPREAD_TABLE_H
#define FFL_SPREAD_TABLE_H

#include "spread/state.h"

FFL__PRIVATE ffl__site ffl__spread_site(const ffl_spread *spread, const int32_t position[3]);
/* FFL_ERROR_NOT_LOADED where there is no chunk. */
FFL__PRIVATE ffl_result ffl__spread_find(const ffl_spread *spread, const int32_t position[3], ffl__site *out);
/* Makes room for that many more chunks, and more of them with fuel. */
FFL__PRIVATE ffl_result ffl__spread_reserve(ffl_spread *spread, size_t chunks, size_t with_fuel);
/* ffl__site_reserve, for a chunk that is in the table. */
FFL__PRIVATE ffl_result ffl__spread_reserve_site(ffl_spread *spread, ffl__site site, ffl__packed_cell cell);
FFL__PRIVATE void ffl__spread_insert(ffl_spread *spread, ffl__chunk *chunk);
/* Frees the chunk. `cleared` must have room for its event. */
FFL__PRIVATE void ffl__spread_remove(ffl_spread *spread, ffl__chunk *chunk);

/* The loaded chunks that touch a box, in time that follows the smaller of the box and the world. The chunk
   just returned may be removed. */
typedef struct ffl__chunk_walk {
    const ffl_spread *spread;
    int32_t low[3], high[3], at[3]; /* origins */
    bool by_table;
    size_t left;
} ffl__chunk_walk;

/* A NULL box is everywhere. */
FFL__PRIVATE ffl__chunk_walk ffl__walk_chunks(const ffl_spread *spread, const ffl_spread_box *box);
FFL__PRIVATE ffl__chunk *ffl__walk_next(ffl__chunk_walk *walk);

/* Both do nothing if the chunk is already in, or out. */
FFL__PRIVATE void ffl__queue_join(ffl_spread *spread, int queue, ffl__chunk *chunk);
FFL__PRIVATE void ffl__queue_leave(ffl_spread *spread, int queue, ffl__chunk *chunk);
/* After a chunk's fire has changed: gathers its counts and puts it in the right queues. */
FFL__PRIVATE void ffl__spread_fire_changed(ffl_spread *spread, ffl__chunk *chunk);
/* After its terrain has changed: fires in and around it look at their faces, and for water, again. */
FFL__PRIVATE void ffl__spread_terrain_changed(ffl_spread *spread, ffl__chunk *chunk, bool water);

#endif
