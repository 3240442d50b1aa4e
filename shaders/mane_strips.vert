// A mane's strips, or its body. With FFL_HALO, the glow round the strips.
#include "mane_instances.glsl"
#ifdef FFL_HALO
#include "flat_fog.glsl"
flat out vec3 ffl_glow;
#else
SAMPLED out vec3 ffl_on_grid;
#endif
#ifdef FFL_BODY
#include "mane_rectangle.glsl"
#endif

SAMPLED out vec2 ffl_uv;
flat out vec4 ffl_motion; // scroll, drift, erosion, threshold

void main()
{
    read_mane();
    Corner corner = corner_at(VERTEX);
    float height = PART == BODY ? 0.0 : clamp(1.0 - corner.uv.y, 0.0, 1.0);
    vec3 from_eye = posed(corner) + mane.sway * (height * height);
    ffl_uv = corner.uv;
    ffl_motion = vec4(mane.scroll, mane.drift, max(1.0 - mane.strength, 0.0), BAND.x);
    gl_Position = project(from_eye);
#ifdef FFL_HALO
    ffl_glow = halo_color();
    pass_fog(mane.centre);
#else
    ffl_on_grid = on_grid(gl_Position);
#endif
#ifdef FFL_BODY
    keep_to_own_rectangle();
#endif
}
