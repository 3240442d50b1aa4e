#version 450 core
// A flame and its halo in one blend. Heat, colour and the halo's shape are baked: see src/art/sheet.h.
#include "flame_settings.glsl"
#include "fog.glsl"

layout(binding = 30) uniform sampler2D ffl_color_plane;
layout(binding = 31) uniform sampler2D ffl_shape_plane;

in vec2 ffl_texel;
in vec3 ffl_filter;
in vec3 ffl_haze;
flat in vec4 ffl_area;
flat in vec4 ffl_core_and_last_level;
flat in vec4 ffl_cycles_and_fade;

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
    return mix(color * (rolled / peak), min(color, vec3(1.0)), 0.35);
}

// Reads whole texels, blended only over the one pixel that holds a seam.
vec4 read_whole_texels(vec2 texel, vec2 texels_per_pixel, float level)
{
#if defined(FFL_PLAIN) || defined(FFL_CUTOUT)
    texel = level < 0.0 ? floor(texel) + 0.5 : texel;
#else
    vec2 seam = round(texel);
    texel = seam + clamp((texel - seam) / clamp(texels_per_pixel, 1e-3, 1.0), -0.5, 0.5);
#endif
    return textureLod(ffl_color_plane, texel * ATLAS_TEXEL, level);
}

void fog_here(out vec3 tinted_transmittance, out vec3 inscatter)
{
#ifdef FFL_CUSTOM_FOG
    ffl_fog(ffl_haze, tinted_transmittance, inscatter);
    tinted_transmittance *= ffl_filter;
#else
    tinted_transmittance = ffl_filter;
    inscatter = ffl_haze;
#endif
    // Multisampling reads the inputs outside the card, where they can be negative.
    tinted_transmittance = max(tinted_transmittance, 0.0);
    inscatter = max(inscatter, 0.0);
}

void main()
{
    vec2 step_x = dFdx(ffl_texel);
    vec2 step_y = dFdy(ffl_texel);
    float footprint_squared = max(max(dot(step_x, step_x), dot(step_y, step_y)), 1e-8);
    float level = min(0.5 * log2(footprint_squared), ffl_core_and_last_level.w);
    vec2 texel = clamp(ffl_texel, ffl_area.xy, ffl_area.zw);
    // Before any discard, so that the host's fog may use derivatives.
    vec3 transmittance, inscatter;
    fog_here(transmittance, inscatter);

#ifdef FFL_CUTOUT
    vec4 art = read_whole_texels(texel, abs(step_x) + abs(step_y), level);
    if (art.a < 0.5)
        discard;
    vec3 seen = art.rgb * transmittance + inscatter;
    ffl_color = vec4(ENCODE_SRGB ? encode_srgb(seen) : seen, 1.0);
#else
    vec4 shape = textureLod(ffl_shape_plane, texel * ATLAS_TEXEL, level);
    if (shape.g + shape.b < 0.03)
        discard;
    // Once a texel is about a pixel, the mip's own coverage takes over from the edge drawn within it.
    float distant = smoothstep(0.75 * 0.75, 1.5 * 1.5, footprint_squared);
    float coverage = mix(smoothstep(EDGE_FROM, EDGE_TO, shape.r), shape.g, distant);
    vec2 inside = min(texel - ffl_area.xy, ffl_area.zw - texel);
    float fade = min(min(inside.x, inside.y) * ffl_cycles_and_fade.w, 1.0);
    float halo = HALO_STRENGTH * shape.b * shape.b * (1.0 - coverage) * fade;

#ifdef FFL_PLAIN
    float flicker = ffl_cycles_and_fade.x;
#else
    float flicker = flicker_at(ffl_cycles_and_fade.xyz, shape.a);
#endif
    vec3 core = ffl_core_and_last_level.rgb;
    vec4 baked = read_whole_texels(texel, abs(step_x) + abs(step_y), level);
    float opacity = FLAME_SHARE * coverage * baked.a;
    // A wave's crest is hotter as well as brighter: the colour moves towards the core's.
    vec3 flame = baked.rgb * FLAME_GAIN;
    flame = max(flame + flicker * (flame + 0.3 * core), 0.0) * transmittance;
    vec3 glow = core * transmittance;
    halo *= 1.0 + flicker;

#ifdef FFL_FOR_DISPLAY
    flame = roll_off(flame + inscatter);
    if (ENCODE_SRGB) {
        flame = encode_srgb(flame);
        halo *= 1.5; // the sRGB curve's slope over the dark tones where a halo shows
    }
#else
    flame += inscatter;
#endif
    ffl_color = vec4(flame * opacity + glow * halo, opacity);
#endif
}
