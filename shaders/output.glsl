// How every pass hands a fragment to the host's target, to be blended ONE, ONE_MINUS_SRC_ALPHA.
#include "fragment.glsl"
#include "surfaces.glsl"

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

// `color` covers `opacity` of what is behind, and `glow` is added. Both are linear, and not yet fogged: the
// host's fog is already a colour of its picture, so only the flame is rolled off.
vec4 to_target(vec3 color, float opacity, vec3 glow, vec3 transmittance, vec3 inscatter)
{
    color *= EXPOSURE;
    if (FOR_DISPLAY)
        color = roll_off(color);
    color = color * transmittance + EXPOSURE * inscatter;
    glow *= EXPOSURE * transmittance;
    if (ENCODE_SRGB) {
        color = encode_srgb(color);
        glow *= 1.5; // the sRGB curve's slope over the dark tones where a glow shows
    }
    // The target shows those surfaces already. What we cover of them, we put back.
    vec4 before = surfaces_before();
    return vec4(before.rgb * opacity + before.a * (color * opacity + glow), opacity);
}
