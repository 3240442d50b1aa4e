/* Lumens, lux and their ratios, for lighting a scene by fire. */
#include "model/photometry_api.h"

#include "core/color.h"
#include "model/inputs.h"

#define FFL__STERADIANS (2 * (double)FFL__TAU) /* of the whole sphere */

void ffl_retint(const float middle[3], float rim[3], float core[3])
{
    float color[3] = {0, 0, 0};
    for (int channel = 0; middle && channel < 3; channel++)
        color[channel] = (float)ffl__non_negative(middle[channel]);
    const float peak = ffl__strongest_channel(color);
    /* A power of each channel keeps a pure hue, and walks an orange to red and to yellow as heat does. */
    for (int channel = 0; channel < 3; channel++) {
        const float share = peak > 0 ? color[channel] / peak : 0;
        if (rim)
            rim[channel] = 0.6f * peak * share * share;
        if (core)
            core[channel] = peak * ffl__mix(sqrtf(share), 1, 0.25f);
    }
}

float ffl_lumens_for_pool(float lux, float radius, float height)
{
    const double across = fmax(ffl__non_negative(radius), 1);
    const double up = ffl__non_negative(height);
    return ffl__finite_float(FFL__STERADIANS * ffl__non_negative(lux) * (across * across + up * up));
}

float ffl_ground_lux(float lumens, float height, float radius)
{
    const double up = ffl__non_negative(height);
    const double distance = hypot(up, ffl__non_negative(radius));
    return up > 0 ? ffl__finite_float(ffl__non_negative(lumens) * up / (FFL__STERADIANS * pow(distance, 3)))
                  : 0;
}

/* Negative if the ground is nowhere so bright. */
static double ffl__squared_radius_at(double lumens, double height, double lux)
{
    return pow(lumens * height / (FFL__STERADIANS * lux), 2.0 / 3) - height * height;
}

ffl_ground_ramp ffl_ground_ramp_fit(float lumens, float height, float dim_lux, float bright_lux)
{
    ffl_ground_ramp ramp = {0, 0};
    const double up = ffl__non_negative(height);
    const double dim = ffl__non_negative(dim_lux);
    const double bright = ffl__non_negative(bright_lux);
    if (up <= 0 || dim <= 0 || bright <= dim ||
        ffl__squared_radius_at(ffl__non_negative(lumens), up, bright) < 0)
        return ramp;
    const double inner = sqrt(ffl__squared_radius_at((double)lumens, up, bright));
    const double outer = sqrt(ffl__squared_radius_at((double)lumens, up, dim));
    const double lux_a_node = (bright - dim) / (outer - inner);
    ramp.peak = ffl__finite_float(bright + lux_a_node * inner);
    ramp.radius = ffl__finite_float(inner + bright / lux_a_node);
    return ramp;
}

float ffl_key_to_fill(float key_lux, float fill_lux)
{
    const double fill = ffl__non_negative(fill_lux);
    return fill > 0 ? ffl__finite_float(ffl__non_negative(key_lux) / fill) : 0;
}

float ffl_fill_for(float key_lux, float ratio)
{
    return ffl_key_to_fill(key_lux, ratio);
}

float ffl_stops(float ratio)
{
    return ffl__non_negative(ratio) > 0 ? log2f(ratio) : 0;
}
