#version 450 core
// A flame and its halo in one blend. Heat, colour, edge and halo are baked: see src/art/sheet.h.
#include "flame_settings.glsl"
#include "fog.glsl"
#include "output.glsl"

layout(binding = 30) uniform sampler2D ffl_color_plane;
layout(binding = 31) uniform sampler2D ffl_edge_plane;

centroid in vec2 ffl_uv;
centroid in vec3 ffl_filter;
centroid in vec3 ffl_haze;
flat in vec3 ffl_card; // mip level, the halo's strength, the opacity's
#ifndef FFL_LINEAR
flat in vec4 ffl_hue;
#endif

layout(location = 0) out vec4 ffl_color;

// The art's brightness in another hue; where it was near white, it stays so.
vec3 recolour(vec3 color, vec3 hue)
{
    float peak = max(max(color.r, color.g), max(color.b, 1e-4));
    float whiteness = (color.r + color.g + color.b - peak) / (2.0 * peak);
    return peak * mix(hue, vec3(1.0), whiteness * whiteness);
}

void main()
{
#ifdef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(ffl_haze, transmittance, inscatter);
    transmittance = max(transmittance, 0.0) * ffl_filter;
#else
    vec3 transmittance = ffl_filter;
    vec3 inscatter = ffl_haze;
#endif
    vec4 baked = textureLod(ffl_color_plane, ffl_uv, ffl_card.x);
    baked.rgb *= baked.rgb;
    vec4 edge = textureLod(ffl_edge_plane, ffl_uv, ffl_card.x);
    edge.rgb *= edge.rgb;
#ifndef FFL_LINEAR
    if (ffl_hue.a > 0.0) {
        baked.rgb = recolour(baked.rgb, ffl_hue.rgb);
        edge.rgb = recolour(edge.rgb, ffl_hue.rgb);
    }
#endif

#ifdef FFL_CUTOUT
    if (baked.a < 0.5)
        discard;
    vec3 seen = EXPOSURE * (baked.rgb * transmittance + inscatter);
    ffl_color = vec4(ENCODE_SRGB ? encode_srgb(seen) : seen, 1.0);
#else
    float opacity = min(ffl_card.z * edge.a * baked.a, 1.0);
    vec3 flame = FLAME_GAIN * baked.rgb * transmittance + inscatter;
    vec3 halo = ffl_card.y * edge.rgb * transmittance;
#ifdef FFL_LINEAR
    ffl_color = vec4(EXPOSURE * (flame * opacity + halo), opacity);
#else
    ffl_color = ffl_output(flame, opacity, halo);
#endif
#endif
}
