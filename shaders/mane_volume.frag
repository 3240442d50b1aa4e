#version 450 core
// Unlit scrolling noise, within one band of heat.
#include "mane.glsl"
#include "mane_texels.glsl"
#include "fog.glsl"
#include "output.glsl"

in vec2 ffl_uv;
in vec3 ffl_on_grid;
in float ffl_height;
flat in vec3 ffl_cool;
flat in vec3 ffl_hot;
flat in vec3 ffl_haze;
flat in float ffl_opacity;

layout(location = 0) out vec4 ffl_color;

void main()
{
    float noise = textureLod(ffl_pattern, at_texel_centre(ffl_uv, ffl_on_grid), 0.0).b;
    vec3 flame = mix(ffl_cool, ffl_hot, clamp(1.5 * noise + 0.1 - 0.8 * ffl_height, 0.0, 1.0));
#ifdef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(ffl_haze, transmittance, inscatter);
    flame = flame * max(transmittance, 0.0) + inscatter;
#else
    flame += ffl_haze;
#endif
    ffl_color = ffl_output(flame, ffl_opacity, vec3(0.0));
}
