// Filled by src/render/shimmer_pass.c.
uniform vec4 ffl_settings[4];
#define BRIGHTENING ffl_settings[0].x
#define DARKENING ffl_settings[0].y
#define DEPTH_SIGN ffl_settings[0].z // 1, -1 where nearer is greater, 0 with no depth
#define SCREEN_HEIGHT ffl_settings[0].w
#define READABLE ffl_settings[1]
#define COLOR_TEXEL ffl_settings[2].xy
#define DEPTH_TEXEL ffl_settings[2].zw
#define AS_A_LAYER (ffl_settings[3].w > 0.0)
#define WAVE_CYCLES ffl_settings[3].xyz
