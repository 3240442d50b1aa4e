// Only the stencil is written, or with FFL_HALO a round glow.
#include "output.glsl"
#ifdef FFL_HALO
#include "flat_fog.glsl"
in vec2 ffl_place;
flat in vec3 ffl_glow;
#endif
#ifdef FFL_BODY
#include "mane_rectangle.glsl"
#endif

void main()
{
    ffl_color = vec4(0.0);
#ifdef FFL_HALO
    float nearness = max(1.0 - dot(ffl_place, ffl_place), 0.0);
    finish(vec3(0.0), 0.0, ffl_glow * (nearness * nearness));
#endif
#ifdef FFL_BODY
    keep_to_own_rectangle();
#endif
}
