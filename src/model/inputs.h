/* Keeps the pure functions' inputs and results finite. */
#ifndef FFL_MODEL_INPUTS_H
#define FFL_MODEL_INPUTS_H

#include "core/maths.h"

#include <float.h>

/* The pure functions have no way to refuse, so they read what is negative or not finite as 0. */
static inline double ffl__non_negative(float value)
{
    return ffl__all_within(&value, 1, FLT_MAX) && value > 0 ? (double)value : 0;
}

static inline float ffl__finite_float(double value)
{
    return (float)fmin(value, (double)FLT_MAX);
}

#endif
