#include "fog.glsl"
#include "output.glsl"

flat in vec3 ffl_glow;
flat in vec3 ffl_from_eye;

layout(location = 0) out vec4 ffl_color;

void output_halo(float nearness)
{
    vec3 halo = ffl_glow * (nearness * nearness);
#ifdef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(ffl_from_eye, transmittance, inscatter);
    halo *= max(transmittance, 0.0);
#endif
    ffl_color = ffl_output(vec3(0.0), 0.0, halo);
}
