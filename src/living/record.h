#ifndef FFL_LIVING_RECORD_H
#define FFL_LIVING_RECORD_H

#include "fires/fire.h"
#include "living/living_api.h"

#define FFL__LONG_AGO 1e6f /* seconds; any change is over by then */

/* A fire's last changes. Its strength and its bed's heat follow from these and the clock. */
typedef struct ffl__history {
    double kindled_at, snuffed_at;
    float strength_then, heat_then; /* at the later of the two */
    bool burning;
} ffl__history;

/* Only a fire with a nature, or one that is not burning steadily, has a record. */
typedef struct ffl__record {
    ffl__slot slot;
    uint32_t fire;
    uint32_t place_in_changing; /* or FFL__NONE */
    ffl_nature nature;
    ffl__history history;
    double last_position[2]; /* x and z at the last advance */
    float slow_velocity[2];  /* its own over the last second or two, which the older smoke remembers */
    float host_tint[3];      /* kept while the nature's colour stands in for it */
    bool has_nature;
    bool owns_flame; /* made with no material, unlike another module's fire with no cards */
    bool reported_burning;
    bool retiring;
} ffl__record;

typedef struct ffl__living {
    ffl__pool records;
    ffl__array changing; /* of uint32_t records, with room for them all */
    ffl__array events;   /* of ffl_fire_event */
    size_t events_taken;
    double clock; /* seconds that have passed; it never steps back */
    double time;  /* the host's, at the last advance */
    bool clock_runs;
    float widest_bed; /* the largest radius that any has had, for culling */
    ffl_wind wind;
    float eased_wind[2], slow_wind[2]; /* the mean, as flames and as old smoke feel it */
} ffl__living;

/* NULL until the module's first use. */
static inline ffl__living *ffl__living_of(const ffl_world *world)
{
    return (ffl__living *)world->modules[FFL__MODULE_LIVING].state;
}
static inline ffl__record *ffl__record_at(const ffl_world *world, uint32_t index)
{
    return (ffl__record *)ffl__pool_at(&ffl__living_of(world)->records, index);
}
/* NULL for a plain fire. */
static inline ffl__record *ffl__record_of(const ffl_world *world, const ffl__fire_state *state)
{
    const uint32_t index = state->attachments[FFL__MODULE_LIVING];
    return index == FFL__NONE ? NULL : ffl__record_at(world, index);
}

FFL__PRIVATE ffl_result ffl__living_start(ffl_world *world);

/* A copy of the fire's record, or the one that a plain fire would have. */
FFL__PRIVATE ffl__record ffl__record_read(const ffl_world *world, const ffl__fire_state *state);
/* Gives the fire a changed copy, and brings its state into line. Changes nothing if it fails, and cannot
   fail for a fire that has a record. */
FFL__PRIVATE ffl_result ffl__record_write(ffl_world *world, uint32_t fire, const ffl__record *record,
                                          ffl__fire_state *state);
/* Places a new fire with this state and record. Reads the material, shape and group of `desc`. */
FFL__PRIVATE ffl_result ffl__record_place(ffl_world *world, const ffl_fire_desc *desc, ffl__record *record,
                                          ffl__fire_state *state, ffl_fire *out);
/* Takes a record off the list of those that are changing, and drops it if its fire is plain again. */
FFL__PRIVATE void ffl__record_settle(ffl_world *world, uint32_t index);

#endif
