// One fire's hot air an instance. The quads are made by src/view/shimmer_list.c.
#include "vertex.glsl"
#include "fog.glsl"
#include "shimmer_settings.glsl"

out vec2 ffl_corner;      // -1 to 1
out vec3 ffl_wave_angles;
out vec3 ffl_haze;        // the built-in fog's transmittance; for the host's fog, from_eye
flat out float ffl_bend;  // pixels

void main()
{
    int row = FIRST_QUAD + 3 * INSTANCE;
    vec4 centre = FLOATS(FRAME_TABLE, row), right = FLOATS(FRAME_TABLE, row + 1), up = FLOATS(FRAME_TABLE, row + 2);
    float bend = centre.w, phase = right.w;
    ffl_corner = 2.0 * quad_corner() - 1.0;
    vec3 from_eye = centre.xyz + ffl_corner.x * right.xyz + ffl_corner.y * up.xyz;
    gl_Position = project(from_eye);

    vec2 nodes = ffl_corner * vec2(length(right.xyz), length(up.xyz));
    vec3 cycles = nodes.x * vec3(0.4, -1.3, 2.1) + nodes.y * vec3(2.6, 3.4, 0.7) - WAVE_CYCLES;
    ffl_wave_angles = 6.28318530718 * (cycles + phase * vec3(1.0, 3.0, 7.0));
    ffl_bend = bend * SCREEN_HEIGHT;
#ifdef FFL_CUSTOM_FOG
    ffl_haze = from_eye;
#else
    vec3 inscatter;
    ffl_fog(centre.xyz, ffl_haze, inscatter);
#endif
}
