/* The automaton's state. */
#ifndef FFL_SPREAD_STATE_H
#define FFL_SPREAD_STATE_H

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
    ffl__array cleared;        /* events of unloaded chunks */
    uint32_t terrain_revision; /* counts changes to what is solid, water or opaque */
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

#endif
