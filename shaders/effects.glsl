// What beds, smoke, procedural flames and embers share in both stages. src/view/effects.c fills the settings.
#define MINUTE ffl_settings[0].x // how far through it the clock is, 0 to 1
#define FOCAL ffl_settings[0].y  // pixels to a node, at a clip w of 1
#define FLAME_GAIN ffl_settings[0].z
#define GLOW ffl_settings[0].w   // 0 with the halo off
#define AMBIENT ffl_settings[1].xyz
#define BODY ffl_settings[1].w   // 0 with the flame off
#define VIEWPORT ffl_settings[2]
#define WINDOW_DEPTH ffl_settings[3].xy // scale and offset from clip space; zero = no depth to read
#define SCREEN_UP ffl_settings[3].z
#define LIVELINESS ffl_settings[3].w    // 1, or less as flicker is calmed
#define SCENE_DEPTH ffl_image0
#define DRIFT(step) (((step) & 1) == 0 ? ffl_settings[4 + (step) / 2].xy : ffl_settings[4 + (step) / 2].zw)
#define COAL_RAMP(step) ffl_settings[8 + (step)].rgb // nine steps from 850 K to 1300 K
#define BLOCK_TEXELS ffl_settings[17].x
#define DEPTH_STEP ffl_settings[17].y // the least change that the host's depth holds
#define DEPTH_STRAY ffl_settings[17].z // pixels from a pixel's centre to where its depth may be of

#include "chance.glsl"
