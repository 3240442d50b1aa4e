#version 450 core
#include "../../stage/shaders/display.glsl"

layout(binding = 2) uniform sampler2D linear;
out vec4 color;

void main()
{
    color = vec4(for_display(texelFetch(linear, ivec2(gl_FragCoord.xy), 0).rgb), 1.0);
}
