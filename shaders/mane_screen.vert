#version 450 core
// Each mane's rectangle of the screen, to clear its stencil.
#include "mane.glsl"
#include "mane_instances.glsl"

void main()
{
    gl_Position = vec4(mix(MANE.screen.xy, MANE.screen.zw, square_corner(gl_VertexID)), 0.5, 1.0);
}
