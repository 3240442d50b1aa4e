// Filled by src/render/flame_pass.c.
uniform vec4 ffl_settings[6];
#define EYE_WITHIN_NODE ffl_settings[0].xyz
#define FLAME_GAIN ffl_settings[0].w
#define WAVE_CYCLES ffl_settings[1].xyz
#define FLICKER_AT_FOOT ffl_settings[1].w
#define WAVE_AMPLITUDES ffl_settings[2].xyz
#define HALO_STRENGTH ffl_settings[2].w
#define WAVE_CYCLES_PER_FLAME ffl_settings[3].xyz
#define FLAME_SHARE ffl_settings[3].w
#define ATLAS_TEXEL ffl_settings[4].xy
#define EDGE_FROM ffl_settings[4].z
#define EDGE_TO ffl_settings[4].w
#define ENCODE_SRGB (ffl_settings[5].x > 0.0)

// The twin of ffl_flicker in src/model/flicker.c.
float flicker_at(vec3 cycles, float height)
{
    vec3 waves = sin(6.28318530718 * (cycles - WAVE_CYCLES_PER_FLAME * height));
    return dot(waves, WAVE_AMPLITUDES) * mix(FLICKER_AT_FOOT, 1.0, height);
}
