#version 450 core
#include "settings.glsl"

struct Quad {
    vec3 foot;
    float phase;
    vec3 across;
    float distance;
    vec3 up;
};
layout(std430, binding = 0) readonly buffer Quads { Quad quads[]; };
layout(location = 0) uniform mat4 clip_from_world;

out vec2 uv;
out vec3 from_eye;
flat out float phase;
flat out float eye_distance;

void main()
{
    Quad quad = quads[REVERSED_COUNT > 0 ? REVERSED_COUNT - 1 - gl_InstanceID : gl_InstanceID];
    uv = vec2(gl_VertexID % 2, gl_VertexID < 2 ? -RAISE : 1.0);
    phase = quad.phase;
    eye_distance = quad.distance;
    vec3 position = quad.foot + (uv.x - 0.5) * quad.across + (1.0 - uv.y) * quad.up;
    from_eye = position - EYE;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
