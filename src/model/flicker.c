/* A flame's flicker, as the sum of three waves. */
#include "model/flicker.h"

#include "core/clock.h"
#include "core/hash.h"
#include "core/maths.h"

#include <string.h>

ffl__waves ffl__waves_at(double time)
{
    /* Prime rates, so that the sum does not repeat within the minute. */
    const ffl__waves waves = {{0.09f, 0.05f, 0.03f},
                              {ffl__cycle(time, 59), ffl__cycle(time, 113), ffl__cycle(time, 167)},
                              {0.5f, 0.8f, 1.1f}};
    return waves;
}

uint32_t ffl__phase_bits(uint32_t phase)
{
    return ffl__hash_add(0, phase);
}

uint32_t ffl_phase_at(const double position[3])
{
    uint32_t hash = 0;
    for (int axis = 0; position && axis < 3; axis++) {
        /* Hashing the double's bits needs no conversion that could overflow. */
        const double node = floor(position[axis] + 0.5);
        uint64_t bits = 0;
        memcpy(&bits, &node, sizeof bits);
        hash = ffl__hash_add(ffl__hash_add(hash, (uint32_t)bits), (uint32_t)(bits >> 32));
    }
    return hash ? hash : 1;
}

float ffl_flicker(double time, uint32_t phase, float height)
{
    const ffl__waves waves = ffl__waves_at(time);
    const uint32_t bits = ffl__phase_bits(phase);
    float sum = 0;
    height = ffl__clamp(height, 0, 1);
    for (int i = 0; i < 3; i++) {
        const float offset = (float)(bits >> (10 * i) & 1023U) / 1024;
        sum += waves.amplitude[i] *
               sinf(FFL__TAU * (waves.cycle[i] + offset - waves.cycles_per_flame[i] * height));
    }
    return sum * ffl__mix(FFL__FLICKER_AT_FOOT, 1, height);
}
