// A colour c at from_eye is seen as c * transmittance + inscatter. The built-in fog is smooth enough
// to run at the vertices; the host's own may hold anything, so it runs at each pixel.
#ifndef FFL_CUSTOM_FOG
#define FOG_COLOR ffl_view_settings[4].rgb

void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)
{
    float density = ffl_view_settings[4].w;
    vec3 absorption = ffl_view_settings[5].rgb;
    float start = ffl_view_settings[5].w;
    vec3 water_color = ffl_view_settings[6].rgb;
    float thickening = ffl_view_settings[6].w;

    float range = length(from_eye);
    float before_end = clamp(1.0 - (range - start) * thickening, 0.0, 1.0);
    float through_fog = before_end * exp(-density * range);
    transmittance = before_end * exp2((absorption + density) * (-1.442695 * range)); // that is log2(e)
    inscatter = FOG_COLOR * (1.0 - through_fog) + water_color * (through_fog - transmittance);
}
#elif !defined(GL_ES)
// On ES a stage is one shader, so the host's text comes before ours.
void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);
#endif
