#version 450 core
// Only the stencil is written, or with FFL_HALO a round glow.
#ifdef FFL_HALO
#include "mane_halo.glsl"
in vec2 ffl_place;
#endif

void main()
{
#ifdef FFL_HALO
    output_halo(max(1.0 - dot(ffl_place, ffl_place), 0.0));
#endif
}
