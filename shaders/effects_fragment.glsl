// What the effects' fragment shaders share.
#include "effects.glsl"
#include "fog.glsl"
#include "output.glsl"

flat in vec3 ffl_filter;
flat in vec3 ffl_haze;

layout(location = 0) out vec4 ffl_color;

void finish(vec3 color, float opacity, vec3 glow)
{
#ifdef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(ffl_haze, transmittance, inscatter);
    transmittance = max(transmittance, 0.0);
#else
    vec3 transmittance = ffl_filter;
    vec3 inscatter = ffl_haze;
#endif
    ffl_color = ffl_output(color * transmittance + inscatter, opacity, glow * transmittance);
}
