#version 450 core
// A flame and its halo in one blend. Heat, colour, edge and halo are baked: see src/art/sheet.h.
#include "flame_settings.glsl"
#include "fog.glsl"

layout(binding = 30) uniform sampler2D ffl_color_plane;
layout(binding = 31) uniform sampler2D ffl_edge_plane;

centroid in vec2 ffl_uv;
centroid in vec3 ffl_filter;
centroid in vec3 ffl_haze;
flat in float ffl_level;
flat in float ffl_halo_strength;

layout(location = 0) out vec4 ffl_color;

vec3 encode_srgb(vec3 color)
{
    return mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, 12.92 * color, lessThanEqual(color, vec3(0.0031308)));
}

// A target that stops at 1 would clip each channel alone and turn orange into yellow. This scales them
// together, and lets a little of the excess whiten the colour, so that hotter still reads as brighter.
vec3 roll_off(vec3 color)
{
    const float knee = 0.75;
    float peak = max(max(color.r, color.g), max(color.b, knee));
    float excess = peak - knee;
    float rolled = knee + (1.0 - knee) * excess / (excess + 1.0 - knee);
    return mix(color * (rolled / peak), min(color, vec3(1.0)), 0.4);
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
    vec4 baked = textureLod(ffl_color_plane, ffl_uv, ffl_level);
    baked.rgb *= baked.rgb;

#ifdef FFL_CUTOUT
    if (baked.a < 0.5)
        discard;
    vec3 seen = baked.rgb * transmittance + inscatter;
    ffl_color = vec4(ENCODE_SRGB ? encode_srgb(seen) : seen, 1.0);
#else
    vec4 edge = textureLod(ffl_edge_plane, ffl_uv, ffl_level);
    float opacity = FLAME_SHARE * edge.a * baked.a;
    vec3 flame = FLAME_GAIN * baked.rgb * transmittance + inscatter;
    vec3 halo = ffl_halo_strength * edge.rgb * edge.rgb * transmittance;
#ifdef FFL_FOR_DISPLAY
    flame = roll_off(flame);
    if (ENCODE_SRGB) {
        flame = encode_srgb(flame);
        halo *= 1.5; // the sRGB curve's slope over the dark tones where a halo shows
    }
#endif
    ffl_color = vec4(flame * opacity + halo, opacity);
#endif
}
