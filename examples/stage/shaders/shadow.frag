#version 330 core

uniform sampler2DArray tile;
uniform vec2 frame_and_cutoff;

in vec2 uv;

void main()
{
    if (textureLod(tile, vec3(uv, frame_and_cutoff.x), 0.0).a < frame_and_cutoff.y)
        discard;
}
