#version 450 core
#include "texel.glsl"

void main()
{
    if (tile_texel().a < 0.4)
        discard;
}
