// What every fragment shader starts with.
#include "inputs.glsl"

#define VARYING in

layout(location = 0) out vec4 ffl_color;
