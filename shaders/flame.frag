// A flame and its halo in one blend. Heat, colour, edge and halo are baked: see src/art/sheet.h.
#include "output.glsl"
#include "flame_settings.glsl"
#include "fog.glsl"

#define COLOR_PLANE ffl_image0
#define EDGE_PLANE ffl_image1
#define PICTURES ffl_image2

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
    transmittance = max(transmittance, 0.0);
#elif defined(FFL_LINEAR)
    vec3 transmittance = vec3(1.0), inscatter = ffl_haze;
#else
    vec3 transmittance = ffl_transmittance, inscatter = ffl_haze;
#endif
    vec3 flame, halo;
    float opacity;
    if (ffl_card.w == 0.0) {
        // A picture has its halo mixed in: take it to be the light of its thin parts.
        vec4 pictured = textureLod(PICTURES, ffl_uv, ffl_card.x);
        opacity = ffl_card.z * pictured.a;
        flame = pictured.rgb / (pictured.a + 0.1);
        halo = ffl_card.y * flame;
    } else {
        // A card that is seen edge on can be interpolated to anywhere in the atlas.
        vec2 uv = clamp(ffl_uv, ffl_cell.xy, ffl_cell.zw);
        // Up close, colour is the art's whole texels, with a pixel's blend where two meet.
        vec2 border = round(uv);
        vec2 crisp = border + clamp((uv - border) * ffl_card.w, -0.5, 0.5);
        vec4 baked = textureLod(COLOR_PLANE, crisp * ATLAS_TEXEL, ffl_card.x);
        vec4 edge = textureLod(EDGE_PLANE, uv * ATLAS_TEXEL, ffl_card.x);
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
    flame *= ffl_filter;
    halo *= ffl_filter;
#ifdef FFL_CUTOUT
    if (opacity < 0.5)
        discard;
    flame = EXPOSURE * (flame * transmittance + inscatter);
    ffl_color = vec4(ENCODE_SRGB ? encode_srgb(flame) : flame, 1.0);
#elif defined(FFL_LINEAR)
    ffl_color = vec4(EXPOSURE * ((flame * transmittance + inscatter) * opacity + halo * transmittance), opacity);
#else
    ffl_color = to_target(flame, opacity, halo, transmittance, inscatter);
#endif
}
