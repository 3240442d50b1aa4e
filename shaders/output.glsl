// How every pass hands a fragment to the host's target, to be blended ONE, ONE_MINUS_SRC_ALPHA.
// Filled by src/render/program.c.
uniform vec4 ffl_output_settings[2];
#define EXPOSURE ffl_output_settings[0].x
#define FOR_DISPLAY (ffl_output_settings[0].y > 0.0) // the target stops at 1
#define ENCODE_SRGB (ffl_output_settings[0].z > 0.0)
#define NEARER_SIGN ffl_output_settings[0].w         // 1, or -1 where nearer is greater
#define SURFACES_SIZE ivec2(ffl_output_settings[1].xy)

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
    return vec4(color * opacity + glow, opacity);
}
