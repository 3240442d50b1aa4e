/* Adds, changes and removes the records of whole fires. */
#ifndef FFL_LIVING_RECORD_H
#define FFL_LIVING_RECORD_H

#include "living/living.h"

/* Gives the world its ffl__living, if it has none yet. */
FFL__PRIVATE ffl_result ffl__living_open(ffl_world *world);
FFL__PRIVATE void ffl__living_destroy(ffl_world *world);
/* For a fire with a record: the next advance looks at it. */
FFL__PRIVATE void ffl__record_wake(ffl_world *world, const ffl__fire_state *state);
FFL__PRIVATE void ffl__living_trim(ffl_world *world);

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
/* Takes up the tint and scale that the host has just given its fire. */
FFL__PRIVATE void ffl__record_follow_host(ffl_world *world, uint32_t index);
/* Just before its fire goes. */
FFL__PRIVATE void ffl__record_remove(ffl_world *world, uint32_t index);

#endif
