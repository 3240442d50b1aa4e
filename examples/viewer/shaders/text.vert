#version 450 core
// Instance 0 is the shadow, and 1 the text.

layout(std430, binding = 0) readonly buffer Corners { vec4 corners[]; };
layout(location = 0) uniform vec2 screens_per_unit;

flat out float brightness;

void main()
{
    const int corner_of_vertex[6] = int[](0, 1, 2, 0, 2, 3);
    brightness = float(gl_InstanceID);
    vec2 at = (corners[gl_VertexID / 6 * 4 + corner_of_vertex[gl_VertexID % 6]].xy + 1.0 - brightness) * screens_per_unit;
    gl_Position = vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0.0, 1.0);
}
