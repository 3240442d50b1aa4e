#version 450 core
#include "scene.glsl"

in float opacity;
out vec4 color;

void main()
{
    color = vec4(1.3 * ambient.rgb + 0.02, opacity);
}
