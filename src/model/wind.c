/* Gusts, and the tilt that wind gives a flame. */
#include "model/wind.h"

#include "core/hash.h"

#include <float.h>

#define FFL__GRAVITY 9.81f         /* m/s^2 */
#define FFL__AIR_VISCOSITY 1.5e-5f /* m^2/s */
#define FFL__SINE_OF_MAX_TILT 0.9396926f

/* tan / cos of the tilt is 0.666 Fr^0.333 Re^0.117, with Pritchard and Binding's constants. */
static float ffl__tilt_sine(float speed, float diameter)
{
    if (speed < 1e-6f || diameter < 1e-6f)
        return 0;
    speed = ffl__min(speed, 1e6f);
    diameter = ffl__min(diameter, 1e6f);
    const float k = 0.666f * powf(speed * speed / (FFL__GRAVITY * diameter), 0.333f) *
                    powf(speed * diameter / FFL__AIR_VISCOSITY, 0.117f);
    /* The root of k s^2 + s - k, in the form that keeps its digits in a faint breeze. */
    return ffl__min(2 * k / (sqrtf(1 + 4 * k * k) + 1), FFL__SINE_OF_MAX_TILT);
}

float ffl_flame_tilt(float air_speed, float diameter)
{
    const float given[2] = {air_speed, diameter};
    if (!ffl__all_within(given, 2, FLT_MAX))
        return 0;
    return ffl__min(asinf(ffl__tilt_sine(air_speed, diameter)), FFL_MAX_TILT);
}

ffl__vec3 ffl__flame_axis(float air_x, float air_z, float diameter)
{
    const float speed = sqrtf(air_x * air_x + air_z * air_z);
    const float sine = ffl__tilt_sine(speed, diameter);
    if (sine == 0)
        return ffl__vec(0, 1, 0);
    return ffl__vec(air_x / speed * sine, sqrtf(1 - sine * sine), air_z / speed * sine);
}

bool ffl__wind_is_valid(const ffl_wind *wind)
{
    return ffl__all_within(wind->velocity, 2, FFL_MAX_WIND) && ffl__all_within(&wind->gustiness, 1, 1) &&
           ffl__all_within(&wind->gust_seconds, 1, 1e6f) && wind->gustiness >= 0 && wind->gust_seconds >= 0;
}

/* Two independent normal variates, by Box and Muller. */
static void ffl__gust_knot(uint32_t seed, int64_t knot, float out[2])
{
    const uint32_t hash =
        ffl__hash_add(ffl__hash_add(seed, (uint32_t)knot), (uint32_t)((uint64_t)knot >> 32));
    const float radius = sqrtf(-2 * logf(((float)(hash >> 16) + 0.5f) / 65536));
    const float angle = FFL__TAU * (float)(hash & 65535U) / 65536;
    out[0] = radius * cosf(angle);
    out[1] = radius * sinf(angle);
}

void ffl_wind_at(const ffl_wind *wind, double time, float out[2])
{
    if (!out)
        return;
    out[0] = out[1] = 0;
    if (!wind || !ffl__wind_is_valid(wind) || !ffl__within(time, FFL__MAX_TIME))
        return;
    /* White noise under a bell one knot wide: its correlation falls to 1/e in two knots. */
    const float lasting = wind->gust_seconds > 0 ? ffl__max(wind->gust_seconds, 1e-3f) : 2;
    const double at = 2 * time / (double)lasting;
    const int64_t before = (int64_t)floor(at);
    float gust[2] = {0, 0};
    for (int64_t knot = before - 4; wind->gustiness > 0 && knot <= before + 5; knot++) {
        const float away = (float)(at - (double)knot);
        const float weight = 0.7511255f * expf(-0.5f * away * away); /* pi^-1/4, for a variance of 1 */
        float noise[2];
        ffl__gust_knot(wind->seed, knot, noise);
        gust[0] += wind->gustiness * weight * noise[0];
        gust[1] += wind->gustiness * weight * noise[1];
    }
    out[0] = wind->velocity[0] * (1 + gust[0]) - wind->velocity[1] * gust[1];
    out[1] = wind->velocity[1] * (1 + gust[0]) + wind->velocity[0] * gust[1];
}

void ffl_velocity_smooth(float velocity[2], const float step[2], float seconds, float response)
{
    const float times[2] = {seconds, response};
    if (!velocity || !step || !ffl__all_within(step, 2, FLT_MAX) || !ffl__all_within(times, 2, FLT_MAX) ||
        seconds < 1e-9f)
        return;
    const double reach = (double)FFL_TELEPORT_SPEED * (double)seconds;
    const bool jumped = (double)step[0] * (double)step[0] + (double)step[1] * (double)step[1] > reach * reach;
    const float lag = response > 0 ? response : 0.15f, lags = seconds / 20 > lag ? 20 : seconds / lag;
    /* Over a frame's time, the series is as exact as a float. */
    const float share = lags < 0.125f
                            ? lags * (1 - lags / 2 * (1 - lags / 3 * (1 - lags / 4 * (1 - lags / 5))))
                            : -expm1f(-lags);
    for (int axis = 0; axis < 2; axis++)
        velocity[axis] = ffl__mix(velocity[axis], jumped ? 0 : step[axis] / seconds, share);
}
