// One fog for a whole primitive: the vertex stage calls pass_fog, and the fragment stage ends in finish.
// A shader that is short of varyings defines FOG_AT_PIXELS first.
#include "fog.glsl"

#if defined(FFL_CUSTOM_FOG) && !defined(FOG_AT_PIXELS)
#define FOG_AT_PIXELS
#endif

#ifdef FOG_AT_PIXELS
flat VARYING vec3 ffl_fogged_point;
#else
flat VARYING vec3 ffl_transmittance;
flat VARYING vec3 ffl_inscatter;
#endif

#ifdef VERTEX_STAGE
void pass_fog(vec3 from_eye)
{
#ifdef FOG_AT_PIXELS
    ffl_fogged_point = from_eye;
#else
    ffl_fog(from_eye, ffl_transmittance, ffl_inscatter);
#endif
}
#else
void finish(vec3 color, float opacity, vec3 glow)
{
#ifdef FOG_AT_PIXELS
    vec3 ffl_transmittance, ffl_inscatter;
    ffl_fog(ffl_fogged_point, ffl_transmittance, ffl_inscatter);
    ffl_transmittance = max(ffl_transmittance, 0.0);
#endif
    ffl_color = to_target(color, opacity, glow, ffl_transmittance, ffl_inscatter);
}
#endif
