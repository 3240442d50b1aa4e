// What beds, smoke, procedural flames and embers share in both stages. src/view/effects.c fills the settings.
#define MINUTE ffl_settings[0].x // how far through it the clock is, 0 to 1
#define FOCAL ffl_settings[0].y  // pixels to a node, at a clip w of 1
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

const float TAU = 6.28318530718;

uint scramble(uint bits)
{
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    return bits ^ bits >> 16;
}

vec4 four_shares(uint bits)
{
    return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

// How far through its cycle a wave of about this rate is. Whole cycles a minute survive the clock's wrap.
float cycle_at(float hertz)
{
    return fract(MINUTE * max(round(60.0 * hertz), 1.0));
}
