/* Sets and eases the wind, and averages it over the last seconds. */
#include "living/air.h"

#include "living/record.h"
#include "model/wind.h"

static float ffl__eased(float value, float target, float seconds, float lag)
{
    value = ffl__mix(target, value, expf(-ffl__min(seconds / lag, 30)));
    return fabsf(value - target) < 1e-3f ? target : value;
}

void ffl__air_advance(ffl_world *world, float seconds)
{
    ffl__living *living = ffl__living_of(world);
    ffl_wind present = living->wind;
    for (int axis = 0; axis < 2; axis++) {
        const float mean = living->wind.velocity[axis];
        living->eased_wind[axis] = ffl__eased(living->eased_wind[axis], mean, seconds, 0.3f);
        living->slow_wind[axis] = ffl__eased(living->slow_wind[axis], mean, seconds, FFL__SLOW_SECONDS);
        present.velocity[axis] = living->eased_wind[axis];
    }
    ffl_wind_at(&present, living->time, world->wind);
}

void ffl__air_drift(const ffl_world *world, float out[FFL__DRIFT_STEPS][2])
{
    const ffl__living *living = ffl__living_of(world);
    memset(out, 0, FFL__DRIFT_STEPS * sizeof out[0]);
    float sum[2] = {0, 0};
    for (int step = 0; living && step < FFL__DRIFT_STEPS; step++) {
        const float age = ((float)step + 0.5f) * FFL__DRIFT_STEP_SECONDS;
        ffl_wind then = living->wind;
        for (int axis = 0; axis < 2; axis++)
            then.velocity[axis] =
                ffl__mix(living->eased_wind[axis], living->slow_wind[axis], ffl__min(age, 1));
        float velocity[2];
        ffl_wind_at(&then, living->time - (double)age, velocity);
        for (int axis = 0; axis < 2; axis++) {
            sum[axis] += velocity[axis];
            out[step][axis] = sum[axis] / (float)(step + 1);
        }
    }
}

ffl_result ffl_world_set_wind(ffl_world *world, const ffl_wind *wind)
{
    FFL__REQUIRE(world, true);
    if (wind && !ffl__wind_is_valid(wind))
        return FFL__FAIL(
            &world->hooks, FFL_ERROR_INVALID_ARGUMENT,
            "the wind needs a velocity within %g, a gustiness of 0 to 1, and gust_seconds of 0 to 1e6",
            (double)FFL_MAX_WIND);
    FFL__TRY(ffl__living_open(world));
    ffl__living *living = ffl__living_of(world);
    const ffl_wind still = {{0, 0}, 0, 0, 0};
    living->wind = wind ? *wind : still;
    if (!living->clock_runs)
        ffl__air_advance(world, FFL__LONG_AGO);
    return FFL_OK;
}

ffl_result ffl_world_get_wind(const ffl_world *world, float out[2])
{
    FFL__REQUIRE(world, out);
    memcpy(out, world->wind, sizeof world->wind);
    return FFL_OK;
}
