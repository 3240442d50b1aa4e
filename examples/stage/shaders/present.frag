#version 330 core
#include "display.glsl"

uniform sampler2D frame;
uniform bool already_encoded;

out vec4 color;

void main()
{
    vec3 drawn = texelFetch(frame, ivec2(gl_FragCoord.xy), 0).rgb;
    color = vec4(already_encoded ? drawn : for_display(drawn), 1.0);
}
