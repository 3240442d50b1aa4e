// Filled by src/render/flame_pass.c.
uniform vec4 ffl_settings[8];
#define EYE_WITHIN_NODE ffl_settings[0].xyz
#define FLAME_GAIN ffl_settings[0].w
#define WAVE_CYCLES ffl_settings[1].xyz
#define FLICKER_AT_FOOT ffl_settings[1].w
#define WAVE_AMPLITUDES ffl_settings[2].xyz
#define HALO_STRENGTH ffl_settings[2].w
#define WAVE_CYCLES_PER_FLAME ffl_settings[3].xyz
#define FLAME_SHARE ffl_settings[3].w
#define ATLAS_TEXEL ffl_settings[4].xy
#define HALF_VIEWPORT ffl_settings[4].zw
#define WIND ffl_settings[5].xy
#define IN_THE_WIND (ffl_settings[5].z > 0.0)
#define IMPOSTOR_SLOTS ffl_settings[5].w
#define FORWARD ffl_settings[6].xyz
#define PARALLEL_RAYS (ffl_settings[6].w > 0.0) // an orthographic camera
#define FOCAL_PIXELS ffl_settings[7].x
