// Covers the viewport; the scissor keeps it to a region.
#include "vertex.glsl"

void main()
{
    gl_Position = vec4(2.0 * quad_corner() - 1.0, 0.5, 1.0);
}
