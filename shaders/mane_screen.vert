// Each mane's rectangle of the screen, to clear its stencil. With FFL_HALO it is a round glow, for a mane
// that is too small for its tongues' halos to show, or whose strips the host draws.
#include "mane_instances.glsl"
#ifdef FFL_HALO
#include "flat_fog.glsl"
out vec2 ffl_place;
flat out vec3 ffl_glow;
#endif

void main()
{
    read_mane();
    vec2 corner = quad_corner();
    gl_Position = vec4(mix(mane.screen.xy, mane.screen.zw, corner), 0.5, 1.0);
#ifdef FFL_HALO
    vec4 centre = project(mane.centre);
    gl_Position = BAND.w == 0.0 ? NOWHERE : vec4(gl_Position.xy * centre.w, centre.zw);
    ffl_place = 2.0 * corner - 1.0;
    ffl_glow = halo_color();
    pass_fog(mane.centre);
#endif
}
