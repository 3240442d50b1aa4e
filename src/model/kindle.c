/* A flame's strength as it catches and goes out. */
#include "model/kindle_api.h"

#include "core/maths.h"

#include <float.h>

float ffl_kindle_gain(float seconds)
{
    if (!ffl__all_within(&seconds, 1, FLT_MAX) || seconds >= FFL_KINDLE_SECONDS)
        return 1;
    const float share = ffl__smoothstep(0, FFL_KINDLE_SECONDS, seconds);
    return share + 0.35f * sinf(FFL__TAU / 2 * share);
}

float ffl_snuff_gain(float seconds)
{
    if (!ffl__all_within(&seconds, 1, FLT_MAX) || seconds >= FFL_SNUFF_SECONDS)
        return 0;
    return 1 - ffl__smoothstep(0, FFL_SNUFF_SECONDS, seconds);
}
