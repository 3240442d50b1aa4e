/* The wrapped clock that animation runs on. */
#ifndef FFL_CORE_CLOCK_H
#define FFL_CORE_CLOCK_H

#include <math.h>

#define FFL__CLOCK_PERIOD 60.0 /* seconds; Luanti's animation clock wraps here too */

/* Time within a period, also for times before zero. */
static inline double ffl__wrap(double time, double period)
{
    const double wrapped = fmod(time, period);
    return wrapped < 0 ? wrapped + period : wrapped;
}

/* How far through its cycle a wave is, 0 to 1. A whole rate keeps it smooth across the wrap. */
static inline float ffl__cycle(double time, int cycles_a_minute)
{
    return (float)ffl__wrap(ffl__wrap(time, FFL__CLOCK_PERIOD) * cycles_a_minute / FFL__CLOCK_PERIOD, 1.0);
}

#endif
