// Carries the shimmer's differences from our own target to the host's. With both shares 0 it writes zero.
#include "fragment.glsl"

// Filled by src/view/shimmer.c.
#define BRIGHTENING ffl_settings[0].x
#define DARKENING ffl_settings[0].y
#define DIFFERENCES ffl_image0

void main()
{
    vec3 difference = texelFetch(DIFFERENCES, ivec2(gl_FragCoord.xy), 0).rgb;
    ffl_color = vec4(BRIGHTENING * max(difference, 0.0) + DARKENING * min(difference, 0.0), 0.0);
}
