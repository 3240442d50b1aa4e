#version 450 core
#include "scene.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec3 tint;
layout(location = 3) in vec3 normal;
layout(location = 4) in vec3 glow;
layout(location = 5) in vec3 lamp_light;

out vec2 uv;
out vec3 light;
out vec3 from_eye;

void main()
{
    gl_Position = clip_from_world * vec4(position, 1.0);
    uv = vertex_uv;
    float sunlit = max(dot(normal, normalize(vec3(-0.35, 0.8, -0.5))), 0.0);
    light = tint * (SUN * sunlit + AMBIENT * (0.8 + 0.2 * normal.y) + LAMPS * lamp_light) + glow;
    from_eye = position - EYE;
}
