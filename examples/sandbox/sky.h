/* The camera, the daylight and the air, for the game's shaders and for fireflame alike. */
#ifndef SANDBOX_SKY_H
#define SANDBOX_SKY_H

#include "sandbox/game.h"

/* The block in shaders/scene.glsl. Colours are linear. */
typedef struct scene {
    float clip_from_eye[16];
    float eye[4]; /* wrapped to the ring of columns */
    float sunward[4], sun[4], ambient[4], zenith[4], horizon[4], absorption[4], water[4];
    float wind[2], time, rain;
    float fog_start, fog_end, daylight, padding;
} scene;

/* Both have the eye at their origin. */
void sky_describe(const game *play, float aspect, scene *ours, ffl_view *theirs);

#endif
