#version 450 core
#include "art.glsl"

void main()
{
    color = texture(art, vec3(uv, FRAME));
    if (color.a < 0.5)
        discard;
}
