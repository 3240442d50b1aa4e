/* The data of whole fires: a record for each that is not plain, the clock and the wind. */
#ifndef FFL_LIVING_LIVING_H
#define FFL_LIVING_LIVING_H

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
    ffl_nature nature;          /* as the host gave it: see ffl__record_set_nature */
    float bed_diameter;         /* its nature's, before any transform */
    float flame_colors[3][3];   /* linear: the rim, middle and core that it gives a procedural flame */
    ffl__history history;
    double last_position[2]; /* x and z at the last advance */
    float slow_velocity[2];  /* its own over the last second or two, which the older smoke remembers */
    float host_tint[3];      /* kept while the nature's colour stands in for it */
    bool has_nature;
    bool owns_flame; /* made with no material, unlike a mane, which has no cards either */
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

/* NULL until the world first needs it. */
static inline ffl__living *ffl__living_of(const ffl_world *world)
{
    return world->living;
}
static inline ffl__record *ffl__record_at(const ffl_world *world, uint32_t index)
{
    return (ffl__record *)ffl__pool_at(&ffl__living_of(world)->records, index);
}
/* NULL for a plain fire. */
static inline ffl__record *ffl__record_of(const ffl_world *world, const ffl__fire_state *state)
{
    return state->record == FFL__NONE ? NULL : ffl__record_at(world, state->record);
}

#endif
