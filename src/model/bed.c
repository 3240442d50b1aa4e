/* The heat of a bed of coals, over its ground and over time. */
#include "model/bed_api.h"

#include "core/maths.h"

#include <float.h>

#define FFL__COAL_SIZE 0.06f /* nodes */

static float ffl__bed_input(float value, float low, float high)
{
    return ffl__all_within(&value, 1, FLT_MAX) ? ffl__clamp(value, low, high) : 0;
}

/* In 32 bits, so that shaders/bed.frag can lay the same coals. */
static uint32_t ffl__coal_bits(int32_t x, int32_t z, uint32_t seed)
{
    uint32_t bits = seed + (uint32_t)x * 0x9E3779B1U + (uint32_t)z * 0x85EBCA77U;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

/* Each square holds one coal, which owns the ground nearest to it. Ash lies along the borders. */
float ffl_bed_field(float x, float z, uint32_t seed)
{
    x = ffl__bed_input(x, -1e6f, 1e6f) / FFL__COAL_SIZE;
    z = ffl__bed_input(z, -1e6f, 1e6f) / FFL__COAL_SIZE;
    float nearest = 9;
    float second = 9;
    float hotness = 0;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t square_x = (int32_t)floorf(x) + i % 3 - 1;
        const int32_t square_z = (int32_t)floorf(z) + i / 3 - 1;
        const uint32_t bits = ffl__coal_bits(square_x, square_z, seed);
        const float away = hypotf((float)square_x - x + (float)(bits & 255U) / 255,
                                  (float)square_z - z + (float)(bits >> 8 & 255U) / 255);
        if (away < nearest)
            hotness = (float)(bits >> 16 & 255U) / 255;
        second = ffl__min(second, ffl__max(nearest, away));
        nearest = ffl__min(nearest, away);
    }
    return ffl__smoothstep(0, 0.5f, second - nearest) * ffl__mix(0.25f, 1, hotness);
}

float ffl_bed_kelvin(float field, float heat)
{
    const float along = 2 * ffl__bed_input(field, 0, 1);
    const float hot = along < 1 ? ffl__mix(950, 1020, along) : ffl__mix(1020, 1300, along - 1);
    return hot - 450 * (1 - ffl__bed_input(heat, 0, 1));
}

float ffl_bed_heat(float heat, bool burning, float seconds, float cooling)
{
    cooling = ffl__bed_input(cooling, 0, FLT_MAX);
    const float lag = burning ? 4 : cooling > 0 ? cooling : 60;
    seconds = ffl__bed_input(seconds, 0, FLT_MAX);
    const float left = seconds / 20 > lag ? 0 : expf(-seconds / lag);
    return ffl__mix(burning ? 1.0f : 0, ffl__bed_input(heat, 0, 1), left);
}
