#version 450 core
// Covers the viewport; the scissor keeps it to the shimmer's region.

void main()
{
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.5, 1.0);
}
