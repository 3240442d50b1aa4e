#version 330 core
// An instance is one stroke of a letter.

layout(location = 0) in vec2 top_left;
layout(location = 1) in vec2 bottom_right;
uniform vec2 screens_per_unit;
uniform float brightness; // 0 is the shadow, which lies a unit down and right

void main()
{
    vec2 corner = mix(top_left, bottom_right, vec2(gl_VertexID % 2, gl_VertexID / 2));
    vec2 at = (corner + 1.0 - brightness) * screens_per_unit;
    gl_Position = vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0);
}
