// The firelight in our own shaders, for positions from the eye.
#define ffl_light_atlas ffl_image2
#define FFL_LIGHT(row) ffl_settings[8 + (row)]
#include "firelight.glsl"
