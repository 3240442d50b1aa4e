// How every pass hands a fragment to the host's target, to be blended ONE, ONE_MINUS_SRC_ALPHA.
#include "surfaces.glsl"

// Filled by src/render/program.c.
uniform vec4 ffl_output_settings[1];
#define EXPOSURE ffl_output_settings[0].x
#define FOR_DISPLAY (ffl_output_settings[0].y > 0.0) // the target stops at 1
#define ENCODE_SRGB (ffl_output_settings[0].z > 0.0)
#define SURFACES_SCALE ffl_output_settings[0].w      // the record's pixels to one of ours; 0 = none is kept

// What the water and glass before this fragment add, and in alpha the share that they let through.
vec4 ffl_surfaces_before()
{
#ifdef FFL_SURFACES
    if (SURFACES_SCALE > 0.0)
        return surfaces_before(ivec2(gl_FragCoord.xy * SURFACES_SCALE), gl_FragCoord.z);
#endif
    return vec4(0.0, 0.0, 0.0, 1.0);
}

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

// `color` covers `opacity` of what is behind, and `glow` is added. Both are linear, and already fogged.
vec4 ffl_output(vec3 color, float opacity, vec3 glow)
{
    color *= EXPOSURE;
    glow *= EXPOSURE;
    if (FOR_DISPLAY) {
        color = roll_off(color);
        if (ENCODE_SRGB) {
            color = encode_srgb(color);
            glow *= 1.5; // the sRGB curve's slope over the dark tones where a glow shows
        }
    }
    // The target shows those surfaces already. What we cover of them, we put back.
    vec4 before = ffl_surfaces_before();
    return vec4(before.rgb * opacity + before.a * (color * opacity + glow), opacity);
}
