/* The world's wind, as flames and smoke feel it. */
#ifndef FFL_LIVING_AIR_H
#define FFL_LIVING_AIR_H

#include "living/living.h"

#define FFL__SLOW_SECONDS 1.2f /* the time constant of the velocities that old smoke remembers */
#define FFL__DRIFT_STEPS 8
#define FFL__DRIFT_STEP_SECONDS 0.5f

/* Eases the mean wind by some seconds, and sets the world's present wind. */
FFL__PRIVATE void ffl__air_advance(ffl_world *world, float seconds);
/* The mean velocity of the air over the last half second, the last second and so on: x and z. */
FFL__PRIVATE void ffl__air_drift(const ffl_world *world, float out[FFL__DRIFT_STEPS][2]);

#endif
