// The shimmer's settings, filled by src/view/shimmer.c.
#define FIRST_QUAD ffl_integers[0].x
#define BRIGHTENING ffl_settings[0].x
#define DARKENING ffl_settings[0].y
#define DEPTH_SIGN ffl_settings[0].z // 1, -1 where nearer is greater, 0 with no depth
#define SCREEN_HEIGHT ffl_settings[0].w
#define READABLE ffl_settings[1]
#define WAVE_CYCLES ffl_settings[2].xyz
#define AS_A_LAYER (ffl_settings[2].w > 0.0)
#define COLOR_SCALE ffl_settings[3].x // the scene's texels to one of our pixels
