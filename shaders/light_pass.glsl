// What the two steps of the light pass share. src/view/light_pass.c fills the settings.
#define SCENE_COLOR ffl_image0
#define SCENE_DEPTH ffl_image1
#define EYE_FROM_WINDOW mat4(ffl_settings[0], ffl_settings[1], ffl_settings[2], ffl_settings[3])
#define VIEWPORT ffl_settings[4]
#define FAR_DEPTH ffl_settings[5].x
#define DEPTH_STEP ffl_settings[5].y // towards the eye, by as much as a stored depth can be wrong
#define NODES_A_PIXEL ffl_settings[5].z // at a clip w of 1
#define ONLY_TINTS (ffl_settings[5].w > 0.0)
#define AMBIENT ffl_settings[6].x // its strongest channel; 0 = not given
#define SURROUND_SIDE ffl_settings[6].y
#define SURROUND_CORNER ffl_settings[6].zw // in the light's atlas

const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
const float BLACK = 0.0001; // half of an 8-bit target's first step

// A parabola stands in for the sRGB curve. The pass only draws a difference, so the two need not match.
vec3 scene_color(vec3 stored)
{
    stored = clamp(stored, 0.0, 1e4);
    return (ENCODE_SRGB ? stored * (0.94 * stored + 0.06) : stored) / EXPOSURE;
}

vec3 as_stored(vec3 color)
{
    return ENCODE_SRGB ? (sqrt(0.0036 + 3.76 * EXPOSURE * color) - 0.06) / 1.88 : EXPOSURE * color;
}

bool is_sky(float depth)
{
    return (depth - FAR_DEPTH) * sign(DEPTH_STEP) < 0.5 * abs(DEPTH_STEP);
}
