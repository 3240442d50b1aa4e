#version 450 core
// Each mane's rectangle of the screen, to clear its stencil. With FFL_HALO it is a round glow, for a mane
// that is too small for its tongues' halos to show, or whose strips the host draws.
#include "mane.glsl"
#include "mane_instances.glsl"
#ifdef FFL_HALO
#include "fog.glsl"
out vec2 ffl_place;
flat out vec3 ffl_glow;
flat out vec3 ffl_from_eye;
#endif

void main()
{
    vec2 corner = quad_corner();
    gl_Position = vec4(mix(MANE.screen.xy, MANE.screen.zw, corner), 0.5, 1.0);
#ifdef FFL_HALO
    vec4 centre = ffl_clip_from_eye * vec4(MANE.centre, 1.0);
    gl_Position = vec4(gl_Position.xy * centre.w, centre.zw);
    if (BAND.w == 0.0)
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
    ffl_place = 2.0 * corner - 1.0;
    ffl_from_eye = MANE.centre;
    ffl_glow = halo_color();
#ifndef FFL_CUSTOM_FOG
    vec3 transmittance, inscatter;
    ffl_fog(MANE.centre, transmittance, inscatter);
    ffl_glow *= transmittance;
#endif
#endif
}
