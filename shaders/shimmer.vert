#version 450 core
// One fire's hot air an instance. The quads are made by src/fires/shimmer_quad.c.
#include "shimmer_settings.glsl"
#include "fog.glsl"

struct Quad {
    vec3 centre;
    float bend;
    vec3 right;
    float phase;
    vec3 up;
    float distance;
};
layout(std430, binding = 3) readonly buffer FflQuads { Quad ffl_quads[]; };

uniform mat4 ffl_clip_from_eye;

out vec2 ffl_corner;      // -1 to 1
out vec3 ffl_wave_angles;
out vec3 ffl_haze;        // the built-in fog's transmittance; for the host's fog, from_eye
flat out float ffl_bend;  // pixels

void main()
{
    Quad quad = ffl_quads[gl_InstanceID];
    ffl_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 from_eye = quad.centre + ffl_corner.x * quad.right + ffl_corner.y * quad.up;
    gl_Position = ffl_clip_from_eye * vec4(from_eye, 1.0);

    vec2 nodes = ffl_corner * vec2(length(quad.right), length(quad.up));
    vec3 cycles = nodes.x * vec3(0.4, -1.3, 2.1) + nodes.y * vec3(2.6, 3.4, 0.7) - WAVE_CYCLES;
    ffl_wave_angles = 6.28318530718 * (cycles + quad.phase * vec3(1.0, 3.0, 7.0));
    ffl_bend = quad.bend * SCREEN_HEIGHT;
#ifdef FFL_CUSTOM_FOG
    ffl_haze = from_eye;
#else
    vec3 inscatter;
    ffl_fog(quad.centre, ffl_haze, inscatter);
#endif
}
