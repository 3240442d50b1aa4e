#version 450 core
// Carries the shimmer's differences from our own target to the host's. With both shares 0 it
// writes zero.

// Filled by src/render/shimmer_pass.c.
uniform vec4 ffl_settings[1];
#define BRIGHTENING ffl_settings[0].x
#define DARKENING ffl_settings[0].y

layout(binding = 30) uniform sampler2D ffl_differences;

layout(location = 0) out vec4 ffl_color;

void main()
{
    vec3 difference = texelFetch(ffl_differences, ivec2(gl_FragCoord.xy), 0).rgb;
    ffl_color = vec4(BRIGHTENING * max(difference, 0.0) + DARKENING * min(difference, 0.0), 0.0);
}
