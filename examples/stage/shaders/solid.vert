#version 330 core
#include "scene.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_tint;
layout(location = 3) in vec3 vertex_normal;
layout(location = 4) in vec4 glow_and_shade;

out vec2 uv;
out vec3 position;
flat out vec3 normal;
flat out vec4 tint;
out vec3 steady_light;
out float daylight;

void main()
{
    position = vertex_position;
    uv = vertex_uv;
    tint = vertex_tint;
    // Faces are drawn from both sides.
    normal = faceforward(vertex_normal, position - EYE, vertex_normal);
    float sunlit = max(dot(normal, normalize(vec3(-0.35, 0.8, -0.5))), 0.0);
    float sky = 1.0 - glow_and_shade.w;
    steady_light = tint.rgb * sky * (SUN * sunlit * sky + AMBIENT * (0.8 + 0.2 * normal.y));
    steady_light += 0.012 * glow_and_shade.w + glow_and_shade.rgb; // no cave is quite black
    daylight = sky * (SUN.g + AMBIENT.g);
    gl_Position = clip_from_world * vec4(position, 1.0);
}
