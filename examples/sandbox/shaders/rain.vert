#version 450 core
// A thin triangle a drop, in a box that wraps about the eye.
#include "scene.glsl"

out float opacity;

void main()
{
    const float BOX = 32.0;
    int drop = gl_VertexID / 3, corner = gl_VertexID % 3;
    vec3 fall = vec3(0.6 * wind.x, -13.0, 0.6 * wind.y);
    vec3 start = BOX * vec3(luck(ivec3(drop, 0, 0)), luck(ivec3(drop, 1, 0)), luck(ivec3(drop, 2, 0)));
    vec3 at = mod(start + fall * time - eye.xyz, BOX) - 0.5 * BOX;
    opacity = 0.5 * node_at(ivec3(floor(in_grid(at)))).a * smoothstep(0.5, 2.0, length(at));
    vec3 aside = normalize(cross(fall, at)) * (0.006 + 0.001 * length(at));
    gl_Position = clip_from_eye * vec4(at + (corner == 0 ? -0.06 * fall : corner == 1 ? aside : -aside), 1.0);
}
