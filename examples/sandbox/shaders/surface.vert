#version 450 core
#include "scene.glsl"
#include "surface.glsl"

layout(location = 0) uniform vec3 corner;
layout(location = 0) in vec3 from_corner;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in uvec2 tile_and_finish;

out Surface {
    vec3 position;
    vec2 uv;
    vec4 tint; // and the share of the sky that it sees
    flat uint tile, finish;
};
invariant gl_Position;

void main()
{
    position = corner + from_corner;
    uv = vertex_uv;
    tint = vec4(pow(vertex_color.rgb, vec3(2.2)), vertex_color.a);
    tile = tile_and_finish.x;
    finish = tile_and_finish.y;
    vec3 swayed = position;
    if (finish == PLANT) {
        float gust = 0.7 + 0.4 * sin(3.0 * time + 0.785 * (from_corner.x + from_corner.z));
        swayed.xz += (1.0 - uv.y) * gust * wind / (14.0 + length(wind));
    }
    gl_Position = clip_from_eye * vec4(swayed, 1.0);
}
