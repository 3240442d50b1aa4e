// What the two steps of the light pass share. src/view/light_pass.c fills the settings.
#define SCENE_COLOR ffl_image0
#define SCENE_DEPTH ffl_image1
#define EYE_FROM_WINDOW mat4(ffl_settings[0], ffl_settings[1], ffl_settings[2], ffl_settings[3])
#define VIEWPORT ffl_settings[4]
#define FAR_DEPTH ffl_settings[5].x
#define DEPTH_STEP ffl_settings[5].y // towards the eye, by as much as a stored depth can be wrong
#define NODES_A_PIXEL ffl_settings[5].z // at a clip w of 1
#define ONLY_TINTS (ffl_settings[5].w > 0.0)
#define AMBIENT ffl_settings[6].x // its strongest channel
#define OVER_DEPTH_STEP ffl_settings[6].y
#define SURROUND_SCALE ffl_settings[7].xy // from a pixel to its place in the surround, from 0 to 1
#define SURROUND_OFFSET ffl_settings[7].zw

const float SURROUND_SIDE = 32.0;
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
const float GREY = 0.2;     // what the surroundings are taken to reflect
const float BLACK = 0.0001; // half of an 8-bit target's first step
const float TOE = 0.032;

// Linear, and still exposed. A parabola stands in for the sRGB curve: the pass only draws a difference.
vec3 scene_color(vec3 stored)
{
    return ENCODE_SRGB ? stored * (stored + 2.0 * TOE) : stored;
}

vec3 as_stored(vec3 color)
{
    return ENCODE_SRGB ? sqrt(color + TOE * TOE) - TOE : color;
}

// A float target may hold anything. A GPU takes abs for nothing, where a clamp costs a step.
vec3 stored_at(ivec2 pixel)
{
    return min(abs(texelFetch(SCENE_COLOR, pixel, 0).rgb), 1e4);
}

bool is_sky(float depth)
{
    return (depth - FAR_DEPTH) * OVER_DEPTH_STEP < 0.5;
}
