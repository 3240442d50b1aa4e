/* The automaton's state, its table of chunks and its queues. */
#ifndef FFL_SPREAD_SPREAD_H
#define FFL_SPREAD_SPREAD_H

#include "core/key_map.h"
#include "spread/laws.h"

typedef struct ffl__chunk_queue {
    ffl__chunk *first, *last;
} ffl__chunk_queue;

/* A tick that does not spread has only the first. */
typedef enum ffl__phase {
    FFL__PHASE_NONE,
    FFL__PHASE_GROW,
    FFL__PHASE_PASS,
    FFL__PHASE_EMBERS,
    FFL__PHASE_CATCH
} ffl__phase;

struct ffl_spread {
    ffl_spread_desc desc;
    ffl__laws laws;
    uint64_t tick, burning, burnt, visits;
    int64_t owed;        /* nanoseconds that ffl_spread_update has yet to run */
    ffl__array chunks;   /* pointers */
    ffl__key_map places; /* from an origin to its number among those */
    size_t fuel_count;   /* chunks that have fuel */
    ffl__chunk_queue queues[FFL__QUEUE_COUNT];
    ffl__array cleared; /* events of unloaded chunks */
    ffl__phase phase;
    ffl__array work; /* the phase's chunks, NULL once unloaded; it has room for all that have fuel */
    size_t work_done;
};

/* Refuses the call unless there is an automaton and the condition, which is about pointers, holds. */
#define FFL__SPREAD_NEEDS(spread, condition)                                                                 \
    do {                                                                                                     \
        if (!(spread))                                                                                       \
            return FFL_ERROR_INVALID_ARGUMENT;                                                               \
        if (!(condition))                                                                                    \
            return FFL__FAIL(&(spread)->desc.hooks, FFL_ERROR_INVALID_ARGUMENT, "%s was given NULL",         \
                             __func__);                                                                      \
    } while (0)

static inline ffl__chunk **ffl__chunk_list(const ffl__array *array)
{
    return (ffl__chunk **)array->items;
}

/* The tick that ages are counted from: the open one, or else the last. */
static inline uint32_t ffl__spread_now(const ffl_spread *spread)
{
    return (uint32_t)spread->tick + (spread->phase != FFL__PHASE_NONE);
}

static inline bool ffl__cell_in_range(const int32_t position[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (position[axis] < -FFL_MAX_SPREAD_POSITION || position[axis] >= FFL_MAX_SPREAD_POSITION)
            return false;
    return true;
}

static inline bool ffl__is_chunk_origin(const int32_t position[3])
{
    return ffl__cell_in_range(position) && ffl__cell_index(position) == 0;
}

FFL__PRIVATE ffl_result ffl__check_range(const ffl_hooks *hooks, const char *name, float value, float low,
                                         float high);
FFL__PRIVATE ffl_result ffl__check_box(const ffl_hooks *hooks, const ffl_spread_box *box, bool whole_chunks);
FFL__PRIVATE ffl_result ffl__pack_cell(const ffl_hooks *hooks, const ffl_spread_cell *cell,
                                       ffl__packed_cell *out);

FFL__PRIVATE ffl__site ffl__spread_site(const ffl_spread *spread, const int32_t position[3]);
/* FFL_ERROR_NOT_LOADED where there is no chunk. */
FFL__PRIVATE ffl_result ffl__spread_find(const ffl_spread *spread, const int32_t position[3], ffl__site *out);
/* Makes room for that many more chunks, and more of them with fuel. */
FFL__PRIVATE ffl_result ffl__spread_reserve(ffl_spread *spread, size_t chunks, size_t with_fuel);
/* ffl__site_reserve, for a chunk that is in the table. */
FFL__PRIVATE ffl_result ffl__spread_reserve_site(ffl_spread *spread, ffl__site site, ffl__packed_cell cell);
FFL__PRIVATE void ffl__spread_insert(ffl_spread *spread, ffl__chunk *chunk);
/* Tells a chunk that has just gained fuel of its neighbours. */
FFL__PRIVATE void ffl__spread_link_fuel(ffl_spread *spread, ffl__chunk *chunk);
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

/* Forgets the open tick, if there is one, without counting it. */
FFL__PRIVATE void ffl__spread_drop_tick(ffl_spread *spread);

/* Both do nothing if the chunk is already in, or out. */
FFL__PRIVATE void ffl__queue_join(ffl_spread *spread, int queue, ffl__chunk *chunk);
FFL__PRIVATE void ffl__queue_leave(ffl_spread *spread, int queue, ffl__chunk *chunk);
/* After a chunk's fire has changed: gathers its counts and puts it in the right queues. */
FFL__PRIVATE void ffl__spread_settle(ffl_spread *spread, ffl__chunk *chunk);
/* After its terrain has changed: fires in and around it look at their faces, and for water, again. */
FFL__PRIVATE void ffl__spread_reshaped(ffl_spread *spread, ffl__chunk *chunk, bool water);

#endif
