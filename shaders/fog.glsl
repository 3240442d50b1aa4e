// A colour c at from_eye is seen as c * transmittance + inscatter. The built-in fog is smooth enough
// to run at the vertices; the host's own may hold anything, so it runs at each pixel.
#ifdef FFL_CUSTOM_FOG
void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter);
#else
uniform vec4 ffl_fog_settings[3];

void ffl_fog(vec3 from_eye, out vec3 transmittance, out vec3 inscatter)
{
    vec3 fog_color = ffl_fog_settings[0].rgb;
    float density = ffl_fog_settings[0].w;
    vec3 absorption = ffl_fog_settings[1].rgb;
    float start = ffl_fog_settings[1].w;
    vec3 water_color = ffl_fog_settings[2].rgb;
    float thickening = ffl_fog_settings[2].w;

    float range = length(from_eye);
    float through_fog = exp(-density * range) * (1.0 - clamp((range - start) * thickening, 0.0, 1.0));
    vec3 through_water = exp(-absorption * range);
    transmittance = through_fog * through_water;
    inscatter = mix(fog_color, water_color * (1.0 - through_water), through_fog);
}
#endif
