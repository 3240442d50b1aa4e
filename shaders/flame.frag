#version 450 core
// A flame and its halo in one blend. Heat, colour, edge and halo are baked: see src/art/sheet.h.
#include "flame_settings.glsl"
#include "fog.glsl"
#include "output.glsl"

layout(binding = 29) uniform sampler2D ffl_pictures;
layout(binding = 30) uniform sampler2D ffl_color_plane;
layout(binding = 31) uniform sampler2D ffl_edge_plane;

centroid in vec2 ffl_uv;
centroid in vec3 ffl_filter;
centroid in vec3 ffl_haze;
flat in vec4 ffl_card; // mip level, the halo's strength, the opacity's, pixels a texel (0 = an impostor)
#ifndef FFL_LINEAR
flat in vec4 ffl_hue;
#endif

layout(location = 0) out vec4 ffl_color;

// The art's brightness in another hue; where it was near white, it stays so.
vec3 recolour(vec3 color, vec3 hue)
{
    float peak = max(max(color.r, color.g), color.b);
    float whiteness = (color.r + color.g + color.b - peak) / max(2.0 * peak, 1e-6);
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
    vec3 flame, halo;
    float opacity;
    if (ffl_card.w == 0.0) {
        // A picture has its halo mixed in: take it to be the light of its thin parts.
        vec4 pictured = textureLod(ffl_pictures, ffl_uv, ffl_card.x);
        opacity = pictured.a;
        flame = pictured.rgb / (opacity + 0.1);
        halo = 0.1 * flame;
    } else {
        // Up close, colour is the art's whole texels, with a pixel's blend where two meet.
        vec2 border = round(ffl_uv);
        vec2 crisp = border + clamp((ffl_uv - border) * ffl_card.w, -0.5, 0.5);
        vec4 baked = textureLod(ffl_color_plane, crisp * ATLAS_TEXEL, ffl_card.x);
        vec4 edge = textureLod(ffl_edge_plane, ffl_uv * ATLAS_TEXEL, ffl_card.x);
#ifdef FFL_CUTOUT
        flame = baked.rgb * baked.rgb;
        opacity = baked.a;
#else
        flame = FLAME_GAIN * baked.rgb * baked.rgb;
        opacity = ffl_card.z * edge.a * baked.a;
#endif
        halo = ffl_card.y * edge.rgb * edge.rgb;
    }
#ifndef FFL_LINEAR
    if (ffl_hue.a > 0.0) {
        flame = recolour(flame, ffl_hue.rgb);
        halo = recolour(halo, ffl_hue.rgb);
    }
#endif
    flame = flame * transmittance + inscatter;
#ifdef FFL_CUTOUT
    if (opacity < 0.5)
        discard;
    ffl_color = vec4(ENCODE_SRGB ? encode_srgb(EXPOSURE * flame) : EXPOSURE * flame, 1.0);
#elif defined(FFL_LINEAR)
    ffl_color = vec4(EXPOSURE * (flame * opacity + halo * transmittance), opacity);
#else
    ffl_color = ffl_output(flame, opacity, halo * transmittance);
#endif
}
