// A flame and its halo in one blend. Heat, colour, edge and halo are baked: see src/art/sheet.h.
#include "output.glsl"
#include "flame_settings.glsl"
#include "fog.glsl"

#define ATLAS ffl_image0
#define PICTURES ffl_image1

// The art's brightness in another hue; where it was near white, it stays so.
vec3 recolour(vec3 color, vec3 hue)
{
    float peak = max(max(color.r, color.g), color.b);
    float whiteness = (color.r + color.g + color.b - peak) / max(2.0 * peak, 1e-6);
    return peak * mix(hue, vec3(1.0), whiteness * whiteness);
}

vec2 two_halves(uint word)
{
    return vec2(word & 65535u, word >> 16);
}

void main()
{
#ifdef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(ffl_from_eye, transmittance, inscatter);
    transmittance = max(transmittance, 0.0);
#elif defined(FFL_LINEAR)
    vec3 transmittance = vec3(ffl_through_fog), inscatter = FOG_COLOR * (1.0 - ffl_through_fog);
#else
    vec3 transmittance = ffl_transmittance, inscatter = ffl_inscatter;
#endif
    vec3 flame, halo;
    float opacity;
    float level = uintBitsToFloat(ffl_card.z);
    vec2 strengths = two_halves(ffl_card.w) / 65535.0;
    if (ffl_card.y == 0u) {
        // A picture has its halo mixed in: take it to be the light of its thin parts.
        vec4 pictured = textureLod(PICTURES, ffl_uv, level);
        opacity = strengths.y * pictured.a;
        flame = pictured.rgb / (pictured.a + 0.1);
        halo = strengths.x * flame;
    } else {
        vec2 uv = ffl_uv;
#ifdef FFL_VARIED
        if (ffl_grid.y != 0.0) {
            // Its heart shows the art's foot. Away from that it shows ever higher rows, so the art's own tips ring it.
            vec2 texel = floor(uv) + 0.5, point = texel * ffl_grid.xy;
            float above = point.y - ffl_grid.z + 0.09 * (fract(0.618 * texel.x) - 0.5);
            point.y = 0.06 + max(1.15 * above, ffl_grid.w * above) + 0.55 * abs(point.x) * (0.4 + 0.6 * abs(point.x));
            uv = ffl_art.xy + ffl_art.zw * clamp(point, -1.0, 1.15);
            level = level < 0.0 ? -64.0 : level;
        }
#endif
        vec2 cell = two_halves(ffl_card.x), plane = two_halves(ffl_card.y & 0x7FFFFFFFu);
        float subdivided = float(ffl_card.y >> 31);
#ifndef FFL_LINEAR
        // Under multisampling, a card that is seen edge on can be interpolated to anywhere, and so into other art.
        float half_texel = exp2(ceil(max(level, 0.0)) - 1.0);
        uv = clamp(uv, vec2(half_texel), plane - half_texel);
#endif
        // Up close, colour is the art's whole texels, with a pixel's blend where two meet.
        vec2 border = round(uv), from_border = uv - border;
#ifdef FFL_CUTOUT
        vec2 crisp = level < 0.0 ? floor(uv) + 0.5 : uv;
        vec4 baked = textureLod(ATLAS, (cell + plane * vec2(2.0, subdivided) + crisp) * ATLAS_TEXEL, level);
        flame = baked.rgb * baked.rgb;
        opacity = baked.a;
        halo = vec3(0.0);
#else
        vec2 crisp = border + clamp(from_border * max(-level, 1.0), -0.5, 0.5);
        crisp.x += plane.x * (1.0 + subdivided);
        vec4 baked = textureLod(ATLAS, (cell + crisp) * ATLAS_TEXEL, level);
        float edge_level = level < 0.0 ? subdivided * max(2.0 + level, 0.0) : level + subdivided;
        vec4 edge = textureLod(ATLAS, (cell + uv + subdivided * uv) * ATLAS_TEXEL, edge_level);
        // The first level only tells which texels show. The flame fades over the outer half of the last of them.
        float mask = textureLod(ATLAS, (cell + uv + subdivided * border) * ATLAS_TEXEL, 0.0).a;
        edge.a = mix(smoothstep(0.45, 0.95, mask), edge.a, min(edge_level, 1.0));
        flame = FLAME_GAIN * baked.rgb * baked.rgb;
        opacity = strengths.y * edge.a * baked.a;
        halo = (strengths.x - strengths.x * edge.a) * edge.rgb * edge.rgb;
#endif
    }
#ifndef FFL_LINEAR
    if (ffl_hue != 0u) {
        vec3 hue = vec3(uvec3(ffl_hue) >> uvec3(0, 10, 20) & 1023u) / 1023.0;
        flame = recolour(flame, hue);
        halo = recolour(halo, hue);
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
