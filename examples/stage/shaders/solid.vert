#version 330 core
#include "scene.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_tint;
layout(location = 3) in vec3 vertex_normal;
layout(location = 4) in vec3 glow;

out vec2 uv;
out vec3 position;
flat out vec3 normal;
flat out vec4 tint;
flat out vec3 steady_light;

void main()
{
    position = vertex_position;
    uv = vertex_uv;
    tint = vertex_tint;
    // Faces are drawn from both sides.
    normal = faceforward(vertex_normal, position - EYE, vertex_normal);
    float sunlit = max(dot(normal, normalize(vec3(-0.35, 0.8, -0.5))), 0.0);
    steady_light = tint.rgb * (SUN * sunlit + AMBIENT * (0.8 + 0.2 * normal.y)) + glow;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
