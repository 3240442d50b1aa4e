/* ---- Wind. Velocities lie on the ground plane: x and z, in nodes a second. ---- */
#ifndef FFL_MODEL_WIND_API_H
#define FFL_MODEL_WIND_API_H

#include "core/core_api.h"

#define FFL_MAX_TILT 1.2217305f  /* radians: 70 degrees */
#define FFL_MAX_WIND 1000.0f     /* nodes a second along an axis */
#define FFL_TELEPORT_SPEED 40.0f /* a step faster than this is a jump, and makes no wind */

/* Radians from upright of a flame on a fuel bed this many nodes across, by Welker and Sliepcevich's
   law for pool fires. 0 unless both numbers are positive and finite. */
FFL_API float ffl_flame_tilt(float air_speed, float diameter);

/* Zeroed, the air is still. */
typedef struct ffl_wind {
    float velocity[2];  /* the mean */
    float gustiness;    /* the gusts' standard deviation over the mean speed, 0 to 1; 0.25 is usual */
    float gust_seconds; /* how long a gust lasts; 0 = 2 */
    uint32_t seed;      /* chooses the gusts */
} ffl_wind;

/* The velocity at a time in seconds. Gusts are Gaussian along and across the mean, and depend only on the
   time and the seed. A wind that ffl_world_set_wind would refuse, or a time that is not finite, gives 0. */
FFL_API void ffl_wind_at(const ffl_wind *wind, double time, float out[2]);

/* Updates the velocity that a carried fire feels, after it has moved by `step` nodes in `seconds`.
   `response` is the smoothing's time constant in seconds; 0 = 0.15. A jump counts as standing still, and
   numbers that are not finite change nothing. The fire leans in the wind less this velocity. */
FFL_API void ffl_velocity_smooth(float velocity[2], const float step[2], float seconds, float response);

#endif
