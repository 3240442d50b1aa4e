#version 450 core
#include "scene.glsl"
#include "display.glsl"

layout(binding = 0) uniform sampler2DArray tile;
layout(location = 10) uniform vec2 frame_and_cutoff;

in vec2 uv;
in vec3 light;
in vec3 from_eye;
out vec4 color;

void main()
{
    color = texture(tile, vec3(uv, frame_and_cutoff.x));
    if (color.a < frame_and_cutoff.y)
        discard;
    float range = length(from_eye);
    float fog = FOG_END > 0.0 ? clamp((range - FOG_START) / (FOG_END - FOG_START), 0.0, 1.0) : 0.0;
    color.rgb = mix(WATER_COLOR, mix(color.rgb * light, FOG_COLOR, fog), exp(-ABSORPTION * range));
    if (EIGHT_BIT)
        color.rgb = for_display(color.rgb);
}
