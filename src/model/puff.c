/* The rate and wave of a flame's puffing. */
#include "model/puff.h"

#include "core/clock.h"
#include "model/flicker.h"
#include "model/inputs.h"

float ffl_puff_rate(float diameter)
{
    return (float)(1.5 / sqrt(fmax(ffl__non_negative(diameter), 0.01)));
}

int ffl__puff_wave_rate(float diameter, int wave)
{
    return ffl__max_int((int)(60 * ffl_puff_rate(diameter) * (wave ? 1.7f : 1) + 0.5f), 1 + wave);
}

float ffl_puff_mean(float depth)
{
    return 1 -
           (ffl__all_within(&depth, 1, FLT_MAX) ? ffl__clamp(depth, 0, FFL_MAX_PUFF_DEPTH) : FFL_PUFF_DEPTH);
}

float ffl_puff(double time, uint32_t phase, float diameter, float depth)
{
    const float mean = ffl_puff_mean(depth);
    if (!ffl__within(time, DBL_MAX))
        return mean;
    const uint32_t bits = ffl__phase_bits(phase);
    float sum = 0;
    for (int wave = 0; wave < 2; wave++) {
        const int rate = ffl__puff_wave_rate(diameter, wave);
        sum += sinf(FFL__TAU * (ffl__cycle(time, rate) + (float)(bits >> (10 * wave) & 1023U) / 1024));
    }
    return mean + (1 - mean) * sum / 2;
}
